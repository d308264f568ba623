//! Refused types and lengths. The engine reads a package once from top to bottom, so it knows only what came before.

use crate::check::checker::Checker;
use crate::dialect::{Refusal, is_modifier_before_type};
use crate::model::{Model, Name, Ty, Variable};
use crate::source::Span;
use crate::syntax::{Declaration, Declarator, Path, Symbol, TypeExpr, TypeKind, sym};
use std::ops::RangeInclusive;
use usc_format::package::{Base, ClassId};

/// A length of 1 means "no array" to the engine.
const LENGTHS: RangeInclusive<i32> = 2..=16384;

impl Checker<'_> {
    pub(super) fn refusals_in_type(&mut self, ty: &TypeExpr) {
        match &ty.kind {
            TypeKind::Named(path) if path.qualifiers.is_empty() && self.is_taken_for_modifier(path) => {
                self.engine_refuses(Refusal::KeywordAsName, path.span());
            }
            TypeKind::Named(path) => self.refusals_in_named_type(path),
            TypeKind::Class(Some(limit)) if !limit.qualifiers.is_empty() => {
                self.engine_refuses(Refusal::TypeWithPackage, limit.span());
            }
            TypeKind::Array(element, _) => self.refusals_in_type(element),
            _ => {}
        }
    }

    fn is_taken_for_modifier(&self, ty: &Path) -> bool {
        self.minds(Refusal::KeywordAsName) && is_modifier_before_type(self.text(ty.name.span))
    }

    pub(super) fn refusals_in_named_type(&mut self, path: &Path) {
        let model = self.model;
        let Ok(base) = model.resolve_named_type(self.class, path) else { return };
        if let Some((name, owner)) = model.origin_of_type(base) {
            self.refusals_in_library(owner, name, path.span());
        }
        let refusal = match (model.origin_of_type(base), &path.qualifiers[..]) {
            (None, []) => (base == Base::String && path.name.symbol == sym::BUTTON).then_some(Refusal::MissingType),
            (None, _) => Some(Refusal::TypeWithPackage),
            (Some((name, _)), _) if self.is_declared_after(name, path.name.span) => Some(Refusal::LaterType),
            (Some((name, _)), []) => {
                let is_known = self.sees_type(path.name.symbol) && !self.is_inside_another_struct(name, path.name.span);
                (!is_known).then_some(Refusal::ForeignType)
            }
            (Some((_, owner)), _) => self.is_read_later(owner).then_some(Refusal::UnparsedType),
        };
        if let Some(refusal) = refusal {
            self.engine_refuses(refusal, path.span());
        }
    }

    pub(super) fn refusals_in_declarator(&mut self, declarator: &Declarator) {
        if declarator.name.symbol == sym::ARRAYCOUNT {
            self.engine_refuses(Refusal::KeywordAsName, declarator.name.span);
        }
        let model = self.model;
        let Some(length) = declarator.length.as_deref() else { return };
        let is_earlier_constant = |symbol| match model.scopes.variables.get(self.class, symbol) {
            Some(Variable::Const(index)) => !self.is_declared_after(&model.declared.consts[index].name, length.span),
            _ => false,
        };
        let is_readable = self.is_literal(length) || length.as_name().is_some_and(|it| is_earlier_constant(it.symbol));
        if model.array_length(self.class, length).is_ok_and(|count| !is_readable || !LENGTHS.contains(&count)) {
            self.engine_refuses(Refusal::ArrayLength, length.span);
        }
    }

    /// Whether this class declares the name further down than `here`.
    pub(super) fn is_declared_after(&self, name: &Name, here: Span) -> bool {
        self.model.locate(name).is_some_and(|(unit, span)| unit.file == self.unit.file && span > here)
    }

    /// Whether the bare name of a struct or an enum means something here.
    pub(super) fn sees_type(&self, name: Symbol) -> bool {
        let model = self.model;
        let has_type = |class| model.scopes.types.get(class, name).is_some();
        has_type(self.class) || named_in_headers(model, self.class, sym::IMPORTS).any(has_type)
    }

    /// Whether a struct of this class declares the type, and `here` is outside that struct.
    fn is_inside_another_struct(&self, name: &Name, here: Span) -> bool {
        let Some((unit, declared)) = self.model.locate(name).filter(|(unit, _)| unit.file == self.unit.file) else {
            return false;
        };
        let is_nested_there = |declaration| match declaration {
            Declaration::Struct(outer, span) => {
                outer.name.span != declared && span.touches(declared.start) && !span.touches(here.start)
            }
            _ => false,
        };
        unit.tree.members.iter().filter_map(Declaration::type_in).any(is_nested_there)
    }

    /// A package's classes are read down the tree of classes. Among siblings, those of earlier packages come first, and
    /// then its own by name. The order among earlier packages is not known here.
    fn is_read_later(&self, other: ClassId) -> bool {
        let model = self.model;
        let is_own = |class: ClassId| model[class].package == model[self.class].package;
        let mut asked_for =
            [sym::DEPENDSON, sym::IMPORTS].into_iter().flat_map(|it| named_in_headers(model, self.class, it));
        if !is_own(other) || model.descends(self.class, other) || asked_for.any(|class| model.descends(class, other)) {
            return false;
        }
        let branch = |from, apart_from| model.lineage(from).take_while(|&it| !model.descends(apart_from, it)).last();
        let (Some(own), Some(theirs)) = (branch(self.class, other), branch(other, self.class)) else { return true };
        let name = |class: ClassId| model[class].name.text.to_ascii_lowercase();
        is_own(theirs) && (!is_own(own) || name(own) < name(theirs))
    }

    /// Whether the class of an object has an enum or a struct of this name.
    pub(super) fn has_type_named(&self, object: Ty, name: Symbol) -> bool {
        self.model.class_of(object).is_some_and(|class| self.model.scopes.types.get(class, name).is_some())
    }
}

/// The classes that a modifier names, in the header of a class or of an ancestor.
pub fn named_in_headers(model: &Model, class: ClassId, word: Symbol) -> impl Iterator<Item = ClassId> {
    model.lineage(class).flat_map(move |class| {
        let header = model.source(class).and_then(|source| source.unit().tree.header.as_ref());
        let modifiers = header.into_iter().flat_map(|header| &header.modifiers);
        let named = modifiers.filter(move |modifier| modifier.word.symbol == word).flat_map(|it| &it.arguments);
        named.filter_map(move |path| model.resolve_class(class, path).ok())
    })
}
