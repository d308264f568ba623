//! What the rules need to know besides the tokens.

use super::primitives::is_at;
use crate::dialect::Dialect;
use crate::lexer::{Token, TokenKind};
use crate::source::{Span, scan};
use crate::syntax::{Constant, Symbol, sym};
use rustc_hash::FxHashSet;
use usc_format::Scalar;

/// The symbols that any class declares as operators. Any word can be one, so `A B C` cannot be read without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperatorSymbols {
    pub prefix: FxHashSet<Symbol>,
    pub infix: FxHashSet<Symbol>,
    pub postfix: FxHashSet<Symbol>,
}

impl Default for OperatorSymbols {
    fn default() -> Self {
        let steps = [sym::INCREMENT, sym::DECREMENT];
        OperatorSymbols {
            prefix: [sym::NOT, sym::MINUS, sym::PLUS, sym::TILDE].into_iter().chain(steps).collect(),
            infix: FxHashSet::default(),
            postfix: steps.into_iter().collect(),
        }
    }
}

impl OperatorSymbols {
    pub fn may_be_declared_in(text: &str) -> bool {
        scan::find_in_any_case(text, "operator").is_some()
    }

    pub fn union(mut self, other: OperatorSymbols) -> OperatorSymbols {
        self.prefix.extend(other.prefix);
        self.infix.extend(other.infix);
        self.postfix.extend(other.postfix);
        self
    }

    /// Adds the operators that a file declares. Each is the last token before its parameters.
    pub fn add(&mut self, tokens: &[Token]) {
        const LONGEST_HEAD: usize = 16;
        for (at, token) in tokens.iter().enumerate() {
            let (set, head) = match token.kind {
                TokenKind::Word(sym::PREOPERATOR) => (&mut self.prefix, at + 1),
                TokenKind::Word(sym::POSTOPERATOR) => (&mut self.postfix, at + 1),
                TokenKind::Word(sym::OPERATOR) if is_at(tokens, at + 3, sym::CLOSE_PAREN) => (&mut self.infix, at + 4),
                _ => continue,
            };
            let last = (head..head + LONGEST_HEAD).find(|&index| is_at(tokens, index + 1, sym::OPEN_PAREN));
            set.extend(last.and_then(|last| tokens[last].symbol()));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Context<'t> {
    pub text: &'t str,
    pub tokens: &'t [Token],
    pub constants: &'t [Constant],
    /// The metadata that the lexer has set aside, in order.
    pub metadata: &'t [Span],
    pub dialect: Dialect,
    pub operators: &'t OperatorSymbols,
}

impl<'t> Context<'t> {
    pub fn text_of(self, token: &Token) -> &'t str {
        &self.text[token.span.range()]
    }

    pub fn is_name_literal(self, token: &Token) -> bool {
        matches!(token.kind, TokenKind::Constant(_)) && self.text_of(token).starts_with('\'')
    }

    pub fn is_operator(self, token: &Token) -> bool {
        let OperatorSymbols { prefix, infix, postfix } = self.operators;
        token.symbol().is_some_and(|symbol| [prefix, infix, postfix].iter().any(|set| set.contains(&symbol)))
    }

    pub fn int(self, token: &Token) -> Option<i32> {
        let TokenKind::Constant(id) = token.kind else { return None };
        match self.constants[id.0 as usize].payload[..] {
            [Scalar::Int(int)] => Some(int),
            _ => None,
        }
    }
}
