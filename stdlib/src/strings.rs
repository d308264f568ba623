//! The string functions that are no instruction. Positions count characters.

use crate::Result;
use usc_runtime::{Context, Registry};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.-=", |text: &mut String, part: &str| {
            *text = kept_pieces(text, part, None).concat();
            text.clone()
        })
        .function("Object.Mid", |text: &str, start: i32, count: Option<i32>| {
            let end = count.map_or(i32::MAX, |count| start.saturating_add(count));
            text.get(byte_offset(text, start)..byte_offset(text, end)).unwrap_or_default().to_owned()
        })
        .function("Object.InStr", find)
        .function("Object.Caps", |text: &str| recased(text, char::to_uppercase))
        .function("Object.Locs", lower_case)
        .function("Object.Repl", |context: &mut Context, text: &str, old: &str, new: &str, respects_case: bool| {
            let kept = kept_pieces(text, old, (!respects_case).then_some(lower_case));
            joined(context, &kept, new)
        })
        .function("Object.Split", |text: &str, marker: &str, omits_marker: bool| {
            text[text.find(marker).map_or(0, |at| at + if omits_marker { marker.len() } else { 0 })..].to_owned()
        })
        .function("Object.GetRightMost", |text: &str| text.rsplit('_').next().unwrap_or(text).to_owned())
        .function("Object.SplitString", |text: &str, separator: Option<String>, drops_empty: bool| {
            pieces(text, separator.as_deref().unwrap_or(","), drops_empty)
        })
        .function(
            "Object.ParseStringIntoArray",
            |text: &str, result: &mut Vec<String>, separator: &str, drops_empty: bool| {
                *result = pieces(text, separator, drops_empty);
            },
        )
        .function(
            "Object.JoinArray",
            |context: &mut Context,
             mut parts: Vec<String>,
             result: &mut String,
             separator: Option<String>,
             drops_empty: Option<bool>| {
                parts.retain(|part| !part.is_empty() || drops_empty == Some(false));
                joined(context, &parts, separator.as_deref().unwrap_or(",")).map(|text| *result = text)
            },
        );
}

fn byte_offset(text: &str, position: i32) -> usize {
    text.char_indices().nth(position.max(0) as usize).map_or(text.len(), |(offset, _)| offset)
}

/// A letter whose other case is several letters stays as it is, so that positions do not move. So does one of the first
/// 256 whose other case is not, since games keep bytes in strings.
fn recased<Case: ExactSizeIterator<Item = char>>(text: &str, convert: fn(char) -> Case) -> String {
    let other = |letter: char| Some(convert(letter)).filter(|case| case.len() == 1).and_then(|mut case| case.next());
    text.chars().map(|letter| other(letter).filter(|&other| letter > 'ÿ' || other <= 'ÿ').unwrap_or(letter)).collect()
}

pub(crate) fn lower_case(text: &str) -> String {
    recased(text, char::to_lowercase)
}

pub(crate) fn find(
    text: &str,
    part: &str,
    from_right: Option<bool>,
    ignores_case: Option<bool>,
    start: Option<i32>,
) -> i32 {
    if ignores_case == Some(true) {
        return find(&lower_case(text), &lower_case(part), from_right, None, start);
    }
    let start = start.filter(|&start| start >= 0).map(|start| byte_offset(text, start));
    let found = match from_right {
        Some(true) => text[..start.unwrap_or(text.len())].rfind(part),
        _ => text[start.unwrap_or(0)..].find(part).map(|at| at + start.unwrap_or(0)),
    };
    found.map_or(-1, |at| text[..at].chars().count() as i32)
}

pub(crate) fn joined(context: &Context, parts: &[String], separator: &str) -> Result<String> {
    context.check_size(parts.len().saturating_sub(1).saturating_mul(separator.len())).map(|()| parts.join(separator))
}

/// What lies between the occurrences of `old`. Both go through `fold_case` to be compared.
pub(crate) fn kept_pieces(text: &str, old: &str, fold_case: Option<fn(&str) -> String>) -> Vec<String> {
    if old.is_empty() {
        return vec![text.to_owned()];
    }
    let Some(fold_case) = fold_case else { return text.split(old).map(str::to_owned).collect() };
    // The two cases of a letter can differ in bytes, so the pieces are carried over by their count of characters.
    let mut original = text.chars();
    let old_length = old.chars().count();
    let restore = |piece: &str| {
        let restored: String = original.by_ref().take(piece.chars().count()).collect();
        original.nth(old_length - 1);
        restored
    };
    fold_case(text).split(&fold_case(old)).map(restore).collect()
}

/// An empty text has no pieces, and an empty separator parts nothing.
fn pieces(text: &str, separator: &str, drops_empty: bool) -> Vec<String> {
    match (text, separator) {
        ("", _) => Vec::new(),
        (_, "") => vec![text.to_owned()],
        _ => text.split(separator).filter(|piece| !(drops_empty && piece.is_empty())).map(str::to_owned).collect(),
    }
}
