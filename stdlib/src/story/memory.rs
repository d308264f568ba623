//! What is remembered from one playthrough to the next, and its file.

use super::bytes::{get_count, get_pairs, put_count, put_pairs};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const MARK: &[u8] = b"usc story memory";
const VERSION: u8 = 1;

/// A line of fewer characters, such as "Yes.", is said in many places.
const SHORT_LINE: usize = 30;

/// The lines that have been read, the choices that have been picked, and the values of `persistent` variables.
///
/// It is no part of a save, and names no place in the code, so it holds in any build of the story.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub(super) seen: BTreeSet<Sight>,
    /// As text, by the lower case of their names. Those that this build lacks are kept.
    pub(super) variables: BTreeMap<String, String>,
}

/// Why bytes are no [`Memory`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryError(String);

/// What a line or a choice is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sight(u64);

/// A row has two, so that it stays seen if it gains an `Id`, or has one and is reworded.
pub(super) type Sights = [Sight; 2];

impl Sight {
    /// `words` are those of the original, with their speaker.
    pub fn of(kind: &str, id: &str, label: &str, words: &str) -> Sights {
        let said = words.rsplit('\t').next().unwrap_or(words);
        let label = if said.chars().count() < SHORT_LINE { label.to_lowercase() } else { String::new() };
        let by_words = Sight(hash([kind, &label, words].join("\n").as_bytes()));
        let by_id = || Sight(hash([kind, &id.to_lowercase()].join("#").as_bytes()));
        [by_words, if id.is_empty() { by_words } else { by_id() }]
    }
}

impl Memory {
    /// The contents of its file. Write them to another file and rename that, so that a crash leaves the earlier one whole.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MARK, &[VERSION]].concat();
        put_pairs(self.variables.iter(), &mut bytes);
        put_count(self.seen.len(), &mut bytes);
        bytes.extend(self.seen.iter().flat_map(|sight| sight.0.to_le_bytes()));
        bytes.extend(hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. A file that is cut short or damaged is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Memory, MemoryError> {
        let refuse = |why: &str| MemoryError(why.to_owned());
        match bytes.strip_prefix(MARK) {
            None => Err(refuse("this is not a story's memory")),
            Some([version, ..]) if *version > VERSION => {
                Err(refuse(&format!("the memory has version {version}, and this build reads up to version {VERSION}")))
            }
            Some(_) => Memory::read(bytes).ok_or_else(|| refuse("the memory is damaged or cut short")),
        }
    }

    fn read(bytes: &[u8]) -> Option<Memory> {
        let (contents, sum) = bytes.split_last_chunk()?;
        let rest = &mut contents.get(MARK.len() + 1..).filter(|_| hash(contents) == u64::from_le_bytes(*sum))?;
        let variables = get_pairs(rest)?;
        let count = get_count(rest)?;
        let (sights, []) = rest.as_chunks() else { return None };
        let seen = sights.iter().map(|&bytes| Sight(u64::from_le_bytes(bytes))).collect();
        (sights.len() == count).then_some(Memory { seen, variables })
    }

    /// Each `persistent` variable that has been set, by the lower case of its name in the code, with its value as text.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variables.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn has_seen(&self, sights: &Sights) -> bool {
        sights.iter().any(|sight| self.seen.contains(sight))
    }
}

/// FNV-1a. It is a part of the file's format.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MemoryError {}
