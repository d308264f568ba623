//! Finds and reads the `#exec KIND IMPORT` lines whose kinds have importers.

use super::request::{Directive, Setting};
use super::table::ImporterTable;
use crate::dialect::{Dialect, Feature};
use crate::preprocess::{Mapped, Preprocessor};
use crate::source::{FileSpan, Source, Span, scan};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

pub fn find_all(sources: &[Arc<Source>], dialect: Dialect, importers: &ImporterTable) -> Vec<Directive> {
    let mentions_import = |source: &Source| {
        let mut marks = memchr::memchr_iter(b'#', source.text.as_bytes());
        marks.any(|at| heading(&source.text[at..], importers).is_some())
    };
    let mentions = Vec::from_par_iter(sources.par_iter().map(|source| mentions_import(source)));
    if !mentions.contains(&true) {
        return Vec::new();
    }
    let is_in_include = sources.iter().zip(&mentions).any(|(source, &does)| does && source.class_name().is_none());
    // These classes are expanded again when they are parsed, and any problem is reported then.
    let preprocessor = Preprocessor::new(sources, dialect, &mut Vec::new());
    let classes = sources.par_iter().enumerate().filter(|(file, source)| {
        source.class_name().is_some() && source.imported_from.is_none() && (is_in_include || mentions[*file])
    });
    let expand = |file, source: &Source| match dialect.has(Feature::Preprocessor) {
        true => preprocessor.run(file, &[], &mut Vec::new()).map(|text| find(file, &text, importers)),
        false if dialect.has(Feature::HashInclude) => {
            preprocessor.paste_includes(file, &mut Vec::new()).map(|text| find(file, &text, importers))
        }
        false => Some(find(file, &Mapped::unchanged(file, &source.text), importers)),
    };
    classes.flat_map_iter(|(file, source)| expand(file, source).unwrap_or_default()).collect()
}

/// Whether two versions of a class ask for the same imports, in the same places.
pub fn are_the_same(class: usize, versions: [&Mapped; 2], table: &ImporterTable) -> bool {
    let [one, other] = versions.map(|it| if it.text().contains('#') { find(class, it, table) } else { Vec::new() });
    one == other
}

fn find(class: usize, mapped: &Mapped, table: &ImporterTable) -> Vec<Directive> {
    let text = mapped.text();
    let mut at = 0;
    let mut found = Vec::new();
    loop {
        at += scan::run(&text.as_bytes()[at..], |byte| !matches!(byte, b'#' | b'"' | b'/'));
        let rest = &text.as_bytes()[at..];
        at += match rest.first() {
            None => return found,
            Some(b'"') => scan::string(rest).unwrap_or(1),
            Some(b'/') => scan::comment(rest).unwrap_or(1),
            Some(_) => {
                let line = text[at..at + scan::line(rest)].trim_end();
                if let Some((kind, length)) = heading(line, table) {
                    let place = |range: Range<usize>| mapped.place(Span::new(at + range.start..at + range.end));
                    let options = settings(line, length, place);
                    found.push(Directive { class, place: place(0..line.len()), kind: kind.to_owned(), options });
                }
                line.len()
            }
        };
    }
}

/// The kind and the length of the `#exec KIND IMPORT` that starts `text`, if the table has that kind.
fn heading<'t>(text: &'t str, table: &ImporterTable) -> Option<(&'t str, usize)> {
    let mut at = 1;
    let mut word = || {
        let start = at + scan::blanks(&text.as_bytes()[at..]);
        at = start + scan::run(&text.as_bytes()[start..], scan::is_word_part);
        &text[start..at]
    };
    let kind = word().eq_ignore_ascii_case("exec").then(&mut word).filter(|kind| table.has_kind(kind))?;
    word().eq_ignore_ascii_case("import").then_some((kind, at))
}

/// A value with spaces is in quotes. A backslash is a part of a path, and escapes nothing.
fn settings(line: &str, mut at: usize, place: impl Fn(Range<usize>) -> FileSpan) -> Vec<Setting> {
    let bytes = line.as_bytes();
    let mut settings = Vec::new();
    let after_blanks = |at: usize| at + scan::blanks(&bytes[at..]);
    loop {
        let start = after_blanks(at);
        if start == line.len() || scan::comment(&bytes[start..]).is_some() {
            return settings;
        }
        at = start + scan::run(&bytes[start..], |byte| !matches!(byte, b' ' | b'\t' | b'='));
        let key = &line[start..at];
        let mut value = "";
        if bytes.get(after_blanks(at)) == Some(&b'=') {
            let rest = &line[after_blanks(after_blanks(at) + 1)..];
            let (quoted, after) = match rest.strip_prefix('"') {
                Some(inside) => inside.split_once('"').unwrap_or((inside, "")),
                None => rest.split_at(rest.find([' ', '\t']).unwrap_or(rest.len())),
            };
            (value, at) = (quoted, line.len() - after.len());
        }
        settings.push(Setting { key: key.to_owned(), value: value.to_owned(), place: place(start..at) });
    }
}
