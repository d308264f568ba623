//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::Reader;
use quick_xml::events::Event;
use std::borrow::Cow;

/// An XML declaration ends well within this many bytes.
const DECLARATION_BYTES: usize = 200;

/// A byte order mark decides, and then the declaration. Exporters that claim UTF-8 often write Windows' code page.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match bytes {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        _ => declared(bytes).map_or(UTF_8, Encoding::output_encoding),
    };
    match encoding.decode(bytes) {
        (_, _, true) if encoding == UTF_8 && Encoding::for_bom(bytes).is_none() => WINDOWS_1252.decode(bytes).0,
        (text, ..) => text,
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let Event::Decl(declaration) = Reader::from_str(&start).read_event().ok()? else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())
}
