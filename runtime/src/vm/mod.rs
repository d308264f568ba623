//! The virtual machine: it runs lowered code on a heap, keeps a world of actors, and calls natives.
//!
//! The files here are the parts of one type, `Machine`, since script code, natives and the world all call each other.

mod access;
mod arrays;
mod config;
mod conversion;
mod equality;
mod expansion;
mod host;
mod host_constants;
pub mod inspect;
mod instancing;
mod interpreter;
mod lookup;
mod machine;
mod objects;
mod options;
mod program;
mod property_text;
mod roots;
mod routines;
mod snapshot;
mod stack;
mod statics;
mod strings;
#[cfg(feature = "jit")]
mod tiering;
mod world;

pub use host::*;
pub use options::{Engine, Message, Options};
pub use program::Program;
pub use snapshot::{Fit, Restored};

use crate::error::{Result, ScriptError};
use machine::Machine;
use std::time::Duration;

/// One running instance of a program, with its own objects, clock and random numbers.
pub struct Vm(Box<Machine>);

impl Vm {
    /// A VM with no objects yet. It fails only if the program's struct defaults do not fit in the limits.
    pub fn new(program: &Program, options: Options) -> Result<Vm> {
        let mut machine = Box::new(Machine::new(program, options.setup)?);
        machine.host.state = options.state.or_else(|| program.0.hooks.state.as_ref().map(|make| make()));
        machine.sink = options.sink;
        machine.make_struct_templates()?;
        Ok(Vm(machine))
    }

    /// Gives the host what natives have: making objects, calling functions, reading variables.
    ///
    /// The objects that `visit` gets hold of are kept alive, and can be used, until it returns.
    #[inline]
    pub fn enter<T>(&mut self, visit: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        self.0.with_context(None, visit)
    }

    /// Lets go of an object from [`Context::keep`]. A native cannot, since its callers may be working on the object.
    pub fn release(&mut self, object: Object) -> Result<()> {
        self.0.handles.release(object)
    }

    /// Advances the clock. Then each actor that has something to do runs `Tick`, its state code and its timers.
    pub fn tick(&mut self, elapsed: Duration) -> Result<()> {
        let outcome = self.0.tick(elapsed);
        self.0.setup.collector_budget.inspect(|&time| self.0.collect_for(time));
        outcome
    }

    /// The steps that are left, if the VM was made with [`Options::fuel`].
    pub fn fuel(&self) -> Option<u64> {
        self.0.image.flavor.metered.then_some(self.0.fuel)
    }

    /// Sets the steps that are left, such as before each tick. It fails unless the VM was made with [`Options::fuel`].
    pub fn set_fuel(&mut self, steps: u64) -> Result<()> {
        self.fuel().map(|_| self.0.fuel = steps).ok_or_else(|| ScriptError::new("this VM does not count fuel"))
    }

    /// Whether no actor has state code that can run or is sleeping, or a timer that is running.
    pub fn is_idle(&self) -> bool {
        self.0.world.is_idle()
    }
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vm").finish_non_exhaustive()
    }
}
