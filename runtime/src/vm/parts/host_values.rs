//! The host's own values inside a VM: the game's state, and the values behind objects.

use crate::error::{Result, ScriptError};
use crate::heap::{Heap, ObjectId, ObjectRef, StoredObject};
use crate::vm::loans::Borrower;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId, type_name};
use std::collections::hash_map;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub(in crate::vm) type HostValue = Box<dyn Any + Send>;
pub(in crate::vm) type Factory = Arc<dyn Fn() -> HostValue + Send + Sync>;
/// How to make each type of value for an object that has none. Of two for one type, the later wins.
pub(in crate::vm) type Backing = Vec<(TypeId, Factory)>;

type Convert<From, To> = Box<dyn Fn(&From) -> Result<To> + Send + Sync>;

pub(in crate::vm) struct SaveHook {
    pub name: String,
    pub ty: TypeId,
    pub save: Convert<dyn Any + Send, Vec<u8>>,
    pub load: Convert<[u8], HostValue>,
}

#[derive(Default)]
pub(in crate::vm) struct HostValues {
    /// The VM's own program, of a type that this layer does not know.
    pub program: Option<Arc<dyn Any + Send + Sync>>,
    pub state: Option<HostValue>,
    pub borrower: Borrower,
    pub backing: Backing,
    /// These do not keep their objects alive.
    attached: FxHashMap<ObjectId, (StoredObject, HostValue)>,
}

impl HostValues {
    pub fn attach(&mut self, object: ObjectRef, value: HostValue) {
        self.attached.insert(object.id(), (object.store(), value));
    }

    pub fn behind(&self, object: ObjectRef) -> Option<&(dyn Any + Send)> {
        self.attached.get(&object.id()).map(|(_, value)| &**value)
    }

    /// As `behind`, but it makes the value if there is none.
    pub fn backing_of<T: Any>(&mut self, object: ObjectRef) -> Result<&mut T> {
        let attached = match self.attached.entry(object.id()) {
            hash_map::Entry::Occupied(attached) => Some(attached.into_mut()),
            hash_map::Entry::Vacant(vacant) => {
                let factory = self.backing.iter().rfind(|(ty, _)| *ty == TypeId::of::<T>());
                factory.map(|(_, make)| vacant.insert((object.store(), make())))
            }
        };
        let value = attached.and_then(|(_, value)| value.downcast_mut());
        value.ok_or_else(|| ScriptError::new(format!("the object has no {} behind it", type_name::<T>())))
    }

    pub fn take_all(&mut self) -> impl Iterator<Item = (ObjectId, HostValue)> {
        self.attached.drain().map(|(object, (_, value))| (object, value))
    }

    pub(super) fn take_unreached(&mut self, heap: &Heap) -> Vec<HostValue> {
        self.attached.extract_if(|_, (object, _)| !object.survives(heap)).map(|(_, (_, value))| value).collect()
    }
}

/// The VM is consistent whenever the host's code has control, so a panic there can be an ordinary error.
#[inline]
pub(in crate::vm) fn catch_panic<T>(host_code: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(host_code)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(ScriptError::new(format!("a native panicked: {}", text.unwrap_or("no message"))))
    })
}
