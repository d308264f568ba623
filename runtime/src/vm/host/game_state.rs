//! The host's own values inside a VM: the game's state, and the values behind objects.

use super::{Context, Object};
use crate::error::{Result, ScriptError};
use crate::heap::ObjectPtr;
use crate::scalar::Scalar;
use crate::vm::Machine;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId, type_name};

#[derive(Default)]
pub(in crate::vm) struct HostValues {
    pub state: Option<Box<dyn Any + Send>>,
    /// These do not keep their objects alive.
    pub attached: FxHashMap<ObjectPtr, Box<dyn Any + Send>>,
}

pub(in crate::vm) type HostValue = Box<dyn Any + Send>;
type Convert<From, To> = Box<dyn Fn(&From) -> Result<To> + Send + Sync>;

pub(in crate::vm) struct SaveHook {
    pub name: String,
    pub ty: TypeId,
    pub save: Convert<dyn Any + Send, Vec<u8>>,
    pub load: Convert<[u8], HostValue>,
}

impl Machine {
    pub(super) fn attached<T: Any>(&mut self, object: ObjectPtr) -> Result<&mut T> {
        if !self.host.attached.contains_key(&object) {
            let made =
                self.program.hooks.backing.iter().rfind(|(ty, _)| *ty == TypeId::of::<T>()).map(|(_, make)| make());
            self.host.attached.extend(made.map(|value| (object, value)));
        }
        let value = self.host.attached.get_mut(&object).and_then(|value| value.downcast_mut());
        value.ok_or_else(|| ScriptError::new(format!("the object has no {} behind it", type_name::<T>())))
    }
}

impl Context<'_> {
    /// The game's state, from [`Registry::state`](crate::Registry::state) or [`Options::state`](crate::Options::state).
    #[inline]
    pub fn state<T: Any>(&mut self) -> Result<&mut T> {
        let state = self.machine.host.state.as_mut().and_then(|state| state.downcast_mut());
        state.ok_or_else(|| ScriptError::new(format!("the VM's state is no {}", type_name::<T>())))
    }

    /// Puts a Rust value behind an object, for its [methods](crate::Registry::method). It replaces any earlier one, and
    /// is dropped when the object is collected.
    pub fn attach<T: Any + Send>(&mut self, object: Object, value: T) -> Result<()> {
        self.machine.host.attached.insert(self.machine.handles.require(object)?, Box::new(value));
        Ok(())
    }

    /// The Rust value behind an object.
    pub fn attached<T: Any>(&mut self, object: Object) -> Result<&mut T> {
        self.machine.attached(self.machine.handles.require(object)?)
    }

    /// In a native that returned a [`Latent`](crate::Latent) and is now called again: the state that it left.
    pub fn waiting(&self) -> Option<&[Scalar]> {
        self.machine.world.waiting.as_deref().filter(|_| self.machine.is_in_latent_native())
    }
}
