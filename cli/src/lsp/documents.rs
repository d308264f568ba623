//! The files that are open in the editor, whose text there counts instead of that on disk.

use super::paths::Key;
use super::positions::Encoding;
use lsp_types::{TextDocumentContentChangeEvent, Url};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub type Documents = BTreeMap<Key, Document>;

pub struct Document {
    pub uri: Url,
    pub path: PathBuf,
    pub version: i32,
    pub text: String,
    /// The root of the project that answers for it.
    pub project: Option<PathBuf>,
    /// Whether the projects have yet to see this text.
    pub is_changed: bool,
    /// Whether the editor has yet to get the diagnostics for this text.
    pub is_unreported: bool,
}

impl Document {
    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>, encoding: Encoding) {
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            match range.map(|range| [range.start, range.end].map(|position| encoding.offset(&self.text, position))) {
                Some([start, end]) => self.text.replace_range(start.min(end)..end, &text),
                None => self.text = text,
            }
        }
        (self.version, self.is_changed, self.is_unreported) = (version, true, true);
    }
}
