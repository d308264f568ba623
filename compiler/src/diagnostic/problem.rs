//! A diagnostic as the passes make it, before its severity is settled and its files are attached.

use super::codes::Code;
use crate::source::Place;

#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    pub place: Option<Place>,
    pub message: String,
    pub help: Option<String>,
    pub notes: Vec<(Place, String)>,
}

impl Problem {
    pub fn new(code: Code, place: impl Into<Option<Place>>, message: impl Into<String>) -> Problem {
        Problem { code, place: place.into(), message: message.into(), help: None, notes: Vec::new() }
    }

    pub fn help(mut self, help: impl Into<String>) -> Problem {
        self.help = Some(help.into());
        self
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Problem {
        self.help = help;
        self
    }

    pub fn note(mut self, place: Place, note: impl Into<String>) -> Problem {
        self.notes.push((place, note.into()));
        self
    }
}
