//! Refused statements, and statements in refused places.

use crate::check::checker::Checker;
use crate::dialect::{Refusal, starts_another_form};
use crate::limits::with_stack;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, Statement, StatementKind, sym};
use rustc_hash::FxHashMap;
use usc_format::Scalar;

/// How many branches and loops fit inside one another. A state takes one place from its functions.
const MAX_NESTING: u32 = 12;

/// What is around a statement.
#[derive(Clone, Copy, Default)]
struct Around {
    /// Whether a `switch` is nearer than any loop.
    is_in_switch: bool,
    /// The innermost `foreach`, which has labels of its own.
    foreach: Option<Span>,
    nesting: u32,
}

/// Each with its name in lower case, and the `foreach` around it.
#[derive(Default)]
struct Jumps {
    labels: FxHashMap<String, Option<Span>>,
    gotos: Vec<(String, Option<Span>, Span)>,
}

impl Checker<'_> {
    /// `braces` is the span of a function's body. The engine misses a label only at the end of that.
    pub(super) fn refusals_in_code(&mut self, code: &[Statement], braces: Option<Span>) {
        let mut jumps = Jumps::default();
        let nesting = u32::from(self.function.is_some() && self.state.is_some());
        for statement in code {
            self.refusals_in_statement(statement, Around { nesting, ..Around::default() }, &mut jumps);
        }
        for (label, foreach, span) in jumps.gotos {
            match (jumps.labels.get(&label), braces) {
                (Some(around_label), _) if *around_label != foreach => {
                    self.engine_refuses(Refusal::GotoAcrossForEach, span);
                }
                (None, Some(braces)) if foreach.is_none() => self.engine_stops_at(braces.end - 1, span),
                _ => {}
            }
        }
    }

    fn refusals_in_statement(&mut self, statement: &Statement, mut around: Around, jumps: &mut Jumps) {
        let span = statement.span;
        match first_word(statement) {
            Some(word) if word.symbol == sym::STATIC => self.engine_refuses(Refusal::LeadingKeyword, span),
            Some(word) if self.minds(Refusal::KeywordAsName) && starts_another_form(word.symbol) => {
                self.engine_refuses(Refusal::KeywordAsName, word.span);
            }
            _ => {}
        }
        if nests(statement) {
            if around.nesting == MAX_NESTING {
                self.engine_refuses(Refusal::DeepNesting, span);
            }
            around.nesting += 1;
        }
        let in_loop = Around { is_in_switch: false, ..around };
        let mut descend =
            |checker: &mut Self, inner, around| with_stack(|| checker.refusals_in_statement(inner, around, jumps));
        match &statement.kind {
            StatementKind::Block(statements) => {
                for inner in statements {
                    descend(self, inner, around);
                }
            }
            StatementKind::If(arms, otherwise) => {
                for body in arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()) {
                    descend(self, body, around);
                }
            }
            StatementKind::While(_, body) | StatementKind::Do(body, _) => descend(self, body, in_loop),
            StatementKind::For(parts) => descend(self, &parts.body, in_loop),
            StatementKind::ForEach(_, body) => descend(self, body, Around { foreach: Some(span), ..in_loop }),
            StatementKind::Switch(_, body) => {
                let first = body.iter().find(|inner| !matches!(inner.kind, StatementKind::Empty));
                if let Some(first) =
                    first.filter(|it| !matches!(it.kind, StatementKind::Case(_) | StatementKind::Broken(_)))
                {
                    self.engine_refuses(Refusal::BeforeFirstCase, first.span);
                }
                let cases = body.iter().take_while(|inner| !matches!(inner.kind, StatementKind::Case(None)));
                for inner in cases.filter(|inner| first_word(inner).is_some_and(|it| it.symbol == sym::DEFAULT)) {
                    self.engine_refuses(Refusal::LeadingKeyword, inner.span);
                }
                for inner in body {
                    descend(self, inner, Around { is_in_switch: true, ..around });
                }
            }
            StatementKind::Locals(locals) => self.refusals_in_variables(locals),
            StatementKind::Const(constant) if !self.is_literal(&constant.value) => {
                self.engine_refuses(Refusal::ConstValue, constant.value.span);
            }
            StatementKind::Absent => self.engine_refuses(Refusal::NoBranch, span),
            StatementKind::Continue if around.is_in_switch => self.engine_refuses(Refusal::ContinueInSwitch, span),
            StatementKind::Stop if around.foreach.is_some() => self.engine_refuses(Refusal::StopInForEach, span),
            StatementKind::Expression(Expr { kind: ExprKind::New(_), .. }) => {
                self.engine_refuses(Refusal::NewAlone, span)
            }
            StatementKind::Label(name) => {
                _ = jumps.labels.insert(self.text(name.span).to_ascii_lowercase(), around.foreach)
            }
            StatementKind::Goto(label) => self.refusals_in_goto(label, around, jumps),
            _ => {}
        }
    }

    /// In state code a label is a value of type `name`. In a function or a `foreach`, it is one word.
    fn refusals_in_goto(&mut self, label: &Expr, around: Around, jumps: &mut Jumps) {
        let is_value = self.function.is_none() && around.foreach.is_none();
        let word = match &label.kind {
            ExprKind::Name(name) if is_value && !self.is_variable(name.symbol) => {
                return self.engine_refuses(Refusal::GotoBareLabel, label.span);
            }
            _ if is_value => return,
            ExprKind::Name(name) => self.text(name.span),
            ExprKind::Constant(id) => match &self.unit.constant(*id).payload[..] {
                [Scalar::Name(name)] => name,
                _ => return,
            },
            _ => return self.engine_refuses(Refusal::GotoWithParentheses, label.span),
        };
        jumps.gotos.push((word.to_ascii_lowercase(), around.foreach, label.span));
    }
}

fn nests(statement: &Statement) -> bool {
    use StatementKind::{Do, For, ForEach, If, Switch, While};
    matches!(statement.kind, If(..) | While(..) | Do(..) | For(..) | ForEach(..) | Switch(..))
}

fn first_word(statement: &Statement) -> Option<Ident> {
    let (StatementKind::Expression(first) | StatementKind::Assign(first, _)) = &statement.kind else { return None };
    match &first.leftmost().kind {
        ExprKind::Name(word) => Some(*word),
        ExprKind::Call(call) => Some(call.name),
        _ => None,
    }
}
