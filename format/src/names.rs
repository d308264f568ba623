//! The name table: texts that are equal in any case, each with one number and one spelling.

use crate::package::NameId;
use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug)]
struct Caseless<T>(T);

impl<T: AsRef<str>> Hash for Caseless<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Setting bit 5 folds the case of letters. It merges a few other bytes too, which only equality must not do.
        let (words, rest) = self.0.as_ref().as_bytes().as_chunks();
        let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        for word in words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]) {
            state.write_u64(word | u64::from_le_bytes([0x20; 8]));
        }
    }
}

impl PartialEq for Caseless<Box<str>> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for Caseless<Box<str>> {}

impl Equivalent<Caseless<Box<str>>> for Caseless<&str> {
    fn equivalent(&self, key: &Caseless<Box<str>>) -> bool {
        self.0.eq_ignore_ascii_case(&key.0)
    }
}

/// A run of names. A program has one that starts at 0, and each VM continues it with the names made at run time.
#[derive(Clone, Debug, Default)]
pub struct Names {
    first: u32,
    spellings: IndexSet<Caseless<Box<str>>, FxBuildHasher>,
}

impl Names {
    /// An empty run whose numbers continue those of `earlier`.
    pub fn after(earlier: &Names) -> Names {
        Names { first: earlier.end(), ..Names::default() }
    }

    /// One past the highest number.
    #[inline]
    pub fn end(&self) -> u32 {
        self.first + self.spellings.len() as u32
    }

    /// The number of a text in any case. The empty text is `None`.
    #[inline]
    pub fn find(&self, text: &str) -> Option<NameId> {
        if text.is_empty() {
            return Some(NameId::NONE);
        }
        self.spellings.get_index_of(&Caseless(text)).map(|index| NameId(self.first + index as u32))
    }

    /// As [`find`](Self::find), but a new text is added with this spelling.
    pub fn intern(&mut self, text: &str) -> NameId {
        self.find(text).unwrap_or_else(|| {
            self.spellings.insert(Caseless(text.into()));
            NameId(self.end() - 1)
        })
    }

    /// The spellings, in the order of their numbers.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(|spelling| &*spelling.0)
    }

    /// The spelling of a name, if it is in this run.
    #[inline]
    pub fn text(&self, name: NameId) -> Option<&str> {
        let index = name.0.checked_sub(self.first)?;
        self.spellings.get_index(index as usize).map(|spelling| &*spelling.0)
    }
}
