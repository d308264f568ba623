//! A diagnostic as the passes make it, before its severity is settled and its files are attached.

use super::codes::Code;
use crate::source::FileSpan;
use usc_format::package::ClassId;

/// Where to look for the name that was meant. These searches read whole tables, so only the first errors get one.
#[derive(Clone, Copy, Debug)]
pub enum Among {
    Classes,
    Types,
    Assets(ClassId),
    Variables(ClassId),
    /// Functions, and the classes that a call could be a cast to.
    Callables(ClassId),
    Members(ClassId),
    States(ClassId),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub place: Option<FileSpan>,
    pub message: String,
    pub help: Option<String>,
    /// A name that is not declared. Any suggestion for it is added to `help`.
    pub misspelt: Option<(String, Among)>,
    pub notes: Vec<(FileSpan, String)>,
}

impl Problem {
    pub fn new(code: Code, place: impl Into<Option<FileSpan>>, message: impl Into<String>) -> Problem {
        Problem { code, place: place.into(), message: message.into(), help: None, misspelt: None, notes: Vec::new() }
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut FileSpan> {
        self.place.iter_mut().chain(self.notes.iter_mut().map(|(place, _)| place))
    }

    pub fn help(mut self, help: impl Into<String>) -> Problem {
        self.help = Some(help.into());
        self
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Problem {
        self.help = help;
        self
    }

    pub fn misspelt(mut self, name: &str, among: Among) -> Problem {
        self.misspelt = Some((name.to_owned(), among));
        self
    }

    /// A note with no place to point at is left out.
    pub fn note(mut self, place: impl Into<Option<FileSpan>>, note: impl Into<String>) -> Problem {
        if let Some(place) = place.into() {
            self.notes.push((place, note.into()));
        }
        self
    }
}
