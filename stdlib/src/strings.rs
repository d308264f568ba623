//! The string functions that are no instruction. Positions count characters.
//!
//! None reads more of a string than it has to, and each checks the size of its result before it builds that.

use crate::Result;
use crate::letters::{Alphabet, Case, Row, is_ascii, may_have_case};
use std::ops::Range;
use usc_runtime::text::{Chars, Text};
use usc_runtime::{Context, Registry};

const COMMA: Chars = Chars::Ascii(b",");
/// What each string of an array takes, beside its characters.
const ELEMENT_BYTES: usize = 16;

pub(crate) fn register(registry: &mut Registry) {
    register_cased(registry, Alphabet::Unicode);
    registry
        .function("Object.-=", |context: &mut Context, text: &mut Text, part: Text| {
            *text = replace(context, *text, part, Text::default(), None)?;
            Ok(*text)
        })
        .function("Object.Mid", |context: &mut Context, text: Text, start: i32, count: Option<i32>| {
            let end = count.map_or(i32::MAX, |count| start.saturating_add(count));
            text.part(context, start.max(0) as usize..end.max(0) as usize)
        })
        .function("Object.InStr", find)
        .function("Object.Split", |context: &mut Context, text: Text, marker: Text, omits_marker: bool| {
            let found = text.chars(context).find(marker.chars(context));
            text.part(context, found.map_or(0, |at| at + if omits_marker { marker.length() } else { 0 })..usize::MAX)
        })
        .function("Object.GetRightMost", |context: &mut Context, text: Text| {
            text.part(context, text.chars(context).rfind(Chars::Ascii(b"_")).map_or(0, |at| at + 1)..usize::MAX)
        })
        .function(
            "Object.SplitString",
            |context: &mut Context, text: Text, separator: Option<Text>, drops_empty: bool| {
                pieces(context, text, separator.map_or(COMMA, |it| it.chars(context)), drops_empty)
            },
        )
        .function(
            "Object.ParseStringIntoArray",
            |context: &mut Context, text: Text, result: &mut Vec<Text>, separator: Text, drops_empty: bool| {
                pieces(context, text, separator.chars(context), drops_empty).map(|pieces| *result = pieces)
            },
        )
        .function("Object.JoinArray", join);
}

/// The functions that depend on which letters have a case.
pub(crate) fn register_cased(registry: &mut Registry, alphabet: Alphabet) {
    for (path, case) in [("Object.Caps", Case::Upper), ("Object.Locs", Case::Lower)] {
        registry.function(path, move |context: &mut Context, text: Text| {
            Text::new(context, Row::recased(text.chars(context), case, alphabet).chars())
        });
    }
    registry.function(
        "Object.Repl",
        move |context: &mut Context, text: Text, old: Text, new: Text, respects_case: bool| {
            replace(context, text, old, new, (!respects_case).then_some(alphabet))
        },
    );
}

/// From the right, the part has to end by `start`.
pub(crate) fn find(
    context: &mut Context,
    text: Text,
    part: Text,
    from_right: Option<bool>,
    ignores_case: Option<bool>,
    start: Option<i32>,
) -> i32 {
    let (text, part, from_right) = (text.chars(context), part.chars(context), from_right == Some(true));
    let start = start.and_then(|start| usize::try_from(start).ok()).map(|start| start.min(text.len()));
    let range = if from_right { 0..start.unwrap_or(text.len()) } else { start.unwrap_or(0)..text.len() };
    let search = if ignores_case == Some(true) && may_have_case(part) { search_in_any_case } else { search };
    search(text.part(range.clone()), part, from_right).map_or(-1, |at| (range.start + at) as i32)
}

fn search(text: Chars, part: Chars, from_right: bool) -> Option<usize> {
    if from_right { text.rfind(part) } else { text.find(part) }
}

/// It looks further each time, so a match that is near costs little however long the text is.
fn search_in_any_case(text: Chars, part: Chars, from_right: bool) -> Option<usize> {
    let lower = |chars| Row::recased(chars, Case::Lower, Alphabet::Unicode);
    let part = lower(part);
    let mut reach = part.chars().len() + 16;
    loop {
        reach = reach.saturating_mul(4).min(text.len());
        let start = if from_right { text.len() - reach } else { 0 };
        let found = search(lower(text.part(start..start + reach)).chars(), part.chars(), from_right);
        if found.is_some() || reach == text.len() {
            return found.map(|at| start + at);
        }
    }
}

/// What lies before, between and after the places of a separator.
fn gaps<'a>(text: Chars<'a>, separator: Chars) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let (mut start, length) = (0, separator.len());
    let ends = text.matches(separator).chain([text.len()]);
    ends.map(move |end| std::mem::replace(&mut start, end + length)..end)
}

/// With an alphabet, the case of its letters is ignored.
fn replace(context: &Context, text: Text, old: Text, new: Text, alphabet: Option<Alphabet>) -> Result<Text> {
    let [whole, old, new] = [text, old, new].map(|it| it.chars(context));
    let lower = |alphabet| [whole, old].map(|chars| Row::recased(chars, Case::Lower, alphabet));
    let lowered = alphabet.filter(|_| may_have_case(old)).map(lower);
    let [searched, old] = lowered.as_ref().map_or([whole, old], |rows| rows.each_ref().map(Row::chars));
    // A result that cannot be longer needs no count beforehand.
    let growth = new.len().saturating_sub(old.len()) as u64;
    let most = whole.len() as u64 + if growth > 0 { growth * searched.matches(old).count() as u64 } else { 0 };
    let mut gaps = gaps(searched, old);
    let Some(first) = gaps.next().filter(|first| first.end < whole.len()) else { return Ok(text) };
    let mut row = Row::with_room(context, most, !is_ascii(whole) || !is_ascii(new))?;
    row.push(whole.part(first));
    for gap in gaps {
        row.push(new);
        row.push(whole.part(gap));
    }
    Text::new(context, row.chars())
}

/// An empty text has no pieces, and an empty separator parts nothing.
pub(crate) fn pieces(context: &Context, text: Text, separator: Chars, drops_empty: bool) -> Result<Vec<Text>> {
    let gaps = gaps(text.chars(context), separator);
    parts(context, text, gaps.filter(|gap| text.length() > 0 && !(drops_empty && gap.is_empty())))
}

pub(crate) fn parts(context: &Context, text: Text, ranges: impl Iterator<Item = Range<usize>>) -> Result<Vec<Text>> {
    let part =
        |(count, range): (usize, _)| context.check_size(count * ELEMENT_BYTES).and_then(|()| text.part(context, range));
    (1..).zip(ranges).map(part).collect()
}

fn join(
    context: &mut Context,
    mut parts: Vec<Text>,
    result: &mut Text,
    separator: Option<Text>,
    drops_empty: Option<bool>,
) -> Result<()> {
    parts.retain(|part| part.length() > 0 || drops_empty == Some(false));
    let separator = separator.map_or(COMMA, |it| it.chars(context));
    let all = || parts.iter().flat_map(|part| [separator, part.chars(context)]).skip(1);
    let length = all().map(|chars| chars.len() as u64).sum();
    Text::check_length(context, length, false)?;
    let mut row = Row::with_room(context, length, !all().all(is_ascii))?;
    for chars in all() {
        row.push(chars);
    }
    Text::new(context, row.chars()).map(|text| *result = text)
}
