//! An object's header. Its variables follow, at the offsets of its class's layout.

use super::cell::{Header, Kind, checked};
use super::{Address, Heap, Plain};
use crate::code::{Dispatch, Shared};
use crate::error::Result;
use crate::package::{ClassId, EnumId, FunctionId, NameId};
use crate::schema::OBJECT_HEADER_WORDS;
use std::num::NonZeroU64;

/// The index of the object's record in the world, plus one. Most objects have none.
pub(super) const RECORD: u32 = 1;
pub(super) const DISPATCH: u32 = 2;
pub(super) const OUTER: u32 = 4;
/// A tag and a number: see `Identity`.
pub(super) const IDENTITY: u32 = 6;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct ObjectFlags: u8 {
        const IN_SINGULAR = 1;
        const DESTROYED = 2;
    }
}

/// What an object is called, and what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    /// `Class_7`. The text is made only when a script asks for it.
    Numbered(u32),
    Named(NameId),
    /// The object that holds its class's defaults.
    Defaults,
    Class(ClassId),
    Enum(EnumId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct ObjectPtr(NonZeroU64);

impl Plain for ObjectPtr {}
impl Plain for Option<ObjectPtr> {}

impl ObjectPtr {
    #[inline(always)]
    pub fn at(cell: Address) -> Option<ObjectPtr> {
        NonZeroU64::new(cell.bits()).map(ObjectPtr)
    }

    #[inline(always)]
    pub fn address(self) -> Address {
        checked(Address::from_bits(self.0.get()), Kind::Object)
    }

    #[inline(always)]
    pub fn dispatch(self) -> Shared<Dispatch> {
        self.address().add(DISPATCH).get()
    }

    /// The new dispatch must be of the same class.
    pub fn set_dispatch(self, dispatch: Shared<Dispatch>) {
        debug_assert_eq!(dispatch.class, self.class());
        self.address().add(DISPATCH).set(dispatch);
    }

    #[inline]
    pub fn class(self) -> ClassId {
        self.dispatch().class
    }

    #[inline]
    pub fn outer(self) -> Option<ObjectPtr> {
        self.address().add(OUTER).get()
    }

    #[inline]
    pub fn record(self) -> Option<usize> {
        (self.address().add(RECORD).get::<u32>() as usize).checked_sub(1)
    }

    pub fn set_record(self, index: usize) {
        self.address().add(RECORD).set(index as u32 + 1);
    }

    #[inline]
    pub fn identity(self) -> Identity {
        match self.address().add(IDENTITY).get::<[u32; 2]>() {
            [0, number] => Identity::Numbered(number),
            [1, name] => Identity::Named(NameId(name)),
            [2, _] => Identity::Defaults,
            [3, class] => Identity::Class(ClassId(class)),
            [_, id] => Identity::Enum(EnumId(id)),
        }
    }

    #[inline(always)]
    pub fn set_identity(self, identity: Identity) {
        self.address().add(IDENTITY).set(match identity {
            Identity::Numbered(number) => [0, number],
            Identity::Named(name) => [1, name.0],
            Identity::Defaults => [2, 0],
            Identity::Class(class) => [3, class.0],
            Identity::Enum(id) => [4, id.0],
        });
    }

    /// The class that this object stands for, if it is a class.
    pub fn as_class(self) -> Option<ClassId> {
        match self.identity() {
            Identity::Class(class) => Some(class),
            _ => None,
        }
    }

    #[inline]
    pub fn is(self, flag: ObjectFlags) -> bool {
        self.address().get::<Header>().flags & flag.bits() != 0
    }

    #[inline]
    pub fn set_flag(self, flag: ObjectFlags, on: bool) {
        let header = self.address().get::<Header>();
        let flags = if on { header.flags | flag.bits() } else { header.flags & !flag.bits() };
        self.address().set(Header { flags, ..header });
    }

    /// Where the variables start.
    #[inline]
    pub fn variables(self) -> Address {
        self.address().add(OBJECT_HEADER_WORDS)
    }
}

/// A function with its object. `None` is all zero.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(crate) struct Delegate {
    pub object: Option<ObjectPtr>,
    pub function: FunctionId,
}

impl Plain for Delegate {}

impl Heap {
    /// An object whose variables are those of `template`, which is of the same class or a descendant, or else zero.
    #[inline(always)]
    pub fn new_object(
        &mut self,
        dispatch: Shared<Dispatch>,
        identity: Identity,
        outer: Option<ObjectPtr>,
        template: Option<ObjectPtr>,
    ) -> Result<ObjectPtr> {
        let layout = dispatch.layout;
        let cell = self.allocate(layout.words.into(), Kind::Object)?;
        let object = ObjectPtr::at(cell).expect("a cell is never null");
        cell.add(RECORD).set(0u32);
        cell.add(DISPATCH).set(dispatch);
        cell.add(OUTER).set(outer);
        object.set_identity(identity);
        match template {
            Some(template) => {
                object.variables().copy_from(template.variables(), layout.words - OBJECT_HEADER_WORDS);
                super::share_arrays(cell, template.address(), (&layout, 1));
            }
            None => object.variables().zero(layout.words - OBJECT_HEADER_WORDS),
        }
        Ok(object)
    }
}
