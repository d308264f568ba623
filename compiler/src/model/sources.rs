//! The way from a declaration back to its syntax, for the classes that have a source.
//!
//! A declaration holds no span or tree, only its number among those of its class. So an edit inside a function needs
//! only a new [`ClassSource`], and a class that was read from a compiled package needs none.

use super::entities::Name;
use super::tables::Model;
use crate::diagnostic::{Code, FIRST_DECLARED, Problem, already_declared};
use crate::source::{FileSpan, Span};
use crate::syntax::{self, Declaration, Expr, Ident, TypeExpr};
use crate::unit::Unit;
use std::sync::Arc;
use usc_format::package::{ClassId, FieldId, FunctionId, StateId, StructId};

/// Each with the span of its name, and in the order of those.
type Outline<'u> = Vec<(Span, Declaration<'u>)>;

self_cell::self_cell! {
    struct OutlinedUnit {
        owner: Arc<Unit>,
        #[covariant]
        dependent: Outline,
    }
}

/// A class's parsed file, with its declarations numbered.
pub struct ClassSource(OutlinedUnit);

/// Where in a class's source a name is declared.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    class: ClassId,
    part: Part,
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Header,
    Declaration(u32),
    Parameter { function: u32, index: u32 },
}

impl Anchor {
    pub fn of_class(class: ClassId) -> Anchor {
        Anchor { class, part: Part::Header }
    }

    /// Given that of a function.
    pub fn of_parameter(self, index: usize) -> Option<Anchor> {
        let Part::Declaration(function) = self.part else { return None };
        Some(Anchor { part: Part::Parameter { function, index: index as u32 }, ..self })
    }
}

impl ClassSource {
    pub fn new(unit: Arc<Unit>) -> ClassSource {
        ClassSource(OutlinedUnit::new(unit, |unit| {
            let mut outline = Vec::from_iter(Declaration::all(&unit.tree).into_iter().map(|it| (it.name().span, it)));
            outline.sort_by_key(|&(name, _)| name);
            outline
        }))
    }

    pub fn unit(&self) -> &Unit {
        self.0.borrow_owner()
    }

    /// The name that a word of this source declares or refers to. Only one that it declares has an anchor.
    pub fn name(&self, class: ClassId, word: Ident) -> Name {
        let index = self.0.borrow_dependent().binary_search_by_key(&word.span, |&(name, _)| name);
        let anchor = index.ok().map(|index| Anchor { class, part: Part::Declaration(index as u32) });
        Name { symbol: word.symbol, text: self.unit().spelling(word.span).into(), anchor }
    }

    /// Given that the name is of this class.
    pub fn declaration_of(&self, name: &Name) -> Option<Declaration<'_>> {
        let Part::Declaration(index) = name.anchor?.part else { return None };
        Some(self.declaration(index))
    }

    fn declaration(&self, index: u32) -> Declaration<'_> {
        self.0.borrow_dependent()[index as usize].1
    }

    fn span_of(&self, part: Part) -> Option<Span> {
        match part {
            // A file with a broken header stands for its class all the same.
            Part::Header => Some(self.unit().tree.header.as_ref().map_or(Span::default(), |header| header.name.span)),
            Part::Declaration(index) => Some(self.declaration(index).name().span),
            Part::Parameter { function, index } => match self.declaration(function) {
                Declaration::Function(function) => Some(function.parameters.get(index as usize)?.declarator.name.span),
                _ => None,
            },
        }
    }
}

impl Model {
    pub fn source(&self, class: ClassId) -> Option<&ClassSource> {
        self.sources[class.index()].as_deref()
    }

    /// For code that has some of the class's syntax in hand, and so knows that there is a source.
    pub fn unit(&self, class: ClassId) -> &Unit {
        self.source(class).expect("only a class with a source has syntax to read").unit()
    }

    pub fn spelling(&self, class: ClassId, span: Span) -> &str {
        self.unit(class).spelling(span)
    }

    pub fn problem(&self, class: ClassId, code: Code, span: Span, message: impl Into<String>) -> Problem {
        self.unit(class).problem(code, span, message)
    }

    /// The file that declares a name, and the name's span there.
    pub fn locate(&self, name: &Name) -> Option<(&Unit, Span)> {
        let anchor = name.anchor?;
        let source = self.source(anchor.class)?;
        Some((source.unit(), source.span_of(anchor.part)?))
    }

    pub fn place_of(&self, name: &Name) -> Option<FileSpan> {
        self.locate(name).map(|(unit, span)| unit.text.place(span))
    }

    pub fn problem_at(&self, name: &Name, code: Code, message: impl Into<String>) -> Problem {
        match self.locate(name) {
            Some((unit, span)) => unit.problem(code, span, message),
            None => Problem::new(code, None, message),
        }
    }

    /// The error for declaring a name after `earlier`.
    pub fn duplicate(&self, name: &Name, earlier: &Name) -> Problem {
        self.problem_at(name, Code::Duplicate, already_declared(&name.text))
            .note(self.place_of(earlier), FIRST_DECLARED)
    }

    pub fn syntax_of(&self, name: &Name) -> Option<Declaration<'_>> {
        self.source(name.anchor?.class)?.declaration_of(name)
    }

    pub fn function_syntax(&self, id: FunctionId) -> Option<&syntax::Function> {
        let Declaration::Function(syntax) = self.syntax_of(&self[id].name)? else { return None };
        Some(syntax)
    }

    pub fn parameter_syntax(&self, function: &super::FunctionInfo, index: usize) -> Option<&syntax::Parameter> {
        let Declaration::Function(syntax) = self.syntax_of(&function.name)? else { return None };
        syntax.parameters.get(index)
    }

    pub fn state_syntax(&self, id: StateId) -> Option<&syntax::State> {
        let Declaration::State(syntax) = self.syntax_of(&self[id].name)? else { return None };
        Some(syntax)
    }

    pub fn struct_syntax(&self, id: StructId) -> Option<&syntax::Struct> {
        let Declaration::Struct(syntax, _) = self.syntax_of(&self[id].name)? else { return None };
        Some(syntax)
    }

    /// The type and any length. The variable of a `delegate` has none.
    pub fn field_syntax(&self, id: FieldId) -> Option<(&TypeExpr, Option<&Expr>)> {
        let Declaration::Variable(variables, declarator) = self.syntax_of(&self[id].name)? else { return None };
        Some((&variables.ty, declarator.length.as_deref()))
    }

    /// Of its value.
    pub fn const_syntax(&self, index: usize) -> Option<&Expr> {
        let Declaration::Const(syntax) = self.syntax_of(&self.declared.consts[index].name)? else { return None };
        Some(&syntax.value)
    }
}
