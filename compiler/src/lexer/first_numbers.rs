//! Numbers as UE1 reads them. One takes in every digit, point, `x` and hexadecimal letter that follows it, and then as
//! much of that counts as the C library can read.

use super::literals::read_number;
use super::state::State;
use super::token::{Token, TokenKind};
use crate::diagnostic::Code;
use crate::source::{Span, scan};
use crate::syntax::{Symbol, sym};
use usc_format::Scalar;

pub fn length(text: &[u8]) -> Option<usize> {
    text.first().filter(|first| first.is_ascii_digit())?;
    Some(scan::run(text, |byte| byte.is_ascii_hexdigit() || matches!(byte, b'.' | b'x' | b'X')))
}

/// The value of a whole token. Warns if a later engine, or a reader, would see another.
pub fn value(span: Span, state: &mut State<'_, '_>) -> Scalar {
    let text = &state.text.text()[span.range()];
    let value = if text.contains('.') { Scalar::Float(float(text)) } else { Scalar::Int(int(text)) };
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return value;
    }
    // `1.0e-3` is three tokens, and gets its own warning.
    let is_before_exponent = text.ends_with(['e', 'E']) && exponent(&state.text.text()[span.range().end..]).is_some();
    let is_usual = read_number(text.as_bytes()) == Some((value.clone(), text.len()));
    let has_second_fraction =
        text.splitn(3, '.').nth(2).is_some_and(|rest| rest.contains(|it: char| it.is_ascii_digit()));
    if (!is_usual || has_second_fraction) && !is_before_exponent {
        let kind = if text.contains('.') { "float" } else { "int" };
        let problem = state.text.problem(Code::EngineTrap, span, format!("UE1 reads `{text}` as the `{kind}` {value}"));
        let help = (kind == "int").then(|| "only a point makes a number a `float`".to_owned());
        state.problems.push(problem.maybe_help(help));
    }
    value
}

/// The digits saturate at 64 bits, and the low 32 count.
fn int(text: &str) -> i32 {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', ..] if text.contains(['x', 'X']) => (text, 8),
        _ => (text, 10),
    };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix));
    digits.fold(0i64, |value, digit| value.saturating_mul(radix.into()).saturating_add(digit.into())) as i32
}

fn float(text: &str) -> f32 {
    let [b'0', b'x' | b'X', hexadecimal @ ..] = text.as_bytes() else {
        let digits = |from: usize| from + scan::run(&text.as_bytes()[from..], |byte| byte.is_ascii_digit());
        let mut end = digits(0);
        end = if text[end..].starts_with('.') { digits(end + 1) } else { end };
        end = if let [b'e' | b'E', b'0'..=b'9', ..] = text.as_bytes()[end..] { digits(end + 1) } else { end };
        return text[..end].parse::<f64>().unwrap_or_default() as f32;
    };
    let (mut value, mut unit) = (0.0f64, None);
    for &byte in hexadecimal {
        match (char::from(byte).to_digit(16).map(f64::from), unit) {
            (Some(digit), None) => value = value * 16.0 + digit,
            (Some(digit), Some(size)) => (value, unit) = (value + digit * size, Some(size / 16.0)),
            (None, None) if byte == b'.' => unit = Some(1.0 / 16.0),
            (None, _) => break,
        }
    }
    value as f32
}

/// The length of the `-3` that follows `1.0e`.
fn exponent(text: &str) -> Option<usize> {
    Some(1 + length(text.strip_prefix(['+', '-'])?.as_bytes())?)
}

/// In an expression, `1.0e-3` is a subtraction. Where only a literal can stand the engine refuses it, so there it means
/// what it seems to. `keywords` are those of literals such as `vect`.
pub fn settle_exponents(tokens: &mut Vec<Token>, keywords: &[Symbol], state: &mut State<'_, '_>) {
    let text = state.text.text();
    let mut joined = Vec::new();
    for at in 0..tokens.len().saturating_sub(2) {
        let (TokenKind::Constant(_), first) = (tokens[at].kind, tokens[at].span) else { continue };
        let mantissa = &text[first.range()];
        let is_cut = mantissa.ends_with(['e', 'E'])
            && mantissa.trim_end_matches(['e', 'E']).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && exponent(&text[first.range().end..]).is_some();
        if !is_cut {
            continue;
        }
        let span = first.to(tokens[at + 2].span);
        let whole = &text[span.range()];
        let Some((value, _)) = read_number(whole.as_bytes()) else { continue };
        let (code, message) = if takes_only_literals(&tokens[..at], keywords) {
            tokens[at] = Token { kind: TokenKind::Constant(state.add_scalar(value)), span, ..tokens[at] };
            joined.extend([at + 1, at + 2]);
            (Code::EngineRefuses, "an exponent has no sign in UE1".to_owned())
        } else {
            let (sign, power) = whole[mantissa.len()..].split_at(1);
            let number = mantissa.trim_end_matches(['e', 'E']);
            (Code::EngineTrap, format!("an exponent has no sign in UE1, so this is `{number} {sign} {power}`"))
        };
        state.problems.push(state.text.problem(code, span, message).help("write the number out in full"));
    }
    if !joined.is_empty() {
        let mut indexes = 0..;
        tokens.retain(|_| indexes.next().is_some_and(|index| joined.binary_search(&index).is_err()));
    }
}

/// Whether what follows these tokens is the value of a `const` or a component of a literal.
pub fn takes_only_literals(before: &[Token], keywords: &[Symbol]) -> bool {
    const LONGEST: usize = 64;
    let is_component = |token: &Token| {
        matches!(token.kind, TokenKind::Constant(_))
            || [sym::PLUS, sym::MINUS, sym::COMMA].iter().any(|&it| token.is(it))
    };
    let components = before.iter().rev().take(LONGEST).take_while(|token| is_component(token)).count();
    match &before[..before.len() - components] {
        [.., word, _, mark] if mark.is(sym::ASSIGN) => word.is(sym::CONST),
        [.., word, mark] => mark.is(sym::OPEN_PAREN) && keywords.iter().any(|&keyword| word.is(keyword)),
        _ => false,
    }
}
