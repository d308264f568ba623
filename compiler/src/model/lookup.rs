//! Finds the class, type or function that a name means in a class.

use super::entities::*;
use super::tables::{Model, ROOT};
use crate::diagnostic::{Among, Code, Problem};
use crate::dialect::{Dialect, Feature, is_variable_modifier};
use crate::lexer::read_number;
use crate::limits::{MAX_ARRAY_LENGTH, MAX_STATE_DEPTH};
use crate::source::{Role, Span};
use crate::syntax::{Ident, Path, Symbol, TypeExpr, TypeKind, Variables, sym};
use usc_format::Scalar;
use usc_format::package::*;

/// An `Err` of `None` follows from an error that is already reported.
pub type Found<T> = Result<T, Option<Box<Problem>>>;

pub fn failure<T>(problem: Problem) -> Found<T> {
    Err(Some(Box::new(problem)))
}

/// The value, after adding any problem to the list.
pub fn reported<T>(found: Found<T>, problems: &mut Vec<Problem>) -> Option<T> {
    found.map_err(|problem| problems.extend(problem.map(|problem| *problem))).ok()
}

pub fn primitive(name: Symbol) -> Option<Base> {
    Some(match name {
        sym::BOOL => Base::Bool,
        sym::BYTE => Base::Byte,
        sym::INT => Base::Int,
        sym::FLOAT => Base::Float,
        sym::STRING => Base::String,
        sym::NAME => Base::Name,
        sym::CLASS => Base::Class(ROOT),
        _ => return None,
    })
}

/// The types that only the usc dialect has. They yield to a script's own of those names.
fn wide_number(name: Symbol) -> Option<Base> {
    match name {
        sym::INT64 => Some(Base::Int64),
        sym::DOUBLE => Some(Base::Double),
        _ => None,
    }
}

impl Model {
    /// A class of the named package. With none named, that of the code's own package wins.
    pub fn find_class(&self, from: ClassId, package: Option<&str>, name: Symbol) -> Option<ClassId> {
        let namesakes = self.scopes.all_classes.get(&name)?;
        if let ([only], None) = (&namesakes[..], package) {
            return Some(*only);
        }
        let in_package =
            |wanted: &str| namesakes.iter().copied().find(|&class| self[class].package.eq_ignore_ascii_case(wanted));
        let own = || in_package(&self[from].package);
        let first = || namesakes.iter().copied().min_by_key(|&class| self.is_of_importers(class));
        let Some(package) = package else { return own().or_else(first) };
        // A checkout's folder often lacks the name of its package, which the code still uses for itself.
        let is_unheard_of = || !self.scopes.packages.contains(&package.to_ascii_lowercase());
        in_package(package).or_else(|| own().filter(|_| is_unheard_of()))
    }

    /// The class for `Name` or `Package.Name`.
    pub fn find_class_by_text(&self, from: ClassId, path: &str) -> Option<ClassId> {
        let name = path.rsplit('.').next()?;
        let package = path.split_once('.').map(|(package, _)| package.trim());
        self.find_class(from, package, self.symbols.get(name.trim())?)
    }

    pub fn resolve_class(&self, from: ClassId, path: &Path) -> Found<ClassId> {
        let package = path.qualifiers.first().map(|package| self.spelling(from, package.span));
        self.find_class(from, package, path.name.symbol).ok_or_else(|| self.unknown_type(from, path, "class"))
    }

    fn unknown_type(&self, from: ClassId, path: &Path, what: &str) -> Option<Box<Problem>> {
        if self.may_be_hidden(from, path.name.symbol) {
            return None;
        }
        if let Some(problem) = self.lacks_wide_number(from, path.name) {
            return Some(Box::new(problem));
        }
        let typed = self.spelling(from, path.name.span);
        let help = self[from].dialect.hint_for_unknown(typed);
        let message = format!("there is no {what} `{}`", self.spelling(from, path.span()));
        Some(Box::new(
            self.problem(from, Code::UnknownType, path.span(), message).maybe_help(help).misspelt(typed, Among::Types),
        ))
    }

    /// For an unknown name that is a type of the usc dialect.
    pub fn lacks_wide_number(&self, from: ClassId, name: Ident) -> Option<Problem> {
        wide_number(name.symbol).and_then(|_| self.unit(from).lacks(Feature::WideNumbers, name.span))
    }

    /// The nearest type of that name: one that the class has, then a class, then any struct or enum. Among those, the
    /// code's own package comes first.
    pub fn find_type(&self, from: ClassId, name: Symbol) -> Option<Base> {
        primitive(name).or_else(|| {
            let class = self.find_class(from, None, name);
            let Some(others) = self.scopes.all_types.get(&name) else {
                let built_in = || wide_number(name).filter(|_| self[from].dialect.has(Feature::WideNumbers));
                return class.map(Base::Object).or_else(built_in);
            };
            let inherited = self.outers(from).find_map(|class| self.scopes.types.get(class, name));
            let gained = inherited.filter(|&base| self.is_gained_type(from, base));
            let inherited = inherited.filter(|_| gained.is_none());
            let yields = |class: ClassId| {
                self[class].origin.is_generated || self.is_of_importers(class) && !self.is_of_importers(from)
            };
            let class = class.filter(|&class| !yields(class)).map(Base::Object);
            let candidates = inherited.into_iter().chain(class).chain(others.iter().copied());
            let is_local = |base| match base {
                Base::Object(class) => self[class].package == self[from].package,
                _ => self.origin_of_type(base).is_some_and(|(_, class)| self[class].package == self[from].package),
            };
            let local_class = class.filter(|&class| is_local(class) && !inherited.is_some_and(is_local));
            local_class.or(inherited).or_else(|| candidates.min_by_key(|&base| (Some(base) == gained, !is_local(base))))
        })
    }

    pub fn find_enum(&self, from: ClassId, name: Symbol) -> Option<EnumId> {
        let anywhere = self.scopes.all_types.get(&name)?.iter().copied();
        self.find_type(from, name).into_iter().chain(anywhere).find_map(|base| match base {
            Base::Enum(id) => Some(id),
            _ => None,
        })
    }

    pub fn find_enum_value(&self, from: ClassId, name: Symbol) -> Option<(EnumId, u8)> {
        let anywhere = || self.scopes.all_enum_values.get(&name).copied();
        match self.scopes.enum_values.get(from, name) {
            Some((id, _)) if self.is_gained_type(from, Base::Enum(id)) => anywhere(),
            inherited => inherited.or_else(anywhere),
        }
    }

    /// The class that the qualifiers of `Class.Member` or `Package.Class.Member` name.
    fn qualifying_class(&self, from: ClassId, qualifiers: &[Ident]) -> Option<ClassId> {
        let (class, package) = qualifiers.split_last()?;
        self.find_class(from, package.first().map(|package| self.spelling(from, package.span)), class.symbol)
    }

    pub fn resolve_named_type(&self, from: ClassId, path: &Path) -> Found<Base> {
        let name = path.name.symbol;
        let found = if path.qualifiers.is_empty() {
            self.find_type(from, name).or_else(|| match name {
                sym::POINTER if self[from].dialect.has(Feature::OpaqueTypes) => Some(Base::Int),
                sym::UINT | sym::DWORD | sym::ANY if self[from].dialect.has(Feature::Extensions) => Some(Base::Int),
                sym::BUTTON if self[from].dialect.has(Feature::OpaqueTypes) => Some(Base::String),
                _ => None,
            })
        } else {
            let class = self.qualifying_class(from, &path.qualifiers);
            let package = self.spelling(from, path.qualifiers[0].span);
            let member = class.and_then(|class| self.scopes.types.get(class, name));
            member.or_else(|| self.find_class(from, Some(package), name).map(Base::Object))
        };
        found.ok_or_else(|| self.unknown_type(from, path, "type"))
    }

    pub fn resolve_type(&self, from: ClassId, ty: &TypeExpr) -> Found<Type> {
        let declared_here = |name: Ident| self.scopes.types.get(from, name.symbol).ok_or(None);
        Ok(Type::of(match &ty.kind {
            TypeKind::Named(path) => self.resolve_named_type(from, path)?,
            TypeKind::Class(None) => Base::Class(ROOT),
            TypeKind::Class(Some(limit)) => Base::Class(self.resolve_class(from, limit)?),
            TypeKind::Delegate(path) => Base::Delegate(self.resolve_delegate(from, path, ty.span)?),
            // Only C++ can look inside, so any small type serves.
            TypeKind::Map(_) => Base::Int,
            TypeKind::Enum(declared) => declared_here(declared.name)?,
            TypeKind::Struct(declared) => declared_here(declared.name)?,
            TypeKind::Keyed(parts) => self.resolve_map(from, parts, ty.span)?,
            TypeKind::Array(element, _)
                if matches!(element.kind, TypeKind::Array(..))
                    && let Some(problem) = self.unit(from).lacks(Feature::NestedArrays, ty.span) =>
            {
                return failure(problem);
            }
            TypeKind::Array(element, _) if ty.capacity != Span::default() => {
                let length = read_number(self.spelling(from, ty.capacity).as_bytes());
                let Some((Scalar::Int(length @ 2..=MAX_ARRAY_LENGTH), _)) = length else {
                    let message = format!("this static array has from 2 to {MAX_ARRAY_LENGTH} elements");
                    return failure(self.problem(from, Code::BadDeclaration, ty.capacity, message));
                };
                return Ok(Type { shape: Shape::Fixed(length as u32), ..self.resolve_type(from, element)? });
            }
            TypeKind::Array(element, _) => {
                return Ok(Type { base: self.resolve_held(from, element)?, shape: Shape::Dynamic });
            }
        }))
    }

    /// `Vector A B` parses as a modifier, a type and a name. Gives the error for that, and the names that were meant.
    pub fn missing_comma(&self, from: ClassId, variables: &Variables) -> Option<(Problem, Vec<Symbol>)> {
        let TypeKind::Named(path) = &variables.ty.kind else { return None };
        let is_type = |word: &Ident| {
            !is_variable_modifier(self.spelling(from, word.span)) && self.find_type(from, word.symbol).is_some()
        };
        let modifiers = Vec::from_iter(variables.modifiers.words());
        let after_type = modifiers[modifiers.iter().position(is_type)? + 1..].iter().copied();
        let names = Vec::from_iter(after_type.chain([path.name]).chain(variables.names.iter().map(|it| it.name)));
        let message = format!("expected `,` or `;` after this, found `{}`", self.spelling(from, names[1].span));
        Some((self.problem(from, Code::Syntax, names[0].span, message), names.iter().map(|it| it.symbol).collect()))
    }

    fn resolve_delegate(&self, from: ClassId, path: &Path, span: Span) -> Found<FunctionId> {
        if let Some(problem) = self.unit(from).lacks(Feature::DelegateTypes, span) {
            return failure(problem);
        }
        let name = path.name.symbol;
        let class = if path.qualifiers.is_empty() { Some(from) } else { self.qualifying_class(from, &path.qualifiers) };
        let in_class =
            class.and_then(|class| self.outers(class).find_map(|class| self.find_function(class, None, name)));
        let found = in_class.filter(|&id| self[id].kind == FunctionKind::Delegate);
        found
            .or_else(|| self.scopes.all_delegates.get(&name).copied())
            .ok_or_else(|| self.unknown_type(from, path, "delegate"))
    }

    /// A state, then those that it extends. A circle of them, which is an error, is cut short.
    pub fn state_lineage(&self, class: ClassId, state: Symbol) -> impl Iterator<Item = StateId> {
        let part = move |name| self.scopes.states.get(class, name);
        std::iter::successors(part(state), move |&id| part(self[id].extends?)).take(MAX_STATE_DEPTH)
    }

    /// Whether the state code of the class, an ancestor or a subclass has the label.
    pub fn family_has_label(&self, class: ClassId, label: Symbol) -> bool {
        let Some(owners) = self.scopes.labels.get(&label) else { return false };
        let first_from = |class: ClassId| owners.get(owners.partition_point(|owner| owner.0 < class.0)).copied();
        first_from(class).is_some_and(|owner| self.descends(owner, class))
            || self.descends(class, owners[0])
            || self.lineage(class).any(|ancestor| first_from(ancestor) == Some(ancestor))
    }

    /// The version of a function in a state, or else the one outside states.
    pub fn find_function(&self, class: ClassId, state: Option<Symbol>, name: Symbol) -> Option<FunctionId> {
        let mut states = state.into_iter().flat_map(|state| self.state_lineage(class, state));
        let in_state = states.find_map(|state| self.scopes.functions.get(class, (Some(self[state].name.symbol), name)));
        in_state.or_else(|| self.scopes.functions.get(class, (None, name)))
    }

    /// The function that callers would get without this one.
    pub fn overridden(&self, id: FunctionId) -> Option<FunctionId> {
        self.inherited_version(id).filter(|&base| {
            let (function, original) = (&self[id], &self[base]);
            !(self.is_gained_built_in(self[function.class].dialect, original.class, &original.name)
                && self.cannot_override(id, base))
        })
    }

    /// Whether `base` is `final`, or is called in another way than `id`.
    pub fn cannot_override(&self, id: FunctionId, base: FunctionId) -> bool {
        self[base].is(FunctionFlags::FINAL)
            || self[base].is(FunctionFlags::STATIC) != self[id].is(FunctionFlags::STATIC)
            || !self.same_signature(id, base)
    }

    /// The function that the engine would have this one override.
    pub fn inherited_version(&self, id: FunctionId) -> Option<FunctionId> {
        let function = Some(&self[id]).filter(|function| function.structure.is_none())?;
        let class = function.class;
        let name = function.name.symbol;
        let in_parent = |state| self.scopes.functions.get(self[class].parent?, (state, name));
        let found = match function.state {
            Some(state) => in_parent(Some(self[state].name.symbol))
                .or_else(|| self.find_function(class, self[state].extends, name)),
            None => in_parent(None),
        };
        found
            .filter(|&base| base != id && (self[base].class == class || !self[base].is(FunctionFlags::PRIVATE)))
            .filter(|&base| !self.is_only_built_in(self[class].dialect, self[base].class, &self[base].name))
    }

    /// Whether the member is in the built-in library and not in the dialect's engine. A script's own takes its place.
    pub fn is_only_built_in(&self, dialect: Dialect, class: ClassId, member: &Name) -> bool {
        self[class].origin.role == Role::BuiltIn && dialect.lacks_built_in(&self[class].name.text, &member.text)
    }

    /// Whether the first release's library lacked the member. It yields to a script's own, which must keep compiling.
    pub fn is_gained_built_in(&self, dialect: Dialect, class: ClassId, member: &Name) -> bool {
        self[class].origin.role == Role::BuiltIn && dialect.has_gained_built_in(&self[class].name.text, &member.text)
    }

    /// Whether it extends `TestCase`, and so never meets a real engine.
    pub fn is_test(&self, class: ClassId) -> bool {
        self.lineage(class).any(|it| self[it].origin.role == Role::BuiltIn && &*self[it].name.text == "TestCase")
    }

    fn is_gained_type(&self, from: ClassId, base: Base) -> bool {
        self.origin_of_type(base).is_some_and(|(name, class)| self.is_gained_built_in(self[from].dialect, class, name))
    }

    /// Whether the name means a variable that the library has gained, and also a value of a script's enum.
    pub fn yields_to_enum_value(&self, from: ClassId, name: Symbol) -> bool {
        let dialect = self[from].dialect;
        dialect.generation() == Generation::Ue1
            && self.scopes.all_enum_values.contains_key(&name)
            && matches!(self.scopes.variables.get(from, name), Some(Variable::Field(id))
                if self.is_gained_built_in(dialect, self[id].class, &self[id].name))
    }

    /// Those that the class sees, from the first declared to the last.
    pub fn operators(&self, class: ClassId, symbol: Symbol, fixity: Fixity) -> impl Iterator<Item = FunctionId> {
        let all = self.scopes.operators.get(&(symbol, fixity)).into_iter().flatten().copied();
        all.filter(move |&operator| self.descends(class, self[operator].class))
    }
}
