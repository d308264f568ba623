//! Groups tokens into lines and blocks. Every run of tokens parses, and what is amiss shows in the tree.

use super::lexer::{Kind, Token};
use super::limits::MAX_DEPTH;
use chumsky::prelude::*;

pub enum Item<'t> {
    /// `import NAME from FILE`
    Import {
        keyword: Token,
        name: Token,
        file: Token,
    },
    /// `set $NAME VALUE`, and whether more follows on its line.
    Set {
        variable: Token,
        value: Token,
        has_more: bool,
    },
    /// A line that starts with `import` or `set` and goes on wrongly.
    Malformed(&'t [Token]),
    /// A property, or the header of a block. It may hold newlines after a colon.
    Line {
        words: &'t [Token],
        block: Option<Block<'t>>,
    },
    /// A token that can start no line. Ogre skips it.
    Stray(Token),
    Blank,
}

pub struct Block<'t> {
    pub open: Token,
    pub items: Vec<Item<'t>>,
    pub is_closed: bool,
}

type Extra = extra::Err<EmptyErr>;

trait Rule<'t, O>: Parser<'t, &'t [Token], O, Extra> + Clone {}
impl<'t, O, P: Parser<'t, &'t [Token], O, Extra> + Clone> Rule<'t, O> for P {}

/// The error is the `{` that is too deep.
pub fn parse<'t>(text: &'t str, tokens: &'t [Token]) -> Result<Vec<Item<'t>>, Token> {
    too_deep(tokens).map_or(Ok(()), Err)?;
    let item = recursive(|item| {
        let block = kind(Kind::Newline)
            .or_not()
            .ignore_then(kind(Kind::Open))
            .then(item.repeated().collect())
            .then(kind(Kind::Close).or_not())
            .map(|((open, items), close)| Block { open, items, is_closed: close.is_some() });
        let line = words().then(block.or_not()).map(|(words, block)| Item::Line { words, block });
        let stray = token(|token| token.kind != Kind::Close).map(Item::Stray);
        choice((kind(Kind::Newline).map(|_| Item::Blank), directive(text), line, stray))
    });
    let file = item.or(kind(Kind::Close).map(Item::Stray)).repeated().collect();
    Ok(file.parse(tokens).into_output().unwrap_or_default())
}

/// The parser may skip a `{` but never a `}` in a block, so it goes no deeper than this counts.
fn too_deep(tokens: &[Token]) -> Option<Token> {
    let mut depth = 0usize;
    tokens.iter().copied().find(|token| {
        depth = match token.kind {
            Kind::Open => depth + 1,
            Kind::Close => depth.saturating_sub(1),
            _ => depth,
        };
        depth > MAX_DEPTH
    })
}

fn token<'t>(test: impl Fn(Token) -> bool + Clone) -> impl Rule<'t, Token> {
    any().filter(move |&token| test(token))
}

fn kind<'t>(kind: Kind) -> impl Rule<'t, Token> {
    token(move |token| token.kind == kind)
}

fn in_line<'t>() -> impl Rule<'t, Token> {
    token(|token| !matches!(token.kind, Kind::Newline | Kind::Open | Kind::Close))
}

fn words<'t>() -> impl Rule<'t, &'t [Token]> {
    let before_bases = kind(Kind::Colon).then_ignore(kind(Kind::Newline).then(token(Token::is_text).rewind()));
    kind(Kind::Word).then(before_bases.or(in_line()).repeated()).to_slice()
}

fn directive<'t>(text: &'t str) -> impl Rule<'t, Item<'t>> {
    let keyword = move |word| token(move |token| token.spelling(text) == word);
    let import = group((keyword("import"), token(Token::is_text), in_line(), token(Token::is_text)))
        .map(|(keyword, name, _from, file)| Item::Import { keyword, name, file });
    let set = group((keyword("set"), kind(Kind::Variable), token(Token::is_text), in_line().rewind().or_not()))
        .map(|(_, variable, value, more)| Item::Set { variable, value, has_more: more.is_some() });
    let malformed = any().then(in_line().repeated()).to_slice().map(Item::Malformed);
    let starts_one = token(move |token| matches!(token.spelling(text), "import" | "set"));
    starts_one.rewind().ignore_then(choice((import, set, malformed)))
}
