//! The bytes of the engine's own values in a save.

use crate::Result;
use usc_runtime::ScriptError;

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u32);
        self.0.extend(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub fn list<T>(&mut self, items: &[T], write: fn(&mut Writer, &T)) {
        self.word(items.len() as u32);
        for item in items {
            write(self, item);
        }
    }
}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn word(&mut self) -> Result<u32> {
        let (word, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*word))
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let length = self.word()? as usize;
        Ok(self.0.split_off(..length).ok_or_else(damaged)?.to_vec())
    }

    pub fn text(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(|_| damaged())
    }

    pub fn list<T>(&mut self, read: &dyn Fn(&mut Reader) -> Result<T>) -> Result<Vec<T>> {
        (0..self.word()?).map(|_| read(self)).collect()
    }
}

fn damaged() -> ScriptError {
    ScriptError::new("the headless engine's part of the save is damaged")
}
