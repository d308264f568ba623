//! What a heap has for each class: the object that stands for it, its defaults, and a count of its objects.
//!
//! Machine code reads this table, and relies on each object being what its field says.

use super::{Heap, Identity, ObjectPtr, ObjectRef};
use crate::error::Result;
use crate::package::ClassId;
use std::cell::Cell;

/// Its objects are roots.
#[derive(Debug, Default)]
pub(super) struct ClassData {
    pub object: Cell<Option<ObjectPtr>>,
    pub defaults: Cell<Option<ObjectPtr>>,
    /// The defaults again, once they are complete and if a new object needs no more than a copy of them.
    pub template: Cell<Option<ObjectPtr>>,
    pub next_number: Cell<u32>,
}

impl Heap {
    #[inline(always)]
    fn class_root(&self, class: ClassId, field: fn(&ClassData) -> &Cell<Option<ObjectPtr>>) -> Option<ObjectRef<'_>> {
        // SAFETY: the table's objects are roots.
        field(&self.classes[class.index()]).get().map(|object| unsafe { ObjectRef::new(self, object) })
    }

    /// The object that stands for the class, if it has been made.
    #[inline(always)]
    pub fn class_object(&self, class: ClassId) -> Option<ObjectRef<'_>> {
        self.class_root(class, |data| &data.object)
    }

    pub fn make_class_object(&self, class: ClassId, package: ObjectRef) -> Result<ObjectRef<'_>> {
        let object = self.new_object(self.schema.hierarchy.class_of_classes, Identity::Class(class), Some(package))?;
        self.classes[class.index()].object.set(Some(object.pointer()));
        Ok(object)
    }

    /// The object that holds the class's defaults, from when it is made. It may not be filled in yet.
    #[inline(always)]
    pub fn defaults(&self, class: ClassId) -> Option<ObjectRef<'_>> {
        self.class_root(class, |data| &data.defaults)
    }

    /// The variables start as those of a new struct do.
    pub fn make_defaults(&self, class: ClassId, package: ObjectRef) -> Result<ObjectRef<'_>> {
        let defaults = self.new_object(class, Identity::Defaults, Some(package))?;
        for variable in defaults.variables().iter() {
            variable.apply_struct_defaults();
        }
        self.classes[class.index()].defaults.set(Some(defaults.pointer()));
        Ok(defaults)
    }

    pub fn forget_defaults(&self, class: ClassId) {
        self.classes[class.index()].defaults.set(None);
    }

    /// From here, a new object of the class is no more than a copy of its defaults.
    pub fn use_defaults_as_template(&self, class: ClassId) {
        let data = &self.classes[class.index()];
        data.template.set(data.defaults.get());
    }

    #[inline]
    pub fn has_template(&self, class: ClassId) -> bool {
        self.classes[class.index()].template.get().is_some()
    }

    /// A new object with the next number, if the class has a template.
    #[inline(always)]
    pub fn new_from_template(&self, class: ClassId) -> Option<Result<ObjectPtr>> {
        let template = self.classes[class.index()].template.get()?;
        let identity = Identity::Numbered(self.take_number(class));
        // SAFETY: the template is a root, and is of the class.
        Some(unsafe { self.allocate_object(class, identity, None, Some(template)) })
    }

    /// The number in the name of the class's next object.
    pub fn next_number(&self, class: ClassId) -> u32 {
        self.classes[class.index()].next_number.get()
    }

    pub fn set_next_number(&self, class: ClassId, number: u32) {
        self.classes[class.index()].next_number.set(number);
    }

    #[inline(always)]
    pub fn take_number(&self, class: ClassId) -> u32 {
        let next = &self.classes[class.index()].next_number;
        next.replace(next.get().wrapping_add(1))
    }
}
