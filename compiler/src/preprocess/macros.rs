//! Macro definitions, and the scopes that hold them.

use super::notation::body_step;
use crate::source::{FileSpan, Span, scan};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug)]
pub struct Macro<'a> {
    pub name: &'a str,
    /// Of the name.
    pub place: FileSpan,
    /// Absent for a macro that is used without parentheses.
    pub parameters: Option<Vec<&'a str>>,
    /// Bytes of the same file as the name.
    pub body: Range<usize>,
}

/// The name of a macro or an `include` where it is typed, and what that means.
#[derive(Clone, Copy, Debug)]
pub struct MacroUse {
    pub typed: FileSpan,
    /// The name in the macro's definition, or the empty start of the included file.
    pub target: FileSpan,
}

impl<'a> Macro<'a> {
    /// Reads what follows `define` at the offset `at`, and says where the definition ends.
    pub fn read(file: usize, text: &'a str, mut at: usize) -> Option<(Macro<'a>, usize)> {
        let bytes = text.as_bytes();
        at += scan::blanks(&bytes[at..]);
        let name = at..at + scan::run(&bytes[at..], scan::is_word_part);
        at = name.end;
        let mut parameters = None;
        if bytes.get(at) == Some(&b'(') {
            let length = text[at..at + scan::line(&bytes[at..])].find(')')?;
            parameters = Some(text[at + 1..at + length].split(',').map(str::trim).collect());
            at += length + 1;
        }
        at += scan::blanks(&bytes[at..]);
        let mut end = at;
        while let Some(step) = body_step(&bytes[end..]) {
            end += step;
        }
        let body = at..at + text[at..end].trim_end_matches(|last: char| last == '\\' || last.is_whitespace()).len();
        let place = FileSpan { file, span: Span::new(name.clone()) };
        (!name.is_empty()).then(|| (Macro { name: &text[name], place, parameters, body }, end))
    }
}

/// The macros of a file or a package, over those of the scope around it.
#[derive(Debug, Default)]
pub struct Macros<'a> {
    outer: Option<Arc<Macros<'a>>>,
    /// `None` hides a macro of the outer scope.
    own: FxHashMap<String, Option<Arc<Macro<'a>>>>,
}

impl<'a> Macros<'a> {
    pub fn inside(outer: &Arc<Macros<'a>>) -> Macros<'a> {
        Macros { outer: Some(Arc::clone(outer)), own: FxHashMap::default() }
    }

    pub fn define(&mut self, definition: Macro<'a>) {
        self.own.insert(definition.name.to_ascii_lowercase(), Some(Arc::new(definition)));
    }

    pub fn undefine(&mut self, name: &str) {
        self.own.insert(name.to_ascii_lowercase(), None);
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Macro<'a>>> {
        let key = name.to_ascii_lowercase();
        self.scopes().find_map(|scope| scope.own.get(&key))?.as_ref()
    }

    /// From the innermost scope outwards, so a name may come again.
    pub fn all(&self) -> impl Iterator<Item = &Macro<'a>> {
        self.scopes().flat_map(|scope| scope.own.values().flatten().map(|definition| &**definition))
    }

    fn scopes(&self) -> impl Iterator<Item = &Macros<'a>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref())
    }
}
