//! Numbers, strings and names, and the literals that the constant table builds from them.

use super::first_numbers;
use super::refusals::LONGEST_WORD;
use super::state::{Input, Rule, State, advance, measured, rest};
use super::token::{Token, TokenKind};
use super::wide_numbers;
use crate::diagnostic::Code;
use crate::dialect::{Dialect, Feature};
use crate::source::{Span, scan};
use crate::syntax::{Call, Constant, Expr, ExprKind, Ident, Symbol, signed, sym};
use chumsky::prelude::*;
use std::ops::Range;
use usc_format::value_text::unknown_escape;
use usc_format::{Component, ConstantKind, Scalar, ScalarType};

/// The number that starts `text`, and its length. A whole number that needs 32 bits wraps, and a larger one is a float.
pub fn read_number(text: &[u8]) -> Option<(Scalar, usize)> {
    let digits = |from: usize| from + scan::run(&text[from..], |byte| byte.is_ascii_digit());
    let int = |digits: &[u8], radix: u32| {
        let digits = digits.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
        Scalar::Int(digits.fold(0u32, |value, digit| value.wrapping_mul(radix).wrapping_add(digit)).cast_signed())
    };
    if let [b'0', b'x' | b'X', rest @ ..] = text {
        let length = scan::run(rest, |byte| byte.is_ascii_hexdigit());
        return Some((int(&rest[..length], 16), length + 2));
    }
    let whole = digits(0);
    let mut end = if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
    if whole == 0 && end <= 1 {
        return None;
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end = digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = digits(end + 2),
        _ => {}
    }
    // The engine reads on through more points and digits, as in `0.25.f`, and ignores them.
    let mut length = end + scan::run(&text[end..], |byte| byte == b'.' || byte.is_ascii_digit());
    length += usize::from(matches!(text.get(length), Some(b'f' | b'F')));
    if length == whole && (whole < 10 || str::from_utf8(&text[..whole]).ok()?.parse::<u32>().is_ok()) {
        return Some((int(&text[..whole], 10), length));
    }
    Some((Scalar::Float(str::from_utf8(&text[..end]).ok()?.parse().ok()?), length))
}

/// The text between the quotes of a string.
pub fn unescape(text: &str, dialect: Dialect) -> String {
    usc_format::value_text::unescape(text, dialect.escapes())
}

/// Reports an escape in the text of a string that is unknown, or that the dialect reads as plain letters.
pub fn check_escapes(inside: Span, state: &mut State<'_, '_>) {
    let text = &state.text.text()[inside.range()];
    if !text.contains('\\') {
        return;
    }
    let span_of = |part: Range<usize>| Span::new(inside.range().start + part.start..inside.range().start + part.end);
    match state.dialect.lacks(Feature::KnownEscapes) {
        Some((lack, help)) => {
            let mut escapes = text.match_indices('\\').map(|(at, _)| at);
            while let Some(at) = escapes.next() {
                match &text.as_bytes()[at + 1..] {
                    [b'\\', ..] => _ = escapes.next(),
                    [letter @ b't', ..] | [letter @ b'u', b'{', ..] => {
                        let message = format!("{lack}, so this is a plain `{}`", char::from(*letter));
                        let problem = state.text.problem(Code::EngineTrap, span_of(at..at + 2), message);
                        return state.problems.push(problem.help(help));
                    }
                    _ => {}
                }
            }
        }
        None => {
            let Some(escape) = unknown_escape(text) else { return };
            let message = format!("`{}` is no escape", &text[escape.clone()]);
            let help = r#"there are `\n`, `\r`, `\t`, `\"`, `\u{1F600}`, and `\\` for a backslash"#;
            state.problems.push(state.text.problem(Code::BadToken, span_of(escape), message).help(help));
        }
    }
}

pub fn literal<'s, 'i: 's>() -> impl Rule<'s, 'i, TokenKind> {
    let number = custom(|input: &mut Input<'s, 'i, '_>| {
        let ahead = rest(input);
        let in_first = input.state().dialect.has(Feature::FirstLexer).then(|| first_numbers::length(ahead)).flatten();
        let length = in_first.or_else(|| Some(read_number(ahead)?.1)).ok_or_else(EmptyErr::default)?;
        if let Some(length) = wide_numbers::length(ahead, length, input.state().dialect) {
            let span = advance(input, length);
            return Ok(wide_numbers::value(span, input.state()));
        }
        let span = advance(input, length);
        let state = input.state();
        let text = &state.text.text()[span.range()];
        // 2147483648 is let through for the sake of the sign that may precede it.
        if text.len() >= 10
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && !text.parse().is_ok_and(|int: u32| int <= 1 << 31)
        {
            state.report(Code::IntOverflow, span, format!("{text} is too large for an `int`"));
        }
        if in_first.is_some() {
            return Ok(first_numbers::value(span, state));
        } else if text.eq_ignore_ascii_case("0x") {
            state.report(Code::BadToken, span, "expected hexadecimal digits after `0x`");
        } else if text.splitn(3, '.').nth(2).is_some_and(|rest| rest.contains(|it: char| it.is_ascii_digit())) {
            state.report(Code::Tolerated, span, format!("the number `{text}` has two points"));
        }
        let digits = text.strip_suffix(['f', 'F']).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        let text = digits.filter(|_| state.dialect.has(Feature::IntsWithF)).unwrap_or(text);
        Ok(read_number(text.as_bytes()).map_or(Scalar::Int(0), |(value, _)| value))
    });
    let string =
        measured(|text| text.starts_with(b"\"").then(|| scan::string(text)).flatten()).map_with(|span, extra| {
            let state: &mut SimpleStateOf<'s, 'i> = extra.state();
            check_escapes(span.inside(), state);
            Scalar::String(unescape(&state.text.text()[span.inside().range()], state.dialect))
        });
    let name = measured(scan::name).map_with(|span, extra| {
        let state: &mut SimpleStateOf<'s, 'i> = extra.state();
        let text = &state.text.text()[span.inside().range()];
        // The longest name that UE1 accepts loses its last character.
        let is_cut = text.len() == LONGEST_WORD && text.is_ascii() && state.dialect.has(Feature::FirstLexer);
        let text = &text[..text.len() - usize::from(is_cut)];
        Scalar::Name(if text.is_empty() { "None" } else { text }.to_owned())
    });
    choice((number, string, name)).map_with(|value, extra| {
        let range = extra.span().into_range();
        let state: &mut SimpleStateOf<'s, 'i> = extra.state();
        let text = state.text.text();
        state.literal(&text[range], value)
    })
}

type SimpleStateOf<'s, 'i> = chumsky::extra::SimpleState<State<'s, 'i>>;

/// Makes one token of each well-formed `keyword(scalars)`.
///
/// Any other stays a call, since only the checker knows what a name in it means, and how to explain a mistake.
pub fn join_keyword_literals(tokens: &mut Vec<Token>, keywords: &[(Symbol, &ConstantKind)], state: &mut State<'_, '_>) {
    let kind_of = |token: &Token| keywords.iter().find(|(keyword, _)| token.kind == TokenKind::Word(*keyword));
    let may_start = |pair: &[Token]| pair[1].is(sym::OPEN_PAREN) && kind_of(&pair[0]).is_some();
    let mut read = 0;
    let mut written = 0;
    while let Some(others) = tokens[read..].windows(2).position(may_start) {
        tokens.copy_within(read..read + others, written);
        (read, written) = (read + others, written + others);
        let mut token = tokens[read];
        if let Some((_, kind)) = kind_of(&token).filter(|_| written == 0 || !tokens[written - 1].is(sym::DOT))
            && can_be_one_token(kind)
            && let Some((components, length)) = components(&tokens[read + 1..], state)
            && let Some(constant) = Constant::of_kind(kind, &components)
        {
            let id = state.add_constant(constant);
            state.lexed.literal_calls.push((id, as_call(&tokens[read..=read + length])));
            read += length;
            token.span = token.span.to(tokens[read].span);
            token.kind = TokenKind::Constant(id);
        }
        tokens[written] = token;
        (read, written) = (read + 1, written + 1);
    }
    tokens.drain(written..read);
}

/// `keyword()` may declare a function, and a number that is read as a `float` has lost what a `double` needs.
fn can_be_one_token(kind: &ConstantKind) -> bool {
    let is_wide = |component: &Component| matches!(component.ty(), ScalarType::Int64 | ScalarType::Double);
    !kind.components().is_empty() && !kind.components().iter().any(is_wide)
}

/// What the tokens of a literal mean where a script has a function of its name.
fn as_call(tokens: &[Token]) -> Call {
    let word = |token: &Token| match token.kind {
        TokenKind::Word(symbol) | TokenKind::Punctuation(symbol) => Ident { symbol, span: token.span },
        _ => unreachable!("a literal has a keyword, and signs before its scalars"),
    };
    let argument = |tokens: &[Token]| {
        let (&Token { kind: TokenKind::Constant(id), span, .. }, sign) = tokens.split_last()? else { return None };
        let value = Expr::new(ExprKind::Constant(id), span);
        let Some(sign) = sign.first() else { return Some(value) };
        Some(Expr::new(ExprKind::Prefix(word(sign), Box::new(value)), sign.span.to(span)))
    };
    let arguments = tokens[2..tokens.len() - 1].split(|token| token.is(sym::COMMA)).map(argument).collect();
    Call { receiver: None, name: word(&tokens[0]), arguments }
}

/// Reads `(1, -2.5, "text")`, and says how many tokens it has.
fn components(tokens: &[Token], state: &State<'_, '_>) -> Option<(Vec<Option<Scalar>>, usize)> {
    let mark = |symbol| any::<_, extra::Default>().filter(move |token: &Token| token.is(symbol));
    let value = select! { Token { kind: TokenKind::Constant(id), .. } => state.lexed.constants[id.0 as usize].scalar(state.table) };
    let sign = mark(sym::MINUS).to(true).or(mark(sym::PLUS).to(false));
    let component = sign.or_not().then(value).map(|(sign, value)| match sign {
        Some(negative) => signed(value?, negative),
        None => value.cloned(),
    });
    let list =
        component.separated_by(mark(sym::COMMA)).collect().delimited_by(mark(sym::OPEN_PAREN), mark(sym::CLOSE_PAREN));
    let counted = list.map_with(|components, extra| (components, SimpleSpan::into_range(extra.span()).len()));
    let end =
        tokens.iter().position(|token| token.is_word() || token.is(sym::CLOSE_PAREN) || token.is(sym::SEMICOLON))?;
    counted.parse(&tokens[..=end]).into_output()
}
