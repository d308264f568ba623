//! Takes the reports on one script and its imports, and counts what resolving them costs.

use super::limits::{MAX_DEPTH, MAX_EXPANDED_BYTES, MAX_REPORTS};
use usc_compiler::Code;
use usc_compiler::import::{Excerpt, Output, Report};

/// A limit was passed, which is reported. Nothing more is done with the script.
#[derive(Debug)]
pub struct Stopped;

pub type Step<T = ()> = Result<T, Stopped>;

pub struct Reports<'r, 'o> {
    pub output: &'r mut Output<'o>,
    errors: usize,
    warnings: usize,
    spent_bytes: usize,
}

impl<'r, 'o> Reports<'r, 'o> {
    pub fn new(output: &'r mut Output<'o>) -> Reports<'r, 'o> {
        Reports { output, errors: 0, warnings: 0, spent_bytes: 0 }
    }

    pub fn error(&mut self, code: Code, at: Excerpt, message: impl Into<String>) -> Step<Report<'_>> {
        self.errors += 1;
        if self.errors > MAX_REPORTS {
            return Err(self.stop(at, format!("the script has more than {MAX_REPORTS} errors")));
        }
        Ok(self.output.report(code, at, message))
    }

    /// For text that Ogre reads without complaint, but hardly as it was meant.
    pub fn warn(&mut self, at: Excerpt, message: impl Into<String>, help: &str) {
        self.warnings += 1;
        if self.warnings <= MAX_REPORTS {
            self.output.warning(at, message).help(help);
        }
    }

    pub fn stop(&mut self, at: Excerpt, message: String) -> Stopped {
        self.output.report(Code::LimitExceeded, at, message);
        Stopped
    }

    pub fn too_deep(&mut self, at: Excerpt, things: &str) -> Stopped {
        self.stop(at, format!("{things} are nested more than {MAX_DEPTH} deep"))
    }

    /// Fails if nothing more may go inside this many levels.
    pub fn check_depth(&mut self, depth: usize, at: Excerpt, things: &str) -> Step {
        if depth < MAX_DEPTH { Ok(()) } else { Err(self.too_deep(at, things)) }
    }

    #[inline]
    pub fn spend(&mut self, bytes: usize, at: Excerpt) -> Step {
        self.spent_bytes = self.spent_bytes.saturating_add(bytes);
        if self.spent_bytes <= MAX_EXPANDED_BYTES { Ok(()) } else { Err(self.stop_growing(at)) }
    }

    #[cold]
    fn stop_growing(&mut self, at: Excerpt) -> Stopped {
        let limit = MAX_EXPANDED_BYTES >> 20;
        self.stop(at, format!("with its imports, bases and variables, the script grows past {limit} MiB here"))
    }
}

/// Text for a message, which a hostile script could otherwise make huge.
pub fn shown(text: &str) -> String {
    const LONGEST: usize = 80;
    let line = text.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(LONGEST)];
    format!("`{start}{}`", if start.len() < text.len() { "..." } else { "" })
}
