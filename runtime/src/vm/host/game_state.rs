//! The game's state and the values behind objects, as a `Context` shows them.

use super::{Context, Object};
use crate::error::{Result, ScriptError};
use crate::scalar::Scalar;
use crate::vm::parts::HostValues;
use std::any::{Any, type_name};

impl<'a> Context<'a> {
    /// The program's one `T`, which `make` gives at the first call. All of its VMs share that, so it suits what follows
    /// from the declarations alone, such as [`Class`](crate::Class)es and [`Variable`](crate::Variable)s.
    #[inline]
    pub fn per_program<T: Any + Send + Sync>(&self, make: impl FnOnce(&Context) -> T) -> &'a T {
        let memo = &self.machine.executable().memo;
        memo.get().unwrap_or_else(|| memo.insert(make(self)))
    }

    /// The `T` that is [lent](crate::Vm::lend) to the VM, or else the game's state, from
    /// [`Registry::state`](crate::Registry::state) or [`Options::state`](crate::Options::state).
    #[inline]
    pub fn state<T: Any>(&mut self) -> Result<&mut T> {
        let HostValues { borrower, state, .. } = &mut self.machine.parts_mut().host;
        let state = borrower.get().or_else(|| state.as_mut()?.downcast_mut());
        state.ok_or_else(|| {
            ScriptError::new(format!("the VM's state is no {}, and none is lent to it", type_name::<T>()))
        })
    }

    /// Puts a Rust value behind an object, for its [methods](crate::Registry::method). It replaces any earlier one, and
    /// is dropped when the object is collected.
    pub fn attach<T: Any + Send>(&mut self, object: Object, value: T) -> Result<()> {
        let (object, parts) = self.reach(object)?;
        parts.host.attach(object, Box::new(value));
        Ok(())
    }

    /// The Rust value behind an object.
    pub fn attached<T: Any>(&mut self, object: Object) -> Result<&mut T> {
        let (object, parts) = self.reach(object)?;
        parts.host.backing_of(object)
    }

    /// In a native that returned a [`Latent`](crate::Latent) and is now called again: the state that it left.
    pub fn waiting(&self) -> Option<&[Scalar]> {
        self.machine.parts().world.running.waiting.as_deref().filter(|_| self.is_in_latent_native())
    }
}
