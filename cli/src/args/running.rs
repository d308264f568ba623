//! The flags of the commands that run scripts.

use clap::{Args, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;
use usc_driver::parse_size;
use usc_runtime::{Cause, Options, ScriptError};

#[derive(Debug, Args)]
pub struct RunOptions {
    /// The commandlet whose Main to call, where there are several
    #[arg(long, value_name = "CLASS", conflicts_with = "exec")]
    pub commandlet: Option<String>,
    /// Call this function on a new instance, and not Main. An exec function needs no class
    #[arg(long, value_name = "[CLASS.]FUNCTION ARGS")]
    pub exec: Option<String>,
    /// Stop after at most N ticks of 1/60 s
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Save the world on stopping
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a save, and do not call Main
    #[arg(long, value_name = "FILE", conflicts_with_all = ["commandlet", "exec", "params"])]
    pub load: Option<PathBuf>,
    /// Afterwards, show the time that each function took
    #[arg(long, conflicts_with = "watch")]
    pub profile: bool,
    /// Profile, and also draw the calls as a flame graph
    #[arg(long, value_name = "FILE.svg", conflicts_with = "watch")]
    pub flame_graph: Option<PathBuf>,
    #[arg(long, hide = true)]
    pub stress_saves: bool,
    #[command(flatten)]
    pub vm: VmOptions,
    /// What Main gets, joined by spaces
    #[arg(last = true, value_name = "PARAMS", conflicts_with = "exec")]
    pub params: Vec<String>,
}

#[derive(Debug, Args)]
pub struct PlayOptions {
    /// Show the translation whose columns have this code, as in Text:fr
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// The actor whose story to play, where there are several
    #[arg(long, value_name = "CLASS")]
    pub story: Option<String>,
    /// Keep the lines that were read and the persistent variables in this file, from one playthrough to the next
    #[arg(long, value_name = "FILE")]
    pub remember: Option<PathBuf>,
    /// Give these answers first, as --explore lists them
    #[arg(long, value_name = "1,2,...", allow_hyphen_values = true)]
    pub answers: Option<String>,
    /// Try every path, and list the endings, the lines never shown, the errors and the dead ends
    #[arg(long, conflicts_with_all = ["load", "answers", "watch"])]
    pub explore: bool,
    /// The lines and menus that --explore may play in all [default: 250000]
    #[arg(long, value_name = "STEPS", requires = "explore")]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub vm: VmOptions,
}

#[derive(Debug, Args)]
pub struct TestOptions {
    /// Run only the tests whose Class.Function contains this, in any case
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Let --filter be a whole Class.Function or Class, and not a part of one
    #[arg(long, requires = "filter")]
    pub exact: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    pub junit: Option<PathBuf>,
    /// Also write the lines and branches that ran as LCOV, and show a table of your own classes
    #[arg(long, value_name = "FILE")]
    pub coverage: Option<PathBuf>,
    /// Print each test's whole log and its warnings, also if it passes
    #[arg(long)]
    pub show_output: bool,
    /// Fail a test on these run-time warnings
    #[arg(long, value_enum, value_name = "WARNINGS")]
    pub fail_on: Option<FailOn>,
    /// Let --fail-on count only the warnings in your own packages
    #[arg(long, requires = "fail_on")]
    pub only_own: bool,
    /// Your own packages, where they lie among the game's
    #[arg(long, value_name = "PACKAGE", value_delimiter = ',')]
    pub own: Vec<String>,
    /// Fail a test that has run for so many real seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    #[arg(long, hide = true, value_parser = parse_seconds, default_value = "10")]
    pub slow_after: Duration,
    #[command(flatten)]
    pub vm: VmOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    /// Accessed None
    AccessedNone,
    /// Any warning
    Warnings,
}

impl FailOn {
    pub fn covers(self, warning: &ScriptError) -> bool {
        self == FailOn::Warnings || warning.cause() == Cause::AccessedNone
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options of the VM")]
pub struct VmOptions {
    /// How to run code
    #[arg(long, value_enum, default_value_t, overrides_with = "engine")]
    pub engine: Engine,
    /// Fail after N steps
    #[arg(long, value_name = "N")]
    pub fuel: Option<u64>,
    /// Fail with more heap than this, such as 64M or 1G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// Also read this .ini or .int file, or those under this folder, over the ones under the PATHs
    #[arg(long, value_name = "PATH")]
    pub settings: Vec<PathBuf>,
    /// Make calling a native that usc does not have a warning that gives zero, and not an error
    #[arg(long)]
    pub allow_unbound: bool,
    #[arg(long, hide = true)]
    pub stress_collector: bool,
    #[arg(long, hide = true, requires = "stress_collector")]
    pub in_steps: bool,
}

impl VmOptions {
    pub fn for_runtime(&self) -> Options {
        let mut options = Options::default().stop_at_first_error().seed(self.seed).engine(match self.engine {
            Engine::Auto => usc_runtime::Engine::Auto,
            Engine::Interp => usc_runtime::Engine::Interpreter,
            Engine::Jit => usc_runtime::Engine::Jit,
        });
        if self.in_steps {
            options = options.collector_budget(Duration::ZERO);
        }
        if let Some(steps) = self.fuel {
            options = options.fuel(steps);
        }
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        if self.allow_unbound {
            options = options.tolerate_unbound_natives();
        }
        if self.stress_collector {
            options = options.stress_collector();
        }
        options
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// Machine code for what runs often
    #[default]
    Auto,
    /// No machine code
    Interp,
    /// Machine code for each function at its first call
    Jit,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "expected a number of seconds above 0, such as 30".to_owned())
}
