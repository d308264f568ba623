//! Declarations and statements, which can each hold the other.

use super::annotations::{Annotations, CppBlock, Directive, Metadata};
use super::defaults::{Defaults, Entry};
use super::expressions::{Expr, ExprKind, Ident, Path};
use super::modifiers::{ClassModifier, Modifiers};
use crate::limits::with_stack;
use crate::source::Span;
use crate::syntax::{Symbol, sym};

#[derive(Clone, Debug, Default)]
pub struct File {
    pub header: Option<Header>,
    pub members: Vec<Member>,
    /// These can stand anywhere, even before the header or among statements.
    pub directives: Vec<Directive>,
    /// One that lies inside a struct belongs to that, and any other to the class.
    #[cfg_attr(
        not(any(feature = "listings", feature = "unreal")),
        expect(dead_code, reason = "only the engine gives it a meaning")
    )]
    pub cpp_blocks: Vec<CppBlock>,
    /// Few files have one, so the others need no search.
    pub may_have_const_among_statements: bool,
}

#[derive(Clone, Debug)]
pub struct Header {
    /// `class` or `interface`.
    pub keyword: Ident,
    pub name: Ident,
    /// The keyword, `extends` or `expands`, and the class.
    pub parent: Option<(Ident, Path)>,
    pub modifiers: Vec<ClassModifier>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Variables(Variables),
    /// A struct or an enum on its own.
    Type(TypeExpr),
    Const(Const),
    Function(Box<Function>),
    State(Box<State>),
    Replication(Vec<Replicated>),
    Defaults(Defaults),
    /// The words that the parser skipped. Any of them may have been declared there.
    Broken(Vec<Symbol>),
}

impl Member {
    /// Those of a block of defaults. Other members have none.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Member::Defaults(defaults) => &defaults.entries,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub struct TypeExpr {
    pub kind: TypeKind,
    /// The `32` of `string[32]` or of the static `array<int, 32>`. Empty for any other type.
    pub capacity: Span,
    pub span: Span,
}

impl TypeExpr {
    pub fn is_map(&self) -> bool {
        matches!(self.kind, TypeKind::Map(_))
    }
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Named(Path),
    Class(Option<Path>),
    /// The key and the value of the usc dialect's `map<K, V>`.
    Keyed(Box<[TypeExpr; 2]>),
    /// The element, and the modifiers before it in `array<const native X>`.
    Array(
        Box<TypeExpr>,
        #[cfg_attr(
            not(any(feature = "listings", feature = "unreal")),
            expect(dead_code, reason = "only the engine gives it a meaning")
        )]
        Modifiers,
    ),
    Delegate(Path),
    /// A C++ map, which scripts cannot look into, and the text between its brackets.
    Map(#[cfg_attr(not(feature = "listings"), expect(dead_code, reason = "only the engine gives it a meaning"))] Span),
    Enum(Box<Enum>),
    Struct(Box<Struct>),
}

/// A `var` or `local` line.
#[derive(Clone, Debug)]
pub struct Variables {
    /// Present if the engine's editor shows the variables: empty for `var()`, and two for `var(Mobile, Fog)`.
    pub categories: Option<Box<[Span]>>,
    pub modifiers: Modifiers,
    pub ty: TypeExpr,
    pub names: Box<[Declarator]>,
}

#[derive(Clone, Debug)]
pub struct Declarator {
    pub name: Ident,
    /// Of a static array.
    pub length: Option<Box<Expr>>,
    pub annotations: Option<Box<Annotations>>,
    /// What follows `=`. Only a local of the usc dialect may have that, and the parser has reported any other.
    pub value: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Ident,
    pub values: Vec<EnumValue>,
}

#[derive(Clone, Debug)]
pub struct EnumValue {
    pub name: Ident,
    pub metadata: Vec<Metadata>,
    pub number: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Struct {
    /// The `DWORD` of `struct {DWORD} Flags`.
    pub cpp_type: Option<Span>,
    pub modifiers: Modifiers,
    pub name: Ident,
    pub parent: Option<Path>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub struct Const {
    pub name: Ident,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Also holds the word that says what is declared, such as `function`, and those of the result, such as `coerce`.
    pub modifiers: Modifiers,
    pub result: Option<TypeExpr>,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    /// The words of a list that could not be parsed. Any of them may be a parameter.
    pub broken_parameters: Option<Vec<Ident>>,
    /// Whether `const` follows the parameters.
    pub is_const: bool,
    pub body: Option<Vec<Statement>>,
    /// With the braces.
    pub body_span: Span,
    pub span: Span,
}

impl Function {
    /// The `20` of `operator(20)`.
    pub fn precedence(&self) -> Option<i32> {
        self.modifiers.number(&[sym::OPERATOR])
    }

    pub fn is_operator(&self) -> bool {
        self.modifiers.words().any(|word| matches!(word.symbol, sym::OPERATOR | sym::PREOPERATOR | sym::POSTOPERATOR))
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub modifiers: Modifiers,
    pub ty: TypeExpr,
    pub declarator: Declarator,
    pub default: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub modifiers: Modifiers,
    /// Whether it is `state()`, which the engine's editor offers as an actor's first state.
    pub is_editable: bool,
    pub name: Ident,
    pub parent: Option<Ident>,
    pub ignores: Vec<Ident>,
    pub members: Vec<Member>,
    pub code: Vec<Statement>,
    pub span: Span,
}

/// `reliable if (condition) A, B;`
#[derive(Clone, Debug)]
pub struct Replicated {
    pub reliability: Option<Ident>,
    pub condition: Expr,
    pub names: Vec<Ident>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

impl Statement {
    /// Visits the statement and all that are inside it.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&'s Statement)) {
        visit(self);
        let mut descend = |inner: &'s Statement| with_stack(|| inner.walk(visit));
        match &self.kind {
            StatementKind::Block(all) | StatementKind::Switch(_, all) => all.iter().for_each(descend),
            StatementKind::If(arms, otherwise) => {
                arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()).for_each(descend)
            }
            StatementKind::While(_, body) | StatementKind::Do(body, _) | StatementKind::ForEach(_, body) => {
                descend(body)
            }
            StatementKind::For(parts) => parts.start.iter().chain([&parts.body]).for_each(descend),
            _ => {}
        }
    }

    pub fn locals(&self) -> Option<&Variables> {
        match &self.kind {
            StatementKind::Locals(locals) => Some(locals),
            _ => None,
        }
    }

    /// Those that a `foreach` declares.
    pub fn loop_locals(&self) -> impl Iterator<Item = &(TypeExpr, Declarator)> {
        let arguments = match &self.kind {
            StatementKind::ForEach(Expr { kind: ExprKind::Call(call), .. }, _) => &call.arguments[..],
            _ => &[],
        };
        arguments
            .iter()
            .flatten()
            .filter_map(|it| if let ExprKind::Local(local) = &it.kind { Some(&**local) } else { None })
    }
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Empty,
    /// The body of an `if` or `else` that has a `}` in its place.
    Absent,
    Expression(Expr),
    Assign(Expr, Expr),
    Block(Vec<Statement>),
    /// The `if` and each `else if`, then the `else`.
    If(Vec<(Expr, Statement)>, Option<Box<Statement>>),
    While(Expr, Box<Statement>),
    Do(Box<Statement>, Option<Expr>),
    For(Box<For>),
    ForEach(Expr, Box<Statement>),
    Switch(Expr, Vec<Statement>),
    /// `case value:`, or `default:`.
    Case(Option<Expr>),
    Break,
    Continue,
    Return(Option<Expr>),
    Label(Ident),
    Goto(Expr),
    Stop,
    Assert(Expr),
    Locals(Box<Variables>),
    Const(Const),
    /// The words that the parser skipped. Any of them may have been declared there.
    Broken(Vec<Symbol>),
}

#[derive(Clone, Debug)]
pub struct For {
    pub start: Option<Statement>,
    pub condition: Expr,
    pub step: Option<Statement>,
    pub body: Statement,
}
