//! How an asset lies in memory.

use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// Each node's words start with its type, its name and its id. Its values follow.
pub(super) const HEADER_WORDS: usize = 3;

/// Only the builder makes one, so every index in it is in range, and it has a root.
#[derive(Debug, Default)]
pub(super) struct Tree {
    pub class: String,
    pub name: String,
    /// In document order, so a node's descendants follow it.
    pub records: Vec<Record>,
    /// All the words, with nothing between them.
    pub text: String,
    pub word_ends: Vec<u32>,
    pub buffers: Vec<Buffer>,
    /// Made when a script first walks the tree.
    pub steps: OnceLock<Box<Steps>>,
}

/// One node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    /// The root's is itself.
    pub parent: u32,
    /// One past the last descendant.
    pub end: u32,
    pub first_word: u32,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Block,
    Property,
    /// With its index among the buffers.
    Buffer(u32),
}

#[derive(Debug)]
pub(super) enum Buffer {
    Floats(Box<[f32]>),
    Indices(Box<[u32]>),
}

/// What tells each node from its siblings in a path.
#[derive(Debug, Default)]
pub(super) struct Steps {
    pub of_node: Vec<String>,
    /// By the parent, and the step in lower case.
    pub children: FxHashMap<(u32, String), u32>,
}

impl Tree {
    pub fn word(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.word_ends[previous]);
        &self.text[start as usize..self.word_ends[index] as usize]
    }

    /// The indexes of a node's words.
    pub fn words(&self, node: usize) -> std::ops::Range<usize> {
        let end = self.records.get(node + 1).map_or(self.word_ends.len(), |next| next.first_word as usize);
        self.records[node].first_word as usize..end
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        (&self.class, &self.name, &self.text, &self.word_ends, &self.records, &self.buffers)
            == (&other.class, &other.name, &other.text, &other.word_ends, &other.records, &other.buffers)
    }
}

/// Floats compare by their bits, so that an asset with a NaN equals itself.
impl PartialEq for Buffer {
    fn eq(&self, other: &Buffer) -> bool {
        match (self, other) {
            (Buffer::Floats(own), Buffer::Floats(other)) => {
                own.iter().map(|it| it.to_bits()).eq(other.iter().map(|it| it.to_bits()))
            }
            (Buffer::Indices(own), Buffer::Indices(other)) => own == other,
            _ => false,
        }
    }
}
