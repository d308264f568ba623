//! What the lexer yields.

use crate::source::Span;
use crate::syntax::{ConstantId, Ident, Symbol, sym};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word(Symbol),
    Punctuation(Symbol),
    /// A literal of any kind.
    Constant(ConstantId),
    /// A whole `defaultproperties` block, by its index in the file.
    Defaults(u32),
    /// A part of an `f"..."` string, other than the code in it.
    Format(FormatMark),
    /// Text whose error is already reported.
    Invalid,
}

/// The parts of `f"Cost: {Price:.2}"`, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatMark {
    Start,
    Text(ConstantId),
    Open,
    /// With its colon.
    Style,
    Close,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Line breaks have no meaning, but they tell the parser where a missing `;` belongs.
    pub starts_line: bool,
}

impl Token {
    pub fn symbol(&self) -> Option<Symbol> {
        match self.kind {
            TokenKind::Word(symbol) | TokenKind::Punctuation(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub fn is(&self, symbol: Symbol) -> bool {
        self.symbol() == Some(symbol)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word(_))
    }

    /// Whether it is a whole block of defaults or of C++. The second counts as a `;`.
    pub fn is_block(&self) -> bool {
        matches!(self.kind, TokenKind::Defaults(_)) || self.is(sym::SEMICOLON) && self.span.range().len() > 1
    }

    pub fn ident(&self) -> Option<Ident> {
        self.symbol().map(|symbol| Ident { symbol, span: self.span })
    }
}
