//! Numbers as words, and in text as scripts read them: a leading number counts, and anything else is zero.

/// The two words of an int64 or a double, in their order in memory.
pub(crate) fn wide_words(bits: u64) -> [u32; 2] {
    let [a, b, c, d, e, f, g, h] = bits.to_ne_bytes();
    [[a, b, c, d], [e, f, g, h]].map(u32::from_ne_bytes)
}

/// Digits past 32 bits wrap, as all int arithmetic does.
pub(crate) fn leading_int(text: &[u8]) -> i32 {
    leading_int64(text) as i32
}

pub(crate) fn leading_int64(text: &[u8]) -> i64 {
    let (is_negative, digits) = match text.trim_ascii_start() {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    };
    let digits = digits.iter().take_while(|byte| byte.is_ascii_digit());
    let magnitude = digits.fold(0i64, |sum, digit| sum.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
    if is_negative { magnitude.wrapping_neg() } else { magnitude }
}

pub(crate) fn leading_float(text: &str) -> f32 {
    decimal_prefix(text.trim_ascii_start()).parse().unwrap_or(0.0)
}

/// It also reads `inf` and `NaN`, so every double reads back.
pub(crate) fn leading_double(text: &str) -> f64 {
    let text = text.trim_ascii();
    text.parse().or_else(|_| decimal_prefix(text).parse()).unwrap_or(0.0)
}

/// The sign, digits, point and exponent that the text starts with.
pub(crate) fn decimal_prefix(text: &str) -> &str {
    let bytes = text.as_bytes();
    let digits_from = |start: usize| start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let after_sign = |start: usize| start + usize::from(matches!(bytes.get(start), Some(b'+' | b'-')));
    let mut end = digits_from(after_sign(0));
    if bytes.get(end) == Some(&b'.') {
        end = digits_from(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) && bytes.get(after_sign(end + 1)).is_some_and(u8::is_ascii_digit) {
        end = digits_from(after_sign(end + 1));
    }
    &text[..end]
}

pub(crate) fn leading_bool(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || leading_float(text) != 0.0
}

/// The decimal digits of an int, at the end of `buffer`. It skips the formatting machinery, which dominates otherwise.
pub(crate) fn int_digits(value: i32, buffer: &mut [u8; 11]) -> &[u8] {
    let mut rest = value.unsigned_abs();
    let mut start = buffer.len();
    while start == buffer.len() || rest > 0 {
        start -= 1;
        buffer[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    if value < 0 {
        start -= 1;
        buffer[start] = b'-';
    }
    &buffer[start..]
}
