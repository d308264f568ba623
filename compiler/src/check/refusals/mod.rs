//! Finds what the real engine's compiler would refuse. It is a warning, since usc has always compiled these forms.

mod classes;
mod expressions;
mod functions;
mod sizes;
mod statements;
mod states;
mod types;

pub(super) use types::named_in_headers;

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::dialect::Refusal;
use crate::lexer::trivia_length;
use crate::source::{Role, Span};
use crate::typed::BodyOwner;

impl Checker<'_> {
    /// Whether a form is worth looking for. Only the project's own warnings are shown.
    pub fn minds(&self, refusal: Refusal) -> bool {
        self.unit.dialect.refuses(refusal) && self.unit.source.role == Role::Project
    }

    /// Warns if this dialect's compiler is one that refuses the form.
    pub fn engine_refuses(&mut self, refusal: Refusal, span: Span) {
        if self.minds(refusal) {
            let (what, help) = refusal.wording();
            let message = format!("the {} compiler refuses {what}", self.unit.dialect);
            self.problems.push(self.unit.problem(Code::EngineRefuses, span, message).help(help));
        }
    }

    /// Marks the one-byte token at which the engine reports a mistake, if that is on a later line than the mistake.
    pub fn engine_stops_at(&mut self, mark: u32, mistake: Span) {
        let text = self.unit.text.text();
        let is_later = text.get(mistake.end as usize..mark as usize).is_some_and(|between| between.contains('\n'));
        if is_later && text.as_bytes().get(mark as usize).is_some_and(u8::is_ascii) {
            self.engine_refuses(Refusal::EarlierLine, Span { start: mark, end: mark + 1 });
        }
    }

    /// The engine finds a mistake in an expression only once it has read the token after `end`, and names that one's line.
    pub fn engine_stops_after(&mut self, end: u32, mistake: Span) {
        if self.minds(Refusal::EarlierLine) {
            let next = end + trivia_length(&self.unit.text.text().as_bytes()[end as usize..]) as u32;
            self.engine_stops_at(next, Span { end: mistake.start, ..mistake });
        }
    }

    /// The forms that need only the syntax and the declarations. Those of expressions are met as they are checked.
    pub fn find_refusals(&mut self, owner: BodyOwner) {
        if !self.unit.dialect.has_refusals() || self.unit.source.role != Role::Project || self.unit.source.is_generated
        {
            return;
        }
        match owner {
            BodyOwner::Class => self.refusals_in_class(),
            BodyOwner::Struct(id) => self.refusals_in_struct(id),
            BodyOwner::Function(id) => self.refusals_in_function(id),
            BodyOwner::State(id) => self.refusals_in_state(id),
        }
    }
}
