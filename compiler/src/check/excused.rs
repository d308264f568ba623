//! What takes the place of a dependency's code that has an error.

use super::checker::Checker;
use crate::syntax::{self, Ident};
use crate::typed::{BodyOwner, Content, Expressions, LabelId, Statement, StatementKind};
use crate::unit::Excuse;

impl Checker<'_> {
    /// If the body has an error and is a dependency's, that becomes a warning and the code only fails.
    pub(super) fn excuse(&mut self, owner: BodyOwner, content: &mut Content) {
        match (owner, content) {
            (BodyOwner::Function(id), Content::Function(function)) if function.statements.is_some() => {
                let name = self.model.function_syntax(id).map(|syntax| syntax.name);
                let Some(excuse) = name.and_then(|name| self.excuse_for(name, false)) else { return };
                self.locals.truncate(function.parameters.len());
                for parameter in &mut function.parameters {
                    parameter.default = None;
                }
                function.statements = Some(vec![failure(&excuse)]);
            }
            (BodyOwner::State(id), Content::StateCode(statements)) => {
                let Some(state) = self.model.state_syntax(id) else { return };
                let Some(excuse) = self.excuse_for(state.name, true) else { return };
                self.locals.clear();
                *statements = self.labels_of(&state.code);
                statements.push(failure(&excuse));
            }
            _ => {}
        }
    }

    fn excuse_for(&mut self, name: Ident, is_state: bool) -> Option<Excuse> {
        let excuse = match self.unit.excuses.iter().find(|excuse| excuse.owner == name.span) {
            Some(of_syntax) => {
                self.problems.clear();
                of_syntax.clone()
            }
            None => self.unit.excuse(name, is_state, &mut self.problems)?,
        };
        self.expressions = Expressions::default();
        Some(excuse)
    }

    /// Each of them once, so that the state can still be entered there.
    fn labels_of(&self, code: &[syntax::Statement]) -> Vec<Statement> {
        let mut names = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
        for statement in code {
            statement.walk(&mut |inner| {
                if let syntax::StatementKind::Label(name) = inner.kind {
                    names.insert(name.symbol, name.span);
                }
            });
        }
        let label = |(id, span)| Statement {
            kind: StatementKind::Label { id: LabelId(id), name: self.text(span).to_owned() },
            span,
        };
        (0..).zip(names.into_values()).map(label).collect()
    }
}

fn failure(excuse: &Excuse) -> Statement {
    Statement { kind: StatementKind::Fail(excuse.message.clone()), span: excuse.at }
}
