//! The host's own values inside a VM: the game's state, and the values behind objects.

use crate::error::{Result, ScriptError};
use crate::heap::{Heap, ObjectId, ObjectRef, StoredObject};
use crate::vm::loans::Borrower;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::any::{Any, TypeId, type_name};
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
    attached: IndexMap<ObjectId, (StoredObject, HostValue), FxBuildHasher>,
    /// The index of the one that was used last, which is mostly the next too.
    last_used: usize,
}

impl HostValues {
    pub fn attach(&mut self, object: ObjectRef, value: HostValue) {
        self.attached.insert(object.id(), (object.store(), value));
    }

    pub fn behind(&self, object: ObjectRef) -> Option<&(dyn Any + Send)> {
        self.attached.get(&object.id()).map(|(_, value)| &**value)
    }

    /// As `behind`, but it makes the value if there is none.
    #[inline]
    pub fn backing_of<T: Any>(&mut self, object: ObjectRef) -> Result<&mut T> {
        if self.attached.get_index(self.last_used).is_none_or(|(&id, _)| id != object.id()) {
            self.last_used = self.find_or_make(object, TypeId::of::<T>()).unwrap_or(usize::MAX);
        }
        let value = self.attached.get_index_mut(self.last_used).and_then(|(_, (_, value))| value.downcast_mut());
        value.ok_or_else(|| ScriptError::new(format!("the object has no {} behind it", type_name::<T>())))
    }

    fn find_or_make(&mut self, object: ObjectRef, wanted: TypeId) -> Option<usize> {
        self.attached.get_index_of(&object.id()).or_else(|| {
            let (_, make) = self.backing.iter().rfind(|(ty, _)| *ty == wanted)?;
            Some(self.attached.insert_full(object.id(), (object.store(), make())).0)
        })
    }

    pub fn take_all(&mut self) -> impl Iterator<Item = (ObjectId, HostValue)> {
        self.attached.drain(..).map(|(object, (_, value))| (object, value))
    }

    pub(super) fn take_unreached(&mut self, heap: &Heap) -> Vec<HostValue> {
        self.attached.extract_if(.., |_, (object, _)| !object.survives(heap)).map(|(_, (_, value))| value).collect()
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
