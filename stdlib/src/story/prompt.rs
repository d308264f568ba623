//! What a story shows.

use std::fmt;

/// What waits for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// Go on from it with [`advance`](super::Player::advance).
    Line(Line),
    /// The choices that are not hidden, of which there is at least one. Pick with [`choose`](super::Player::choose).
    Menu(Vec<Choice>),
}

/// A line, in the player's language. It displays as `Speaker: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Absent for narration.
    pub speaker: Option<String>,
    /// The words, with every `{...}` filled in.
    pub text: String,
    /// The row's `Id`, such as for a voice file.
    pub id: Option<String>,
}

/// A choice of a menu, in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The words, with every `{...}` filled in.
    pub text: String,
    /// The row's `Id`.
    pub id: Option<String>,
}

impl Line {
    pub(super) fn new(speaker: String, text: String, id: String) -> Line {
        Line { speaker: unless_empty(speaker), text, id: unless_empty(id) }
    }
}

impl Choice {
    pub(super) fn new(text: String, id: String) -> Choice {
        Choice { text, id: unless_empty(id) }
    }
}

fn unless_empty(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.speaker.iter().try_for_each(|speaker| write!(f, "{speaker}: "))?;
        f.write_str(&self.text)
    }
}
