//! Expressions, and the names in them.

use super::constant::ConstantId;
use crate::limits::MAX_SYNTAX_DEPTH;
use crate::source::Span;
use crate::syntax::{Declarator, Symbol, TypeExpr};

/// A word or an operator.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub symbol: Symbol,
    pub span: Span,
}

/// A name such as `Engine.Actor` or `Actor.ENetRole`.
#[derive(Clone, Debug)]
pub struct Path {
    pub qualifiers: Vec<Ident>,
    pub name: Ident,
}

impl Path {
    pub fn span(&self) -> Span {
        self.qualifiers.first().unwrap_or(&self.name).span.to(self.name.span)
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    height: u32,
}

/// An argument that is left out, as in `F(1,,3)`, is `None`.
pub type Arguments = Vec<Option<Expr>>;

/// Words such as `self`, `default` and `Super` are not reserved, so they are names here and the checker knows them.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(ConstantId),
    Name(Ident),
    /// `Class'Path'`: the class, and the span of the path without its quotes.
    Object(Ident, Span),
    Member(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    /// A call or a cast.
    Call(Box<Call>),
    /// `class<Limit>(value)`.
    ClassCast(Box<Path>, Box<Expr>),
    New(Box<New>),
    Construct(Box<Construct>),
    /// `[1, 2]`.
    Array(Vec<Expr>),
    /// `f"..."`.
    Format(Vec<FormatPart>),
    /// `local int Cell`, among the arguments of a `foreach`.
    Local(Box<(TypeExpr, Declarator)>),
    Prefix(Ident, Box<Expr>),
    Postfix(Ident, Box<Expr>),
    /// Operands and binary operators in source order. Precedence is declared by classes, so the checker groups them.
    Chain(Box<Expr>, Vec<(Ident, Expr)>),
    /// The condition and both branches.
    Conditional(Box<[Expr; 3]>),
    Parenthesised(Box<Expr>),
    /// Stands for a tree that is too high for the passes that recurse over it.
    TooDeep,
    Broken,
}

/// In `foreach Grid[Y](Cell)` and `foreach Rows()(Row)`, the receiver is the array and the name is `[`.
#[derive(Clone, Debug)]
pub struct Call {
    pub receiver: Option<Expr>,
    pub name: Ident,
    pub arguments: Arguments,
}

/// `new(outer, name, flags) class (template)`.
#[derive(Clone, Debug)]
pub struct New {
    pub arguments: Arguments,
    pub class: Expr,
    pub template: Option<Expr>,
}

/// `Struct{Member = value}`, or Unreal 227's `Construct<Struct>(first, Member = value)`.
#[derive(Clone, Debug)]
pub struct Construct {
    pub ty: Path,
    pub members: Vec<(Option<Ident>, Expr)>,
}

/// The text or a value in an `f"..."` string.
#[derive(Clone, Debug)]
pub struct FormatPart {
    pub value: Expr,
    /// What follows its colon.
    pub style: Option<Span>,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Expr {
        let height = kind.height_of_operands() + 1;
        Expr { kind: if height > MAX_SYNTAX_DEPTH { ExprKind::TooDeep } else { kind }, span, height }
    }

    /// The word, if that is all there is.
    pub fn as_name(&self) -> Option<Ident> {
        match self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Whether this is a name or a literal, then only members and indexes of that kind.
    pub fn is_plain_path(&self) -> bool {
        match &self.kind {
            ExprKind::Name(_) | ExprKind::Constant(_) | ExprKind::Object(..) => true,
            ExprKind::Member(owner, _) => owner.is_plain_path(),
            ExprKind::Index(array, index) => array.is_plain_path() && index.is_plain_path(),
            _ => false,
        }
    }

    /// What it starts with, before any member, index, call on it, or operator after it.
    pub fn leftmost(&self) -> &Expr {
        let mut expr = self;
        loop {
            expr = match &expr.kind {
                ExprKind::Member(first, _)
                | ExprKind::Index(first, _)
                | ExprKind::Postfix(_, first)
                | ExprKind::Chain(first, _) => first,
                ExprKind::Call(call) if let Some(receiver) = &call.receiver => receiver,
                _ => return expr,
            };
        }
    }

    /// As in `-1`, which the engines read as one number. `- 1` is an operator and a number.
    pub fn has_touching_sign(&self) -> bool {
        matches!(&self.kind, ExprKind::Prefix(sign, number) if sign.span.end == number.span.start)
    }

    /// The word that a name or a member access ends in.
    pub fn last_name(&self) -> Option<Ident> {
        match self.kind {
            ExprKind::Name(name) | ExprKind::Member(_, name) => Some(name),
            _ => None,
        }
    }

    pub fn is_word(&self, word: Symbol) -> bool {
        self.as_name().is_some_and(|name| name.symbol == word)
    }
}

impl ExprKind {
    fn height_of_operands(&self) -> u32 {
        fn highest<'e>(operands: impl IntoIterator<Item = &'e Expr>) -> u32 {
            operands.into_iter().map(|operand| operand.height).max().unwrap_or(0)
        }
        match self {
            Self::Constant(_) | Self::Name(_) | Self::Object(..) | Self::Local(_) | Self::TooDeep | Self::Broken => 0,
            Self::Member(operand, _)
            | Self::ClassCast(_, operand)
            | Self::Prefix(_, operand)
            | Self::Postfix(_, operand)
            | Self::Parenthesised(operand) => operand.height,
            Self::Index(array, index) => array.height.max(index.height),
            Self::Call(call) => highest(call.arguments.iter().flatten().chain(&call.receiver)),
            Self::New(new) => highest(new.arguments.iter().flatten().chain(&new.template).chain([&new.class])),
            Self::Construct(construct) => highest(construct.members.iter().map(|(_, value)| value)),
            Self::Array(items) => highest(items),
            Self::Format(parts) => highest(parts.iter().map(|part| &part.value)),
            Self::Chain(first, rest) => first.height.max(highest(rest.iter().map(|(_, operand)| operand))),
            Self::Conditional(parts) => highest(parts.iter()),
        }
    }
}
