//! Calls that the engines' compilers bind to one function: those of `Super`, and of what a class `imports`.

use super::callees::Callee;
use super::checker::{Checker, Value};
use super::refusals::named_in_headers;
use crate::dialect::Feature;
use crate::model::{Literal, Version};
use crate::syntax::{Ident, Symbol, sym};
use crate::typed::{Conversion, Dispatch, ExprKind};
use usc_format::package::{Base, ClassId, FunctionFlags, StateId, Type};

impl Checker<'_> {
    /// `Super.F()`, or with an ancestor `Super(Ancestor).F()`.
    pub(super) fn super_version(&self, ancestor: Option<ClassId>, name: Ident) -> Option<Version> {
        let (model, dialect) = (self.model, self.unit.dialect);
        let parent = model[self.class].parent.unwrap_or(self.class);
        let (state, class) = match (ancestor, self.state) {
            (_, None) => (None, ancestor.unwrap_or(parent)),
            (Some(class), Some(_)) if dialect.has(Feature::StatelessSuper) => (None, class),
            (Some(class), Some(own)) => (model.scopes.states.get(class, model[own].name.symbol), class),
            (None, Some(own)) => {
                (model.parent_state(own), if dialect.has(Feature::SuperInOwnClass) { self.class } else { parent })
            }
        };
        match state {
            Some(state) => self.version_from_state(state, name),
            None => model.find_function(class, None, name.symbol).map(Version::from),
        }
    }

    /// The state that `Super(Name)` means. The running one's own name means its parent.
    pub(super) fn super_state(&self, name: Symbol) -> Option<StateId> {
        let model = self.model;
        let mut parents = self.state.into_iter().flat_map(|own| model.parent_states(own).skip(1));
        parents.find(|&state| model[state].name.symbol == name).or_else(|| model.scopes.states.get(self.class, name))
    }

    /// If no state has the function, the search goes on in the class of this state, and so passes over its subclasses.
    pub(super) fn version_from_state(&self, state: StateId, name: Ident) -> Option<Version> {
        let model = self.model;
        let text = self.text(name.span);
        let is_probe = self.unit.dialect.generation().probes().any(|probe| probe.eq_ignore_ascii_case(text));
        let in_class = || model.find_function(model[state].class, None, name.symbol).map(Version::from);
        model.version_in_states(state, name.symbol, is_probe).or_else(in_class)
    }

    /// A static function that one of the classes in `imports(...)` declares. `holder` stands before the dot.
    pub(super) fn imported_callee(&mut self, holder: Option<Value>, name: Ident) -> Option<Callee> {
        let model = self.model;
        let importer = holder.map_or(Some(self.class), |holder| model.class_of(holder.ty))?;
        let (class, function) = named_in_headers(model, importer, sym::IMPORTS).find_map(|class| {
            let function = model.find_function(class, None, name.symbol)?;
            (model[function].class == class && model[function].is(FunctionFlags::STATIC)).then_some((class, function))
        })?;
        let literal = self.value(ExprKind::Literal(Literal::Class(class)), Base::Class(class), name.span);
        let defaults = self.value(ExprKind::DefaultsOf(literal.id), Base::Object(class), name.span);
        let receiver = holder.map_or(defaults, |holder| {
            let condition = self.implicitly(holder, Conversion::Computed, Type::BOOL).id;
            let none = self.literal(Literal::None, name.span);
            let when_false = self.convert(none, defaults.ty).id;
            self.value(ExprKind::Conditional { condition, when_true: defaults.id, when_false }, defaults.ty, name.span)
        });
        Some(Callee { function, receiver: Some(receiver), dispatch: Dispatch::Imported(holder.map(|it| it.id)) })
    }
}
