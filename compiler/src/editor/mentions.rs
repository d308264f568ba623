//! Lists the names in a class with what each stands for: the checker's for bodies, and the model's for declarations.

use super::program::Program;
use crate::check::{self, Probe};
use crate::limits::with_stack;
use crate::model::{Definition, Model};
use crate::source::{Span, scan};
use crate::syntax::{Declaration, Declarator, Expr, Ident, Path, Statement, TypeExpr, TypeKind, sym};
use crate::typed::BodyOwner;
use std::collections::BTreeMap;
use usc_format::package::*;

impl Program {
    /// With `only`, just those that touch this offset are sure to be there.
    pub(super) fn mentions(&self, class: ClassId, only: Option<u32>) -> BTreeMap<Span, Definition> {
        let Some(model) = self.model().filter(|model| model.source(class).is_some()) else { return BTreeMap::new() };
        let is_wanted = |span: Span| only.is_none_or(|offset| span.touches(offset));
        let has_code = |it: &Declaration<'_>| matches!(it, Declaration::Function(_) | Declaration::State(_));
        let mut declarations = Declaration::among(&model.unit(class).tree.members);
        let is_in_code = only.is_some() && declarations.iter().any(|it| has_code(it) && is_wanted(it.span()));
        declarations.retain(|it| if has_code(it) { is_wanted(it.span()) } else { !is_in_code });

        let mut lister = Lister { model, class, probe: Probe::new(model, class, None), found: Vec::new() };
        lister.header();
        for declaration in declarations {
            lister.declaration(declaration, None);
        }
        let bodies = check::bodies(model, class).filter(|body| match *body {
            BodyOwner::Function(id) => model.function_syntax(id).is_some_and(|it| is_wanted(it.span)),
            BodyOwner::State(id) => model.state_syntax(id).is_some_and(|it| is_wanted(it.span)),
            BodyOwner::Class | BodyOwner::Struct(_) => !is_in_code,
        });
        let in_bodies = bodies.flat_map(|body| Probe::new(model, class, Some(body)).take_mentions());
        self.narrowed(class, lister.found.into_iter().chain(in_bodies).filter(|(span, _)| is_wanted(*span)))
    }

    /// Cuts each span down to the name in it. One without the name is code that the compiler made up, and is dropped.
    pub(super) fn narrowed(
        &self,
        class: ClassId,
        found: impl IntoIterator<Item = (Span, Definition)>,
    ) -> BTreeMap<Span, Definition> {
        let narrow = |(span, definition): (Span, Definition)| {
            if let Definition::Asset(_) = definition {
                return Some((span, definition));
            }
            let text = self.model()?.unit(class).text.text().get(span.range())?;
            let name = self.name_of(definition);
            let (at, _) =
                scan::words(text).chain([(0, text)]).filter(|(_, it)| it.eq_ignore_ascii_case(name)).last()?;
            let start = span.start as usize + at;
            (!name.is_empty()).then_some((Span::new(start..start + name.len()), definition))
        };
        let mut mentions = BTreeMap::new();
        mentions.extend(found.into_iter().filter_map(narrow));
        mentions
    }
}

/// What a declaration in a class declares. `outer` is what declares it, unless the class does.
pub fn declared_by(
    model: &Model,
    class: ClassId,
    declaration: Declaration<'_>,
    outer: Option<Definition>,
) -> Option<Definition> {
    let name = declaration.name();
    let scopes = &model.scopes;
    match (declaration, outer) {
        (Declaration::Variable(..), Some(Definition::Struct(id))) => {
            model.struct_member(id, name.symbol).map(Definition::Field)
        }
        (Declaration::Variable(..) | Declaration::Const(_), _) => {
            model.definition_of(scopes.variables.get(class, name.symbol)?)
        }
        (Declaration::Struct(..) | Declaration::Enum(..), _) => {
            Definition::of_type(scopes.types.get(class, name.symbol)?)
        }
        (Declaration::EnumValue(_), Some(Definition::Enum(id))) => {
            model[id].value(model.spelling(class, name.span)).map(|value| Definition::EnumValue(id, value))
        }
        (Declaration::EnumValue(_), _) => None,
        (Declaration::Function(_), _) => {
            let range = &model[class].functions;
            let own = &model.declared.functions[range.start as usize..range.end as usize];
            let index =
                own.binary_search_by_key(&Some(name.span), |function| Some(model.locate(&function.name)?.1)).ok()?;
            Some(Definition::Function(FunctionId(range.start + index as u32)))
        }
        (Declaration::State(_), _) => scopes.states.get(class, name.symbol).map(Definition::State),
    }
}

struct Lister<'a> {
    model: &'a Model,
    class: ClassId,
    probe: Probe<'a>,
    found: Vec<(Span, Definition)>,
}

impl<'a> Lister<'a> {
    fn add(&mut self, name: Ident, definition: Option<Definition>) {
        self.found.extend(definition.map(|definition| (name.span, definition)));
    }

    fn header(&mut self) {
        let Some(header) = &self.model.unit(self.class).tree.header else { return };
        self.add(header.name, Some(Definition::Class(self.class)));
        if let Some((_, parent)) = &header.parent {
            self.add(parent.name, self.model[self.class].parent.map(Definition::Class));
        }
        for modifier in &header.modifiers {
            let is_order = self.model.spelling(self.class, modifier.word.span).eq_ignore_ascii_case("dependson");
            if is_order || matches!(modifier.word.symbol, sym::WITHIN | sym::IMPLEMENTS) {
                for path in &modifier.arguments {
                    self.class_path(path);
                }
            }
        }
    }

    fn declaration(&mut self, declaration: Declaration<'a>, outer: Option<Definition>) {
        let (model, class) = (self.model, self.class);
        let definition = declared_by(model, class, declaration, outer);
        self.add(declaration.name(), definition);
        match declaration {
            Declaration::Variable(variables, declarator) => self.variable(&variables.ty, declarator),
            Declaration::Struct(declared, _) => {
                if let Some(parent) = &declared.parent {
                    self.type_path(parent);
                }
            }
            Declaration::Const(constant) => self.constant(&constant.value),
            Declaration::Function(function) => {
                if let Some(result) = &function.result {
                    self.type_name(result);
                }
                for parameter in &function.parameters {
                    self.variable(&parameter.ty, &parameter.declarator);
                }
                self.locals(function.body.as_deref().unwrap_or_default());
            }
            Declaration::State(state) => {
                if let Some(parent) = state.parent {
                    self.add(parent, model.scopes.states.get(class, parent.symbol).map(Definition::State));
                }
                for &ignored in &state.ignores {
                    let function = model.find_function(class, Some(state.name.symbol), ignored.symbol);
                    self.add(ignored, function.map(Definition::Function));
                }
                self.locals(&state.code);
            }
            Declaration::Enum(declared, _) => {
                for number in declared.values.iter().filter_map(|value| value.number.as_ref()) {
                    self.constant(number);
                }
            }
            Declaration::EnumValue(_) => {}
        }
        with_stack(|| declaration.children().into_iter().for_each(|child| self.declaration(child, definition)));
    }

    fn locals(&mut self, code: &'a [Statement]) {
        for statement in code {
            statement.walk(&mut |inner| {
                let on_line = inner.locals().into_iter().flat_map(|it| it.names.iter().map(|name| (&it.ty, name)));
                for (ty, declarator) in on_line.chain(inner.loop_locals().map(|(ty, name)| (ty, name))) {
                    self.variable(ty, declarator);
                }
            });
        }
    }

    fn variable(&mut self, ty: &TypeExpr, declarator: &'a Declarator) {
        self.type_name(ty);
        if let Some(length) = &declarator.length {
            self.constant(length);
        }
    }

    /// A length may also be the name of an enum.
    fn constant(&mut self, expr: &'a Expr) {
        self.probe.type_of(expr);
        self.found.extend(self.probe.take_mentions());
        if let Some(name) = expr.last_name() {
            self.add(name, self.model.find_enum(self.class, name.symbol).map(Definition::Enum));
        }
    }

    fn type_name(&mut self, ty: &TypeExpr) {
        match &ty.kind {
            TypeKind::Named(path) => self.type_path(path),
            TypeKind::Class(Some(limit)) => self.class_path(limit),
            TypeKind::Array(element, _) => self.type_name(element),
            TypeKind::Keyed(parts) => {
                for part in parts.iter() {
                    self.type_name(part);
                }
            }
            TypeKind::Delegate(path) => {
                if let Ok(Type { base: Base::Delegate(id), .. }) = self.model.resolve_type(self.class, ty) {
                    self.member_path(path, Some(Definition::Function(id)));
                }
            }
            _ => {}
        }
    }

    fn class_path(&mut self, path: &Path) {
        self.add(path.name, self.model.resolve_class(self.class, path).ok().map(Definition::Class));
    }

    fn type_path(&mut self, path: &Path) {
        self.member_path(path, self.model.resolve_named_type(self.class, path).ok().and_then(Definition::of_type));
    }

    /// What stands before the name of a class is a package, and before any other name a class.
    fn member_path(&mut self, path: &Path, definition: Option<Definition>) {
        self.add(path.name, definition);
        if let Some(&owner) = path.qualifiers.last().filter(|_| !matches!(definition, Some(Definition::Class(_)))) {
            self.add(owner, self.model.find_class(self.class, None, owner.symbol).map(Definition::Class));
        }
    }
}
