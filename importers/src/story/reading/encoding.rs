//! Decodes a CSV or TSV file. Excel saves these in the code page of the writer's country unless asked not to.

use super::whole;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use usc_compiler::import::{Output, Request};

const HOW_TO_NAME: &str = "save it as \"CSV UTF-8\", or name its encoding, such as gbk or shift_jis, with `--encoding NAME` \
    or with `ENCODING=NAME` in the `#exec` line";

pub fn decode<'a>(request: &'a Request, output: &mut Output<'_>) -> Option<Cow<'a, str>> {
    let bytes = request.file().bytes();
    let named = request.options().find(|(key, ..)| key.eq_ignore_ascii_case("ENCODING"));
    let (encoding, is_guess) = match (Encoding::for_bom(bytes), named) {
        (Some((encoding, _)), _) => (encoding, false),
        (None, Some((_, label, at))) => {
            let Some(encoding) = for_label(label) else {
                output.error(at, format!("`{label}` is no encoding")).help("try gbk, big5, shift_jis or windows-1252");
                return None;
            };
            (encoding, false)
        }
        (None, None) => detect(bytes),
    };
    let (text, _, is_malformed) = encoding.decode(bytes);
    let (at, name) = (whole(request.file(), output), encoding.name());
    if let Some(offset) = text.find(|character| character == '\0' || (is_malformed && character == '\u{FFFD}')) {
        let (line, what) = (text[..offset].split('\n').count(), if is_malformed { "a broken" } else { "a NUL" });
        let message = format!("this file is not text in {name}: its line {line} has {what} character");
        output.error(at, message).help(HOW_TO_NAME);
        return None;
    } else if is_guess {
        output
            .warning(at, format!("this file is not UTF-8, and was read as {name}, which is a guess"))
            .help(HOW_TO_NAME);
    }
    Some(text)
}

/// The web's names, and the ones by which Windows knows the code pages of East Asia.
fn for_label(label: &str) -> Option<&'static Encoding> {
    let label = label.to_ascii_lowercase();
    let aliases = [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5")];
    let label = aliases.iter().find(|(alias, _)| *alias == label).map_or(label.as_str(), |(_, name)| name);
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The encoding of text with no byte order mark, and whether that is a guess.
fn detect(bytes: &[u8]) -> (&'static Encoding, bool) {
    // A header is ASCII, so in UTF-16 every second byte of it is zero.
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if bytes.windows(4).any(|four| matches!(four, [1..=0x7F, 0, 1..=0x7F, 0])) {
        return (if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE }, false);
    } else if str::from_utf8(bytes).is_ok() {
        return (UTF_8, false);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    (detector.guess(None, Utf8Detection::Deny), true)
}
