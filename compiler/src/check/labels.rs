//! Labels and `goto`. In a function they are plain jumps; in state code a label is found by name when it runs.

use super::checker::{Checker, Label};
use crate::diagnostic::{Code, did_you_mean};
use crate::limits::MOST_CANDIDATES;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Ident, sym};
use crate::typed::{LabelId, StatementKind};
use usc_format::Scalar;
use usc_format::package::Type;

impl<'a> Checker<'a> {
    fn label_named(&mut self, name: &str, span: Span) -> &mut Label {
        let id = LabelId(self.labels.len() as u32);
        self.labels.entry(name.to_ascii_lowercase()).or_insert(Label { id, span, is_declared: false })
    }

    pub fn label(&mut self, name: Ident) -> StatementKind {
        let unit = self.unit;
        let text = self.text(name.span);
        self.mention(name.span, |checker| Some(checker.label_at(unit.text.place(name.span))));
        let label = self.label_named(text, name.span);
        let earlier = std::mem::replace(label, Label { id: label.id, span: name.span, is_declared: true });
        if earlier.is_declared {
            self.problems.push(unit.duplicate(name.span, unit.text.place(earlier.span)));
        }
        StatementKind::Label { id: earlier.id, name: text.to_owned() }
    }

    pub fn goto(&mut self, mut label: &'a Expr) -> Option<StatementKind> {
        while let ExprKind::Parenthesised(inner) = &label.kind {
            label = inner;
        }
        let name = match label.as_name().filter(|name| self.function.is_some() || !self.is_variable(name.symbol)) {
            Some(name) => self.scalar(Scalar::Name(self.text(name.span).to_owned()), name.span),
            None => self.expr_as(label, Type::NAME),
        };
        self.mention(label.span, |checker| checker.label_named_by(name));
        match self.scalar_of(name).cloned() {
            text if self.function.is_none() => {
                if let Some(Scalar::Name(text)) = text.filter(|_| !self.model[self.class].is_incomplete) {
                    self.gotos.push((text, label.span));
                }
                Some(StatementKind::GotoName(name.id))
            }
            Some(Scalar::Name(text)) => Some(StatementKind::Goto(self.label_named(&text, label.span).id)),
            _ if name.is_unknown() => None,
            _ => self.refuse(Code::Misplaced, label.span, "only state code can go to a label that is computed"),
        }
    }

    /// The state that runs the `goto` may be another version or an extension of this one, in an ancestor or a subclass.
    fn warn_of_unknown_labels(&mut self) {
        let (model, class) = (self.model, self.class);
        let is_known = |symbol| symbol == sym::NONE || model.family_has_label(class, symbol);
        for (label, span) in std::mem::take(&mut self.gotos) {
            if !self.labels.contains_key(&label.to_ascii_lowercase())
                && !model.symbols.get(&label).is_some_and(is_known)
            {
                let message = format!("no state of this class, its ancestors or its subclasses has a label `{label}`");
                self.report(Code::UnknownLabel, span, message);
            }
        }
    }

    pub fn report_undeclared_labels(&mut self) {
        self.warn_of_unknown_labels();
        let was_skipped =
            |name: &str| self.model.symbols.get(name).is_some_and(|symbol| self.doubtful.contains(&symbol));
        let undeclared = self.labels.iter().filter(|(name, label)| !label.is_declared && !was_skipped(name));
        for span in Vec::from_iter(undeclared.map(|(_, label)| label.span)) {
            let typed = self.text(span).trim_matches('\'');
            let declared = self.labels.values().take(MOST_CANDIDATES).filter(|label| label.is_declared);
            let help = did_you_mean(typed, declared.map(|label| self.text(label.span)));
            self.fail_with(Code::UnknownName, span, format!("this function has no label `{typed}`"), help);
        }
    }
}
