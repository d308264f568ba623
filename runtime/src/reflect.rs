//! What a program declares, with its comments, categories and metadata. It is enough for an editor's property panel.
//!
//! Start from [`Program::classes`](crate::Program::classes) or [`Program::declaration`](crate::Program::declaration).
//!
//! ```
//! # fn panel(program: &usc_runtime::Program) -> Option<()> {
//! for variable in program.declaration("Tower")?.variables() {
//!     if let Some(category) = variable.categories().next() {
//!         println!("{category}: {} {} // {}", variable.ty()?, variable.name(), variable.doc());
//!     }
//! }
//! # Some(()) }
//! ```

use crate::package::{self, Annotation, Base, ClassId, EnumId, FunctionFlags, FunctionId, FunctionKind, NameId, Owner};
use crate::package::{PackageTables, Shape, StructId};
use crate::schema::{Declared, Schema};
use indexmap::IndexMap;
use std::fmt;

/// The flags that are not a modifier of their own.
const WORDLESS: FunctionFlags =
    FunctionFlags::COERCE_RESULT.union(FunctionFlags::NUMBERED).union(FunctionFlags::FORWARDS);

/// What sort of thing is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A class or an interface.
    Class,
    /// A struct.
    Struct,
    /// An enum.
    Enum,
    /// One of an enum's values.
    EnumValue,
    /// A class's variable, or a struct's member.
    Variable,
    /// A state.
    State,
    /// A function, an event or the signature of a delegate.
    Function,
    /// A function's parameter.
    Parameter,
}

/// The type of a variable, a parameter or a result. It prints as a script writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the plain ones are named as in scripts")]
pub enum Type<'p> {
    Bool,
    Byte,
    Int,
    Float,
    Int64,
    Double,
    String,
    Name,
    Enum(Declaration<'p>),
    Struct(Declaration<'p>),
    /// An object of this class or interface.
    Object(Declaration<'p>),
    /// This class, or one that extends it.
    Class(Declaration<'p>),
    /// With the function that is its signature.
    Delegate(Declaration<'p>),
    /// A dynamic array.
    Array(Box<Type<'p>>),
    /// A static array, with its length.
    Fixed(Box<Type<'p>>, u32),
    /// Its keys and its values.
    Map(Box<Type<'p>>, Box<Type<'p>>),
}

/// A class, or anything in one. A method that does not apply to its [kind](Self::kind) gives nothing.
#[derive(Clone, Copy)]
pub struct Declaration<'p> {
    schema: &'p Schema,
    declared: Declared,
    /// Then `declared` is its function.
    parameter: Option<usize>,
}

impl<'p> Declaration<'p> {
    pub(crate) fn new(schema: &'p Schema, declared: Declared) -> Declaration<'p> {
        Declaration { schema, declared, parameter: None }
    }

    fn other(self, declared: Declared) -> Declaration<'p> {
        Declaration::new(self.schema, declared)
    }

    fn package(self) -> &'p PackageTables {
        &self.schema.package
    }

    fn as_class(self) -> Option<ClassId> {
        if let Declared::Class(id) = self.declared { Some(id) } else { None }
    }

    fn as_function(self) -> Option<&'p package::Function> {
        if let Declared::Function(id) = self.declared { Some(&self.package()[id]) } else { None }
    }

    fn as_parameter(self) -> Option<&'p package::Parameter> {
        self.as_function()?.parameters.get(self.parameter?)
    }

    fn annotation(self) -> Option<&'p Annotation> {
        self.schema.annotation(self.declared).filter(|_| self.parameter.is_none())
    }

    /// What sort of thing it is.
    pub fn kind(self) -> Kind {
        match self.declared {
            _ if self.parameter.is_some() => Kind::Parameter,
            Declared::Class(_) => Kind::Class,
            Declared::Struct(_) => Kind::Struct,
            Declared::Enum(_) => Kind::Enum,
            Declared::EnumValue(..) => Kind::EnumValue,
            Declared::Field(_) => Kind::Variable,
            Declared::State(_) => Kind::State,
            Declared::Function(_) => Kind::Function,
        }
    }

    /// Its own name.
    pub fn name(self) -> &'p str {
        self.as_parameter().map_or(self.declared.name(self.package()), |parameter| &self.package()[parameter.name])
    }

    /// Its name after those of its package and its owners, as in `Game.Tower.Range`.
    pub fn path(self) -> String {
        let path = self.declared.path(self.package());
        if self.parameter.is_some() { format!("{path}.{}", self.name()) } else { path }
    }

    /// The class, struct, enum, state or function that declares it.
    pub fn owner(self) -> Option<Declaration<'p>> {
        let owner = if self.parameter.is_some() { Some(self.declared) } else { self.declared.owner(self.package()) };
        owner.map(|owner| self.other(owner))
    }

    /// What a class or a struct extends.
    pub fn parent(self) -> Option<Declaration<'p>> {
        Some(self.other(match self.declared {
            Declared::Class(id) => Declared::Class(self.package()[id].parent?),
            Declared::Struct(id) => Declared::Struct(self.package()[id].parent?),
            _ => return None,
        }))
    }

    /// That of a variable or a parameter, or a function's result.
    pub fn ty(self) -> Option<Type<'p>> {
        let ty = match (self.declared, self.as_parameter()) {
            (_, Some(parameter)) => parameter.ty,
            (Declared::Field(id), _) => self.package()[id].ty,
            _ => self.as_function().filter(|function| !function.is(FunctionFlags::ITERATOR))?.result?,
        };
        Some(Type::new(self.schema, ty))
    }

    /// The number of an enum's value.
    pub fn number(self) -> Option<u8> {
        if let Declared::EnumValue(_, number) = self.declared { Some(number) } else { None }
    }

    /// Its `/** */` or `///` comment, or for a `var()` any comment, without the marks. It may be empty.
    pub fn doc(self) -> &'p str {
        self.annotation().map_or("", |annotation| &annotation.doc)
    }

    /// Where an editor shows a variable: `Fog` for `var(Fog)`, and the name of its class or struct for `var()`. A plain
    /// `var` has none.
    pub fn categories(self) -> impl Iterator<Item = &'p str> {
        self.annotation().into_iter().flat_map(|annotation| &annotation.categories).map(String::as_str)
    }

    /// Each key and value of `<ClampMin=0|Hidden>`, or for a class, of modifiers such as `hidecategories(Fog,Sound)`.
    pub fn metadata(self) -> impl Iterator<Item = (&'p str, &'p str)> {
        self.annotation().into_iter().flat_map(|annotation| &annotation.metadata).map(|it| (&*it.key, &*it.value))
    }

    /// The value of the metadata with this key, in any case.
    pub fn metadata_for(self, key: &str) -> Option<&'p str> {
        self.metadata().find(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// Its modifiers in lower case and in alphabetical order, such as `editconst`, `placeable`, `static` or `out`.
    pub fn modifiers(self) -> Vec<String> {
        let package = self.package();
        let flags = match (self.declared, self.as_parameter()) {
            (_, Some(parameter)) => names_of(parameter.flags),
            (Declared::Class(id), _) => names_of(package[id].flags),
            (Declared::Field(id), _) => names_of(package[id].flags),
            (Declared::Function(id), _) => names_of(package[id].flags - WORDLESS),
            (Declared::State(id), _) => names_of(package[id].flags),
            _ => Vec::new(),
        };
        let mut words = [flags, self.annotation().map(|it| it.modifiers.clone()).unwrap_or_default()].concat();
        words.sort();
        words.dedup();
        words
    }

    /// The variables of a class or the members of a struct, inherited ones first.
    pub fn variables(self) -> impl Iterator<Item = Declaration<'p>> {
        let owner = match self.declared {
            Declared::Class(id) => Some(Owner::Class(id)),
            Declared::Struct(id) => Some(Owner::Struct(id)),
            _ => None,
        };
        owner.into_iter().flat_map(|owner| self.schema.all_fields(owner)).map(move |id| self.other(Declared::Field(id)))
    }

    /// The functions of a class outside its states, inherited ones first, and each as its last override. Or those that
    /// one class's part of a state declares. Operators are left out.
    pub fn functions(self) -> impl Iterator<Item = Declaration<'p>> {
        let members = &self.schema.members;
        let (state, ids): (_, Vec<FunctionId>) = match self.declared {
            Declared::State(id) => (Some(id), members.functions_in(id).to_vec()),
            _ => (None, self.ancestry().flat_map(|class| members.functions(class)).copied().collect()),
        };
        let is_listed = |function: &package::Function| {
            function.state == state && matches!(function.kind, FunctionKind::Plain | FunctionKind::Delegate)
        };
        self.last_of_each_name(ids.into_iter().filter(|&id| is_listed(&self.package()[id])).map(Declared::Function))
    }

    /// The states of a class, inherited ones first.
    pub fn states(self) -> impl Iterator<Item = Declaration<'p>> {
        let states = self.ancestry().flat_map(|class| self.schema.members.states(class));
        self.last_of_each_name(states.map(|&id| Declared::State(id)))
    }

    /// The structs and enums that a class itself declares.
    pub fn types(self) -> impl Iterator<Item = Declaration<'p>> {
        let package = self.package();
        let structs = (0..package.structs.len() as u32).map(|index| Declared::Struct(StructId(index)));
        let enums = (0..package.enums.len() as u32).map(|index| Declared::Enum(EnumId(index)));
        structs.chain(enums).filter(move |it| it.owner(package) == Some(self.declared)).map(move |it| self.other(it))
    }

    /// The interfaces that a class and its ancestors name.
    pub fn interfaces(self) -> impl Iterator<Item = Declaration<'p>> {
        let named = self.ancestry().flat_map(|class| &self.package()[class].interfaces);
        self.last_of_each_name(named.map(|&id| Declared::Class(id)))
    }

    /// The values of an enum, without the `_MAX` that follows them.
    pub fn values(self) -> impl Iterator<Item = Declaration<'p>> {
        let mut values = Vec::new();
        if let Declared::Enum(id) = self.declared {
            values
                .extend(self.package().enum_values(id).map(|(number, _)| self.other(Declared::EnumValue(id, number))));
            values.pop_if(|last| last.name().ends_with("_MAX"));
        }
        values.into_iter()
    }

    /// The parameters of a function.
    pub fn parameters(self) -> impl Iterator<Item = Declaration<'p>> {
        let all = self.as_function().filter(|_| self.parameter.is_none()).map_or(&[][..], |it| &it.parameters);
        // An iterator's cursor has no name.
        let written = (0..all.len()).filter(|&index| all[index].name != NameId::NONE);
        written.map(move |index| Declaration { parameter: Some(index), ..self })
    }

    /// The first of this name, in any case, in the lists above.
    pub(crate) fn member(self, name: &str) -> Option<Declaration<'p>> {
        let members = self.types().chain(self.variables()).chain(self.functions()).chain(self.states());
        members.chain(self.values()).chain(self.parameters()).find(|member| member.name().eq_ignore_ascii_case(name))
    }

    /// A class's ancestors from the root, and itself.
    fn ancestry(self) -> impl Iterator<Item = ClassId> {
        Vec::from_iter(self.as_class().into_iter().flat_map(|class| self.package().lineage(class))).into_iter().rev()
    }

    fn last_of_each_name<All: Iterator<Item = Declared>>(self, all: All) -> std::vec::IntoIter<Declaration<'p>> {
        let by_name: IndexMap<_, _> =
            all.map(|declared| (declared.name(self.package()), self.other(declared))).collect();
        Vec::from_iter(by_name.into_values()).into_iter()
    }
}

fn names_of(flags: impl bitflags::Flags) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.replace('_', "").to_ascii_lowercase()).collect()
}

impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.schema, other.schema) && (self.declared, self.parameter) == (other.declared, other.parameter)
    }
}

impl Eq for Declaration<'_> {}

impl fmt::Debug for Declaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.kind(), self.path())
    }
}

impl<'p> Type<'p> {
    fn new(schema: &'p Schema, ty: package::Type) -> Type<'p> {
        let element = || Box::new(Type::new(schema, package::Type::of(ty.base)));
        let declaration = |declared| Declaration::new(schema, declared);
        match (ty.shape, ty.base) {
            (Shape::Dynamic, _) => Type::Array(element()),
            (Shape::Fixed(length), _) => Type::Fixed(element(), length),
            (_, Base::Array(_)) => *element(),
            (_, Base::Map(map)) => {
                Type::Map(Box::new(Type::new(schema, map.key())), Box::new(Type::new(schema, map.value())))
            }
            (_, Base::Bool) => Type::Bool,
            (_, Base::Byte) => Type::Byte,
            (_, Base::Int) => Type::Int,
            (_, Base::Float) => Type::Float,
            (_, Base::Int64) => Type::Int64,
            (_, Base::Double) => Type::Double,
            (_, Base::String) => Type::String,
            (_, Base::Name) => Type::Name,
            (_, Base::Enum(id)) => Type::Enum(declaration(Declared::Enum(id))),
            (_, Base::Struct(id)) => Type::Struct(declaration(Declared::Struct(id))),
            (_, Base::Object(id)) => Type::Object(declaration(Declared::Class(id))),
            (_, Base::Class(id)) => Type::Class(declaration(Declared::Class(id))),
            (_, Base::Delegate(id)) => Type::Delegate(declaration(Declared::Function(id))),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Bool => "bool",
            Type::Byte => "byte",
            Type::Int => "int",
            Type::Float => "float",
            Type::Int64 => "int64",
            Type::Double => "double",
            Type::String => "string",
            Type::Name => "name",
            Type::Enum(declared) | Type::Struct(declared) | Type::Object(declared) => declared.name(),
            Type::Class(limit) => return write!(f, "class<{}>", limit.name()),
            Type::Delegate(signature) => return write!(f, "delegate<{}>", signature.name()),
            Type::Array(element) => return write!(f, "array<{element}>"),
            Type::Map(key, value) => return write!(f, "map<{key}, {value}>"),
            Type::Fixed(element, length) => return write!(f, "{element}[{length}]"),
        })
    }
}
