//! Finds, for an editor, what the names stand for that checking alone has no need to resolve.

use super::callees::Callee;
use super::checker::{Checker, Value};
use crate::model::{Definition, Literal, ParameterInfo};
use crate::source::{FileSpan, Span, scan};
use crate::syntax::{Call, Entry, Expr, ExprKind, Member, Statement, StatementKind, Symbol};
use crate::typed::{self, Dispatch};
use usc_format::Scalar;
use usc_format::package::*;

/// What a `name` argument is the name of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    State,
    Label,
    Function,
}

/// The language has no types for these, but every engine calls such parameters `NewState`, `Label` or `InTimerFunc`.
pub fn named_by(parameter: &ParameterInfo) -> Option<Named> {
    if parameter.ty != Type::NAME.into() {
        return None;
    }
    let kinds = [("label", Named::Label), ("state", Named::State), ("func", Named::Function)];
    let found = kinds.into_iter().find(|(part, _)| scan::find_in_any_case(&parameter.name.text, part).is_some());
    found.map(|(_, kind)| kind)
}

fn find_label(code: &[Statement], label: Symbol) -> Option<Span> {
    let mut found = None;
    let mut look = |statement: &Statement| match statement.kind {
        StatementKind::Label(name) if name.symbol == label => found = found.or(Some(name.span)),
        _ => {}
    };
    for statement in code {
        statement.walk(&mut look);
    }
    found
}

impl<'a> Checker<'a> {
    pub fn mention_literal(&mut self, literal: &Literal, span: Span) {
        match *literal {
            Literal::Class(id) => self.mention(span, |_| Some(Definition::Class(id))),
            Literal::Enum(id) => self.mention(span, |_| Some(Definition::Enum(id))),
            Literal::EnumValue(id, value) => {
                self.mention(span, |_| Some(Definition::Enum(id)));
                self.mention(span, |_| Some(Definition::EnumValue(id, value)));
            }
            Literal::Asset(id, ref name) if self.mentions.is_some() => {
                let assets = &self.model.assets;
                let start = self.text(span).rfind(name).map(|at| span.start as usize + at);
                if let Some((start, asset)) = start.zip(assets.get(&self.model[id].name.text, name)) {
                    self.mention(Span::new(start..start + name.len()), |_| assets.place(asset).map(Definition::Asset));
                }
                let class = Span { end: span.start + self.text(span).find('\'').unwrap_or(0) as u32, ..span };
                self.mention(class, |_| Some(Definition::Class(id)));
            }
            _ => {}
        }
    }

    pub fn mention_enum(&mut self, path: &Expr) {
        self.mention(path.span, |it| it.model.find_enum(it.class, path.last_name()?.symbol).map(Definition::Enum));
    }

    /// The function, and the states, labels and functions that its arguments name.
    pub fn mention_call(&mut self, callee: Callee, call: &'a Call) {
        if self.mentions.is_none() {
            return;
        }
        let model = self.model;
        let is_named = callee.dispatch != Dispatch::Delegate;
        self.mention(call.name.span, |_| is_named.then_some(Definition::Function(callee.function)));
        let class = callee.receiver.and_then(|receiver| model.class_of(receiver.ty)).unwrap_or(self.class);
        let mut state = self.state_name();
        for (argument, parameter) in call.arguments.iter().zip(&model[callee.function].parameters) {
            let Some(Expr { kind: ExprKind::Constant(id), span, .. }) = argument else { continue };
            let Some(name) = self.symbol_in(self.unit.constant(*id).scalar(&model.table)) else { continue };
            let definition = match named_by(parameter) {
                Some(Named::State) => self.state_for(class, *state.insert(name)),
                Some(Named::Label) => state.and_then(|state| self.state_label(class, state, name)),
                Some(Named::Function) => model.find_function(class, state, name).map(Definition::Function),
                None => None,
            };
            self.mention(*span, |_| definition);
        }
    }

    fn symbol_in(&self, literal: Option<&Scalar>) -> Option<Symbol> {
        let Some(Scalar::Name(text)) = literal else { return None };
        self.model.symbols.get(text)
    }

    /// Code can enter a state that only a subclass has.
    fn state_for(&self, class: ClassId, name: Symbol) -> Option<Definition> {
        let mut family = self.model[class].family.clone().map(ClassId);
        family.find_map(|class| self.model.scopes.states.get(class, name)).map(Definition::State)
    }

    /// The state in `GetStateName() == 'Idle'`.
    pub fn state_compared(&self, left: Value, right: Value) -> Option<Definition> {
        let typed::ExprKind::Call(typed::Call { function: id, receiver: None, .. }) = *self.kind(left) else {
            return None;
        };
        let is_state = self.model[id].name.text.eq_ignore_ascii_case("GetStateName");
        self.state_for(self.class, self.symbol_in(self.scalar_of(right)).filter(|_| is_state)?)
    }

    /// A variable, function or state of this class.
    pub fn member_named(&self, name: Symbol) -> Option<Definition> {
        let model = self.model;
        let variable = model.find_variable(self.class, name).and_then(|variable| model.definition_of(variable));
        let function = || model.find_function(self.class, self.state_name(), name).map(Definition::Function);
        variable.or_else(function).or_else(|| model.scopes.states.get(self.class, name).map(Definition::State))
    }

    pub fn label_at(&self, place: FileSpan) -> Definition {
        if self.function.is_some() { Definition::Label(place) } else { Definition::StateLabel(place) }
    }

    /// Where a `goto` leads.
    pub fn label_named_by(&self, name: Value) -> Option<Definition> {
        let name = self.symbol_in(self.scalar_of(name))?;
        if self.function.is_none() {
            return self.state_label(self.class, self.state_name()?, name);
        }
        find_label(self.code, name).map(|span| self.label_at(self.unit.text.place(span)))
    }

    fn state_label(&self, class: ClassId, state: Symbol, label: Symbol) -> Option<Definition> {
        let model = self.model;
        let versions = |name| model.lineage(class).filter_map(move |class| model.scopes.states.get(class, name));
        model.state_lineage(class, state).flat_map(|id| versions(model[id].name.symbol)).find_map(|id| {
            let span = find_label(&model.state_syntax(id)?.code, label)?;
            Some(Definition::StateLabel(model.unit(model[id].class).text.place(span)))
        })
    }

    /// The nearest `Begin Object` that has this name and a class.
    pub fn subobject_named(&self, name: &str) -> Option<Definition> {
        self.model.lineage(self.class).find_map(|class| {
            let unit = self.model.source(class)?.unit();
            let span = unit.tree.members.iter().flat_map(Member::entries).find_map(|entry| match entry {
                Entry::Begin(it) => it.class.and(it.name).filter(|&own| unit.spelling(own).eq_ignore_ascii_case(name)),
                _ => None,
            })?;
            Some(Definition::Subobject(unit.text.place(span)))
        })
    }
}
