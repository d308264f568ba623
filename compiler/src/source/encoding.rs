//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

/// How to read a file that has no byte order mark.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Charset {
    /// As UTF-8 or UTF-16 if it is, and otherwise as Windows-1252, which is how the engine reads a script.
    Western,
    /// As UTF-8 or UTF-16 if it is, and otherwise in the code page that fits it best.
    Guessed,
    /// In this encoding.
    Named(Encoding),
}

/// An encoding of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The one of a name that the web knows, such as `gbk` or `ISO-8859-1`.
    pub fn named(name: &str) -> Option<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Encoding)
    }

    /// Its standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

/// A file's text, and how it was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// Without a byte order mark.
    pub text: Cow<'a, str>,
    /// The one that was used.
    pub encoding: Encoding,
    /// Whether a byte order mark named it.
    pub is_marked: bool,
    /// Whether it was a guess.
    pub is_guess: bool,
    /// Whether some bytes meant nothing in it, and became U+FFFD.
    pub is_malformed: bool,
}

/// Turns a file's bytes into text. A byte order mark counts for more than the `charset`.
pub fn decode(bytes: &[u8], charset: Charset) -> Decoded<'_> {
    let mark = encoding_rs::Encoding::for_bom(bytes);
    let mut is_guess = false;
    let encoding = match (mark, charset) {
        (Some((marked, _)), _) => marked,
        (None, Charset::Named(Encoding(named))) => named,
        _ if let Some(wide) = unmarked_utf16(bytes) => wide,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        (None, Charset::Western) => WINDOWS_1252,
        (None, Charset::Guessed) => {
            is_guess = true;
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        }
    };
    let (text, _, is_malformed) = encoding.decode(bytes);
    Decoded { text, encoding: Encoding(encoding), is_marked: mark.is_some(), is_guess, is_malformed }
}

/// Decodes UTF-8 or UTF-16, and drops a byte order mark. Anything else is taken for Windows-1252, as the engine takes it.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes, Charset::Western).text
}

/// Neither library knows UTF-16 without its mark. A file has some ASCII near its start, of which every second byte is then zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let start = &bytes[..bytes.len().min(1024)];
    let zeros = |first: usize| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let is_wide = start.contains(&0) && start.windows(4).any(|four| matches!(four, [1..=0x7F, 0, 1..=0x7F, 0]));
    is_wide.then(|| if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE })
}
