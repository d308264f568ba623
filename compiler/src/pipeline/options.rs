//! What a caller can ask of a compilation.

use crate::diagnostic::Code;
use crate::dialect::Dialect;
use crate::import::{Files, ImporterTable, Setup};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use usc_format::{ConstantTable, Evaluator, Package};

/// How far a compilation goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Parses each file. Macros and includes may be absent, as the rest of the game may.
    Syntax,
    /// Finds every error.
    Check,
    /// Also makes the package.
    #[default]
    Build,
}

/// The settings of one compilation. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How far to go.
    pub goal: Goal,
    /// The generation of the language.
    pub dialect: Dialect,
    /// The kinds of literal.
    pub constants: ConstantTable,
    /// Runs the handlers of literals. Without it, one that its handler refuses is only found when the package loads.
    pub evaluator: Option<Evaluator>,
    /// The game that the sources are a mod of.
    pub(crate) built_game: Option<Arc<Package>>,
    /// What `#exec KIND IMPORT` lines can ask for.
    pub importers: ImporterTable,
    /// Reads the files that those lines name. Without it, none is found.
    pub files: Option<Arc<dyn Files>>,
    /// Macros that every file has: a name and its text.
    pub macros: Vec<(String, String)>,
    /// Classes that have no source, beyond the dialect's own: `Package.Class` and its parent.
    pub sourceless_classes: Vec<(String, String)>,
    /// The order in which the game's own compiler builds the packages, if that is known. Only warnings depend on it.
    pub package_order: Vec<String>,
    /// Warnings that are not reported.
    pub allowed: Vec<Code>,
    /// Warnings that are errors, unless they are also allowed.
    pub denied: Vec<Code>,
    /// Puts the declarations into the package as text, so that [mods can be compiled](crate::compile_mod) against it.
    pub embeds_interface: bool,
    /// The opcodes that a studio's own engine has for kinds of constant, by keyword. They count for more than the rows'.
    pub engine_opcodes: Vec<(String, u8)>,
    /// The real engine's packages, for which some of the sources stand.
    #[cfg(feature = "unreal")]
    #[doc(hidden)]
    pub game: Option<Arc<crate::unreal::Game>>,
    /// Leaves the syntax trees unfreed, which saves a tenth of the time in a process that is about to end.
    #[doc(hidden)]
    pub leaks_trees: bool,
    /// Counts the work as it is done. Keep a clone to read it from another thread.
    #[doc(hidden)]
    pub progress: Progress,
}

impl Options {
    pub(crate) fn for_importers(&self) -> Setup<'_> {
        Setup {
            dialect: self.dialect,
            is_checking: self.goal == Goal::Check,
            importers: &self.importers,
            files: self.files.as_deref(),
        }
    }
}

/// A shared count of a compilation's steps.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Steps>);

#[derive(Debug, Default)]
struct Steps {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// The steps that are done, and how many there are in all.
    pub fn steps(&self) -> (usize, usize) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    pub(crate) fn start(&self, total: usize) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    pub(crate) fn step(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }
}
