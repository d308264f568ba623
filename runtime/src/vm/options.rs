//! What a host decides when it makes a VM.

use crate::error::{Result, ScriptError, StackFrame};
use crate::settings::Settings;
use rustc_hash::FxHashSet;
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// Something that a script has to say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A line of the log.
    #[non_exhaustive]
    Log {
        /// The line, with no line end.
        text: &'a str,
        /// The category that the script gave, if any.
        tag: Option<&'a str>,
        /// The script package whose code wrote it, unless the host did.
        package: Option<&'a str>,
    },
    /// Something went wrong, and the script goes on: Accessed None, an index out of bounds, `` `warn ``.
    Warning(&'a ScriptError),
    /// A function did not run on a proxy, since it is not `simulated`. This comes once for each function.
    Skipped(&'a ScriptError),
    /// The calls that are running, innermost first, for [`Options::sample_when`].
    #[doc(hidden)]
    Sample(&'a [StackFrame]),
}

/// How code is run. Scripts cannot tell the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Makes machine code of the functions and loops that run often, in a build with the `jit` feature. Otherwise, and
    /// wherever the system allows no generated code, it interprets.
    #[default]
    Auto,
    /// Never makes machine code.
    Interpreter,
    /// As `Auto`, but makes a function's machine code at its first call.
    Jit,
}

pub(super) type Sink = Box<dyn FnMut(Message) -> Result<()> + Send>;

/// The limits and the output of a VM.
pub struct Options {
    pub(super) setup: Setup,
    pub(super) sink: Sink,
    pub(super) state: Option<Box<dyn Any + Send>>,
}

/// The options that are plain data. A load makes its new machine from them.
#[derive(Clone, Debug, Default)]
pub(super) struct Setup {
    pub fuel: Option<u64>,
    pub actor_fuel: Option<u64>,
    pub package_fuel: Vec<(String, u64)>,
    pub memory: Option<u64>,
    pub call_depth: u32,
    pub seed: u64,
    pub engine: Engine,
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    pub compiles_in_background: bool,
    pub collector_budget: Option<Duration>,
    pub sample_flag: Option<Arc<AtomicBool>>,
    pub settings: Settings,
    pub tolerates_unbound: bool,
    /// As `Class.Function`, in lower case.
    pub ignored_natives: FxHashSet<String>,
    pub stops_at_first_error: bool,
    pub sends_every_warning: bool,
    pub stresses_collector: bool,
    pub is_debugged: bool,
    /// Whether the VM only runs the handlers of constant kinds, and has no game.
    pub is_workshop: bool,
}

impl Setup {
    pub fn counts_fuel(&self) -> bool {
        self.fuel.is_some() || self.actor_fuel.is_some() || !self.package_fuel.is_empty()
    }
}

/// No limit on fuel or memory, 10,000 nested calls, the seed 0, and messages dropped.
impl Default for Options {
    fn default() -> Options {
        Options { setup: Setup { call_depth: 10_000, ..Setup::default() }, sink: Box::new(|_| Ok(())), state: None }
    }
}

impl Options {
    /// Limits the steps. Each statement that runs costs as many as it has opcodes in the package.
    ///
    /// A tick that uses them up gives an error. State code then pauses, and the actors that missed their turn come first
    /// once there is [more](crate::Vm::set_fuel). The turn in which they run out can end on credit.
    pub fn fuel(self, steps: u64) -> Options {
        Options { setup: Setup { fuel: Some(steps), ..self.setup }, ..self }
    }

    /// Limits the steps of each actor in each tick. Its `Tick`, its state code and its timers each get this many.
    ///
    /// State code that has spent them pauses until the next tick. An event cannot pause, so it fails.
    pub fn actor_fuel(self, steps: u64) -> Options {
        Options { setup: Setup { actor_fuel: Some(steps), ..self.setup }, ..self }
    }

    /// Limits the steps that the actors of one script package take together in each tick, with all that they call.
    ///
    /// Once they are spent, there is a warning, and those that missed their turn come first in the next tick.
    pub fn package_fuel(mut self, package: &str, steps: u64) -> Options {
        self.setup.package_fuel.retain(|(other, _)| !other.eq_ignore_ascii_case(package));
        self.setup.package_fuel.push((package.to_owned(), steps));
        self
    }

    /// Ends a tick at its first error, as a test or a command line wants. [`fuel`](Self::fuel) then gives no credit, and
    /// running out of it ends state code.
    pub fn stop_at_first_error(self) -> Options {
        Options { setup: Setup { stops_at_first_error: true, ..self.setup }, ..self }
    }

    /// Sends every warning to the sink.
    ///
    /// Otherwise those with one text and one line are merged. The first five are sent, and then the 10th, the 100th and
    /// so on, each with its [count](ScriptError::count). [`Vm::flush_warnings`](crate::Vm::flush_warnings) sends the rest.
    pub fn every_warning(self) -> Options {
        Options { setup: Setup { sends_every_warning: true, ..self.setup }, ..self }
    }

    /// Limits the bytes of reachable objects, arrays, strings, names and suspended calls.
    /// With garbage, the heap can reach twice that.
    pub fn memory(self, bytes: u64) -> Options {
        Options { setup: Setup { memory: Some(bytes), ..self.setup }, ..self }
    }

    /// Limits how deep calls nest.
    pub fn call_depth(self, calls: u32) -> Options {
        Options { setup: Setup { call_depth: calls, ..self.setup }, ..self }
    }

    /// Chooses how code is run.
    pub fn engine(self, engine: Engine) -> Options {
        Options { setup: Setup { engine, ..self.setup }, ..self }
    }

    /// Makes machine code on a thread of the VM's own, so that no frame waits for it. Until it is ready, the interpreter
    /// runs that code, with the same results. The thread starts when it is first needed, and ends with the VM.
    pub fn compile_in_background(self) -> Options {
        Options { setup: Setup { compiles_in_background: true, ..self.setup }, ..self }
    }

    /// Spreads each collection over ticks, giving it about this long at the end of each. Otherwise it runs all at once.
    ///
    /// A collection still ends at once if the heap doubles meanwhile, and is not spread above half the memory limit.
    /// WebAssembly has no clock, so there the time is estimated from the work.
    pub fn collector_budget(self, each_tick: Duration) -> Options {
        Options { setup: Setup { collector_budget: Some(each_tick), ..self.setup }, ..self }
    }

    /// Whenever another thread has set the flag, clears it and sends a sample to the sink.
    #[doc(hidden)]
    pub fn sample_when(self, flag: Arc<AtomicBool>) -> Options {
        Options { setup: Setup { sample_flag: Some(flag), ..self.setup }, ..self }
    }

    /// Makes the VM one that a debugger can [attach](crate::debug::attach) to. It is then always interpreted.
    #[doc(hidden)]
    pub fn debugged(self) -> Options {
        Options { setup: Setup { is_debugged: true, ..self.setup }, ..self }
    }

    /// Gives each message to `echo`, and then to the sink that is set now.
    #[doc(hidden)]
    pub fn echo(self, echo: impl Fn(Message) + Send + 'static) -> Options {
        let mut sink = self.sink;
        let both = move |message: Message| {
            echo(message);
            sink(message)
        };
        Options { sink: Box::new(both), ..self }
    }

    /// Seeds the random numbers.
    pub fn seed(self, seed: u64) -> Options {
        Options { setup: Setup { seed, ..self.setup }, ..self }
    }

    /// Sets where logs and warnings go. An `Err` stops the script with that error.
    pub fn sink(self, sink: impl FnMut(Message) -> Result<()> + Send + 'static) -> Options {
        Options { sink: Box::new(sink), ..self }
    }

    /// Gives the game's state, in place of one from [`Registry::state`](crate::Registry::state).
    pub fn state(self, state: impl Any + Send) -> Options {
        Options { state: Some(Box::new(state)), ..self }
    }

    /// Gives the values of `config` and `localized` variables.
    pub fn settings(self, settings: Settings) -> Options {
        Options { setup: Setup { settings, ..self.setup }, ..self }
    }

    /// Makes a call of a native that nobody registered a warning that gives zero, and not an error.
    pub fn tolerate_unbound_natives(self) -> Options {
        Options { setup: Setup { tolerates_unbound: true, ..self.setup }, ..self }
    }

    /// Makes a call of this `Class.Function` give zero and say nothing, if nobody registered it.
    pub fn ignore_unbound_native(mut self, path: &str) -> Options {
        self.setup.ignored_natives.insert(path.to_ascii_lowercase());
        self
    }

    /// Collects at every chance. It is very slow, and there to test the collector.
    #[doc(hidden)]
    pub fn stress_collector(self) -> Options {
        Options { setup: Setup { stresses_collector: true, ..self.setup }, ..self }
    }
}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Options")
            .field("fuel", &self.setup.fuel)
            .field("memory", &self.setup.memory)
            .finish_non_exhaustive()
    }
}
