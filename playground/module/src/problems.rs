//! Errors and warnings, placed as an editor counts.

use serde::Serialize;
use usc_compiler::{Diagnostic, Location};
use usc_driver::Failure;

/// Lines and columns count from 1. Columns count characters, or in a sheet cells.
#[derive(Serialize)]
struct Span {
    path: String,
    sheet: Option<String>,
    start: (u32, u32),
    end: (u32, u32),
}

impl Span {
    fn of(location: &Location) -> Span {
        let sheet = location.sheet().map(str::to_owned);
        Span { path: location.path().to_owned(), sheet, start: location.start(), end: location.end() }
    }
}

#[derive(Serialize)]
pub struct Problem {
    severity: String,
    code: Option<&'static str>,
    message: String,
    help: Option<String>,
    span: Option<Span>,
    /// A stretch of text, and the word that was probably meant there.
    correction: Option<(Span, String)>,
}

impl Problem {
    pub fn of(diagnostic: &Diagnostic) -> Problem {
        Problem {
            severity: diagnostic.severity().to_string(),
            code: Some(diagnostic.code().name()),
            message: diagnostic.message().to_owned(),
            help: diagnostic.help().map(str::to_owned),
            span: diagnostic.location().map(Span::of),
            correction: diagnostic.correction().map(|(location, meant)| (Span::of(&location), meant.to_owned())),
        }
    }

    /// A mistake in a `usc.toml` is no diagnostic, but its text starts with its place.
    pub fn of_failure(failure: &Failure) -> Problem {
        let text = failure.to_string();
        let (span, message) = placed(&text).map_or((None, text.as_str()), |(span, message)| (Some(span), message));
        let message = message.to_owned();
        Problem { severity: "error".to_owned(), code: None, message, help: None, span, correction: None }
    }
}

/// Reads `usc.toml:LINE:COLUMN: MESSAGE`, or `usc.toml: MESSAGE`.
fn placed(text: &str) -> Option<(Span, &str)> {
    let (place, message) = text.split_once(": ")?;
    let mut parts = place.split(':');
    let path = parts.next().filter(|path| path.ends_with(usc_driver::layout::MANIFEST))?.to_owned();
    let mut number = || parts.next().and_then(|number| number.parse().ok()).unwrap_or(1);
    let start = (number(), number());
    Some((Span { path, sheet: None, start, end: start }, message))
}
