//! Finds open quotes and braces, and mends the tokens so that the rest of a script is still checked.

use super::lexer::{Kind, Runaways, Token, lex};
use super::limits::{MAX_FILE_BYTES, MAX_TOKENS};
use super::reports::{Reports, Step, shown};
use usc_compiler::Code;
use usc_compiler::import::Document;

/// The script's tokens, with each quote and brace closed.
pub fn tokens(text: &str, document: Document, reports: &mut Reports<'_, '_>) -> Step<Vec<Token>> {
    let start = document.excerpt(0..0);
    if text.len() > MAX_FILE_BYTES {
        return Err(reports.stop(start, format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let mut tokens = lex(text, Runaways::Keep);
    let is_sound = is_sound(text, &tokens);
    if !is_sound {
        tokens = lex(text, Runaways::EndWithLine);
    }
    if tokens.len() > MAX_TOKENS {
        return Err(reports.stop(start, format!("this file has more than {MAX_TOKENS} words")));
    }
    if let Some(comment) = tokens.pop_if(|last| last.kind == Kind::OpenComment) {
        let at = document.excerpt(comment.start as usize..comment.start as usize + 2);
        reports.warn(at, "this comment has no `*/`, so it hides the rest of the file", "close it");
    }
    for &token in &tokens {
        check(token, text, document, reports)?;
    }
    if is_sound {
        Ok(tokens)
    } else {
        Mender { text, document, open: Vec::new(), suspect: None }.mend(&tokens, reports)
    }
}

/// Ogre counts a brace that starts a word, although its parser then takes it for none.
fn brace(token: Token, text: &str) -> Option<Kind> {
    match text.as_bytes()[token.start as usize] {
        b'{' => Some(Kind::Open),
        b'}' => Some(Kind::Close),
        _ => None,
    }
}

fn is_sound(text: &str, tokens: &[Token]) -> bool {
    let depth = tokens.iter().try_fold(0usize, |depth, &token| match brace(token, text) {
        Some(Kind::Open) => Some(depth + 1),
        Some(_) => depth.checked_sub(1),
        None => (token.kind != Kind::OpenQuote).then_some(depth),
    });
    depth == Some(0)
}

fn check(token: Token, text: &str, document: Document, reports: &mut Reports<'_, '_>) -> Step {
    let (at, spelling) = (document.excerpt(token.range()), token.spelling(text));
    if token.kind == Kind::OpenQuote {
        reports.error(Code::BadToken, at, "this quote has no closing `\"`")?;
    } else if token.kind == Kind::Word && spelling.starts_with(['{', '}', ':']) {
        let help = format!("put a space after the `{}`", &spelling[..1]);
        reports.warn(at, format!("Ogre reads {} as one word", shown(spelling)), &help);
    } else if token.is_runaway(text) {
        let at = document.excerpt(token.start as usize..token.start as usize + 1);
        reports.warn(at, "this quote runs on to the `\"` that starts another", "close it on its own line");
    }
    Ok(())
}

/// A `{`, and how far its line is indented.
#[derive(Clone, Copy)]
struct Opening {
    brace: Token,
    indent: usize,
}

struct Mender<'s> {
    text: &'s str,
    document: Document,
    open: Vec<Opening>,
    /// The first `{` of this object whose `}` is indented less. If one lacks its partner, it is most likely that one.
    suspect: Option<Token>,
}

impl Mender<'_> {
    fn mend(mut self, tokens: &[Token], reports: &mut Reports<'_, '_>) -> Step<Vec<Token>> {
        let (mut mended, mut indent) = (Vec::new(), 0);
        for (index, &token) in tokens.iter().enumerate() {
            match brace(token, self.text) {
                Some(Kind::Open) => self.open.push(Opening { brace: token, indent }),
                Some(_) if self.close(indent) => {}
                Some(_) => {
                    reports.error(Code::Syntax, self.document.excerpt(token.range()), "this `}` closes no `{`")?;
                    continue;
                }
                None if token.kind == Kind::Newline => {
                    indent = token.spelling(self.text).rsplit(['\n', '\r']).next().map_or(0, str::len);
                    if self.starts_top_level_object(&tokens[index + 1..]) {
                        self.close_all(&mut mended, reports)?;
                    }
                }
                None => {}
            }
            mended.push(token);
        }
        self.close_all(&mut mended, reports).map(|()| mended)
    }

    /// Whether there was a `{` to close.
    fn close(&mut self, indent: usize) -> bool {
        let Some(opening) = self.open.pop() else { return false };
        let suspect = self.suspect.or((indent < opening.indent).then_some(opening.brace));
        self.suspect = suspect.filter(|_| !self.open.is_empty());
        true
    }

    fn close_all(&mut self, mended: &mut Vec<Token>, reports: &mut Reports<'_, '_>) -> Step {
        let Some(innermost) = self.open.last().map(|opening| opening.brace) else { return Ok(()) };
        let at = self.document.excerpt(self.suspect.take().unwrap_or(innermost).range());
        reports.error(Code::Syntax, at, "this `{` has no closing `}`")?;
        mended.extend(self.open.drain(..).map(|opening| Token { kind: Kind::Close, ..opening.brace }));
        Ok(())
    }

    /// `material` also names a property, which no `{` follows.
    fn starts_top_level_object(&self, line: &[Token]) -> bool {
        let word = line.first().map_or("", |first| first.spelling(self.text));
        let mut rest =
            line.iter().map(|token| token.kind).skip_while(|kind| !matches!(kind, Kind::Newline | Kind::Open));
        let is_typical =
            matches!(word, "abstract" | "material" | "particle_system" | "compositor") || word.ends_with("_program");
        is_typical && rest.find(|&kind| kind != Kind::Newline) == Some(Kind::Open)
    }
}
