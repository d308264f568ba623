//! The formatter. It changes only the white space between the lossless tokens, and breaks no line for its length.
//!
//! It reads tokens and not the tree, which lacks the macros and the code that a condition leaves out. The parser only
//! decides whether a file may be formatted at all.
//!
//! | Step | Module |
//! |---|---|
//! | Split the file into pieces, each with the gap before it | `pieces` |
//! | Give each piece a role and a level of indentation | `structure`, `items` and `roles`, then `comments` |
//! | Write the gaps anew | `writer` and `spacing` |
//! | Check that the result has the same tokens | `verify` |

mod comments;
mod edits;
mod items;
mod pieces;
mod program;
mod roles;
mod spacing;
mod structure;
mod style;
mod verify;
mod writer;

pub use edits::{Edit, edits, with_white_space_of};
pub use program::{Outcome, format_files};
pub use style::{Braces, Indent, Style};

use crate::diagnostic::{Code, Problem, Severity};
use crate::lexer::Token;
use crate::source::Span;
use crate::unit::Unit;
use std::fmt;

/// Why a file is left as it is.
pub(crate) enum Refusal {
    Errors(Vec<Problem>),
    /// The result had other tokens, from this line of the file on. That is a fault of the formatter.
    Unsafe {
        line: u32,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Errors(_) => f.write_str("it has syntax errors"),
            Refusal::Unsafe { line } => write!(
                f,
                "formatting would change more than white space at line {line}; put `// usc-fmt: off` and \
                 `// usc-fmt: on` around that code"
            ),
        }
    }
}

/// `typed` is the text of the unit's file, with the line ends that it has there. `tokens` are those of its tree.
pub(crate) fn format_unit(unit: &Unit, tokens: &[Token], typed: &str, style: Style) -> Result<String, Refusal> {
    let errors = Vec::from_iter(unit.problems.iter().filter(|problem| is_in_the_way(problem)).cloned());
    if !errors.is_empty() || !unit.excuses.is_empty() {
        return Err(Refusal::Errors(errors));
    }
    // The source lacks a byte order mark at the start.
    let (mark, text) = typed.split_at(typed.len() - unit.source.text.len());
    let mut pieces = pieces::split(&unit.source, unit.dialect, text);
    pieces::freeze_code_in(&mut pieces, text, &free_text(unit, tokens));
    structure::lay_out(&mut pieces, unit.dialect, style.braces);
    comments::indent(&mut pieces);
    let formatted = writer::write(&pieces, text.len(), style.indent);
    if formatted != text {
        let changed = verify::first_difference(&pieces, &unit.source.with_text(&formatted), &formatted, unit.dialect);
        if let Some(piece) = changed {
            return Err(Refusal::Unsafe { line: unit.source.line(piece.span_in(text).start) });
        }
    }
    Ok(if mark.is_empty() { formatted } else { format!("{mark}{formatted}") })
}

/// A mod is often formatted without its game, which has the other macros and includes.
fn is_in_the_way(problem: &Problem) -> bool {
    let may_be_elsewhere = matches!(problem.code, Code::UnknownMacro | Code::MissingInclude);
    problem.code.severity() == Severity::Error && !may_be_elsewhere || problem.code == Code::BrokenDependency
}

/// Where the file has blocks of defaults or of C++. A macro can open one, which the lossless tokens then take for code.
fn free_text(unit: &Unit, tokens: &[Token]) -> Vec<Span> {
    let in_file = |token: &Token| {
        let last_byte = Span { start: token.span.end - 1, ..token.span };
        let [first, last] = [token.span, last_byte].map(|span| unit.text.place(span));
        // A block that an include opens starts somewhere before its end.
        match [first, last].map(|place| place.file == unit.file) {
            [true, true] => Some(first.span),
            [true, false] => Some(Span { end: unit.source.text.len() as u32, ..first.span }),
            [false, true] => Some(Span { start: 0, ..last.span }),
            [false, false] => None,
        }
    };
    tokens.iter().filter(|token| token.is_block()).filter_map(in_file).collect()
}
