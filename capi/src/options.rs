//! What a host decides when it makes a VM.

use crate::Result;
use crate::error::{UscError, give, plain, take, usc_error_free};
use crate::growing::growing;
use crate::pointers::{HostPointer, Texts, list, text};
use std::ffi::{c_char, c_void};
use std::ptr;
use std::time::Duration;
use usc_runtime::{Engine, Message, Options, Settings};
use usc_stdlib::story::Player;

/// Takes a line of the log, with no line end. `tag` may be NULL. Returning an error stops the script.
pub type UscLog =
    Option<unsafe extern "C" fn(user: *mut c_void, text: *const c_char, tag: *const c_char) -> *mut UscError>;

/// Takes a warning, which is lent until it returns. Returning a new error stops the script.
pub type UscWarn = Option<unsafe extern "C" fn(user: *mut c_void, warning: *const UscError) -> *mut UscError>;

/// How scripts are run: one of `USC_ENGINE_*`.
pub type UscEngine = u32;
/// What runs often becomes machine code.
pub const USC_ENGINE_AUTO: UscEngine = 0;
/// No machine code is made.
pub const USC_ENGINE_INTERPRETER: UscEngine = 1;
/// Each function becomes machine code at its first call.
pub const USC_ENGINE_JIT: UscEngine = 2;
/// As `USC_ENGINE_AUTO`, but a thread of the VM's own makes the machine code, so that no frame waits for it.
pub const USC_ENGINE_BACKGROUND: UscEngine = 3;

/// An `.ini` or `.int` file, with values for `config` or `localized` variables.
#[repr(C)]
pub struct UscSettingsFile {
    /// Its name. usc opens no file.
    pub path: *const c_char,
    pub text: *const c_char,
}

/// The most steps that the actors of one script package take together in each tick.
#[repr(C)]
pub struct UscPackageFuel {
    pub name: *const c_char,
    pub steps: u64,
}

/// The limits and the output of a VM. Zero in any field after `size` is the default.
#[repr(C)]
#[derive(Default)]
pub struct UscOptions {
    /// Set it to `sizeof(UscOptions)`.
    pub size: usize,
    /// The most steps until `usc_set_fuel` gives more. By default none are counted.
    pub fuel: u64,
    /// The most bytes of reachable heap. By default there is no limit.
    pub memory: u64,
    /// The seed of the random numbers.
    pub seed: u64,
    /// The most nested calls. The default is 10,000.
    pub call_depth: u32,
    /// The microseconds that a collection gets at the end of each tick. By default it runs all at once.
    pub collector_budget: u32,
    /// A library with no machine code interprets, whichever it is.
    pub engine: UscEngine,
    /// Whether the `usc_story_` functions work. Ticks then look for a prompt, and saves hold the history.
    pub plays_stories: bool,
    /// Whether a story keeps no steps to undo, each of which costs a save.
    pub skips_undo: bool,
    /// The `game` of each `UscCall`, and the `user` of `log` and `warn`. It must outlive the VM.
    pub game: *mut c_void,
    /// By default the log is dropped.
    pub log: UscLog,
    /// By default warnings are dropped.
    pub warn: UscWarn,
    pub settings: *const UscSettingsFile,
    pub settings_count: usize,
    /// The most steps of each actor's `Tick`, state code and timers in each tick. State code then pauses until the next.
    pub actor_fuel: u64,
    /// Whether a tick ends at its first error. By default every actor gets its turn.
    pub stops_at_first_error: bool,
    /// Whether `warn` gets every warning. By default it gets the first five of a kind, the 10th, the 100th and so on.
    pub sends_every_warning: bool,
    pub package_fuel: *const UscPackageFuel,
    pub package_fuel_count: usize,
}
growing!(UscOptions, first ends with settings_count: usize);

impl UscOptions {
    pub(crate) fn player(&self) -> Option<Player> {
        self.plays_stories.then(Player::default).map(|it| if self.skips_undo { it.with_undo_steps(0) } else { it })
    }

    pub(crate) unsafe fn read(&self) -> Result<Options> {
        let mut settings = Settings::default();
        for file in unsafe { list(self.settings, self.settings_count, "settings") }? {
            unsafe { settings.add_file(text(file.path, "path")?, text(file.text, "text")?) };
        }
        let game = HostPointer::new(self.game);
        let log = self.log;
        let warn = self.warn;
        let sink = move |message: Message| unsafe { deliver(message, game, log, warn) };
        let mut options = Options::default().seed(self.seed).state(game).settings(settings).sink(sink);
        if self.fuel != 0 {
            options = options.fuel(self.fuel);
        }
        if self.actor_fuel != 0 {
            options = options.actor_fuel(self.actor_fuel);
        }
        for budget in unsafe { list(self.package_fuel, self.package_fuel_count, "package_fuel") }? {
            options = options.package_fuel(unsafe { text(budget.name, "name") }?, budget.steps);
        }
        if self.stops_at_first_error {
            options = options.stop_at_first_error();
        }
        if self.sends_every_warning {
            options = options.every_warning();
        }
        if self.memory != 0 {
            options = options.memory(self.memory);
        }
        if self.call_depth != 0 {
            options = options.call_depth(self.call_depth);
        }
        if self.collector_budget != 0 {
            options = options.collector_budget(Duration::from_micros(self.collector_budget.into()));
        }
        match self.engine {
            USC_ENGINE_AUTO => Ok(options.engine(Engine::Auto)),
            USC_ENGINE_INTERPRETER => Ok(options.engine(Engine::Interpreter)),
            USC_ENGINE_JIT => Ok(options.engine(Engine::Jit)),
            USC_ENGINE_BACKGROUND => Ok(options.compile_in_background()),
            other => Err(plain(format!("{other} is no `USC_ENGINE_*`"))),
        }
    }
}

unsafe fn deliver(message: Message, game: HostPointer, log: UscLog, warn: UscWarn) -> Result<()> {
    match (message, log, warn) {
        (Message::Log { text, tag, .. }, Some(log), _) => {
            let mut texts = Texts::default();
            unsafe { take(log(game.get(), texts.lend(text), tag.map_or(ptr::null(), |tag| texts.lend(tag)))) }
        }
        (Message::Warning(warning), _, Some(warn)) => unsafe {
            let warning = give(warning.clone());
            let refusal = warn(game.get(), warning);
            // A host that casts the warning and returns it means to stop the script with it.
            if refusal != warning {
                usc_error_free(warning);
            }
            take(refusal)
        },
        _ => Ok(()),
    }
}
