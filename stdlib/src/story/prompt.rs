//! What a story shows.

use super::staging::Staging;
use std::fmt;

/// What waits for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// Go on from it with [`advance`](super::Player::advance).
    Line(Line),
    /// The choices that are not hidden, of which at least one is enabled. Pick with [`choose`](super::Player::choose).
    Menu(Vec<Choice>),
    /// Answer it with [`type_text`](super::Player::type_text).
    Input(Input),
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
    /// The row's other cells. [`Player::stage`](super::Player::stage) also has those of earlier rows.
    pub staging: Staging,
}

/// A choice of a menu, in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The words, with every `{...}` filled in.
    pub text: String,
    /// The row's `Id`.
    pub id: Option<String>,
    /// The row's other cells.
    pub staging: Staging,
    /// Whether it is shown, but cannot be picked.
    pub is_disabled: bool,
}

/// A line that asks the player to type something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The question.
    pub line: Line,
    /// The variable that gets the answer, as the code spells it.
    pub variable: String,
    /// Its value so far, which an empty answer keeps.
    pub value: String,
    /// What it takes.
    pub kind: InputKind,
}

/// What an [`Input`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// Any text.
    Text,
    /// A whole number.
    Int,
    /// Any number.
    Float,
}

impl Line {
    pub(super) fn new(speaker: String, text: String, id: String, staging: Staging) -> Line {
        Line { speaker: unless_empty(speaker), text, id: unless_empty(id), staging }
    }
}

impl Choice {
    pub(super) fn new(text: String, id: String, staging: Staging) -> Choice {
        Choice { text, id: unless_empty(id), staging, is_disabled: false }
    }
}

impl Input {
    /// The value that this answer gives the variable, or `None` if a number is needed and it is none.
    pub fn value_for(&self, typed: &str) -> Option<String> {
        // A keyboard that is set to Chinese or Japanese types wide digits.
        let narrow =
            |it: char| if ('＋'..='９').contains(&it) { char::from((u32::from(it) - 0xFEE0) as u8) } else { it };
        let number = || String::from_iter(typed.trim().chars().map(narrow));
        match self.kind {
            _ if typed.trim().is_empty() => Some(self.value.clone()),
            InputKind::Text => Some(typed.trim().to_owned()),
            InputKind::Int => number().parse::<i32>().ok().map(|it| it.to_string()),
            InputKind::Float => number().parse::<f32>().ok().filter(|it| it.is_finite()).map(|it| it.to_string()),
        }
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
