//! The lines of output, which reach the page while a request is still being served.

use serde::Serialize;
use std::collections::BTreeMap;
use usc_compiler::{Diagnostic, Severity};
use usc_driver::{COMMAND_TAG, Failure};
use usc_runtime::{Message, Options, ScriptError};

/// With garbage the heap can reach twice this, which a phone can still give.
const MAX_HEAP_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Log,
    Note,
    Warning,
    Error,
    Pass,
    Fail,
}

#[derive(Serialize)]
pub struct Place {
    pub path: String,
    /// In a sheet, the row.
    pub line: u32,
}

#[derive(Serialize)]
pub struct Line {
    kind: Kind,
    text: String,
    place: Option<Place>,
}

impl Line {
    pub fn new(kind: Kind, text: impl Into<String>) -> Line {
        Line { kind, text: text.into(), place: None }
    }

    pub fn of_script(kind: Kind, error: &ScriptError) -> Line {
        let place = error.location().map(|(path, line)| Place { path: path.to_owned(), line });
        Line { kind, text: error.to_string(), place }
    }

    pub fn of_failure(failure: &Failure) -> Line {
        match failure {
            Failure::Script(error) => Line::of_script(Kind::Error, error),
            Failure::Reported => Line::new(Kind::Note, "The project has errors."),
            other => Line::new(Kind::Error, other.to_string()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Log(pub fn(&str));

impl Log {
    pub fn send(self, key: &str, value: &impl Serialize) {
        self.0(&serde_json::to_string(&BTreeMap::from([(key, value)])).expect("all keys are strings"));
    }

    pub fn line(self, line: Line) {
        self.send("line", &line);
    }

    pub fn note(self, text: impl Into<String>) {
        self.line(Line::new(Kind::Note, text));
    }

    /// The editor shows the warnings already.
    pub fn errors(self, diagnostics: &[Diagnostic]) {
        for error in diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error) {
            let place = error.location().map(|at| Place { path: at.path().to_owned(), line: at.start().0 });
            self.line(Line { kind: Kind::Error, text: error.message().to_owned(), place });
        }
    }

    /// The options of a VM that writes here.
    pub fn vm_options(self) -> Options {
        Options::default().stop_at_first_error().memory(MAX_HEAP_BYTES).sink(move |message: Message| {
            match message {
                Message::Log { text, tag: Some(COMMAND_TAG), .. } => self.note(format!("command {text}")),
                Message::Log { text, .. } => self.line(Line::new(Kind::Log, text)),
                Message::Warning(warning) => self.line(Line::of_script(Kind::Warning, warning)),
                _ => {}
            }
            Ok(())
        })
    }
}
