//! The things that a program declares. Each keeps its syntax, and so the place of its definition.

use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Span};
use crate::syntax::{self, Expr, Ident, Symbol, TypeExpr};
use crate::unit::Unit;
use std::ops::Range;
use usc_format::package::*;

/// A name where it is declared.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub symbol: Symbol,
    pub text: &'a str,
    pub span: Span,
    pub unit: &'a Unit,
}

impl<'a> Name<'a> {
    pub fn new(unit: &'a Unit, ident: Ident) -> Name<'a> {
        Name { symbol: ident.symbol, text: unit.spelling(ident.span), span: ident.span, unit }
    }

    pub fn place(&self) -> Place {
        self.unit.text.place(self.span)
    }

    pub fn problem(&self, code: Code, message: impl Into<String>) -> Problem {
        self.unit.problem(code, self.span, message)
    }

    /// The error for declaring this name after `earlier`.
    pub fn duplicates(&self, earlier: Name<'_>) -> Problem {
        let problem = self.problem(Code::Duplicate, format!("`{}` is already declared", self.text));
        problem.note(earlier.place(), "first declared here")
    }
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text)
    }
}

/// The type of a declaration or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Of(Type),
    /// Of the literal `None`.
    None,
    /// Of a call with no result.
    Void,
    /// Follows from an error that is already reported, so it fits anywhere.
    Unknown,
}

impl Ty {
    pub fn known(self) -> Option<Type> {
        match self {
            Ty::Of(ty) => Some(ty),
            _ => None,
        }
    }

    /// The base, if the type is known and is no array.
    pub fn single(self) -> Option<Base> {
        self.known()?.single()
    }

    /// The type of the elements, if this is a dynamic array.
    pub fn item(self) -> Option<Type> {
        self.known().filter(|ty| ty.shape == Shape::Dynamic)?.element()
    }
}

impl From<Type> for Ty {
    fn from(ty: Type) -> Ty {
        Ty::Of(ty)
    }
}

impl From<Base> for Ty {
    fn from(base: Base) -> Ty {
        Ty::Of(Type::of(base))
    }
}

#[derive(Clone)]
pub struct ClassInfo<'a> {
    pub name: Name<'a>,
    pub parent: Option<ClassId>,
    /// The numbers of the class and all its descendants.
    pub family: Range<u32>,
    pub depth: u32,
    /// Those that the class itself names.
    pub interfaces: Vec<ClassId>,
    /// Its own and those of its ancestors.
    pub all_interfaces: Vec<ClassId>,
    pub within: Option<ClassId>,
    pub flags: ClassFlags,
    pub config: Option<Ident>,
    /// Whether an ancestor or some text is missing, so that any name may be a member.
    pub is_incomplete: bool,
    pub functions: Range<u32>,
    pub states: Range<u32>,
    pub structs: Range<u32>,
}

impl<'a> ClassInfo<'a> {
    pub fn package(&self) -> &'a str {
        &self.name.unit.source.package
    }

    /// Whether it belongs to the game that a mod is compiled against.
    pub fn is_imported(&self) -> bool {
        self.name.unit.source.imported_from.is_some()
    }

    pub fn is_interface(&self) -> bool {
        self.flags.contains(ClassFlags::INTERFACE)
    }
}

#[derive(Clone)]
pub struct StructInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    pub parent: Option<StructId>,
    pub fields: Vec<FieldId>,
    pub is_incomplete: bool,
    pub syntax: &'a syntax::Struct,
}

#[derive(Clone)]
pub struct EnumInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    pub values: Vec<Name<'a>>,
    /// The generated value that follows the others.
    pub max: Option<String>,
}

impl EnumInfo<'_> {
    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| value.text).chain(self.max.as_deref())
    }

    pub fn value(&self, name: &str) -> Option<u8> {
        self.value_names().position(|value| value.eq_ignore_ascii_case(name)).map(|index| index as u8)
    }
}

/// Which classes may use a member, from most to fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Public,
    Protected,
    Private,
}

#[derive(Clone)]
pub struct FieldInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    pub owner: Owner,
    pub ty: Ty,
    pub flags: FieldFlags,
    pub readers: Visibility,
    pub writers: Visibility,
    /// The type and any length. The variable of a `delegate` has none.
    pub syntax: Option<(&'a TypeExpr, Option<&'a Expr>)>,
}

#[derive(Clone)]
pub struct ConstInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    pub value: &'a Expr,
}

#[derive(Clone)]
pub struct FunctionInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    pub state: Option<StateId>,
    pub kind: FunctionKind,
    pub flags: FunctionFlags,
    /// As written: an iterator's cursor is not among them.
    pub parameters: Vec<ParameterInfo<'a>>,
    pub result: Ty,
    /// Of a `delegate`.
    pub variable: Option<FieldId>,
    /// Whether its parameters or their types are an error, so that no use of it can be judged.
    pub is_doubtful: bool,
    pub syntax: &'a syntax::Function,
}

impl FunctionInfo<'_> {
    pub fn is(&self, flag: FunctionFlags) -> bool {
        self.flags.contains(flag)
    }

    pub fn fits_in_delegate(&self) -> bool {
        !self.flags.intersects(FunctionFlags::LATENT | FunctionFlags::ITERATOR)
    }

    pub fn visibility(&self) -> Visibility {
        if self.is(FunctionFlags::PRIVATE) {
            Visibility::Private
        } else if self.is(FunctionFlags::PROTECTED) {
            Visibility::Protected
        } else {
            Visibility::Public
        }
    }
}

#[derive(Clone, Copy)]
pub struct ParameterInfo<'a> {
    pub name: Name<'a>,
    pub ty: Ty,
    pub flags: ParameterFlags,
}

impl ParameterInfo<'_> {
    pub fn is(&self, flag: ParameterFlags) -> bool {
        self.flags.contains(flag)
    }

    /// Whether the callee can change the argument.
    pub fn is_written(&self) -> bool {
        self.is(ParameterFlags::OUT) && !self.is(ParameterFlags::CONST)
    }
}

#[derive(Clone)]
pub struct StateInfo<'a> {
    pub name: Name<'a>,
    pub class: ClassId,
    /// Named here, or by an ancestor's part of the same state.
    pub extends: Option<Symbol>,
    pub syntax: &'a syntax::State,
}

/// What a name in a class can stand for, other than a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Field(FieldId),
    Const(usize),
    /// The root class's `Name`, `Class` or `Outer`, which have opcodes of their own.
    Identity(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

impl Fixity {
    pub fn of(kind: FunctionKind) -> Option<Fixity> {
        match kind {
            FunctionKind::Operator(_) => Some(Fixity::Infix),
            FunctionKind::Prefix => Some(Fixity::Prefix),
            FunctionKind::Postfix => Some(Fixity::Postfix),
            _ => None,
        }
    }
}
