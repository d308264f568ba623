//! The code around a cursor. Half-written statements have no tree, so this reads back through the tokens.

use super::answers::Cursor;
use super::program::Program;
use crate::check::Probe;
use crate::lexer::{Token, TokenKind};
use crate::model::Model;
use crate::parser::is_reserved;
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind, Member, sym};
use crate::typed::BodyOwner;
use crate::unit::Unit;
use usc_format::package::*;

#[derive(Clone, Copy)]
pub struct Site<'p> {
    pub program: &'p Program,
    pub model: &'p Model,
    pub class: ClassId,
    pub unit: &'p Unit,
    /// In the preprocessed text.
    pub offset: u32,
}

impl Program {
    pub(super) fn site(&self, cursor: Cursor<'_>) -> Option<Site<'_>> {
        let (model, &file) = (self.model()?, self.files.get(cursor.path)?);
        self.sources[file].text.get(..cursor.offset)?;
        self.classes_with(file).find_map(|class| {
            let unit = model.unit(class);
            Some(Site { program: self, model, class, unit, offset: unit.text.offset_of(file, cursor.offset as u32)? })
        })
    }
}

impl<'p> Site<'p> {
    pub fn tokens(self) -> &'p [Token] {
        self.unit.tokens(&self.model.symbols, &self.model.table)
    }

    /// Those that start before the cursor, so the last may go on after it.
    pub fn tokens_before(self) -> &'p [Token] {
        &self.tokens()[..self.tokens().partition_point(|token| token.span.start < self.offset)]
    }

    /// Those up to the word or literal that the cursor is in or next to.
    pub fn tokens_through(self) -> Option<&'p [Token]> {
        let all = self.tokens();
        let next = self.tokens_before().len();
        let is_it = |token: &Token| token.span.touches(self.offset) && !matches!(token.kind, TokenKind::Punctuation(_));
        let last = (next.saturating_sub(1)..=next).rfind(|&at| all.get(at).is_some_and(is_it))?;
        Some(&all[..=last])
    }

    /// The function, state or block of defaults that the cursor is in.
    pub fn body(self) -> Option<BodyOwner> {
        let model = self.model;
        let class = &self.model[self.class];
        let last = self.tokens_before().last()?;
        if matches!(last.kind, TokenKind::Defaults(_)) && last.span.touches(self.offset) {
            let is_block = |it: &Member| matches!(it, Member::Defaults(it) if it.keyword.start == last.span.start);
            let owner = class
                .structs
                .clone()
                .map(StructId)
                .find(|&id| model.struct_syntax(id).is_some_and(|it| it.members.iter().any(is_block)));
            return Some(owner.map_or(BodyOwner::Class, BodyOwner::Struct));
        }
        // What lacks its last brace goes on up to the next token.
        let is_closed = |has_body: bool| last.is(if has_body { sym::CLOSE_BRACE } else { sym::SEMICOLON });
        let holds =
            |span: Span, has_body| span.touches(self.offset) || (span.end == last.span.end && !is_closed(has_body));
        let mut functions = class.functions.clone().map(FunctionId);
        let function =
            functions.find(|&id| model.function_syntax(id).is_some_and(|it| holds(it.span, it.body.is_some())));
        let state = || {
            class.states.clone().map(StateId).find(|&id| model.state_syntax(id).is_some_and(|it| holds(it.span, true)))
        };
        function.map(BodyOwner::Function).or_else(|| state().map(BodyOwner::State))
    }

    pub fn probe<'a>(self) -> Probe<'a>
    where
        'p: 'a,
    {
        Probe::new(self.model, self.class, self.body()).at(self.offset)
    }

    /// The operand that ends with the last token, such as `Pawn(Owner).Items[2]`.
    pub fn operand_ending(self, tokens: &[Token]) -> Option<Expr> {
        let mut start = self.start_of_part(tokens)?;
        while start > 0 && tokens[start - 1].is(sym::DOT) {
            start = self.start_of_part(&tokens[..start - 1])?;
        }
        self.unit.expression(&tokens[start..], &self.program.operators)
    }

    /// A call, with no arguments, of the function whose name is the last token.
    pub fn call_ending(self, tokens: &[Token]) -> Option<Call> {
        match self.operand_ending(tokens)?.kind {
            ExprKind::Name(name) => Some(Call { receiver: None, name, arguments: Vec::new() }),
            ExprKind::Member(owner, name) => Some(Call { receiver: Some(*owner), name, arguments: Vec::new() }),
            _ => None,
        }
    }

    /// Of what stands between two dots.
    fn start_of_part(self, tokens: &[Token]) -> Option<usize> {
        let mut end = tokens.len();
        while tokens[..end].last()?.is(sym::CLOSE_BRACKET) {
            end = opening_of(&tokens[..end - 1])?.0;
        }
        let last = tokens[..end].last()?;
        let start = if last.is(sym::CLOSE_PAREN) { opening_of(&tokens[..end - 1])?.0 } else { end - 1 };
        let takes_word = last.is(sym::CLOSE_PAREN) || self.unit.spelling(last.span).starts_with('\'');
        Some(match tokens[..start] {
            [.., class, less, _, _] if takes_word && class.is(sym::CLASS) && less.is(sym::LESS) => start - 4,
            [.., Token { kind: TokenKind::Word(word), .. }] if takes_word && !is_reserved(word) => start - 1,
            _ => start,
        })
    }
}

/// The index of the last bracket that is still open in its statement, and how many commas follow it at its own level.
pub fn opening_of(tokens: &[Token]) -> Option<(usize, usize)> {
    let mut depth = 0;
    let mut commas = 0;
    for (at, token) in tokens.iter().enumerate().rev() {
        match token.symbol() {
            Some(sym::SEMICOLON | sym::OPEN_BRACE | sym::CLOSE_BRACE) => break,
            Some(sym::CLOSE_PAREN | sym::CLOSE_BRACKET) => depth += 1,
            Some(sym::OPEN_PAREN | sym::OPEN_BRACKET) if depth == 0 => return Some((at, commas)),
            Some(sym::OPEN_PAREN | sym::OPEN_BRACKET) => depth -= 1,
            Some(sym::COMMA) if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}
