//! The literals of arrays and structs.

use super::checker::{Checker, Value};
use crate::diagnostic::Code;
use crate::dialect::Feature;
use crate::model::{Definition, Ty};
use crate::source::Span;
use crate::syntax::{Construct, Expr, Ident};
use crate::typed::{ExprId, ExprKind};
use usc_format::package::{Base, FieldId, Shape, StructId};

impl<'a> Checker<'a> {
    /// It has the type of the array that is `wanted`. If none is, its items give the type.
    pub fn array_literal(&mut self, items: &'a [Expr], wanted: Ty, span: Span) -> Value {
        if items.is_empty() && wanted.known().is_some_and(|ty| ty.map().is_some()) {
            return self.value(ExprKind::Fresh, wanted, span);
        }
        let Some((ty, element)) = wanted.known().and_then(|ty| Some((ty, ty.element()?))) else {
            return self.array_of_common_type(items, wanted, span);
        };
        if let Shape::Fixed(length) = ty.shape
            && let Some(extra) = items.get(length as usize)
        {
            let message = format!("{} has no room for {} items", self.quoted(ty), items.len());
            return self.fail(Code::TypeMismatch, extra.span, message);
        }
        let items = items.iter().map(|item| self.expr_as(item, element).id).collect();
        self.value(ExprKind::Array(items), ty, span)
    }

    fn array_of_common_type(&mut self, items: &'a [Expr], wanted: Ty, span: Span) -> Value {
        let mut values = Vec::new();
        let mut common = None;
        for item in items {
            let value = common.and_then(|ty| self.shaped_by(item, ty)).unwrap_or_else(|| self.expr(item));
            common = Some(match common {
                _ if value.is_unknown() => return self.unknown(span),
                Some(ty) if ty != value.ty => match self.model.common_type(ty, value.ty) {
                    Some(both) => both.into(),
                    None => {
                        let (found, earlier) = (self.quoted(value.ty), self.quoted(ty));
                        let message = format!("this item is {found}, but those before it are {earlier}");
                        return self.fail(Code::TypeMismatch, value.span, message);
                    }
                },
                _ => value.ty,
            });
            values.push(value);
        }
        let Some((element, ty)) = common.and_then(Ty::known).and_then(|it| Some((it, self.model.array_of(it)?))) else {
            // The variable that it is for may have an error of its own.
            if wanted == Ty::Unknown && self.has_gaps {
                return self.unknown(span);
            }
            let help = Some("put it in a variable first".to_owned());
            return self.fail_with(Code::TypeMismatch, span, "nothing here says what this is an array of", help);
        };
        let items = values.into_iter().map(|value| self.convert(value, element.into()).id).collect();
        self.value(ExprKind::Array(items), ty, span)
    }

    pub fn struct_literal(&mut self, literal: &'a Construct, span: Span) -> Value {
        let model = self.model;
        let id = match self.found(model.resolve_named_type(self.class, &literal.ty)) {
            Some(Base::Struct(id)) => id,
            Some(other) => {
                let message = format!("expected a struct, found {}", self.quoted(other));
                return self.fail(Code::TypeMismatch, literal.ty.span(), message);
            }
            None => return self.unknown(span),
        };
        self.mention(literal.ty.name.span, |_| Some(Definition::Struct(id)));
        let mut members = Vec::new();
        for (name, value) in &literal.members {
            let member = match name {
                Some(name) => self.named_member(id, *name, &members),
                None => self.next_member(id, &members, value.span),
            };
            let ty = member.map_or(Ty::Unknown, |member| model[member].ty);
            let value = self.expr_as(value, ty);
            members.extend(member.map(|member| (member, value.id)));
        }
        self.value(ExprKind::Struct(members), Base::Struct(id), span)
    }

    fn named_member(&mut self, id: StructId, name: Ident, earlier: &[(FieldId, ExprId)]) -> Option<FieldId> {
        let (member, _) = self.member_in(id, name)?;
        let field = &self.model[member];
        if self.unit.dialect.has(Feature::StructLiterals) {
            self.check_visible(field.writers, field.class, &field.name, name.span);
            if earlier.iter().any(|&(other, _)| other == member) {
                self.report(Code::Duplicate, name.span, format!("this sets `{}` a second time", field.name));
            }
        }
        Some(member)
    }

    /// In Unreal 227, a value with no name is for the member after the one before it.
    fn next_member(&mut self, id: StructId, earlier: &[(FieldId, ExprId)], span: Span) -> Option<FieldId> {
        let model = self.model;
        let lineage = Vec::from_iter(model.struct_lineage(id));
        let in_order = Vec::from_iter(lineage.into_iter().rev().flat_map(|id| model[id].fields.iter().copied()));
        let last = earlier.last().and_then(|(last, _)| in_order.iter().position(|member| member == last));
        let Some(&next) = in_order.get(last.map_or(0, |at| at + 1)) else {
            return self.refuse(Code::ArgumentCount, span, format!("`{}` has no more members", model[id].name));
        };
        if !self.has_extensions() {
            let help = Some(format!("write `{}={}`", model[next].name, self.text(span)));
            self.fail_with(Code::Syntax, span, "this value needs the name of its member", help);
        }
        Some(next)
    }
}
