//! The command line.

mod running;

pub use running::{PlayOptions, RunOptions, TestOptions, VmOptions};

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use usc_compiler::{Code, Dialect, NameError};
use usc_driver::{Overrides, Warnings, check_macro_name};

/// Compile, check and run UnrealScript, with no engine or SDK.
#[derive(Debug, Parser)]
#[command(name = "usc", version)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalOptions,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Call a commandlet's Main, then tick until the world is idle
    Run {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        watch: Watch,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Run the tests of every class that extends TestCase
    Test {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        watch: Watch,
        #[command(flatten)]
        options: TestOptions,
    },
    /// Play a story, from its sheets or from a class that imports them
    Play {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        watch: Watch,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Draw the labels and choices of a story
    Graph {
        #[command(flatten)]
        input: Input,
        /// The picture to write
        #[arg(short, long, value_name = "FILE.svg")]
        output: PathBuf,
        /// The actor whose story to draw, where there are several
        #[arg(long, value_name = "CLASS")]
        story: Option<String>,
    },
    /// Report every error, and write nothing
    Check {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        watch: Watch,
        /// Only parse each file, which needs none of the classes that it uses
        #[arg(long)]
        syntax_only: bool,
    },
    /// Compile to one self-contained package, or to a mod
    Build {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        game: Game,
        /// The package to write
        #[arg(short, long, value_name = "FILE.usp")]
        output: PathBuf,
    },
    /// Compile one package for the real engine
    #[cfg(feature = "unreal")]
    Make {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        game: Game,
        /// The package to write
        #[arg(short, long, value_name = "FILE.u")]
        output: PathBuf,
        /// Match the game's 32-bit or 64-bit compiler [default: 64 if the game has a System64 folder]
        #[arg(long, value_name = "32|64", value_parser = ["32", "64"], hide_possible_values = true)]
        bits: Option<String>,
    },
    /// List classes and their bytecode
    Dump {
        #[command(flatten)]
        input: Input,
        /// Also list the standard library and the dependencies
        #[arg(long)]
        all: bool,
    },
    /// Format sources in place, changing only white space
    Fmt {
        /// A .uc file, a folder, or a project with a usc.toml
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// Write nothing, but list the files that would change, and fail if there are any
        #[arg(long)]
        check: bool,
    },
    /// Show what an asset file imports as
    Import(ImportOptions),
    /// Serve an editor, on standard input and output
    Lsp {
        #[command(flatten)]
        game: Game,
        /// Some editors pass this to every server
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Serve a debugger, on standard input and output
    Dap,
    /// Explain an error or a warning, with a wrong and a right example
    Explain {
        /// Such as unknown_name; without it, all codes are listed
        #[arg(value_parser = parse_code)]
        code: Option<Code>,
    },
    /// Work with saved games
    #[command(subcommand)]
    Saves(Saves),
    /// Print the declarations of the natives that a game has added to this usc
    Natives {
        /// Only those of this class
        class: Option<String>,
    },
    /// Start a project in an empty folder, or write a usc.toml for the sources in one
    Init {
        /// The project's folder
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Print a script that lets a shell complete commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct Input {
    /// A .uc file, a package folder, a folder of packages, a project with a usc.toml, a story sheet, a built game or mod (.usp), or the real engine's packages (.u)
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Saves {
    /// Say how each save would load into this build: exact, relocated, restarted or refused
    Check {
        /// The program, as for `run`
        path: PathBuf,
        /// The saves, and any mods (.usp) to load with the program
        #[arg(value_name = "SAVE", required = true)]
        saves: Vec<PathBuf>,
        #[command(flatten)]
        options: VmOptions,
    },
}

#[derive(Debug, Args)]
pub struct Watch {
    /// Keep going, and take up each change to the files as it is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Debug, Args)]
pub struct ImportOptions {
    /// A COLLADA .dae file, or an Ogre script: .material, .program, .particle or .compositor
    pub file: PathBuf,
    /// Print the data as JSON
    #[arg(long)]
    pub json: bool,
    /// Also look in this folder for the files that it names
    #[arg(long, value_name = "FOLDER")]
    pub search: Vec<PathBuf>,
    /// Draw a scene from four sides into a picture, in place of printing its tree
    #[arg(long, value_name = "FILE.png")]
    pub preview: Option<PathBuf>,
    /// Draw the scene at this time of its animations, and not at rest
    #[arg(long, value_name = "SECONDS", requires = "preview")]
    pub time: Option<f32>,
    /// Convert a scene so that this axis points up
    #[arg(long, value_name = "X|Y|Z")]
    pub up: Option<usc_importers::UpAxis>,
    /// Convert a scene so that one unit is this many metres
    #[arg(long, value_name = "METRES")]
    pub meter: Option<usc_importers::Unit>,
}

#[derive(Debug, Args)]
pub struct Game {
    /// Compile a mod against this game: a .usp, a .u file, a System folder or sources; repeat it for each mod that this one builds on
    #[arg(long, value_name = "GAME")]
    pub against: Vec<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options of every command")]
pub struct GlobalOptions {
    /// The generation of the language [default: that of usc.toml, or ue3]
    #[arg(long, global = true, value_name = "ue1|ue2|ue3|unreal227|usc")]
    pub dialect: Option<Dialect>,
    /// Define a macro, as 1 unless TEXT is given
    #[arg(long = "define", global = true, value_name = "NAME[=TEXT]", value_parser = parse_macro)]
    pub macros: Vec<(String, String)>,
    /// The encoding of the CSV and TSV sheets among the PATHs, such as gbk or shift_jis [default: detected]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<String>,
    /// Do not report this warning; `warnings` means all
    #[arg(long, global = true, value_name = "CODE", value_delimiter = ',')]
    pub allow: Vec<Warnings>,
    /// Make this warning an error; `warnings` means all, and for `saves check`, `notes` means any loss
    #[arg(long, global = true, value_name = "CODE", value_delimiter = ',')]
    pub deny: Vec<Denied>,
    /// The form of errors and warnings
    #[arg(long, global = true, value_enum, value_name = "FORM", default_value_t)]
    pub message_format: MessageFormat,
}

impl GlobalOptions {
    pub fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.dialect = self.dialect;
        overrides.macros = self.macros.clone();
        overrides.encoding = self.encoding.clone();
        overrides.allow = self.allow.clone();
        overrides.deny = self.deny.iter().filter_map(Denied::warnings).collect();
        overrides
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With the source
    #[default]
    Human,
    /// One line each
    Short,
    /// One JSON object a line
    Json,
}

fn parse_code(name: &str) -> Result<Code, NameError> {
    name.replace('-', "_").parse()
}

fn parse_encoding(label: &str) -> Result<String, String> {
    let is_word = !label.is_empty() && label.chars().all(|it| it.is_ascii_alphanumeric() || "-_.:".contains(it));
    if is_word { Ok(label.to_owned()) } else { Err("expected a name such as gbk or shift_jis".to_owned()) }
}

fn parse_macro(definition: &str) -> Result<(String, String), String> {
    let (name, text) = definition.split_once('=').unwrap_or((definition, "1"));
    check_macro_name(name).map(|()| (name.to_owned(), text.to_owned()))
}

/// What `--deny` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denied {
    Warnings(Warnings),
    Notes,
}

impl Denied {
    fn warnings(&self) -> Option<Warnings> {
        if let Denied::Warnings(warnings) = *self { Some(warnings) } else { None }
    }
}

impl std::str::FromStr for Denied {
    type Err = String;

    fn from_str(name: &str) -> Result<Denied, String> {
        if name.eq_ignore_ascii_case("notes") { Ok(Denied::Notes) } else { name.parse().map(Denied::Warnings) }
    }
}
