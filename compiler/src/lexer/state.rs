//! What the rules of the lexer share.

use super::{Lexed, TokenKind};
use crate::diagnostic::{Code, Problem};
use crate::dialect::{Dialect, Feature};
use crate::preprocess::Mapped;
use crate::source::Span;
use crate::syntax::{Constant, ConstantId, Ident, Interner, Symbol, sym};
use chumsky::extra::{Full, SimpleState};
use chumsky::input::InputRef;
use chumsky::prelude::*;
use rustc_hash::FxHashMap;
use usc_format::{ConstantTable, Scalar};

pub struct State<'s, 'i> {
    pub text: &'s Mapped,
    pub dialect: Dialect,
    pub table: &'s ConstantTable,
    pub interner: &'s mut Interner<'i>,
    pub problems: &'s mut Vec<Problem>,
    /// All but the tokens, which are the output of the rules.
    pub lexed: Lexed,
    /// The bare literals so far, by their text. Most of a file's are repeats.
    pub literals: FxHashMap<&'s str, ConstantId>,
}

impl<'s> State<'s, '_> {
    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.problems.push(self.text.problem(code, span, message));
    }

    pub fn require(&mut self, feature: Feature, span: Span) {
        if let Some((message, hint)) = self.dialect.lacks(feature) {
            self.problems.push(self.text.problem(Code::WrongDialect, span, message).help(hint));
        }
    }

    #[inline(always)]
    pub fn ident(&mut self, span: Span) -> Ident {
        Ident { symbol: self.interner.intern_word(self.text.text(), span.range()), span }
    }

    pub fn word_or_truth(&mut self, word: Symbol) -> TokenKind {
        match word {
            sym::TRUE => self.literal("true", Scalar::Bool(true)),
            sym::FALSE => self.literal("false", Scalar::Bool(false)),
            _ => TokenKind::Word(word),
        }
    }

    /// Literals that are spelt alike share one constant.
    pub fn literal(&mut self, spelling: &'s str, value: Scalar) -> TokenKind {
        let next = ConstantId(self.lexed.constants.len() as u32);
        let id = *self.literals.entry(spelling).or_insert(next);
        TokenKind::Constant(if id == next { self.add_scalar(value) } else { id })
    }

    pub fn add_constant(&mut self, constant: Constant) -> ConstantId {
        self.lexed.constants.push(constant);
        ConstantId(self.lexed.constants.len() as u32 - 1)
    }

    pub fn add_scalar(&mut self, value: Scalar) -> ConstantId {
        self.add_constant(Constant::bare(self.table, value))
    }
}

/// The lexer never fails, so its errors carry nothing: that makes it several times as fast.
pub type Extra<'s, 'i> = Full<EmptyErr, SimpleState<State<'s, 'i>>, ()>;
pub type Input<'s, 'i, 'p> = InputRef<'s, 'p, &'s [u8], Extra<'s, 'i>>;
pub type Erased<'s, 'i, O> = Boxed<'s, 's, &'s [u8], O, Extra<'s, 'i>>;

pub trait Rule<'s, 'i: 's, O>: Parser<'s, &'s [u8], O, Extra<'s, 'i>> + Clone {}
impl<'s, 'i: 's, O, P: Parser<'s, &'s [u8], O, Extra<'s, 'i>> + Clone> Rule<'s, 'i, O> for P {}

pub fn rest<'s>(input: &mut Input<'s, '_, '_>) -> &'s [u8] {
    input.slice_from(&input.cursor()..)
}

pub fn position(input: &Input<'_, '_, '_>) -> usize {
    *input.cursor().inner()
}

pub fn advance(input: &mut Input<'_, '_, '_>, length: usize) -> Span {
    let start = position(input);
    // Unlike a loop of `skip`, this is optimized to an addition.
    (0..length).try_for_each(|_| input.next().map(drop));
    Span::new(start..start + length)
}

/// Takes as many bytes as `measure` says. One scan of a slice is far quicker than a combinator for each byte.
pub fn measured<'s, 'i: 's>(measure: impl Fn(&[u8]) -> Option<usize> + Clone) -> impl Rule<'s, 'i, Span> {
    custom(move |input| {
        let length = measure(rest(input)).ok_or_else(EmptyErr::default)?;
        Ok(advance(input, length))
    })
}
