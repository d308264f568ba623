//! The things that a program declares. Each holds all that other classes need to know of it, with or without a source.

use super::literals::Literal;
use super::sources::Anchor;
use crate::dialect::Dialect;
use crate::source::Role;
use crate::syntax::Symbol;
use std::ops::Range;
use std::sync::OnceLock;
use usc_format::package::*;

#[derive(Clone)]
pub struct Name {
    pub symbol: Symbol,
    /// As it is spelt in its declaration.
    pub text: Box<str>,
    pub anchor: Option<Anchor>,
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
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

    pub fn map(self) -> Option<MapType> {
        self.known()?.map()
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
pub struct ClassInfo {
    pub name: Name,
    pub package: String,
    pub dialect: Dialect,
    pub origin: ClassOrigin,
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
    /// The name in `config(Name)`.
    pub config: Option<String>,
    /// Whether an ancestor or some text is missing, so that any name may be a member.
    pub is_incomplete: bool,
    /// With the members of its structs.
    pub fields: Range<u32>,
    pub functions: Range<u32>,
    pub states: Range<u32>,
    pub structs: Range<u32>,
}

/// Where a class comes from.
#[derive(Clone, Copy)]
pub struct ClassOrigin {
    pub role: Role,
    /// If it belongs to a game or a mod that this mod is compiled against: which one, counted from the game.
    pub imported_from: Option<usize>,
    /// Whether it stands in for a class that the engine defines with no script.
    pub is_generated: bool,
    /// Whether it is one of the built-in classes of assets.
    pub is_of_importers: bool,
}

impl ClassInfo {
    pub fn is_imported(&self) -> bool {
        self.origin.imported_from.is_some()
    }

    pub fn is_interface(&self) -> bool {
        self.flags.contains(ClassFlags::INTERFACE)
    }
}

#[derive(Clone)]
pub struct StructInfo {
    pub name: Name,
    pub class: ClassId,
    pub parent: Option<StructId>,
    pub fields: Vec<FieldId>,
    pub is_incomplete: bool,
    /// The type and name of each member, if all are single primitives with no modifier and the struct has nothing else.
    pub plain_members: Option<Vec<(Base, Symbol)>>,
}

#[derive(Clone)]
pub struct EnumInfo {
    pub name: Name,
    pub class: ClassId,
    /// By number. Numbered values can leave gaps.
    pub values: Vec<Option<Name>>,
    /// The generated value that follows the others.
    pub max: Option<String>,
}

impl EnumInfo {
    /// For each number. A gap is `None`.
    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| value.as_ref().map_or("None", |it| &it.text)).chain(self.max.as_deref())
    }

    /// The numbers that have a name, with that name.
    pub fn named_values(&self) -> impl Iterator<Item = (u8, &str)> {
        let is_named = |&(number, _): &(u8, _)| self.values.get(usize::from(number)).is_none_or(Option::is_some);
        (0..=u8::MAX).zip(self.value_names()).filter(is_named)
    }

    pub fn value(&self, name: &str) -> Option<u8> {
        self.named_values().find(|(_, value)| value.eq_ignore_ascii_case(name)).map(|(number, _)| number)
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
pub struct FieldInfo {
    pub name: Name,
    pub class: ClassId,
    pub owner: Owner,
    pub ty: Ty,
    pub flags: FieldFlags,
    pub readers: Visibility,
    pub writers: Visibility,
    /// Whether this is the variable that a `delegate` declares beside its function.
    pub is_of_delegate: bool,
}

#[derive(Clone)]
pub struct ConstInfo {
    pub name: Name,
    pub class: ClassId,
    /// Absent if it is an error.
    pub value: Option<Literal>,
    /// Its value, if another declaration has needed that earlier. A chain of constants is then evaluated once.
    pub early_value: OnceLock<Literal>,
}

#[derive(Clone)]
pub struct FunctionInfo {
    pub name: Name,
    pub class: ClassId,
    pub state: Option<StateId>,
    /// The struct that declares it, if one does.
    pub structure: Option<StructId>,
    /// Whether `const` follows its parameters, so that a struct's function cannot change its struct.
    pub is_const: bool,
    pub kind: FunctionKind,
    pub flags: FunctionFlags,
    /// As written: an iterator's cursor is not among them, nor the struct that a function is called on.
    pub parameters: Vec<ParameterInfo>,
    pub result: Ty,
    /// Of a `delegate`.
    pub variable: Option<FieldId>,
    /// Whether its parameters or their types are an error, so that no use of it can be judged.
    pub is_doubtful: bool,
    /// Whether its list of parameters could not even be parsed.
    pub is_unreadable: bool,
    /// Whether it has a body with anything in it.
    pub has_statements: bool,
}

impl FunctionInfo {
    pub fn is(&self, flag: FunctionFlags) -> bool {
        self.flags.contains(flag)
    }

    /// The struct that it is called on, if it is a struct's and not static.
    pub fn receiver(&self) -> Option<StructId> {
        self.structure.filter(|_| !self.is(FunctionFlags::STATIC))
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

#[derive(Clone)]
pub struct ParameterInfo {
    pub name: Name,
    pub ty: Ty,
    pub flags: ParameterFlags,
}

impl ParameterInfo {
    pub fn is(&self, flag: ParameterFlags) -> bool {
        self.flags.contains(flag)
    }

    /// Whether the callee can change the argument.
    pub fn is_written(&self) -> bool {
        self.is(ParameterFlags::OUT) && !self.is(ParameterFlags::CONST)
    }
}

#[derive(Clone)]
pub struct StateInfo {
    pub name: Name,
    pub class: ClassId,
    /// Named here, or by an ancestor's part of the same state.
    pub extends: Option<Symbol>,
    /// The state that this part itself says it extends.
    pub parent: Option<Name>,
    pub flags: StateFlags,
    pub ignores: Vec<Name>,
    /// Those of its code. Any word of a broken statement may have been one.
    pub labels: Vec<Symbol>,
}

impl StateInfo {
    pub fn is_auto(&self) -> bool {
        self.flags.contains(StateFlags::AUTO)
    }
}

/// What a name in a class can stand for, other than a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Field(FieldId),
    Const(usize),
    /// The root class's `Name`, `Class` or `Outer`, which are no fields.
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
