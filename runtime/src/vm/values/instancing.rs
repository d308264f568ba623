//! Makes an object from its class's defaults, and ties its delegates and `instanced` subobjects to it.

use crate::error::Result;
use crate::heap::{DelegateRef, Identity, Members, ObjectId, ObjectRef, ValueMut, Write};
use crate::package::{Base, ClassId, FieldFlags, NameId, Owner, Shape};
use crate::schema::Schema;
use rustc_hash::FxHashMap;

/// A new object of the class that has these defaults. It takes the variables that it has in common with `template`.
pub(in crate::vm) fn instantiate<'h>(
    defaults: ObjectRef<'h>,
    outer: Option<ObjectRef<'h>>,
    name: Option<NameId>,
    template: Option<ObjectRef<'h>>,
) -> Result<ObjectRef<'h>> {
    let heap = defaults.heap();
    let identity = match name {
        Some(name) => Identity::Named(name),
        None => Identity::Numbered(heap.take_number(defaults.class())),
    };
    let object = defaults.copy(identity, outer)?;
    if let Some(template) = template {
        object.copy_common_variables(template);
    }
    if !heap.has_template(object.class()) {
        bind_to_owner(object, [defaults].into_iter().chain(template))?;
    }
    Ok(object)
}

/// Whether `bind_to_owner` has anything to do for an object of the class.
pub(in crate::vm) fn needs_binding(schema: &Schema, class: ClassId) -> bool {
    schema.all_fields(Owner::Class(class)).any(|field| schema.layouts.binds(&schema.package[field]))
}

/// Ties to a new object whatever in it was tied to one of its templates.
pub(in crate::vm) fn bind_to_owner<'h>(
    object: ObjectRef<'h>,
    templates: impl IntoIterator<Item = ObjectRef<'h>>,
) -> Result<()> {
    let mut work = Instancing {
        schema: object.heap().schema(),
        copies: templates.into_iter().map(|template| (template.id(), object)).collect(),
        pending: Vec::new(),
    };
    let mut delegates = Vec::new();
    work.queue(object.variables(), false);
    while let Some((value, is_instanced)) = work.pending.pop() {
        match (value.ty().shape, value.ty().base) {
            (Shape::Single, Base::Struct(_)) => work.queue(value.members(), is_instanced),
            (Shape::Single, Base::Delegate(_)) => delegates.push(value),
            (Shape::Single, Base::Object(_)) => work.copy_subobject(value)?,
            (Shape::Single, Base::Map(_)) => {
                work.pending.extend(value.entries_mut()?.map(|(_, value)| (value, is_instanced)))
            }
            (Shape::Single, _) => {}
            _ => work.pending.extend(value.elements_mut()?.iter().map(|element| (element, is_instanced))),
        }
    }
    for variable in delegates {
        if let Some(DelegateRef { object, function }) = variable.delegate()
            && let Some(&copy) = work.copies.get(&object.id())
        {
            // A copy of another class may lack the function, and then the delegate stays with the template.
            let _ = variable.set_delegate(DelegateRef { object: copy, function });
        }
    }
    Ok(())
}

struct Instancing<'h> {
    schema: &'h Schema,
    /// The templates and the subobjects that were copied, with their copies. Two variables get the same copy.
    copies: FxHashMap<ObjectId, ObjectRef<'h>>,
    /// Values still to look at, and whether they lie in an `instanced` variable.
    pending: Vec<(ValueMut<'h>, bool)>,
}

impl<'h> Instancing<'h> {
    fn queue(&mut self, members: Members<'h, Write>, is_instanced: bool) {
        for (id, value) in members.fields() {
            let field = &self.schema.package[id];
            if is_instanced || self.schema.layouts.binds(field) {
                self.pending.push((value, is_instanced || field.flags.contains(FieldFlags::INSTANCED)));
            }
        }
    }

    /// Only what a template or a copied subobject owns is copied. A reference to anything else stays as it is.
    fn copy_subobject(&mut self, variable: ValueMut<'h>) -> Result<()> {
        let Some(original) = variable.object() else { return Ok(()) };
        let Some(&owner) = original.outer().and_then(|outer| self.copies.get(&outer.id())) else { return Ok(()) };
        let copy = match self.copies.get(&original.id()) {
            Some(&copy) => copy,
            None => {
                let copy = original.copy(original.identity(), Some(owner))?;
                self.copies.insert(original.id(), copy);
                self.queue(copy.variables(), false);
                copy
            }
        };
        if copy.class() == original.class() {
            variable.set_object(Some(copy)).expect("the variable held an object of that class");
        }
        Ok(())
    }
}
