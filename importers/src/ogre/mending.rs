//! Reports open and stray braces, and mends the tokens so that the rest of a script is still checked.

use super::lexer::{Kind, Token};
use super::reports::{Reports, Step};
use usc_compiler::Code;
use usc_compiler::import::Document;

pub fn mend(tokens: &[Token], text: &str, document: Document, reports: &mut Reports<'_, '_>) -> Step<Vec<Token>> {
    Mender { text, document, open: Vec::new(), suspect: None }.mend(tokens, reports)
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
        let mut mended = Vec::new();
        let mut indent = 0;
        for (index, &token) in tokens.iter().enumerate() {
            match token.brace(self.text) {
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
