//! Formats a file from the tree that the editor already has.

use super::program::Program;
use crate::formatter::{Edit, Style, edits, format_unit};

impl Program {
    /// `typed` is the file's text with its own line ends. The error says why the file is left as it is.
    pub fn format(&self, path: &str, typed: &str, style: Style) -> Result<Vec<Edit>, String> {
        let trees = self.snapshot.trees();
        let index = self.files.get(path).and_then(|&file| trees.index_of(file));
        // An include has no tree of its own.
        let Some(unit) = index.map(|index| &trees.units[index]) else { return Ok(Vec::new()) };
        if typed.len() < unit.source.text.len() {
            return Ok(Vec::new());
        }
        let tokens = unit.tokens(&trees.symbols, &trees.options.constants);
        format_unit(unit, tokens, typed, style).map(|new| edits(typed, &new)).map_err(|refusal| refusal.to_string())
    }
}
