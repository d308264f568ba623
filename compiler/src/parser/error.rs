//! The parser's error: small enough that a rule which fails costs almost nothing.

use crate::dialect::Feature;
use crate::lexer::Token;
use crate::syntax::{Symbol, sym};
use chumsky::DefaultExpected;
use chumsky::label::LabelError;
use chumsky::span::SimpleSpan;
use chumsky::util::MaybeRef;

macro_rules! expectations {
    ($($flag:ident $text:literal $(= $mark:ident)?,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "each numbers the flag of its name")]
        enum Bit { $($flag,)* }

        bitflags::bitflags! {
            /// What would have been right. Things that are merely possible, such as an operator, are left out.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub struct Expected: u32 { $(const $flag = 1 << Bit::$flag as u32;)* }
        }

        impl Expected {
            pub fn of(symbol: Symbol) -> Expected {
                match symbol {
                    $($(sym::$mark => Expected::$flag,)?)*
                    _ => Expected::empty(),
                }
            }

            fn descriptions(self) -> Vec<&'static str> {
                [$((Expected::$flag, $text)),*].into_iter().filter(|row| self.contains(row.0)).map(|row| row.1).collect()
            }
        }
    };
}

expectations! {
    HEADER "`class` or `interface`",
    DECLARATION "a declaration",
    STATEMENT "a statement",
    EXPRESSION "an expression",
    TYPE "a type",
    NAME "a name",
    NUMBER "a number",
    ASSIGN "`=`" = ASSIGN,
    COMMA "`,`" = COMMA,
    SEMICOLON "`;`" = SEMICOLON,
    COLON "`:`" = COLON,
    OPEN_PAREN "`(`" = OPEN_PAREN,
    CLOSE_PAREN "`)`" = CLOSE_PAREN,
    OPEN_BRACE "`{`" = OPEN_BRACE,
    CLOSE_BRACE "`}`" = CLOSE_BRACE,
    CLOSE_BRACKET "`]`" = CLOSE_BRACKET,
    CLOSE_ANGLE "`>`" = GREATER,
    IF "`if`" = IF,
}

impl Expected {
    /// Such as "`,` or `)`".
    pub fn describe(self) -> Option<String> {
        let descriptions = self.descriptions();
        let (last, others) = descriptions.split_last()?;
        Some(if others.is_empty() { (*last).to_owned() } else { format!("{} or {last}", others.join(", ")) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unexpected(Expected),
    /// The `;` after the token before this one.
    MissingSemicolon,
    /// A value in a `var` line.
    Initialiser,
    /// A form that only another dialect has.
    Lacks(Feature),
    /// `while` in the place of `until`.
    DoWhile,
    /// A declaration among statements.
    Declaration,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The index of the token.
    pub at: u32,
    pub fault: Fault,
}

impl SyntaxError {
    pub fn new(at: usize, fault: Fault) -> SyntaxError {
        SyntaxError { at: at as u32, fault }
    }
}

/// Of two errors, the one that got further says more.
impl<'t> chumsky::error::Error<'t, &'t [Token]> for SyntaxError {
    fn merge(self, other: Self) -> Self {
        match (self.fault, other.fault) {
            (Fault::TooDeep, _) => self,
            (_, Fault::TooDeep) => other,
            (Fault::Unexpected(ours), Fault::Unexpected(theirs)) if self.at == other.at => {
                SyntaxError { at: self.at, fault: Fault::Unexpected(ours | theirs) }
            }
            _ if other.at > self.at => other,
            _ => self,
        }
    }
}

impl<'t> LabelError<'t, &'t [Token], DefaultExpected<'t, Token>> for SyntaxError {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'t, Token>>, span: SimpleSpan) -> Self {
        SyntaxError::new(span.start, Fault::Unexpected(Expected::empty()))
    }
}

impl<'t> LabelError<'t, &'t [Token], Expected> for SyntaxError {
    fn expected_found<E: IntoIterator<Item = Expected>>(
        expected: E,
        _: Option<MaybeRef<'t, Token>>,
        span: SimpleSpan,
    ) -> Self {
        SyntaxError::new(span.start, Fault::Unexpected(expected.into_iter().collect()))
    }

    fn label_with(&mut self, label: Expected) {
        if let Fault::Unexpected(expected) = &mut self.fault {
            *expected = label;
        }
    }
}
