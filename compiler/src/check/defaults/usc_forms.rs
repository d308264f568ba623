//! The values that only the usc dialect has: literals of arrays and structs, and constant expressions.

use super::block::Block;
use super::values::Reading;
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::Definition;
use crate::source::{Span, scan};
use crate::syntax::{Datum, DatumKind, Item};
use usc_format::package::{Base, StructId, Type};

impl Block<'_, '_> {
    /// The value of a constant expression, if the datum is one.
    pub fn computed(&mut self, datum: &Datum, ty: Type) -> Option<Reading> {
        // A name or a path can hold marks, and there are no operators on those.
        if matches!(ty.single()?, Base::Name | Base::Object(_) | Base::Class(_) | Base::Delegate(_)) {
            return None;
        }
        let Some(&(span, expression)) = self.expressions.get(&datum.span.start) else {
            return self.unfinished(datum, ty);
        };
        let found = self.checker.model.constant_value(self.checker.class, expression);
        let Some(literal) = self.checker.found(found) else { return Some(Reading::Broken) };
        // It gets the errors and warnings that it would in code.
        let is_valid = !self.checker.expr_as(expression, ty).is_unknown();
        Some(if is_valid { self.literal(literal, span) } else { Reading::Broken })
    }

    /// The engines read `1 +` as its first word.
    fn unfinished(&mut self, datum: &Datum, ty: Type) -> Option<Reading> {
        let text = self.checker.text(datum.span);
        let has_parts = if ty == Type::STRING { text.contains('"') } else { text.contains(char::is_whitespace) };
        let is_bare = matches!(datum.kind, DatumKind::Bare);
        (is_bare && has_parts && self.checker.unit.dialect.has(Feature::ConstantExpressions)).then(|| {
            self.checker.report(Code::Syntax, datum.span, "this is neither one value nor a constant expression");
            Reading::Broken
        })
    }

    /// What stands in the parentheses of `(1 << 4)`.
    pub fn parenthesised<'d>(&self, datum: &'d Datum, ty: Type) -> Option<&'d Datum> {
        let DatumKind::List(items) = &datum.kind else { return None };
        let [Item { key: None, value }] = &items[..] else { return None };
        let takes_no_list = !ty.is_container() && !matches!(ty.base, Base::Struct(_));
        (takes_no_list && self.checker.unit.dialect.has(Feature::ConstantExpressions)).then_some(value)
    }

    /// Whether a struct literal with this name is one of the struct. If not, that is reported.
    pub fn names_struct(&mut self, name: Span, id: StructId) -> bool {
        let typed = self.checker.text(name);
        let is_named =
            typed.rsplit('.').next().is_some_and(|it| it.eq_ignore_ascii_case(&self.checker.model[id].name.text));
        if is_named {
            self.checker.mention(name, |_| Some(Definition::Struct(id)));
        } else {
            let message = format!("expected {}, found `{typed}`", self.checker.quoted(Base::Struct(id)));
            self.checker.report(Code::TypeMismatch, name, message);
        }
        is_named
    }

    /// Names the feature, where text that an engine cannot read starts as a literal of the usc dialect.
    pub fn reports_literal_of_usc(&mut self, span: Span) -> bool {
        let (before, text) = self.checker.unit.text.text().as_bytes().split_at(span.range().start);
        let feature = match (before.trim_ascii_end().last(), text.first()) {
            (Some(b'='), Some(b'[')) => Feature::ArrayLiterals,
            (_, Some(b'{')) if before.last().copied().is_some_and(scan::is_word_part) => Feature::StructLiterals,
            _ => return false,
        };
        let lack = self.checker.unit.dialect.lacks(feature);
        lack.map(|(message, help)| self.checker.fail_with(Code::BadDefault, span, message, Some(help))).is_some()
    }
}
