//! What happens to a file before it is lexed, above all UE3's macros. It works on text, and keeps the origin of every byte.

mod commented_defaults;
mod expander;
mod hash_include;
mod includes;
mod macros;
mod mapped;
pub mod notation;
mod skipped;

pub use commented_defaults::uncover as uncover_defaults;
pub use macros::{Macro, MacroUse};
pub use mapped::Mapped;
pub use skipped::Skipped;

use crate::diagnostic::{Code, Problem};
use crate::dialect::Dialect;
use crate::limits::{EXPANSION_FOR_EACH_SOURCE_BYTE, MAX_EXPANSION_BYTES_IN_ALL};
use crate::source::{FileSpan, Role, Source};
use expander::Expander;
use hash_include::Paster;
use includes::Includes;
use macros::Macros;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const GLOBALS: &str = "Globals.uci";
const PREDEFINED: &str = "<predefined macros>";

/// A file with the caller's macros, then the built-in ones. It must come before every `Globals.uci`.
pub fn predefined_macros(macros: &[(String, String)]) -> Source {
    let defines = macros.iter().map(|(name, text)| format!("`define {name} {}\n", text.replace('\n', "\\\n")));
    let text: String = defines.chain([include_str!("built_in.uci").to_owned()]).collect();
    Source::new("", PREDEFINED, &text).shown_as(PREDEFINED).with_role(Role::BuiltIn)
}

pub struct Preprocessor<'a> {
    sources: &'a [Arc<Source>],
    includes: Includes<'a>,
    dialect: Dialect,
    /// The predefined macros, then those of each package's `Globals.uci` in the order of the sources.
    shared: Arc<Macros<'a>>,
    /// For a package with a `Globals.uci`: that file once more, so that its own definitions win.
    by_package: FxHashMap<&'a str, Arc<Macros<'a>>>,
    /// The bytes that all files may expand to, and those that they have so far.
    allowance: usize,
    spent: AtomicUsize,
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a [Arc<Source>], dialect: Dialect, problems: &mut Vec<Problem>) -> Preprocessor<'a> {
        let includes = Includes::new(sources);
        let files_named = |name: &'static str| {
            (0..sources.len()).filter(move |&file| sources[file].file_name().eq_ignore_ascii_case(name))
        };
        let source_bytes: usize = sources.iter().map(|source| source.text.len()).sum();
        let allowance = MAX_EXPANSION_BYTES_IN_ALL + EXPANSION_FOR_EACH_SOURCE_BYTE * source_bytes;
        let mut shared = Macros::default();
        let mut spent = 0;
        for file in files_named(PREDEFINED).chain(files_named(GLOBALS)) {
            if spent <= allowance {
                let (expander, _) = Expander::run(sources, &includes, dialect, shared, file);
                problems.extend(expander.problems);
                (shared, spent) = (expander.macros, spent + expander.spent);
            }
        }
        let shared = Arc::new(shared);
        let own_macros = |file: usize| {
            let (expander, _) = Expander::run(sources, &includes, dialect, Macros::inside(&shared), file);
            (sources[file].package.as_str(), Arc::new(expander.macros))
        };
        let by_package = files_named(GLOBALS).filter(|_| spent <= allowance).map(own_macros).collect();
        Preprocessor { sources, includes, dialect, shared, by_package, allowance, spent: spent.into() }
    }

    /// The error, if the files so far have together made too much. Which of them were then left out is up to chance.
    pub fn excess(&self) -> Option<Problem> {
        (self.spent.load(Relaxed) > self.allowance).then(|| {
            let message = format!("the macros of all files together make over {} MiB of text", self.allowance >> 20);
            Problem::new(Code::LimitExceeded, None, message)
        })
    }

    /// The text of a class with its macros expanded, unless that passes a limit. The files in `additions` follow it.
    pub fn run(&self, file: usize, additions: &[usize], problems: &mut Vec<Problem>) -> Option<Mapped> {
        let source = &self.sources[file];
        if additions.is_empty() && !source.text.contains('`') {
            return Some(Mapped::unchanged(file, &source.text));
        } else if self.excess().is_some() {
            return None;
        }
        let (mut expander, mut text) =
            Expander::run(self.sources, &self.includes, self.dialect, self.macros_for(file), file);
        for &addition in additions {
            text.append_file(addition, "");
            expander.expand_file(addition, &mut text);
            text.appended_bytes += self.sources[addition].text.len();
        }
        text.skipped = expander.skipped;
        self.spent.fetch_add(expander.spent, Relaxed);
        problems.append(&mut expander.problems);
        (!expander.passed_a_limit).then_some(text)
    }

    /// The text of a class with each `#include` pasted in, unless that passes a limit.
    pub fn paste_includes(&self, file: usize, problems: &mut Vec<Problem>) -> Option<Mapped> {
        let source = &self.sources[file];
        if !hash_include::may_be_in(&source.text) {
            return Some(Mapped::unchanged(file, &source.text));
        } else if self.excess().is_some() {
            return None;
        }
        let mut paster = Paster { sources: self.sources, includes: &self.includes, spent: 0, problems: Vec::new() };
        let mut text = Mapped::default();
        let outcome = paster.paste(file, 0, &mut text);
        self.spent.fetch_add(paster.spent, Relaxed);
        problems.append(&mut paster.problems);
        outcome.map_err(|limit| problems.push(*limit)).ok().map(|()| text)
    }

    /// The uses of macros and includes in any file, and the name of each macro that is defined at its end.
    pub fn survey(&self, file: usize) -> (Vec<MacroUse>, Vec<FileSpan>) {
        let mut expander = Expander::new(self.sources, &self.includes, self.dialect, self.macros_for(file), file);
        expander.uses = Some(Vec::new());
        expander.expand_file(file, &mut Mapped::default());
        let defined = expander.macros.all().map(|definition| definition.place).collect();
        (expander.uses.unwrap_or_default(), defined)
    }

    fn macros_for(&self, file: usize) -> Macros<'a> {
        Macros::inside(self.by_package.get(self.sources[file].package.as_str()).unwrap_or(&self.shared))
    }
}
