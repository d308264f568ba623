//! The files that a compilation reads, and positions in them.

mod encoding;
mod file;
pub mod format_string;
mod generated;
mod lines;
pub mod paths;
pub mod scan;
mod sheet;
mod span;

pub use encoding::{Charset, Decoded, Encoding, decode, decode_text};
pub(crate) use file::{Part, Provenance};
pub use file::{Role, Source};
pub(crate) use generated::typed_place;
pub use generated::{Document, Excerpt, Generated};
pub use lines::LineIndex;
pub use sheet::SheetText;
pub(crate) use sheet::cell_name;
pub(crate) use span::{FileSpan, Span};
