//! Turns a file's bytes into text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

/// Decodes UTF-8 or UTF-16, and drops a byte order mark. Anything else is taken for Windows-1252, as the engine takes it.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=u8::MAX, 0, ..]) => UTF_16LE,
        (None, [0, 1..=u8::MAX, ..]) => UTF_16BE,
        (None, _) => match str::from_utf8(bytes) {
            Ok(text) => return text.into(),
            Err(_) => WINDOWS_1252,
        },
    };
    encoding.decode(bytes).0
}
