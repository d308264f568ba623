//! Reads an asset: its nodes, their values and their buffers.

use super::tree::{Buffer, Form, HEADER_WORDS, Record, Tree};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Something that was imported at compile time, as a tree of [`Node`]s. Clones are cheap, and it displays as that tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset(pub(super) Arc<Tree>);

impl Asset {
    /// The script package that has the classes of assets.
    pub const PACKAGE: &str = "Importers";

    /// The name of its script class, such as `Material`.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// The name in its literal, such as `Rock/Wet`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The node that holds all others.
    pub fn root(&self) -> Node<'_> {
        Node { asset: self, index: 0 }
    }
}

/// A part of an [`Asset`]: a block of other nodes, a property, or a buffer. Searches match letter case exactly.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) asset: &'a Asset,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    pub(super) fn record(self) -> &'a Record {
        &self.asset.0.records[self.index as usize]
    }

    pub(super) fn at(self, index: u32) -> Node<'a> {
        Node { index, ..self }
    }

    fn header(self, position: usize) -> &'a str {
        self.asset.0.word(self.record().first_word as usize + position)
    }

    /// The asset that it is a part of.
    pub fn asset(self) -> &'a Asset {
        self.asset
    }

    /// Its type, such as `pass`. That of a property is the property's name, such as `diffuse`.
    pub fn kind(self) -> &'a str {
        self.header(0)
    }

    /// A block's name, which may be empty.
    pub fn name(self) -> &'a str {
        self.header(1)
    }

    /// A block's id, which may be empty.
    pub fn id(self) -> &'a str {
        self.header(2)
    }

    /// Whether it is neither a block nor a buffer.
    pub fn is_property(self) -> bool {
        matches!(self.record().form, Form::Property)
    }

    /// The values, as they were written.
    pub fn values(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.value_words().map(|word| self.asset.0.word(word))
    }

    /// One of the values.
    pub fn value(self, index: usize) -> Option<&'a str> {
        self.value_words().nth(index).map(|word| self.asset.0.word(word))
    }

    fn value_words(self) -> Range<usize> {
        let words = self.asset.0.words(self.index as usize);
        words.start + HEADER_WORDS..words.end
    }

    pub(super) fn buffer(self) -> Option<&'a Buffer> {
        if let Form::Buffer(index) = self.record().form { Some(&self.asset.0.buffers[index as usize]) } else { None }
    }

    /// Its buffer, if that has floats.
    pub fn floats(self) -> Option<&'a [f32]> {
        if let Buffer::Floats(floats) = self.buffer()? { Some(floats) } else { None }
    }

    /// Its buffer, if that has whole numbers.
    pub fn indices(self) -> Option<&'a [u32]> {
        if let Buffer::Indices(indices) = self.buffer()? { Some(indices) } else { None }
    }

    /// The block that holds it.
    pub fn parent(self) -> Option<Node<'a>> {
        (self.index != 0).then(|| self.at(self.record().parent))
    }

    /// The node after this one in its block.
    pub fn next_sibling(self) -> Option<Node<'a>> {
        let next = self.record().end;
        (next < self.parent()?.record().end).then(|| self.at(next))
    }

    /// The node before this one in its block.
    pub fn previous_sibling(self) -> Option<Node<'a>> {
        let parent = self.parent()?;
        let before = self.at(self.index - 1);
        let upwards = std::iter::successors(Some(before), |node| node.parent());
        upwards.take_while(|&node| node != parent).last()
    }

    /// The nodes that it holds directly, in order.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.descendants().next(), |node| node.next_sibling())
    }

    /// All the nodes under it, each before its own children. `nth` takes constant time.
    pub fn descendants(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        Descendants { of: self, indexes: self.index + 1..self.record().end }
    }

    /// The first child of a type. If that is a property, the last one is given, since it overrides the others.
    pub fn child(self, kind: &str) -> Option<Node<'a>> {
        self.children().find(|node| node.kind() == kind).map(Node::in_effect)
    }

    /// As [`child`](Self::child), but at any depth.
    pub fn find_by_kind(self, kind: &str) -> Option<Node<'a>> {
        self.descendants().find(|node| node.kind() == kind).map(Node::in_effect)
    }

    /// The first node under it that has this name.
    pub fn find_by_name(self, name: &str) -> Option<Node<'a>> {
        self.descendants().find(|node| node.name() == name).filter(|_| !name.is_empty())
    }

    /// The first node under it that has this id.
    pub fn find_by_id(self, id: &str) -> Option<Node<'a>> {
        self.descendants().find(|node| node.id() == id).filter(|_| !id.is_empty())
    }

    fn in_effect(self) -> Node<'a> {
        let onwards = std::iter::successors(self.is_property().then_some(self), |node| node.next_sibling());
        onwards.filter(|node| node.is_property() && node.kind() == self.kind()).last().unwrap_or(self)
    }
}

/// Whether the two are the same place in the same asset.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && Arc::ptr_eq(&self.asset.0, &other.asset.0)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("kind", &self.kind()).field("name", &self.name()).finish_non_exhaustive()
    }
}

struct Descendants<'a> {
    of: Node<'a>,
    indexes: Range<u32>,
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Node<'a>> {
        self.indexes.nth(skipped).map(|index| self.of.at(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl ExactSizeIterator for Descendants<'_> {}
