//! A VM as its host owns it.

use super::{Context, Object, Program};
use crate::error::{Cause, Result, ScriptError};
use crate::vm::debug;
use crate::vm::exec::{Instance, Machine};
use crate::vm::loans;
use crate::vm::options::{Options, Setup};
use crate::vm::parts::{Term, catch_panic};
use crate::vm::scheduler::{Budgets, run_round};
use std::any::Any;
use std::time::Duration;

/// One running instance of a program, with its own objects, clock and random numbers.
pub struct Vm {
    pub(in crate::vm) instance: Instance,
    pub(in crate::vm) program: Program,
    pub(in crate::vm) budgets: Budgets,
}

impl Vm {
    /// A VM with no objects yet. It fails only if the program's struct defaults do not fit in the limits.
    pub fn new(program: &Program, options: Options) -> Result<Vm> {
        let mut vm = Vm::empty(program, options.setup)?;
        let parts = vm.instance.parts_mut();
        parts.host.state = options.state.or_else(|| program.0.hooks.state.as_ref().map(|make| make()));
        parts.output.sink = options.sink;
        vm.warn_of_unknown_packages()?;
        vm.instance.machine().make_struct_templates()?;
        Ok(vm)
    }

    /// It has no game state and no struct defaults yet, and drops its messages.
    pub(in crate::vm) fn empty(program: &Program, setup: Setup) -> Result<Vm> {
        let budgets = Budgets::new(&setup, program.0.executable.names());
        let mut instance = Instance::new(&program.0.executable, setup)?;
        instance.parts_mut().host.backing = program.0.hooks.backing.clone();
        instance.parts_mut().host.program = Some(program.0.clone());
        Ok(Vm { instance, program: program.clone(), budgets })
    }

    fn warn_of_unknown_packages(&mut self) -> Result<()> {
        let tables = self.program.package();
        for (name, _) in self.instance.setup().package_fuel.clone() {
            if !tables.classes.iter().any(|class| tables[class.package].eq_ignore_ascii_case(&name)) {
                let message = format!("There is fuel for the package {name}, which the program does not have");
                self.instance.machine().warn(Cause::Other, message)?;
            }
        }
        Ok(())
    }

    /// The program that it runs now.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Gives the host what natives have: making objects, calling functions, reading variables.
    ///
    /// The objects that `visit` gets hold of are kept alive, and can be used, until it returns.
    #[inline]
    pub fn enter<T>(&mut self, visit: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        Context::lend(self.instance.machine(), visit)
    }

    /// Lets natives reach `value` through [`Context::state`] while `run` ticks, calls or loads. Loans can be nested.
    ///
    /// ```
    /// # fn frame(vm: &mut usc_runtime::Vm, scores: &mut Vec<u32>) -> Result<(), usc_runtime::ScriptError> {
    /// vm.lend(scores, |vm| vm.tick(std::time::Duration::from_millis(16)))
    /// # }
    /// ```
    #[inline]
    pub fn lend<T: Any, R>(&mut self, value: &mut T, run: impl FnOnce(&mut Vm) -> R) -> R {
        loans::lend(self, |vm| &mut vm.instance.parts_mut().host.borrower, value, run)
    }

    /// Lets go of an object from [`Context::keep`].
    pub fn release(&mut self, object: Object) -> Result<()> {
        self.enter(|context| context.release(object))
    }

    /// Advances the clock. Then each actor that has something to do runs `Tick`, its state code and its timers, and
    /// counts its `LifeSpan` down.
    ///
    /// An error ends only the event or the state code that it happens in, and every actor still gets its turn. The
    /// result is the first error, which holds [the others](ScriptError::others).
    pub fn tick(&mut self, elapsed: Duration) -> Result<()> {
        if self.instance.parts().debugging.is_on() { debug::tick(self, elapsed) } else { self.tick_unobserved(elapsed) }
    }

    pub(in crate::vm) fn tick_unobserved(&mut self, elapsed: Duration) -> Result<()> {
        self.instance.parts_mut().world.advance_clock(elapsed);
        let outcome = self.run_tick();
        self.instance.parts_mut().handles.free_released();
        self.instance.machine().collect_within_budget();
        outcome
    }

    fn run_tick(&mut self) -> Result<()> {
        // No actor may have a turn for a long while.
        self.instance.machine().probe()?;
        let hooks = &self.program.0.hooks;
        for (index, hook) in hooks.before_tick.iter().enumerate() {
            let seconds = self.instance.parts().world.tick_length.as_secs_f32();
            run_hook(&mut self.instance.machine(), index < hooks.before_tick_of_library, |context| {
                hook(context, seconds)
            })?;
        }
        run_round(&mut self.instance.machine(), &mut self.budgets, &|machine, index| {
            let Some(hook) = &hooks.after_turn else { return Ok(()) };
            run_hook(machine, hooks.is_after_turn_of_library, |context| {
                let seconds = context.machine.parts().world.tick_length.as_secs_f32();
                let actor = context.hold(|heap, parts| Ok(Some(parts.world.record(index).object.get(heap))))?;
                catch_panic(|| hook(context, actor, seconds))
            })
        })
    }

    /// Sends each [merged warning](Options::every_warning) that has come again since it was last sent, with its count.
    /// All counts then start again.
    pub fn flush_warnings(&mut self) -> Result<()> {
        self.instance.parts_mut().output.flush()
    }

    /// It changes whenever a random number is drawn.
    #[doc(hidden)]
    pub fn random_state(&self) -> u64 {
        self.instance.parts().random.state
    }

    /// The steps that are left, if the VM was made with [`Options::fuel`].
    pub fn fuel(&self) -> Option<u64> {
        self.instance.setup().fuel.map(|_| self.instance.fuel())
    }

    /// Sets the steps that are left, such as before each tick. It fails unless the VM was made with [`Options::fuel`].
    pub fn set_fuel(&mut self, steps: u64) -> Result<()> {
        if self.fuel().is_none() {
            return Err(ScriptError::new("this VM does not count fuel"));
        }
        self.instance.set_fuel(steps);
        self.budgets.grant(steps);
        Ok(())
    }

    /// Whether no actor has state code that can run or is sleeping, a timer that is running, or a `LifeSpan`.
    pub fn is_idle(&self) -> bool {
        self.instance.parts().world.is_idle(self.instance.heap())
    }
}

/// A debugger records a hook that is the game's own.
#[inline(always)]
fn run_hook(machine: &mut Machine, is_of_library: bool, hook: impl FnOnce(&mut Context) -> Result<()>) -> Result<()> {
    if is_of_library {
        return Context::lend(machine.reborrow(), hook);
    }
    debug::ask_host(machine, |machine| Context::lend(machine.reborrow(), hook).map(|()| Term::Zero)).map(drop)
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vm").finish_non_exhaustive()
    }
}
