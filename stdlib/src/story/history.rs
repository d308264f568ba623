//! What the player has read and picked, and its form in a save's note.

use super::bytes::{get_pairs, get_text, put_pairs, put_text};
use super::prompt::{Choice, Line};
use super::staging::Staging;

/// Opens a note that holds a history. A byte with the version follows.
const MARK: &[u8] = b"story";
/// The first has no staging and nothing typed.
const VERSION: u8 = 2;

/// One step that the player has taken, in the words that were shown then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A line that was read.
    Line(Line),
    /// A choice that was picked.
    Choice(Choice),
    /// The answer to the line before, which asked for input.
    Typed(String),
}

/// Each entry is a byte for its kind, three texts and its staging.
pub(super) fn to_note(history: &[Entry]) -> Vec<u8> {
    let mut note = [MARK, &[VERSION]].concat();
    for entry in history {
        let (kind, speaker, text, id, staging) = match entry {
            Entry::Line(line) => (0, line.speaker.as_deref(), &line.text, line.id.as_deref(), &line.staging.0[..]),
            Entry::Choice(choice) => (1, None, &choice.text, choice.id.as_deref(), &choice.staging.0[..]),
            Entry::Typed(text) => (2, None, text, None, &[][..]),
        };
        note.push(kind);
        for text in [speaker.unwrap_or_default(), text, id.unwrap_or_default()] {
            put_text(text, &mut note);
        }
        put_pairs(staging.iter().map(|(heading, text)| (heading, text)), &mut note);
    }
    note
}

/// `None` for a note that something else wrote.
pub(super) fn from_note(note: &[u8]) -> Option<Vec<Entry>> {
    let rest = &mut note.strip_prefix(MARK)?;
    let version = *rest.split_off_first().filter(|version| (1..=VERSION).contains(version))?;
    let mut history = Vec::new();
    while let Some(&kind) = rest.split_off_first() {
        let (speaker, text, id) = (get_text(rest)?, get_text(rest)?, get_text(rest)?);
        let staging = Staging(if version > 1 { get_pairs(rest)? } else { Vec::new() });
        history.push(match kind {
            0 => Entry::Line(Line::new(speaker, text, id, staging)),
            1 => Entry::Choice(Choice::new(text, id, staging)),
            2 => Entry::Typed(text),
            _ => return None,
        });
    }
    Some(history)
}
