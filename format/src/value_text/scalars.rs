//! Numbers, bools and strings, as the generations after UE1 write them.

use super::run;
use super::wide::wide_number;
use crate::package::Base;
use crate::scalar::Scalar;

/// Why a number may not be what its writer meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// More text follows its first so many bytes.
    Rest(usize),
    /// The type has only whole numbers.
    Fraction,
    /// It keeps only its low bits.
    Wraps,
    /// It is beyond the type's range.
    TooLarge,
}

/// The number that `text` starts with, as a value of this type. An enum takes a byte.
pub fn number(text: &str, base: Base) -> Option<(Scalar, Option<Doubt>)> {
    if let Base::Int64 | Base::Double = base {
        return wide_number(text, base);
    }
    let unsigned = text.trim_start_matches(['-', '+']);
    let (magnitude, length) = hexadecimal(unsigned.as_bytes()).or_else(|| decimal(unsigned))?;
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    // A whole number that needs all 32 bits wraps, as it does in code.
    let fills_word = value.abs() <= f64::from(u32::MAX) && !unsigned[..length].contains(['.', 'e', 'E']);
    let int = if fills_word { value as i64 as i32 } else { value as i32 };
    let (scalar, kept) = match base {
        Base::Float => (Scalar::Float(value as f32), if (value as f32).is_finite() { value } else { 0.0 }),
        Base::Int => (Scalar::Int(int), f64::from(int)),
        Base::Byte | Base::Enum(_) => (Scalar::Byte(int as u8), f64::from(int as u8)),
        _ => return None,
    };
    let doubt = if length < unsigned.len() {
        Some(Doubt::Rest(text.len() - unsigned.len() + length))
    } else if kept == value {
        None
    } else if kept == value.trunc() {
        Some(Doubt::Fraction)
    } else if base != Base::Float && (fills_word || f64::from(int) == value.trunc()) {
        Some(Doubt::Wraps)
    } else {
        Some(Doubt::TooLarge)
    };
    Some((scalar, doubt))
}

/// The digits are the bits of an int, so `0xFFFFFFFF` is -1.
fn hexadecimal(text: &[u8]) -> Option<(f64, usize)> {
    let [b'0', b'x' | b'X', rest @ ..] = text else { return None };
    let length = run(rest, |byte| byte.is_ascii_hexdigit());
    let digits = rest[..length].iter().filter_map(|&digit| char::from(digit).to_digit(16));
    let bits = digits.fold(0u32, |bits, digit| bits << 4 | digit);
    (length > 0).then(|| (f64::from(bits.cast_signed()), length + 2))
}

/// Also takes what shipped code has after a number, as in `1.5f` and `0.25.f`.
fn decimal(text: &str) -> Option<(f64, usize)> {
    let (value, end) = unsigned_decimal(text)?;
    let rest = &text.as_bytes()[end..];
    let points = run(rest, |byte| byte == b'.');
    Some((value, end + points + usize::from(matches!(rest.get(points), Some(b'f' | b'F')))))
}

/// The digits, point and exponent that start `text`: their value and length.
pub(super) fn unsigned_decimal(text: &str) -> Option<(f64, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| from + run(&bytes[from..], |byte| byte.is_ascii_digit());
    let whole = digits(0);
    let mantissa = if bytes.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
    let end = match bytes[mantissa..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(mantissa + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(mantissa + 2),
        _ => mantissa,
    };
    Some((text[..end].parse().ok()?, end))
}

/// The bool that a word stands for.
pub fn truth(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (is_any(["true", "1", "yes", "on"]).then_some(true)).or(is_any(["false", "0", "no", "off"]).then_some(false))
}
