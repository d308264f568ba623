//! Formats some of a program's classes. The other files only supply macros and operators.

use super::{Refusal, Style, format_unit};
use crate::diagnostic::Diagnostic;
use crate::pipeline::{Inputs, Options, settle};
use crate::source::Source;
use crate::syntax::Interner;
use crate::unit::Reader;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What became of one file.
#[derive(Debug)]
pub enum Outcome {
    Unchanged,
    Changed(String),
    /// It stays as it is for this reason, which may be that it has these errors.
    Refused(String, Vec<Diagnostic>),
}

/// `typed` gives the text of each class that is wanted, by its shown path, with the line ends that its file has.
///
/// A `.uc` file that is only a part of another is passed over, as includes are. It could stand at any depth, or among defaults.
pub fn format_files<'t>(
    sources: Vec<Source>,
    options: &Options,
    style: Style,
    typed: impl Fn(&str) -> Option<Cow<'t, str>> + Sync,
) -> Vec<(String, Outcome)> {
    let sources = Inputs::new(sources, options).sources;
    let reader = Reader::new(&sources, options, &mut Vec::new());
    let symbols = Mutex::default();
    let operators = reader.operators(&symbols);
    let wanted = Vec::from_iter((0..sources.len()).filter(|&file| sources[file].class_name().is_some()));
    let format = |interner: &mut Interner, &file: &usize| {
        let text = &*typed(sources[file].shown_path())?;
        let (unit, tokens) = reader.parse_with(file, interner, &operators);
        let outcome = match format_unit(&unit, &tokens, text, style) {
            Ok(formatted) if formatted == text => Outcome::Unchanged,
            Ok(formatted) => Outcome::Changed(formatted),
            Err(refusal) => {
                let reason = refusal.to_string();
                let problems = if let Refusal::Errors(problems) = refusal { problems } else { Vec::new() };
                Outcome::Refused(reason, settle(problems, None, &sources, options))
            }
        };
        let included = FxHashSet::from_iter(unit.text.files().filter(|&other| other != file));
        Some((file, unit.tree.header.is_some(), included, outcome))
    };
    // An interner is quick once it has seen the common words, so each thread keeps one.
    let taken = AtomicUsize::new(0);
    let next_file = || wanted.get(taken.fetch_add(1, Ordering::Relaxed));
    let threads = (0..rayon::current_num_threads().min(wanted.len())).into_par_iter();
    let mut done = Vec::from_par_iter(threads.flat_map_iter(|_| {
        let mut interner = Interner::new(&symbols);
        std::iter::from_fn(next_file).filter_map(move |file| format(&mut interner, file))
    }));
    done.sort_unstable_by_key(|&(file, ..)| file);
    let included = FxHashSet::from_iter(done.iter().flat_map(|(_, _, included, _)| included).copied());
    let classes = done.into_iter().filter(|(file, has_header, ..)| *has_header || !included.contains(file));
    classes.map(|(file, .., outcome)| (sources[file].shown_path().to_owned(), outcome)).collect()
}
