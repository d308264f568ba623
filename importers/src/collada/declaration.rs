//! The XML declaration at a file's start, which names its encoding.

use quick_xml::Reader;
use quick_xml::events::Event;
use usc_compiler::import::{Charset, Encoding};

/// An XML declaration ends well within this many bytes.
const DECLARATION_BYTES: usize = 200;

/// A claim of Unicode counts for nothing, since exporters that make it often write Windows' code page.
pub fn charset(bytes: &[u8]) -> Charset {
    declared(bytes).filter(|encoding| !encoding.name().starts_with("UTF-")).map_or(Charset::Western, Charset::Named)
}

fn declared(bytes: &[u8]) -> Option<Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let Event::Decl(declaration) = Reader::from_str(&start).read_event().ok()? else { return None };
    Encoding::named(&declaration.encoding()?.ok()?)
}
