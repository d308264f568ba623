//! Makes an asset, one node after another.

use super::node::Asset;
use super::tree::{Buffer, Form, Record, Tree};
use crate::error::{FormatError, format_error};
use std::sync::Arc;

/// A builder starts with room for a material, so that it seldom grows.
const USUAL_NODES: usize = 48;

/// Makes an [`Asset`] from its nodes, in document order. The first is the root, and holds all others.
///
/// ```
/// let mut builder = usc_runtime::AssetBuilder::new("Scene", "Floor");
/// builder.open("mesh", "Floor", "floor-mesh");
/// builder.property("material").value("Oak");
/// builder.indices("triangles", vec![0, 1, 2, 0, 2, 3]);
/// let asset = builder.finish()?;
/// assert_eq!(asset.root().child("triangles").and_then(|node| node.indices()).map(<[u32]>::len), Some(6));
/// # Ok::<(), usc_runtime::FormatError>(())
/// ```
#[derive(Debug)]
pub struct AssetBuilder {
    tree: Tree,
    /// The blocks that are not yet closed, from the root down.
    open: Vec<u32>,
    roots: usize,
    is_too_deep: bool,
}

impl AssetBuilder {
    /// The levels that a tree can have. Each step of a script through it costs time by the depth.
    pub const MAX_DEPTH: usize = 1000;

    /// Starts the asset that scripts name as `class'name'`. The class extends `Importers.Asset`.
    pub fn new(class: &str, name: &str) -> AssetBuilder {
        let mut tree = Tree { class: class.to_owned(), name: name.to_owned(), ..Tree::default() };
        tree.records.reserve(USUAL_NODES);
        tree.word_ends.reserve(4 * USUAL_NODES);
        tree.text.reserve(16 * USUAL_NODES);
        AssetBuilder { tree, open: Vec::new(), roots: 0, is_too_deep: false }
    }

    /// Adds a block, which holds the nodes up to its [`close`](Self::close). Its name and id may be empty.
    pub fn open(&mut self, kind: &str, name: &str, id: &str) -> &mut AssetBuilder {
        self.add([kind, name, id], Form::Block)
    }

    /// Ends the innermost block that is open.
    pub fn close(&mut self) -> &mut AssetBuilder {
        if let Some(block) = self.open.pop() {
            self.tree.records[block as usize].end = self.tree.records.len() as u32;
        }
        self
    }

    /// Adds a node that has only a type and values.
    pub fn property(&mut self, kind: &str) -> &mut AssetBuilder {
        self.add([kind, "", ""], Form::Property)
    }

    /// Adds a node that holds a buffer of floats.
    pub fn floats(&mut self, kind: &str, floats: Vec<f32>) -> &mut AssetBuilder {
        self.add_buffer([kind, "", ""], Buffer::Floats(floats.into()))
    }

    /// Adds a node that holds a buffer of whole numbers.
    pub fn indices(&mut self, kind: &str, indices: Vec<u32>) -> &mut AssetBuilder {
        self.add_buffer([kind, "", ""], Buffer::Indices(indices.into()))
    }

    /// Adds a value to the node that was added last.
    #[inline]
    pub fn value(&mut self, text: &str) -> &mut AssetBuilder {
        self.tree.text.push_str(text);
        self.tree.word_ends.push(self.tree.text.len() as u32);
        self
    }

    /// Closes what is still open. It fails unless there is one root, or if the tree is too deep or too large.
    pub fn finish(mut self) -> Result<Asset, FormatError> {
        while !self.open.is_empty() {
            self.close();
        }
        let fault = if self.roots != 1 || self.tree.records[0].first_word != 0 {
            "does not start with one root that holds all else".to_owned()
        } else if self.is_too_deep {
            format!("is nested more than {} deep", Self::MAX_DEPTH)
        } else if self.tree.text.len().max(self.tree.word_ends.len()) > i32::MAX as usize {
            "has more than 2 GiB of text".to_owned()
        } else {
            // Copies have no spare room, and a game can have thousands of small assets.
            let Tree { records, text, word_ends, .. } = &self.tree;
            let (records, text, word_ends) = (records.clone(), text.clone(), word_ends.clone());
            return Ok(Asset(Arc::new(Tree { records, text, word_ends, ..self.tree })));
        };
        Err(format_error(format!("the asset {}'{}' {fault}", self.tree.class, self.tree.name)))
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn add_buffer(&mut self, header: [&str; 3], buffer: Buffer) -> &mut AssetBuilder {
        self.tree.buffers.push(buffer);
        self.add(header, Form::Buffer(self.tree.buffers.len() as u32 - 1))
    }

    #[inline]
    pub(super) fn add(&mut self, header: [&str; 3], form: Form) -> &mut AssetBuilder {
        let (index, first_word) = (self.tree.records.len() as u32, self.tree.word_ends.len() as u32);
        let parent = self.open.last().copied().unwrap_or_default();
        self.roots += usize::from(self.open.is_empty());
        self.is_too_deep |= self.open.len() >= Self::MAX_DEPTH;
        if form == Form::Block {
            self.open.push(index);
        }
        self.tree.records.push(Record { parent, end: index + 1, first_word, form });
        header.into_iter().fold(self, AssetBuilder::value)
    }
}
