//! What the player has read and picked, and its form in a save's note.

use super::prompt::{Choice, Line};

/// Opens a note that holds a history. The last byte is the version.
const MARK: &[u8] = b"story\x01";

/// One step that the player has taken, in the words that were shown then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A line that was read.
    Line(Line),
    /// A choice that was picked.
    Choice(Choice),
}

/// Each entry is a byte for its kind and three texts, each after its length.
pub(super) fn to_note(history: &[Entry]) -> Vec<u8> {
    let mut note = MARK.to_vec();
    for entry in history {
        let (kind, speaker, text, id) = match entry {
            Entry::Line(line) => (0, line.speaker.as_deref(), &line.text, &line.id),
            Entry::Choice(choice) => (1, None, &choice.text, &choice.id),
        };
        note.push(kind);
        for text in [speaker.unwrap_or_default(), text, id.as_deref().unwrap_or_default()] {
            note.extend((text.len() as u32).to_le_bytes());
            note.extend(text.as_bytes());
        }
    }
    note
}

/// `None` for a note that something else wrote.
pub(super) fn from_note(note: &[u8]) -> Option<Vec<Entry>> {
    let mut rest = note.strip_prefix(MARK)?;
    let mut history = Vec::new();
    while let Some(&kind) = rest.split_off_first() {
        let mut text = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
            String::from_utf8(rest.split_off(..length as usize)?.to_vec()).ok()
        };
        let (speaker, text, id) = (text()?, text()?, text()?);
        history.push(match kind {
            0 => Entry::Line(Line::new(speaker, text, id)),
            1 => Entry::Choice(Choice::new(text, id)),
            _ => return None,
        });
    }
    Some(history)
}
