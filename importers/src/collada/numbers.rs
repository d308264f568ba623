//! Lists of numbers, which are nearly all of a large file.

use super::fault::{Fault, Result, quoted};
use super::xml::Element;

/// What the index -1 reads as. It stands for "none" in some lists.
pub const NO_INDEX: u32 = u32::MAX;

/// The rest of `text` after its blanks, unless that is nothing.
fn next_word(text: &[u8]) -> Option<&[u8]> {
    Some(text.trim_ascii_start()).filter(|rest| !rest.is_empty())
}

fn ends_word(text: &[u8], length: usize) -> bool {
    text.get(length).is_none_or(u8::is_ascii_whitespace)
}

/// The word of `text` at which `rest` starts.
fn word_at<'t>(text: &'t str, rest: &[u8]) -> &'t str {
    text[text.len() - rest.len()..].split_ascii_whitespace().next().unwrap_or_default()
}

/// One number, which may have a decimal comma. Microsoft's C library prints a NaN as `-1.#IND` and the like.
pub fn number(element: Element<'_>, word: &str) -> Result<f64> {
    let word = word.trim_ascii();
    let is_comma_decimal = |(_, fraction): (_, &str)| !fraction.is_empty();
    let parsed = match word.replace(',', ".") {
        _ if !word.split_once(',').is_none_or(is_comma_decimal) => None,
        pointed if pointed.contains(".#") => Some(f64::NAN),
        pointed => pointed.parse().ok(),
    };
    parsed.ok_or_else(|| unexpected(element, word, "a number"))
}

/// A word with one of these in it looks like two good numbers, or like one.
const UNSEEN: [(char, &str); 6] = [
    ('\u{A0}', "a no-break space"),
    ('\u{2007}', "a no-break space"),
    ('\u{202F}', "a narrow no-break space"),
    ('\u{200B}', "a zero-width space"),
    ('\u{FEFF}', "a zero-width no-break space"),
    ('\u{3000}', "a wide space"),
];

fn unexpected(element: Element<'_>, word: &str, expected: &str) -> Fault {
    let message = format!("expected {expected}, found {}", quoted(word));
    let Some(mark) =
        word.chars().find(|it| it.is_whitespace() && !it.is_ascii() || UNSEEN.iter().any(|(own, _)| own == it))
    else {
        return element.fault_at(word, message);
    };
    let name = UNSEEN.iter().find(|(own, _)| *own == mark).map_or("an unusual space", |(_, name)| name);
    let message = format!("{message}, which has {name} (U+{:04X}) in it", u32::from(mark));
    element.fault_at(word, message).help("put a plain space between numbers, and none inside one")
}

/// An element's numbers. Any that is not finite reads as zero, and the first such gives a warning.
pub fn floats(element: Element<'_>) -> Result<(Vec<f32>, Option<Fault>)> {
    let text = element.text();
    let mut numbers = Vec::new();
    let mut warning = None;
    let mut rest = text.as_bytes();
    while let Some(start) = next_word(rest) {
        let (value, length) = match fast_float2::parse_partial::<f32, _>(start) {
            Ok((value, length)) if ends_word(start, length) && value.is_finite() => (value, length),
            _ => {
                let word = word_at(text, start);
                let value = Some(number(element, word)? as f32).filter(|value| value.is_finite());
                if value.is_none() && warning.is_none() {
                    warning = Some(element.fault_at(word, format!("{} is not finite, and reads as 0", quoted(word))));
                }
                (value.unwrap_or_default(), word.len())
            }
        };
        numbers.push(value);
        rest = &start[length..];
    }
    Ok((numbers, warning))
}

/// Adds an element's whole numbers to `numbers`.
pub fn extend_indices(element: Element<'_>, numbers: &mut Vec<u32>) -> Result<()> {
    /// Any number of this many digits fits.
    const SAFE_DIGITS: usize = 9;
    let text = element.text();
    let mut rest = text.as_bytes();
    while let Some(start) = next_word(rest) {
        let digits = start.iter().take(SAFE_DIGITS).take_while(|byte| byte.is_ascii_digit());
        let (mut value, mut length) =
            digits.fold((0, 0), |(sum, count), it| (sum * 10 + u32::from(it - b'0'), count + 1));
        if !ends_word(start, length) {
            let word = word_at(text, start);
            (value, length) = (if word == "-1" { NO_INDEX } else { whole(element, word)? }, word.len());
        }
        numbers.push(value);
        rest = &start[length..];
    }
    Ok(())
}

pub fn indices(element: Element<'_>) -> Result<Vec<u32>> {
    let mut numbers = Vec::new();
    extend_indices(element, &mut numbers).map(|()| numbers)
}

fn whole(element: Element<'_>, word: &str) -> Result<u32> {
    word.trim_ascii().parse().map_err(|_| unexpected(element, word, &format!("a whole number from 0 to {}", u32::MAX)))
}

/// An attribute that is a count or an offset.
pub fn count(element: Element<'_>, attribute: &str) -> Result<Option<usize>> {
    element.attribute(attribute).map(|word| Ok(whole(element, word)? as usize)).transpose()
}

/// A fault at one of an element's numbers. `message` gets the number as it was written.
pub fn fault_at_nth(element: Element<'_>, position: usize, message: impl FnOnce(&str) -> String) -> Fault {
    let word = element.text().split_ascii_whitespace().nth(position).unwrap_or_default();
    element.fault_at(word, message(word))
}
