//! The tokens that UE1's compiler refuses, though usc can read them.

use super::first_numbers::takes_only_literals;
use super::literals::unescape;
use super::state::State;
use super::token::{Token, TokenKind};
use super::trivia;
use crate::diagnostic::Code;
use crate::source::{Span, scan};
use crate::syntax::{Symbol, sym};

/// Of an identifier or a name. A number is shorter still.
pub const LONGEST_WORD: usize = 64;
const LONGEST_STRING: usize = 255;

/// After these words a value starts, where after any other `'A.B'` is the path of an object.
const BEFORE_VALUES: [Symbol; 6] = [sym::RETURN, sym::CASE, sym::GOTO, sym::ELSE, sym::ASSERT, sym::SWITCH];

/// `keywords` are those of literals such as `vect`.
pub fn report(tokens: &[Token], keywords: &[Symbol], state: &mut State<'_, '_>) {
    let text = state.text.text();
    let mut found = Vec::new();
    let is_in_doubt = |(_, token): &(usize, &Token)| match token.kind {
        TokenKind::Constant(_) | TokenKind::Punctuation(sym::PLUS | sym::MINUS) => true,
        _ => token.span.range().len() > LONGEST_WORD || text.as_bytes().get(token.span.range().end) == Some(&b'/'),
    };
    for (at, token) in tokens.iter().enumerate().filter(is_in_doubt) {
        let (before, after) = (&tokens[..at], &text.as_bytes()[token.span.range().end..]);
        let refusal = match token.kind {
            TokenKind::Word(_) => word(token.span.range().len()).or_else(|| glued(after)),
            TokenKind::Constant(_) => literal(&text[token.span.range()], before.last(), state),
            TokenKind::Punctuation(sym::TIMES | sym::POWER) if after.starts_with(b"/") => {
                Some("UE1 takes `*/` for the end of a comment, so put a space after the `*`".to_owned())
            }
            TokenKind::Punctuation(sign @ (sym::PLUS | sym::MINUS)) => {
                let is_loose = tokens.get(at + 1).is_some_and(|next| is_loose_number(token, next, text));
                // The checker knows what the value of a `const` may be.
                let is_of_const = matches!(before, [.., word, _, _] if word.is(sym::CONST));
                let needs_literal = || !is_of_const && (sign == sym::PLUS || takes_only_literals(before, keywords));
                (is_loose && starts_value(before.last()) && needs_literal())
                    .then(|| "in UE1 this sign must touch its number".to_owned())
            }
            _ => None,
        };
        if let Some(message) = refusal {
            found.push((token.span, message));
        }
    }
    set_aside(state, &mut found);
    found.extend(odd_space(tokens, text));
    for (span, message) in found {
        state.report(Code::EngineRefuses, span, message);
    }
}

fn word(length: usize) -> Option<String> {
    (length > LONGEST_WORD).then(|| format!("a name has at most {LONGEST_WORD} characters in UE1"))
}

/// The engine drops a comment before it looks for the end of a word.
fn glued(after: &[u8]) -> Option<String> {
    let comment = after.starts_with(b"/*").then(|| scan::block_comment(after))??;
    let is_glued = after.get(comment).copied().is_some_and(scan::is_word_part);
    is_glued.then(|| "UE1 joins this word with the one after the comment, so put a space between them".to_owned())
}

fn literal(text: &str, before: Option<&Token>, state: &State<'_, '_>) -> Option<String> {
    let inside = || &text[1..text.len() - 1];
    match text.as_bytes()[0] {
        b'.' => Some(format!("a number starts with a digit in UE1: write `0{text}`")),
        b'0'..=b'9' if text.len() >= LONGEST_WORD => {
            Some(format!("a number has at most {} characters in UE1", LONGEST_WORD - 1))
        }
        b'"' if text.len() > LONGEST_STRING && unescape(inside(), state.dialect).chars().count() > LONGEST_STRING => {
            Some(format!("a string has at most {LONGEST_STRING} characters in UE1: join shorter ones with `$`"))
        }
        b'\'' if before.is_some_and(Token::is_word) && !starts_value(before) => {
            inside().split('.').find_map(|part| name(part.trim()))
        }
        b'\'' => name(inside()),
        _ => None,
    }
}

fn name(text: &str) -> Option<String> {
    let stranger = text.chars().find(|&it| !it.is_ascii_alphanumeric() && it != '_');
    stranger
        .map(|it| format!("a name has only letters, digits and `_` in UE1, not {it:?}"))
        .or_else(|| word(text.len()))
}

fn is_loose_number(sign: &Token, next: &Token, text: &str) -> bool {
    next.span.start > sign.span.end && text.as_bytes()[next.span.range().start].is_ascii_digit()
}

fn starts_value(before: Option<&Token>) -> bool {
    match before.map(|token| token.kind) {
        Some(TokenKind::Word(word)) => BEFORE_VALUES.contains(&word),
        Some(TokenKind::Punctuation(mark)) => {
            !matches!(mark, sym::CLOSE_PAREN | sym::CLOSE_BRACKET | sym::INCREMENT | sym::DECREMENT)
        }
        _ => false,
    }
}

/// The first character between tokens that usc takes for a space and the engine does not, such as a no-break space.
fn odd_space(tokens: &[Token], text: &str) -> Option<(Span, String)> {
    let is_odd = |byte: u8| (byte < b' ' || !byte.is_ascii()) && byte != b'\t' && byte != b'\r' && byte != b'\n';
    // Most files have none, and a loop with no early end becomes vector instructions.
    if !text.bytes().fold(false, |any, byte| any | is_odd(byte)) {
        return None;
    }
    let starts = std::iter::once(0).chain(tokens.iter().map(|token| token.span.range().end));
    let ends = tokens.iter().map(|token| token.span.range().start).chain([text.len()]);
    starts.zip(ends).find_map(|(mut at, end)| {
        while let Some(rest @ [byte, ..]) = text.as_bytes().get(at..end) {
            at += match byte {
                b'#' => scan::line(rest),
                b'/' => scan::comment(rest).unwrap_or(1),
                // Metadata has its own warning.
                b'<' => rest.len(),
                &byte if is_odd(byte) => {
                    let odd = text.get(at..)?.chars().next()?;
                    let message = format!("UE1 does not take the character {odd:?} for a space");
                    return Some((Span::new(at..at + odd.len_utf8()), message));
                }
                _ => 1,
            };
        }
        None
    })
}

/// What the lexer made no token of.
fn set_aside(state: &State<'_, '_>, found: &mut Vec<(Span, String)>) {
    let (text, lexed) = (state.text.text(), &state.lexed);
    found.extend(lexed.metadata.iter().map(|&span| (span, "UE1 has no metadata".to_owned())));
    found.extend(lexed.cpp_blocks.iter().map(|block| (block.keyword, "UE1 has no blocks of C++".to_owned())));
    for directive in &lexed.directives {
        let word = text[directive.word.range()].to_ascii_lowercase();
        let message = match &*word {
            "error" => "`#error` stops the engine's compiler",
            "linenumber" => "UE1 has no `#linenumber`",
            _ if trivia::open_comment(text[directive.arguments.range()].as_bytes()).is_some() => {
                "UE1 takes the `/*` in this line for the start of a comment, which never ends"
            }
            _ => continue,
        };
        found.push((directive.word, message.to_owned()));
    }
}
