//! The literals of `int64` and `double`.

use super::state::State;
use crate::diagnostic::Code;
use crate::dialect::{Dialect, Feature};
use crate::source::Span;
use usc_format::Scalar;
use usc_format::package::Base;
use usc_format::value_text::{Doubt, number};

/// The length of such a literal, if `text` starts with one. The usual rules find a number of `plain` bytes there.
///
/// A suffix makes one in every dialect, so that an engine's can say what it lacks.
pub fn length(text: &[u8], plain: usize, dialect: Dialect) -> Option<usize> {
    let (digits, rest) = text.split_at(plain);
    let ends_word = rest.get(1).is_none_or(|&next| !next.is_ascii_alphanumeric() && next != b'_');
    let has_suffix = match rest.first() {
        Some(b'l' | b'L') => true,
        // Elsewhere, `3D` is more likely meant as a name.
        Some(b'd' | b'D') => dialect.has(Feature::WideNumbers) || digits.contains(&b'.'),
        _ => false,
    };
    if has_suffix && ends_word {
        return Some(plain + 1);
    }
    let is_long = digits.len() >= 10 && dialect.has(Feature::WideNumbers);
    (is_long && needs_64_bits(str::from_utf8(digits).ok()?)).then_some(plain)
}

/// Hexadecimal digits are bits, so an `int` takes eight of them.
fn needs_64_bits(digits: &str) -> bool {
    match hexadecimal(digits) {
        Some(bits) => u32::from_str_radix(bits, 16).is_err(),
        None => digits.bytes().all(|byte| byte.is_ascii_digit()) && digits.parse::<i32>().is_err(),
    }
}

fn hexadecimal(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

pub fn value(span: Span, state: &mut State<'_, '_>) -> Scalar {
    let text = &state.text.text()[span.range()];
    let is_double = text.ends_with(['d', 'D']) && hexadecimal(text).is_none();
    if !state.dialect.has(Feature::WideNumbers) {
        state.require(Feature::WideNumbers, span);
        // A number that the dialect has causes no more errors.
        return if is_double { Scalar::Float(1.0) } else { Scalar::Int(1) };
    }
    let (base, name) = if is_double { (Base::Double, "a `double`") } else { (Base::Int64, "an `int64`") };
    let is_whole = hexadecimal(text).is_some() || !text.contains(['.', 'e', 'E']);
    let (code, message) = match number(text, base) {
        _ if !is_double && !is_whole => (Code::BadToken, format!("`{text}` has an `L`, but is no whole number")),
        Some((value, None)) => return value,
        // 9223372036854775808 is let through for the sake of the sign that may precede it.
        Some((value @ Scalar::Int64(i64::MIN), Some(Doubt::Wraps))) => return value,
        Some((Scalar::Int64(int), Some(Doubt::Wraps))) => {
            let problem = state.text.problem(Code::IntOverflow, span, format!("{text} wraps to {int} as {name}"));
            state.problems.push(problem.help(format!("if its bits are meant, write `0x{int:X}`")));
            return Scalar::Int64(int);
        }
        Some((_, Some(Doubt::TooLarge))) => (Code::BadToken, format!("{text} is too large for {name}")),
        _ if hexadecimal(text).is_some() => (Code::BadToken, format!("{name} has 1 to 16 hexadecimal digits")),
        _ => (Code::BadToken, format!("`{text}` is no number")),
    };
    state.report(code, span, message);
    if is_double { Scalar::Double(0.0) } else { Scalar::Int64(0) }
}
