//! The names by which Rust code holds a VM's objects, classes and names. None of them is a pointer.

use crate::error::{Result, ScriptError};
use crate::heap::ObjectPtr;
use crate::package::{ClassId, NameId};
use std::sync::atomic::{AtomicU32, Ordering};

/// A script object, or `None`.
///
/// It keeps its object alive until the native, or the [`Vm::enter`](crate::Vm::enter), that got it returns. Using it
/// later is an error, unless it came from [`Context::keep`](crate::Context::keep). Compare two with [`Context::same`](crate::Context::same).
#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    index: u32,
    /// Tells this use of the index from earlier and later ones. It is zero for `None`.
    stamp: u32,
    is_kept: bool,
}

impl Object {
    /// No object.
    pub const NONE: Object = Object { index: 0, stamp: 0, is_kept: false };

    /// Whether this is no object.
    pub fn is_none(self) -> bool {
        self.stamp == 0
    }

    /// This object, or `other` in place of `None`.
    pub fn or(self, other: Object) -> Object {
        if self.is_none() { other } else { self }
    }

    /// The handle as one number, which is zero for `None`.
    #[doc(hidden)]
    pub fn to_bits(self) -> u64 {
        u64::from(self.stamp) << 32 | u64::from(self.index << 1 | u32::from(self.is_kept))
    }

    /// The reverse of `to_bits`. Any number is safe, since each use of a handle is checked.
    #[doc(hidden)]
    pub fn from_bits(bits: u64) -> Object {
        Object { index: bits as u32 >> 1, stamp: (bits >> 32) as u32, is_kept: bits & 1 != 0 }
    }
}

/// A script class, or `None`. It is good for every VM of its program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class(pub(super) Option<ClassId>);

impl Class {
    /// No class.
    pub const NONE: Class = Class(None);

    /// Whether this is no class.
    pub fn is_none(self) -> bool {
        self.0.is_none()
    }
}

/// A script name. It is good for as long as its VM lives and keeps its program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(pub(super) NameId);

impl Name {
    /// `'None'`, which is also `''`.
    pub const NONE: Name = Name(NameId::NONE);
}

/// Each VM counts its stamps from another start, so that an object of one is noticed in another.
static NEXT_FIRST_STAMP: AtomicU32 = AtomicU32::new(0);

/// The objects that Rust code holds. They form a stack, which each native leaves as it found it.
#[derive(Debug)]
pub(in crate::vm) struct Handles {
    held: Vec<(ObjectPtr, u32)>,
    /// Those that outlive their call, until they are released.
    kept: Vec<Option<(ObjectPtr, u32)>>,
    /// For each of those, how many were kept before it.
    kept_order: Vec<u64>,
    kept_count: u64,
    free_kept: Vec<u32>,
    last_stamp: u32,
}

impl Handles {
    pub fn new() -> Handles {
        Handles {
            held: Vec::new(),
            kept: Vec::new(),
            kept_order: Vec::new(),
            kept_count: 0,
            free_kept: Vec::new(),
            last_stamp: NEXT_FIRST_STAMP.fetch_add(0x9E37_79B9, Ordering::Relaxed),
        }
    }

    fn next_stamp(&mut self) -> u32 {
        self.last_stamp = self.last_stamp.checked_add(1).unwrap_or(1);
        self.last_stamp
    }

    pub fn hold(&mut self, object: impl Into<Option<ObjectPtr>>) -> Object {
        object.into().map_or(Object::NONE, |object| {
            let stamp = self.next_stamp();
            self.held.push((object, stamp));
            Object { index: self.held.len() as u32 - 1, stamp, is_kept: false }
        })
    }

    pub fn keep(&mut self, object: ObjectPtr) -> Object {
        let (stamp, index) = (self.next_stamp(), self.free_kept.pop().unwrap_or(self.kept.len() as u32));
        self.kept.resize(self.kept.len().max(index as usize + 1), None);
        self.kept[index as usize] = Some((object, stamp));
        self.kept_order.resize(self.kept.len(), 0);
        self.kept_order[index as usize] = self.kept_count;
        self.kept_count += 1;
        Object { index, stamp, is_kept: true }
    }

    /// In the order in which they were kept.
    pub fn kept(&self) -> Vec<(Object, ObjectPtr)> {
        let handle = |(index, slot): (u32, &Option<_>)| {
            slot.map(|(object, stamp)| (Object { index, stamp, is_kept: true }, object))
        };
        let mut kept = Vec::from_iter((0..).zip(&self.kept).filter_map(handle));
        kept.sort_by_key(|(handle, _)| self.kept_order[handle.index as usize]);
        kept
    }

    /// Points the handles to another heap's objects and lists them. One with no counterpart is released, and listed as `None`.
    pub fn move_kept(&mut self, counterpart: impl Fn(ObjectPtr) -> Option<ObjectPtr>) -> Vec<Object> {
        let moved = self.kept().into_iter().map(|(handle, object)| {
            let slot = counterpart(object).map(|object| (object, handle.stamp));
            self.kept[handle.index as usize] = slot;
            self.free_kept.extend(slot.is_none().then_some(handle.index));
            slot.map_or(Object::NONE, |_| handle)
        });
        moved.collect()
    }

    pub fn release(&mut self, handle: Object) -> Result<()> {
        if self.get(handle)?.is_some() && handle.is_kept {
            self.kept[handle.index as usize] = None;
            self.free_kept.push(handle.index);
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, handle: Object) -> Result<Option<ObjectPtr>> {
        let index = handle.index as usize;
        match if handle.is_kept { self.kept.get(index).and_then(Option::as_ref) } else { self.held.get(index) } {
            _ if handle.is_none() => Ok(None),
            Some(&(object, stamp)) if stamp == handle.stamp => Ok(Some(object)),
            _ => Err(ScriptError::new("the host used an object that it no longer holds")),
        }
    }

    #[inline]
    pub fn require(&self, handle: Object) -> Result<ObjectPtr> {
        self.get(handle)?.ok_or_else(|| ScriptError::new("the host needs an object here, and has None"))
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.held.len()
    }

    #[inline]
    pub fn release_from(&mut self, count: usize) {
        self.held.truncate(count);
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectPtr> {
        self.held.iter().chain(self.kept.iter().flatten()).map(|&(object, _)| object)
    }
}
