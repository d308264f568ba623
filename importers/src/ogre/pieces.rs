//! Gives a script's tokens one top-level object at a time, with each quote and brace closed.
//!
//! All of a file's tokens at once would take more than twice the memory of its text.

use super::lexer::{Kind, Runaways, Token, lex};
use super::limits::{MAX_DEPTH, MAX_TOKENS};
use super::mending::mend;
use super::reports::{Reports, Step, shown};
use usc_compiler::Code;
use usc_compiler::import::Document;

/// These look like a space or like nothing, but to Ogre they are letters.
const UNSEEN: [(char, &str); 4] =
    [('\u{A0}', "no-break space"), ('\u{202F}', "narrow no-break space"), ('\u{3000}', "wide space"), ('\0', "NUL")];

pub struct Pieces<'s> {
    text: &'s str,
    document: Document,
    /// Whether any word can have one of [`UNSEEN`].
    has_unseen: bool,
    done: usize,
    tokens: Vec<Token>,
}

impl<'s> Pieces<'s> {
    pub fn new(text: &'s str, document: Document) -> Pieces<'s> {
        let has_unseen = UNSEEN.iter().any(|(mark, _)| text.contains(*mark));
        Pieces { text, document, has_unseen, done: 0, tokens: Vec::new() }
    }

    /// After an open quote or brace, the piece is all the rest of the file.
    pub fn next(&mut self, reports: &mut Reports<'_, '_>) -> Step<Option<&[Token]>> {
        let (text, document) = (self.text, self.document);
        let is_sound = self.lex_object();
        if !is_sound {
            self.tokens.clear();
            lex(text, self.done, Runaways::EndWithLine, |token| push(&mut self.tokens, token));
        }
        let Some(last) = self.tokens.last() else { return Ok(None) };
        if self.tokens.len() > MAX_TOKENS {
            let message = format!("the object that this is in has more than {MAX_TOKENS} words");
            return Err(reports.stop(document.excerpt(last.range()), message));
        }
        self.done = last.end as usize;
        self.tokens.iter().try_for_each(|&token| check(token, text, document, reports))?;
        if self.has_unseen {
            for &token in &self.tokens {
                warn_of_unseen(token, text, document, reports);
            }
        }
        self.tokens.pop_if(|last| last.kind == Kind::OpenComment);
        if !is_sound {
            self.tokens = mend(&self.tokens, text, document, reports)?;
        }
        // The parser may skip a `{` but never a `}`, so it goes no deeper than this counts.
        self.tokens.iter().try_fold(0, |depth, &token| match deeper(depth, token.kind) {
            depth @ ..=MAX_DEPTH => Ok(depth),
            _ => Err(reports.too_deep(document.excerpt(token.range()), "blocks")),
        })?;
        Ok(Some(&self.tokens))
    }

    /// Takes the tokens up to the end of a line that closes the last block. False if a quote or brace is amiss.
    fn lex_object(&mut self) -> bool {
        let mut braces = 0usize;
        let mut blocks = 0;
        let mut is_sound = true;
        // Such a quote may have swallowed braces, which only the rest of the file can tell.
        let mut has_runaway = false;
        self.tokens.clear();
        lex(self.text, self.done, Runaways::Keep, |token| {
            let brace = token.brace(self.text).unwrap_or(token.kind);
            is_sound = token.kind != Kind::OpenQuote && (braces > 0 || brace != Kind::Close);
            (braces, blocks) = (deeper(braces, brace), deeper(blocks, token.kind));
            has_runaway |= token.is_runaway(self.text);
            let follows_block = || self.tokens.last().is_some_and(|last| last.kind == Kind::Close);
            let is_last = (token.kind, braces, blocks) == (Kind::Newline, 0, 0) && follows_block() && !has_runaway;
            push(&mut self.tokens, token) && is_sound && !is_last
        });
        is_sound && braces == 0
    }
}

/// Whether there is room for more.
fn push(tokens: &mut Vec<Token>, token: Token) -> bool {
    tokens.push(token);
    tokens.len() <= MAX_TOKENS
}

fn deeper(depth: usize, kind: Kind) -> usize {
    (depth + usize::from(kind == Kind::Open)).saturating_sub(usize::from(kind == Kind::Close))
}

fn warn_of_unseen(token: Token, text: &str, document: Document, reports: &mut Reports<'_, '_>) {
    let found = UNSEEN.iter().find(|(mark, _)| token.spelling(text).contains(*mark));
    if let (Kind::Word | Kind::Variable, Some((_, name))) = (token.kind, found) {
        let message = format!("this has a {name} in it, which Ogre takes for part of a word");
        reports.warn(document.excerpt(token.range()), message, "type a plain space in its place");
    }
}

fn check(token: Token, text: &str, document: Document, reports: &mut Reports<'_, '_>) -> Step {
    let at = || document.excerpt(token.range());
    let start = token.start as usize;
    match token.kind {
        Kind::OpenQuote => _ = reports.error(Code::BadToken, at(), "this quote has no closing `\"`")?,
        Kind::OpenComment => {
            let message = "this comment has no `*/`, so it hides the rest of the file";
            reports.warn(document.excerpt(start..start + 2), message, "close it");
        }
        Kind::Word if matches!(text.as_bytes()[start], b'{' | b'}' | b':') => {
            let help = format!("put a space after the `{}`", &text[start..=start]);
            reports.warn(at(), format!("Ogre reads {} as one word", shown(token.spelling(text))), &help);
        }
        Kind::Quote if token.is_runaway(text) => {
            let message = "this quote runs on to the `\"` that starts another";
            reports.warn(document.excerpt(start..start + 1), message, "close it on its own line");
        }
        _ => {}
    }
    Ok(())
}
