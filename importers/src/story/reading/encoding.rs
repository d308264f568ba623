//! Decodes a CSV or TSV file. Excel saves these in the code page of the writer's country unless asked not to.

use super::whole;
use std::borrow::Cow;
use usc_compiler::import::{self, Charset, Decoded, Encoding, Output, Request};

const HOW_TO_NAME: &str = "save it as \"CSV UTF-8\", or name its encoding, such as gbk or shift_jis, with `--encoding NAME` \
    or with `ENCODING=NAME` in the `#exec` line";

pub fn decode<'a>(request: &'a Request, output: &mut Output<'_>) -> Option<Cow<'a, str>> {
    let bytes = request.file().bytes();
    let charset = match request.options().find(|(key, ..)| key.eq_ignore_ascii_case("ENCODING")) {
        None => Charset::Guessed,
        Some((_, label, _)) if let Some(encoding) = for_label(label) => Charset::Named(encoding),
        // A byte order mark counts for more than any name, even a wrong one.
        Some(_) if import::decode(bytes, Charset::Western).is_marked => Charset::Guessed,
        Some((_, label, at)) => {
            output.error(at, format!("`{label}` is no encoding")).help("try gbk, big5, shift_jis or windows-1252");
            return None;
        }
    };
    let Decoded { text, encoding, is_guess, is_malformed, .. } = import::decode(bytes, charset);
    let at = whole(request.file(), output);
    let name = encoding.name();
    if let Some(offset) = text.find(|character| character == '\0' || (is_malformed && character == '\u{FFFD}')) {
        let line = text[..offset].split('\n').count();
        let what = if is_malformed { "a broken" } else { "a NUL" };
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
fn for_label(label: &str) -> Option<Encoding> {
    let label = label.to_ascii_lowercase();
    let aliases = [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5")];
    let label = aliases.iter().find(|(alias, _)| *alias == label).map_or(label.as_str(), |(_, name)| name);
    Encoding::named(label)
}
