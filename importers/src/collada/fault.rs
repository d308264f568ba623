//! What is wrong with a file, and where.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Fault {
    /// In the decoded text.
    pub place: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(place: Range<usize>, message: impl Into<String>) -> Fault {
        Fault { place, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Fault {
        Fault { help: Some(help.into()), ..self }
    }
}

/// A word from the file, in backticks, and cut if it would swamp a message.
pub fn quoted(word: &str) -> String {
    const MAX_SHOWN: usize = 80;
    let shown = &word[..word.floor_char_boundary(MAX_SHOWN)];
    format!("`{shown}{}`", if shown.len() < word.len() { "..." } else { "" })
}
