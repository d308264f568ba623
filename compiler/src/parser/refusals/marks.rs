//! Marks and directives that the tree does not keep, in places where the engine has no use for them.

use super::Refusals;
use crate::lexer::{Token, TokenKind};
use crate::parser::primitives::{group_length, is_at};
use crate::source::Span;
use crate::syntax::{File, Member, sym};

impl Refusals<'_> {
    /// Every engine reads the end of `array<class<T>>` as a shift.
    pub(super) fn closing_angles(&mut self) {
        let tokens = self.tokens;
        for at in (0..tokens.len()).filter(|&at| matches!(tokens[at].kind, TokenKind::Punctuation(sym::SHIFT_RIGHT))) {
            let path = tokens[..at].iter().rev().take_while(|token| token.is_word() || token.is(sym::DOT)).count();
            if let [.., open, word, limit] = &tokens[..at - path]
                && (word.is(sym::CLASS) || word.is(sym::DELEGATE))
                && (open.is(sym::LESS) && limit.is(sym::LESS))
            {
                self.refuse(tokens[at].span, "the engine reads `>>` as an operator: write `> >`");
            }
        }
    }

    pub(super) fn marks(&mut self, file: &File) {
        let code = Vec::from_iter(file.members.iter().filter_map(|member| match member {
            Member::Function(function) => function.body.as_ref().map(|_| function.body_span),
            Member::State(state) => Some(state.span),
            _ => None,
        }));
        let mut code = code.iter().peekable();
        let mut directives = file.directives.iter().peekable();
        let tokens = self.tokens;
        let mut depth = 0usize;
        // Where the last body or replication block ends.
        let mut block_end = 0;
        let mut unseen = tokens.iter().enumerate();
        while let Some((at, token)) = unseen.next() {
            while let Some(body) = code.next_if(|body| body.end <= token.span.start) {
                block_end = block_end.max(body.end);
            }
            let is_code = code.peek().is_some_and(|body| body.start <= token.span.start);
            let before = at.checked_sub(1).map(|at| &tokens[at]);
            while let Some(directive) = directives.next_if(|directive| directive.word.start < token.span.start) {
                if (depth > 0 && !is_code) || !before.is_none_or(|before| lies_between_statements(before, token)) {
                    self.refuse(directive.word, "in UE1 a directive cannot stand inside a declaration or a statement");
                }
            }
            // Only a directive matters in code, so a body that has none is passed whole.
            if let Some(body) = code.peek().filter(|body| body.start == token.span.start)
                && directives.peek().is_none_or(|directive| directive.word.start >= body.end)
            {
                let length = tokens[at..].partition_point(|it| it.span.start < body.end);
                _ = length.checked_sub(2).and_then(|others| unseen.nth(others));
                continue;
            }
            match token.kind {
                TokenKind::Punctuation(sym::OPEN_BRACE) => depth += 1,
                TokenKind::Punctuation(sym::CLOSE_BRACE) => depth = depth.saturating_sub(1),
                _ if is_code => {}
                TokenKind::Word(sym::REPLICATION) if depth == 0 => {
                    let length = group_length(&tokens[at + 1..], sym::OPEN_BRACE, sym::CLOSE_BRACE);
                    block_end = length.map_or(block_end, |length| tokens[at + length].span.end);
                }
                TokenKind::Punctuation(sym::SEMICOLON)
                    if before.is_some_and(|it| self.is_stray(it, token, block_end)) =>
                {
                    self.refuse(token.span, "in UE1 a `;` on its own can only stand among statements");
                }
                TokenKind::Punctuation(sym::COMMA)
                    if is_at(tokens, at + 1, sym::CLOSE_PAREN) && before.is_some_and(Token::is_word) =>
                {
                    self.refuse(token.span, "in UE1 a `,` cannot follow the last parameter");
                }
                TokenKind::Defaults(_) if before.is_some() && !token.starts_line => {
                    let keyword = Span { end: token.span.start + "defaultproperties".len() as u32, ..token.span };
                    self.refuse(keyword, "in UE1 `defaultproperties` must start its line");
                }
                _ => {}
            }
        }
    }

    fn is_stray(&self, before: &Token, semicolon: &Token, block_end: u32) -> bool {
        // A block of C++ is such a token too.
        let is_typed = |token: &Token| self.spelling(token.span) == ";";
        is_typed(semicolon)
            && match before.kind {
                // The engine drops the rest of the line on which the defaults end.
                TokenKind::Defaults(_) => semicolon.starts_line,
                _ => is_typed(before) || before.is(sym::OPEN_BRACE) || before.span.end == block_end,
            }
    }
}

fn lies_between_statements(before: &Token, after: &Token) -> bool {
    match before.kind {
        TokenKind::Defaults(_) => true,
        TokenKind::Punctuation(sym::CLOSE_PAREN) => after.is_word(),
        _ => [sym::SEMICOLON, sym::OPEN_BRACE, sym::CLOSE_BRACE, sym::COLON, sym::ELSE, sym::DO]
            .iter()
            .any(|&mark| before.is(mark)),
    }
}
