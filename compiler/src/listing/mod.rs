//! What each stage makes, as text for snapshots.

mod code_listing;
mod syntax;
mod tokens;
mod typed;
mod typed_listing;

pub use syntax::syntax;
pub use tokens::{raw_token_texts, spans_after_macros, spans_of_code, spans_of_tokens, tokens};
pub use typed::{typed, typed_alone};

use crate::diagnostic::Problem;
use crate::source::Source;

/// The text that the stages read.
pub fn text(source: &Source) -> &str {
    &source.text
}

/// One line for each, with its position in `source`.
fn list_problems(source: &Source, problems: &[Problem]) -> String {
    let line = |problem: &Problem| {
        let offset = problem.place.map_or(0, |place| place.span.start);
        format!("! {}:{} {}: {}\n", source.line(offset), source.column(offset), problem.code, problem.message)
    };
    problems.iter().map(line).collect()
}
