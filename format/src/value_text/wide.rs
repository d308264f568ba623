//! The text of `int64` and `double`.

use super::run;
use super::scalars::{Doubt, unsigned_decimal};
use crate::package::Base;
use crate::scalar::Scalar;

/// As [`number`](super::number), for one of the two types. The suffix that a literal has in code is allowed.
pub(super) fn wide_number(text: &str, base: Base) -> Option<(Scalar, Option<Doubt>)> {
    let unsigned = text.trim_start_matches(['-', '+']);
    let is_negative = text.starts_with('-');
    let (scalar, length, doubt) = match (base, whole(unsigned)) {
        (Base::Int64, Some((bits, length))) => {
            let int = if is_negative { bits.wrapping_neg() } else { bits }.cast_signed();
            let wraps = !unsigned[..length].contains(['x', 'X']) && int != 0 && (int < 0) != is_negative;
            (Scalar::Int64(int), length, wraps.then_some(Doubt::Wraps))
        }
        (_, whole) => {
            let is_hexadecimal = |&(_, length): &(u64, usize)| unsigned[..length].contains(['x', 'X']);
            let hexadecimal = whole.filter(is_hexadecimal).map(|(bits, length)| (bits.cast_signed() as f64, length));
            let written = hexadecimal.or_else(|| unsigned_decimal(unsigned));
            let (magnitude, length) = written.or_else(|| named(unsigned).filter(|_| base == Base::Double))?;
            let value = if is_negative { -magnitude } else { magnitude };
            if base == Base::Double {
                (Scalar::Double(value), length, (written.is_some() && value.is_infinite()).then_some(Doubt::TooLarge))
            } else if magnitude >= i64::MAX as f64 {
                (Scalar::Int64(value as i64), length, Some(Doubt::TooLarge))
            } else {
                (Scalar::Int64(value as i64), length, (value.fract() != 0.0).then_some(Doubt::Fraction))
            }
        }
    };
    let length = length + usize::from(unsigned[length..].starts_with(['l', 'L', 'd', 'D', 'f', 'F']));
    let rest = (length < unsigned.len()).then(|| Doubt::Rest(text.len() - unsigned.len() + length));
    Some((scalar, rest.or(doubt)))
}

/// The whole number that starts `text` and its length, if it has at most 64 bits and no point or exponent follows.
fn whole(text: &str) -> Option<(u64, usize)> {
    if let [b'0', b'x' | b'X', rest @ ..] = text.as_bytes() {
        let length = 2 + run(rest, |byte| byte.is_ascii_hexdigit());
        return Some((u64::from_str_radix(&text[2..length], 16).ok()?, length));
    }
    let (_, length) = unsigned_decimal(text)?;
    Some((text[..length].parse().ok()?, length))
}

/// The two words that [`shortest`] gives for what is no finite number.
fn named(text: &str) -> Option<(f64, usize)> {
    let word = &text[..run(text.as_bytes(), |byte| byte.is_ascii_alphabetic())];
    let known = [("inf", f64::INFINITY), ("NaN", f64::NAN)];
    known.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| (value, word.len()))
}

/// The fewest digits that read back as the same double. Only a very large or very small one has an exponent.
pub fn shortest(value: f64) -> String {
    if value == 0.0 || (1e-6..1e21).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}
