//! Groups tokens into lines and blocks. Every run of tokens parses, and what is amiss shows in the tree.

use super::lexer::{Kind, Token};
use chumsky::prelude::*;

pub enum Item<'t> {
    /// `import NAME from FILE`
    Import { keyword: Token, name: Token, file: Token },
    /// `set $NAME VALUE`, and whether more follows on its line.
    Set { variable: Token, value: Token, has_more: bool },
    /// A line that starts with `import` or `set` and goes on wrongly.
    Malformed(&'t [Token]),
    /// A property, or the header of a block. It may hold newlines after a colon.
    Line { words: &'t [Token], block: Option<Block<'t>> },
    /// A token that can start no line. Ogre skips it.
    Stray(Token),
}

pub struct Block<'t> {
    pub open: Token,
    pub items: Vec<Item<'t>>,
    pub is_closed: bool,
}

type Extra = extra::Err<EmptyErr>;

trait Rule<'t, O>: Parser<'t, &'t [Token], O, Extra> + Clone {}
impl<'t, O, P: Parser<'t, &'t [Token], O, Extra> + Clone> Rule<'t, O> for P {}

/// It recurses for each block, so the tokens must not be nested too deep.
pub fn parse<'t>(text: &'t str, tokens: &'t [Token]) -> Vec<Item<'t>> {
    let item = recursive(|item| {
        let block = kind(Kind::Newline)
            .or_not()
            .ignore_then(kind(Kind::Open))
            .then_ignore(kind(Kind::Newline).or_not())
            .then(item.repeated().collect())
            .then(kind(Kind::Close).or_not())
            .map(|((open, items), close)| Block { open, items, is_closed: close.is_some() });
        let line = words().then(block.or_not()).map(|(words, block)| Item::Line { words, block });
        let stray = token(|token| token.kind != Kind::Close).map(Item::Stray);
        choice((directive(text), line, stray)).then_ignore(kind(Kind::Newline).or_not())
    });
    let items = item.or(kind(Kind::Close).map(Item::Stray)).repeated().collect();
    items.parse(tokens).into_output().unwrap_or_default()
}

fn token<'t>(test: impl Fn(Token) -> bool + Clone) -> impl Rule<'t, Token> {
    any().filter(move |&token| test(token))
}

fn kind<'t>(kind: Kind) -> impl Rule<'t, Token> {
    token(move |token| token.kind == kind)
}

fn is_in_line(token: Token) -> bool {
    !matches!(token.kind, Kind::Newline | Kind::Open | Kind::Close)
}

/// Nearly all tokens pass through here, and one scan is far quicker than a combinator for each.
fn words<'t>() -> impl Rule<'t, &'t [Token]> {
    let rest = custom(|input| {
        let tokens: &[Token] = input.slice_from(&input.cursor()..);
        let is_before_bases = |at: usize| {
            at > 0 && tokens[at - 1].kind == Kind::Colon && tokens.get(at + 1).is_some_and(|it| it.is_text())
        };
        let goes_on = |&at: &usize| is_in_line(tokens[at]) || tokens[at].kind == Kind::Newline && is_before_bases(at);
        for _ in (0..tokens.len()).take_while(goes_on) {
            input.skip();
        }
        Ok(())
    });
    kind(Kind::Word).then(rest).to_slice()
}

fn directive<'t>(text: &'t str) -> impl Rule<'t, Item<'t>> {
    let keyword = move |word| token(move |token| token.spelling(text) == word);
    let import = group((keyword("import"), token(Token::is_text), token(is_in_line), token(Token::is_text)))
        .map(|(keyword, name, _from, file)| Item::Import { keyword, name, file });
    let set = group((keyword("set"), kind(Kind::Variable), token(Token::is_text), token(is_in_line).rewind().or_not()))
        .map(|(_, variable, value, more)| Item::Set { variable, value, has_more: more.is_some() });
    let malformed = any().then(token(is_in_line).repeated()).to_slice().map(Item::Malformed);
    let starts_one = token(move |token| matches!(&text.as_bytes()[token.range()], b"import" | b"set"));
    starts_one.rewind().ignore_then(choice((import, set, malformed)))
}
