//! Refused forms in the declaration of a state.

use crate::check::checker::Checker;
use crate::dialect::Refusal;
use crate::model::Variable;
use crate::syntax::{self, Declaration, Ident, Symbol, sym};
use usc_format::package::{ClassId, StateId};

impl Checker<'_> {
    pub(super) fn refusals_in_state(&mut self, id: StateId) {
        let model = self.model;
        let Some(syntax) = model.state_syntax(id) else { return };
        let name = syntax.name;
        if let [first, second] = &syntax.modifiers.0[..]
            && (first.word.symbol, second.word.symbol) == (sym::SIMULATED, sym::AUTO)
        {
            self.engine_refuses(Refusal::Modifier, second.word.span);
        }
        let parent_class = model[self.class].parent;
        let overrides = parent_class.is_some_and(|class| model.scopes.states.get(class, name.symbol).is_some());
        let is_inherited_name = parent_class.is_some_and(|class| self.engine_has_member(class, name.symbol));
        if is_inherited_name && !overrides {
            self.engine_refuses(Refusal::NameTaken, name.span);
        }
        if let Some(parent) = syntax.parent {
            let is_inherited =
                parent_class.is_some_and(|class| model.scopes.states.get(class, parent.symbol).is_some());
            let extended = model.scopes.states.get(self.class, parent.symbol);
            if extended.is_none() {
                self.engine_stops_after(parent.span.end, parent.span);
            } else if overrides {
                self.engine_refuses(Refusal::ExtendsInOverride, parent.span);
            } else if !is_inherited && extended.is_some_and(|it| self.is_declared_after(&model[it].name, parent.span)) {
                self.engine_refuses(Refusal::LaterState, parent.span);
            }
        }
        self.refusals_in_ignores(syntax);
        self.refusals_in_code(&syntax.code, None);
    }

    /// Whether the class has a variable, constant, type or function of that name in the real engine too.
    fn engine_has_member(&self, class: ClassId, name: Symbol) -> bool {
        let model = self.model;
        let is_real = |owner, name| !model.is_only_built_in(self.unit.dialect, owner, name);
        let is_real_variable = |variable| match variable {
            Variable::Field(id) => is_real(model[id].class, &model[id].name),
            _ => true,
        };
        let declared_type = model.scopes.types.get(class, name).and_then(|base| model.origin_of_type(base));
        model.scopes.variables.get(class, name).is_some_and(is_real_variable)
            || declared_type.is_some_and(|(name, owner)| is_real(owner, name))
            || model.find_function(class, None, name).is_some_and(|id| is_real(model[id].class, &model[id].name))
    }

    /// A probe is switched off by its name. Any other function gets an empty version, which needs the original.
    fn refusals_in_ignores(&mut self, syntax: &syntax::State) {
        let model = self.model;
        let own = Declaration::among(&syntax.members);
        for (index, &ignored) in syntax.ignores.iter().enumerate() {
            if self.unit.dialect.is_probe(self.text(ignored.span)) {
                continue;
            }
            let is_it = |name: Ident| name.symbol == ignored.symbol;
            let is_repeated = syntax.ignores[..index].iter().copied().chain(own.iter().map(|it| it.name())).any(is_it);
            let original = model.find_function(self.class, None, ignored.symbol);
            let is_known = original.is_some_and(|id| {
                !self.is_declared_after(&model[id].name, ignored.span) || model.overridden(id).is_some()
            });
            if is_repeated || !is_known {
                self.engine_refuses(Refusal::Ignored, ignored.span);
            }
        }
    }
}
