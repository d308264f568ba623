//! The names that are made at run time. A name is an untagged word, so the collector cannot follow it. Instead, once
//! there are many, one collection looks at every word that is alive, and keeps each name whose number it sees.

use crate::heap::Budget;
use crate::names::Names;
use crate::package::NameId;

/// What the table spends on a name, beside its text.
const OVERHEAD_BYTES: u64 = 64;
/// No name is forgotten before this much is in new ones, which is about 3,000.
const LEAST_GROWTH: u64 = 256 << 10;

#[derive(Clone, Copy)]
struct Made {
    name: NameId,
    /// Whether Rust data may have it, which no collection sees.
    is_pinned: bool,
}

#[derive(Clone)]
pub(in crate::vm) struct MadeNames {
    /// The number of the first, which follows the program's own.
    first: u32,
    /// These two are side by side, in the order of making.
    spellings: Names,
    entries: Vec<Made>,
    /// For each number from the first: its position in those, unless it is free.
    positions: Vec<Option<u32>>,
    free: Vec<NameId>,
    /// Those that the natives that are running have got.
    held: Vec<NameId>,
    bytes: u64,
    bytes_after_sweep: u64,
    pub has_been_swept: bool,
}

/// The made names that a collection has seen.
pub(in crate::vm) struct SeenNames {
    first: u32,
    is_seen: Vec<bool>,
}

impl SeenNames {
    /// The word may be of any type. A number that only looks like a name keeps that, which does no harm.
    #[inline]
    pub fn see(&mut self, word: u32) {
        if let Some(is_seen) = self.is_seen.get_mut(word.wrapping_sub(self.first) as usize) {
            *is_seen = true;
        }
    }
}

impl MadeNames {
    pub fn after(declared: &Names) -> MadeNames {
        MadeNames {
            first: declared.end(),
            spellings: Names::default(),
            entries: Vec::new(),
            positions: Vec::new(),
            free: Vec::new(),
            held: Vec::new(),
            bytes: 0,
            bytes_after_sweep: 0,
            has_been_swept: false,
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.spellings.texts()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn position(&self, name: NameId) -> Option<u32> {
        *self.positions.get(name.0.checked_sub(self.first)? as usize)?
    }

    /// The text is not empty.
    pub fn find(&self, text: &str) -> Option<NameId> {
        Some(self.entries[self.spellings.find(text)?.index()].name)
    }

    pub fn text(&self, name: NameId) -> Option<&str> {
        self.spellings.text(NameId(self.position(name)?))
    }

    /// The text is no name yet.
    pub fn add(&mut self, budget: &Budget, text: &str) -> NameId {
        let name = self.free.pop().unwrap_or_else(|| {
            self.positions.push(None);
            NameId(self.first + self.positions.len() as u32 - 1)
        });
        budget.charge(self.insert(text, Made { name, is_pinned: false }));
        name
    }

    /// Gives the bytes that it takes.
    fn insert(&mut self, text: &str, made: Made) -> u64 {
        self.positions[(made.name.0 - self.first) as usize] = Some(self.spellings.intern(text).0);
        self.entries.push(made);
        let bytes = text.len() as u64 + OVERHEAD_BYTES;
        self.bytes += bytes;
        bytes
    }

    /// Keeps a name for as long as the VM lives.
    pub fn pin(&mut self, name: NameId) {
        if let Some(position) = self.position(name) {
            self.entries[position as usize].is_pinned = true;
        }
    }

    /// Keeps a name that Rust code gets, until `release_from`.
    #[inline]
    pub fn hold(&mut self, name: NameId) -> NameId {
        if name.0 >= self.first {
            self.held.push(name);
        }
        name
    }

    #[inline]
    pub fn held_count(&self) -> usize {
        self.held.len()
    }

    /// Ends the holding of all but the first `count`. They are pinned if the code that got them may have kept them.
    #[inline]
    pub fn release_from(&mut self, count: usize, may_be_kept: bool) {
        while self.held.len() > count {
            self.release_last(may_be_kept);
        }
    }

    #[inline(never)]
    fn release_last(&mut self, may_be_kept: bool) {
        if let Some(name) = self.held.pop().filter(|_| may_be_kept) {
            self.pin(name);
        }
    }

    /// A sweep reads all of the heap, so a larger heap waits for more names.
    pub fn is_sweep_due(&self, budget: &Budget) -> bool {
        let growth = (budget.used() / 4).max(LEAST_GROWTH).min(budget.limit() / 16);
        self.bytes > self.bytes_after_sweep + growth
    }

    pub fn start_sweep(&self) -> SeenNames {
        let mut seen = SeenNames { first: self.first, is_seen: vec![false; self.positions.len()] };
        for name in &self.held {
            seen.see(name.0);
        }
        seen
    }

    pub fn end_sweep(&mut self, seen: &SeenNames) {
        let (spellings, entries) = (std::mem::take(&mut self.spellings), std::mem::take(&mut self.entries));
        self.bytes = 0;
        for (text, made) in spellings.texts().zip(entries) {
            let index = (made.name.0 - self.first) as usize;
            if made.is_pinned || seen.is_seen[index] {
                self.insert(text, made);
            } else {
                self.positions[index] = None;
                self.free.push(made.name);
            }
        }
        (self.bytes_after_sweep, self.has_been_swept) = (self.bytes, true);
    }
}
