//! The names by which Rust code holds a VM's objects, classes and names. None of them is a pointer.

use crate::error::{Result, ScriptError};
use crate::heap::{Heap, ObjectId, ObjectRef, StoredObject};
use crate::package::{ClassId, NameId};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

/// A script object, or `None`.
///
/// It keeps its object alive until the native, or the [`Vm::enter`](crate::Vm::enter), that got it returns. Using it
/// later is an error, unless it came from [`Context::keep`](crate::Context::keep). Compare two with [`Context::same`](crate::Context::same).
#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    index: u32,
    /// Tells this use of the index from earlier and later ones. It is zero for `None`.
    generation: u32,
    is_kept: bool,
}

impl Object {
    /// No object.
    pub const NONE: Object = Object { index: 0, generation: 0, is_kept: false };

    /// Whether this is no object.
    #[inline]
    pub fn is_none(self) -> bool {
        self.generation == 0
    }

    /// This object, or `other` in place of `None`.
    #[inline]
    pub fn or(self, other: Object) -> Object {
        if self.is_none() { other } else { self }
    }
}

/// The handle as one number, which is zero for `None`.
pub fn object_to_bits(object: Object) -> u64 {
    u64::from(object.generation) << 32 | u64::from(object.index << 1 | u32::from(object.is_kept))
}

/// The reverse of [`object_to_bits`]. Any number is safe, since each use of a handle is checked.
pub fn object_from_bits(bits: u64) -> Object {
    Object { index: bits as u32 >> 1, generation: (bits >> 32) as u32, is_kept: bits & 1 != 0 }
}

/// A script class, or `None`. It is good for every VM of its program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class(pub(in crate::vm) Option<ClassId>);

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
pub struct Name(pub(in crate::vm) NameId);

impl Name {
    /// `'None'`, which is also `''`.
    pub const NONE: Name = Name(NameId::NONE);
}

/// Each VM counts its generations from another start, so that an object of one is noticed in another.
static NEXT_FIRST_GENERATION: AtomicU32 = AtomicU32::new(0);

#[derive(Debug)]
struct Held {
    object: StoredObject,
    generation: u32,
}

/// The objects that Rust code holds. They form a stack, which each native leaves as it found it.
#[derive(Debug)]
pub(in crate::vm) struct Handles {
    held: Vec<Held>,
    /// Those that outlive their call, until they are released.
    kept: Vec<Option<Held>>,
    /// For each of those, how many were kept before it.
    kept_order: Vec<u64>,
    kept_count: u64,
    free_kept: Vec<u32>,
    /// The indexes of kept ones that are to be freed once no script runs.
    released: BTreeSet<u32>,
    last_generation: u32,
}

impl Handles {
    pub fn new() -> Handles {
        Handles {
            held: Vec::new(),
            kept: Vec::new(),
            kept_order: Vec::new(),
            kept_count: 0,
            free_kept: Vec::new(),
            released: BTreeSet::new(),
            last_generation: NEXT_FIRST_GENERATION.fetch_add(0x9E37_79B9, Ordering::Relaxed),
        }
    }

    #[inline]
    fn next_generation(&mut self) -> u32 {
        self.last_generation = self.last_generation.checked_add(1).unwrap_or(1);
        self.last_generation
    }

    #[inline]
    pub fn hold(&mut self, object: Option<ObjectRef>) -> Object {
        let Some(object) = object else { return Object::NONE };
        let generation = self.next_generation();
        self.held.push(Held { object: object.store(), generation });
        Object { index: self.held.len() as u32 - 1, generation, is_kept: false }
    }

    pub fn keep(&mut self, object: Option<ObjectRef>) -> Object {
        let Some(object) = object else { return Object::NONE };
        let generation = self.next_generation();
        let index = self.free_kept.pop().unwrap_or(self.kept.len() as u32);
        if index as usize == self.kept.len() {
            self.kept.push(None);
            self.kept_order.push(0);
        }
        self.kept[index as usize] = Some(Held { object: object.store(), generation });
        self.kept_order[index as usize] = self.kept_count;
        self.kept_count += 1;
        Object { index, generation, is_kept: true }
    }

    /// In the order in which they were kept.
    pub fn kept(&self) -> Vec<(Object, &StoredObject)> {
        let mut kept = Vec::new();
        for (index, held) in (0..).zip(&self.kept) {
            if let Some(Held { object, generation }) = held {
                kept.push((Object { index, generation: *generation, is_kept: true }, object));
            }
        }
        kept.sort_by_key(|(handle, _)| self.kept_order[handle.index as usize]);
        kept
    }

    /// Those that are kept, and those that are only held.
    pub fn all(&self) -> impl Iterator<Item = &StoredObject> {
        self.held.iter().chain(self.kept.iter().flatten()).map(|held| &held.object)
    }

    /// Points the kept handles to another heap's objects and lists them. One with no counterpart is released, and
    /// listed as `None`.
    pub fn move_kept<'h>(&mut self, counterpart: impl Fn(ObjectId) -> Option<ObjectRef<'h>>) -> Vec<Object> {
        // A panic in `Vm::enter` leaves its handles behind.
        self.held.clear();
        self.free_released();
        let old = Vec::from_iter(self.kept().into_iter().map(|(handle, object)| (handle, object.id())));
        let mut moved = Vec::new();
        for (handle, object) in old {
            if let Some(object) = counterpart(object) {
                self.kept[handle.index as usize] = Some(Held { object: object.store(), generation: handle.generation });
                moved.push(handle);
            } else {
                self.free(handle.index);
                moved.push(Object::NONE);
            }
        }
        moved
    }

    pub fn release(&mut self, handle: Object) -> Result<()> {
        let is_twice = self.find(handle)?.is_some() && handle.is_kept && !self.released.insert(handle.index);
        if is_twice { Err(stale()) } else { Ok(()) }
    }

    #[inline]
    pub fn free_released(&mut self) {
        while !self.released.is_empty()
            && let Some(index) = self.released.pop_first()
        {
            self.free(index);
        }
    }

    #[inline(never)]
    fn free(&mut self, index: u32) {
        self.kept[index as usize] = None;
        self.free_kept.push(index);
    }

    #[inline]
    fn find(&self, handle: Object) -> Result<Option<&StoredObject>> {
        if handle.is_none() {
            return Ok(None);
        }
        let index = handle.index as usize;
        match if handle.is_kept { self.kept.get(index).and_then(Option::as_ref) } else { self.held.get(index) } {
            Some(held) if held.generation == handle.generation => Ok(Some(&held.object)),
            _ => Err(stale()),
        }
    }

    #[inline]
    pub fn get<'h>(&self, heap: &'h Heap, handle: Object) -> Result<Option<ObjectRef<'h>>> {
        Ok(self.find(handle)?.map(|object| object.get(heap)))
    }

    #[inline]
    pub fn require<'h>(&self, heap: &'h Heap, handle: Object) -> Result<ObjectRef<'h>> {
        self.get(heap, handle)?.ok_or_else(|| ScriptError::new("the host needs an object here, and has None"))
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.held.len()
    }

    #[inline]
    pub fn release_from(&mut self, count: usize) {
        self.held.truncate(count);
    }

    pub(super) fn trace(&mut self, heap: &Heap) {
        for held in self.held.iter_mut().chain(self.kept.iter_mut().flatten()) {
            held.object.trace(heap);
        }
    }
}

#[cold]
fn stale() -> ScriptError {
    ScriptError::new("the host used an object that it no longer holds")
}
