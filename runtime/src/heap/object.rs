//! An object's header. Its variables follow, at the offsets of its class's layout.

use super::cell::{Header, Kind, checked};
use super::{Address, Heap, plain, share_arrays};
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
        /// Some probe function is disabled or ignored.
        const MASKS_PROBES = 4;
    }
}

impl ObjectFlags {
    /// Their bits in the first word of an object, for lowered code that tests them.
    pub fn in_header_word(self) -> u32 {
        let mut bytes = [0; 4];
        bytes[std::mem::offset_of!(Header, flags)] = self.bits();
        u32::from_ne_bytes(bytes)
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

impl Identity {
    #[inline]
    pub(super) fn from_words(words: [u32; 2]) -> Identity {
        match words {
            [0, number] => Identity::Numbered(number),
            [1, name] => Identity::Named(NameId(name)),
            [2, _] => Identity::Defaults,
            [3, class] => Identity::Class(ClassId(class)),
            [_, id] => Identity::Enum(EnumId(id)),
        }
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 2] {
        match self {
            Identity::Numbered(number) => [0, number],
            Identity::Named(name) => [1, name.0],
            Identity::Defaults => [2, 0],
            Identity::Class(class) => [3, class.0],
            Identity::Enum(id) => [4, id.0],
        }
    }
}

/// The words of a reference to an object. [`ObjectRef`](super::ObjectRef) is the form that can be followed safely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct ObjectPtr(NonZeroU64);

impl ObjectPtr {
    #[inline(always)]
    pub(super) fn at(cell: Address) -> Option<ObjectPtr> {
        NonZeroU64::new(cell.bits()).map(ObjectPtr)
    }

    /// Its header and its first variables.
    #[inline(always)]
    pub(super) fn prefetch(self) {
        super::prefetch(self.0.get() as usize, 256);
    }

    /// # Safety
    ///
    /// The object is alive.
    #[inline(always)]
    pub(super) unsafe fn cell(self) -> Address {
        // SAFETY: the caller's promise.
        unsafe { checked(Address::from_bits(self.0.get()), Kind::Object) }
    }

    /// # Safety
    ///
    /// The object is alive.
    #[inline(always)]
    pub unsafe fn dispatch(self) -> Shared<Dispatch> {
        // SAFETY: the caller's promise.
        unsafe { self.cell().add(DISPATCH).get() }
    }
}

/// The words of a function with its object. `None` is all zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(crate) struct Delegate {
    pub object: Option<ObjectPtr>,
    pub function: FunctionId,
}

plain!(ObjectPtr = 2, Option<ObjectPtr> = 2, Delegate = 3);

impl Heap {
    /// An object in no state, whose variables are those of `template`, or else zero.
    ///
    /// # Safety
    ///
    /// The outer and the template are alive, and the template is of the class. Only an object of the class of classes
    /// stands for a class, and that class exists.
    #[inline(always)]
    pub(super) unsafe fn allocate_object(
        &self,
        class: ClassId,
        identity: Identity,
        outer: Option<ObjectPtr>,
        template: Option<ObjectPtr>,
    ) -> Result<ObjectPtr> {
        let dispatch = self.image.stateless(class);
        // SAFETY: the layout is part of this heap's schema. The cell has its size, and is filled in whole.
        unsafe {
            let layout = dispatch.layout.get();
            let cell = self.allocator.allocate(layout.words.into(), Kind::Object)?;
            cell.add(RECORD).set(0u32);
            cell.add(DISPATCH).set(Shared::new(dispatch));
            cell.add(OUTER).set(outer);
            cell.add(IDENTITY).set(identity.to_words());
            let variables = cell.add(OBJECT_HEADER_WORDS);
            if let Some(template) = template {
                variables.copy_from(template.cell().add(OBJECT_HEADER_WORDS), layout.words - OBJECT_HEADER_WORDS);
                share_arrays(cell, template.cell(), (layout, 1));
            } else {
                variables.zero(layout.words - OBJECT_HEADER_WORDS);
            }
            Ok(ObjectPtr::at(cell).expect("a cell is never null"))
        }
    }
}
