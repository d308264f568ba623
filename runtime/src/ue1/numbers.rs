//! Conversions to numbers. Text is read as C's `strtol` and `strtod` read it, with a `long` of 64 bits.

use crate::numbers::decimal_prefix;

/// The least float that is too large for an int.
pub(crate) const INT_LIMIT: f32 = 2_147_483_648.0;

/// Drops the fraction. A float that is too large gives `above`, and one that is too small or NaN gives the least int.
#[inline]
pub fn truncate(value: f32, above: i32) -> i32 {
    if value < INT_LIMIT {
        value as i32
    } else if value >= INT_LIMIT {
        above
    } else {
        i32::MIN
    }
}

/// Gives the sign, and how many bytes it and the spaces before it take.
fn leading_sign(text: &[u8]) -> (i8, usize) {
    let spaces = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count();
    match text.get(spaces) {
        Some(b'-') => (-1, spaces + 1),
        Some(b'+') => (1, spaces + 1),
        _ => (1, spaces),
    }
}

pub(crate) fn read_int(text: &[u8]) -> i32 {
    let (sign, start) = leading_sign(text);
    let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add(i64::from(sign) * i64::from(digit - b'0')))
        as i32
}

pub(crate) fn read_float(text: &str) -> f32 {
    let (sign, start) = leading_sign(text.as_bytes());
    let rest = &text[start..];
    let starts_with = |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let magnitude = match rest {
        _ if starts_with("inf") => Some(f64::INFINITY),
        _ if starts_with("nan") => Some(f64::NAN),
        _ if starts_with("0x") => Some(hexadecimal(&rest[2..])),
        _ if rest.starts_with(['+', '-']) => None,
        _ => decimal_prefix(rest).parse().ok(),
    };
    magnitude.map_or(0.0, |magnitude| (f64::from(sign) * magnitude) as f32)
}

/// Digits with an optional point, and then perhaps `p` and a power of two.
fn hexadecimal(text: &str) -> f64 {
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_hexdigit).count())
    }
    let (whole, rest) = digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
    let values = whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16));
    let mantissa = values.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
    let power = rest.strip_prefix(['p', 'P']).filter(|power| !power.starts_with(char::is_whitespace));
    let power = power.map_or(0, |power| read_int(power.as_bytes()));
    libm::scalbn(mantissa, power.saturating_sub((fraction.len() as i32).saturating_mul(4)))
}
