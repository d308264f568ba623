//! A view of an object.

use super::members::Members;
use super::value::{ValueMut, View, Write};
use crate::code::{Dispatch, KnownField, Shared};
use crate::error::Result;
use crate::heap::cell::Header;
use crate::heap::object::{DISPATCH, IDENTITY, OUTER, RECORD};
use crate::heap::{Address, Heap, Identity, ObjectFlags, ObjectPtr, share_arrays};
use crate::package::{Base, ClassId, FieldId, NameId, Owner};
use crate::schema::OBJECT_HEADER_WORDS;

/// An object that is alive for `'h`.
#[derive(Clone, Copy)]
pub(crate) struct ObjectRef<'h> {
    heap: &'h Heap,
    pointer: ObjectPtr,
}

/// Tells an object from all others of its heap while it lives. It cannot be followed, so it is for keys and comparing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ObjectId(pub(super) ObjectPtr);

impl PartialEq for ObjectRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.pointer == other.pointer
    }
}

impl<'h> ObjectRef<'h> {
    /// # Safety
    ///
    /// The object is of this heap, and a collection that is under way will keep it.
    #[inline(always)]
    pub unsafe fn new(heap: &'h Heap, pointer: ObjectPtr) -> ObjectRef<'h> {
        ObjectRef { heap, pointer }
    }

    #[inline(always)]
    pub fn heap(self) -> &'h Heap {
        self.heap
    }

    #[inline(always)]
    pub fn id(self) -> ObjectId {
        ObjectId(self.pointer)
    }

    #[inline(always)]
    pub fn pointer(self) -> ObjectPtr {
        self.pointer
    }

    /// As `pointer`, for one that is to be stored in this heap.
    #[inline(always)]
    pub fn pointer_in(self, heap: &Heap) -> ObjectPtr {
        self.heap.expect_same(heap);
        self.pointer
    }

    #[inline(always)]
    fn cell(self) -> Address {
        // SAFETY: the object is alive.
        unsafe { self.pointer.cell() }
    }

    /// The functions and labels of the object's class in its current state.
    #[inline(always)]
    pub fn dispatch(self) -> &'h Dispatch {
        // SAFETY: the object is alive, and the heap keeps the tables alive.
        unsafe { self.pointer.dispatch().get() }
    }

    /// What `dispatch` would be in a state. `None` if the class has no such state.
    pub fn dispatch_in(self, state: NameId) -> Option<&'h Dispatch> {
        self.heap.image.in_state(self.class(), state)
    }

    /// Only calls see this change. The class must have the state.
    pub fn set_state(self, state: NameId) {
        self.set_dispatch(self.dispatch_in(state).expect("the class has the state"));
    }

    /// As `set_state`, with what `dispatch_in` has given.
    #[inline]
    pub fn set_dispatch(self, dispatch: &Dispatch) {
        assert!(dispatch.is_sibling_of(self.dispatch()), "the table is of another class");
        // SAFETY: the table is of the object's own class, and of the image that the heap keeps alive.
        unsafe { self.cell().add(DISPATCH).set(Shared::new(dispatch)) }
    }

    /// The class's `auto` state, or `None`.
    pub fn auto_state(self) -> NameId {
        self.heap.image.auto_state(self.class())
    }

    #[inline(always)]
    pub fn class(self) -> ClassId {
        self.dispatch().class
    }

    #[inline]
    pub fn outer(self) -> Option<ObjectRef<'h>> {
        // SAFETY: an object keeps its outer alive.
        unsafe { self.cell().add(OUTER).get::<Option<ObjectPtr>>().map(|outer| ObjectRef::new(self.heap, outer)) }
    }

    #[inline]
    pub fn identity(self) -> Identity {
        // SAFETY: it is part of the header.
        Identity::from_words(unsafe { self.cell().add(IDENTITY).get() })
    }

    /// The class that this object stands for, if it is a class.
    #[inline]
    pub fn as_class(self) -> Option<ClassId> {
        match self.identity() {
            Identity::Class(class) => Some(class),
            _ => None,
        }
    }

    /// Whether a variable of this object or class type can hold the object.
    #[inline]
    pub fn fits(self, target: Base) -> bool {
        let schema = self.heap.schema();
        match target {
            Base::Object(class) => schema.is_a(self.class(), class),
            Base::Class(limit) => self.as_class().is_some_and(|class| schema.is_a(class, limit)),
            _ => false,
        }
    }

    /// The index of the object's record in the world.
    #[inline]
    pub fn record(self) -> Option<usize> {
        // SAFETY: it is part of the header.
        (unsafe { self.cell().add(RECORD).get::<u32>() } as usize).checked_sub(1)
    }

    pub fn set_record(self, index: usize) {
        // SAFETY: it is part of the header, and only safe code relies on it.
        unsafe { self.cell().add(RECORD).set(index as u32 + 1) }
    }

    #[inline]
    pub fn is(self, flag: ObjectFlags) -> bool {
        // SAFETY: every cell has a header.
        unsafe { self.cell().get::<Header>() }.flags & flag.bits() != 0
    }

    #[inline]
    pub fn set_flag(self, flag: ObjectFlags, on: bool) {
        // SAFETY: every cell has a header, and only its flags change.
        unsafe {
            let header = self.cell().get::<Header>();
            let flags = if on { header.flags | flag.bits() } else { header.flags & !flag.bits() };
            self.cell().set(Header { flags, ..header });
        }
    }

    #[inline]
    pub fn variables(self) -> Members<'h, Write> {
        // SAFETY: the object is alive, and of that class.
        unsafe { Members::new(self.heap, self.cell(), Owner::Class(self.class()), Write) }
    }

    /// A variable that the object's class declares or inherits.
    #[inline]
    pub fn variable(self, id: FieldId) -> ValueMut<'h> {
        let schema = self.heap.schema();
        let field = &schema.package[id];
        let has_it = matches!(field.owner, Owner::Class(owner) if schema.hierarchy.descends(self.class(), owner));
        assert!(has_it, "the object has no such variable");
        // SAFETY: the object has the field.
        unsafe { View::new(self.heap, self.cell().add(schema.layouts.offset(id)), field.ty) }
    }

    /// As `variable`, but quicker. `None` if the field is not for the object's class.
    #[inline(always)]
    pub fn try_known(self, field: &KnownField) -> Option<ValueMut<'h>> {
        assert!(field.is_of(self.heap.schema()), "a variable of one program was used in another");
        let (offset, ty) = field.in_class(self.dispatch().order)?;
        // SAFETY: the object has the field.
        Some(unsafe { View::new(self.heap, self.cell().add(offset), ty) })
    }

    #[inline(always)]
    pub fn known(self, field: &KnownField) -> ValueMut<'h> {
        self.try_known(field).expect("the object has the variable")
    }

    /// A new object of the same class, in no state, whose variables are copies of this one's.
    #[inline]
    pub fn copy(self, identity: Identity, outer: Option<ObjectRef>) -> Result<ObjectRef<'h>> {
        self.heap.make_object(self.class(), identity, outer, Some(self))
    }

    /// Copies the variables that the two have in common, which are those of their nearest common ancestor.
    pub fn copy_common_variables(self, source: ObjectRef) {
        self.heap.expect_same(source.heap);
        let schema = self.heap.schema();
        let common = schema.package.lineage(self.class()).find(|&it| schema.hierarchy.descends(source.class(), it));
        let layout = schema.class_layout(common.unwrap_or(schema.hierarchy.root));
        // SAFETY: both objects are alive, and start with that class's variables.
        unsafe {
            self.heap.write_barrier(self.cell(), (layout, 1));
            let variables = self.cell().add(OBJECT_HEADER_WORDS);
            variables.copy_from(source.cell().add(OBJECT_HEADER_WORDS), layout.words - OBJECT_HEADER_WORDS);
            share_arrays(self.cell(), source.cell(), (layout, 1));
        }
    }
}

impl Heap {
    /// An object in no state, whose variables are all zero.
    pub fn new_object(&self, class: ClassId, identity: Identity, outer: Option<ObjectRef>) -> Result<ObjectRef<'_>> {
        self.make_object(class, identity, outer, None)
    }

    /// The template is of the class, and of this heap.
    fn make_object(
        &self,
        class: ClassId,
        identity: Identity,
        outer: Option<ObjectRef>,
        template: Option<ObjectRef>,
    ) -> Result<ObjectRef<'_>> {
        if let Identity::Class(meant) = identity {
            assert!(class == self.schema.hierarchy.class_of_classes && meant.index() < self.classes.len());
        }
        debug_assert!(template.is_none_or(|template| template.class() == class));
        let outer = outer.map(|outer| outer.pointer_in(self));
        // SAFETY: the identity and the outer are checked, and `copy` gives a template of the class.
        unsafe {
            Ok(ObjectRef::new(self, self.allocate_object(class, identity, outer, template.map(ObjectRef::pointer))?))
        }
    }
}
