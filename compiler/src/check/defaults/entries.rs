//! The assignments and array edits of a block.

use super::filler::Filler;
use crate::check::checker::Value;
use crate::diagnostic::{Among, Code, did_you_mean};
use crate::dialect::Feature;
use crate::lexer::read_number;
use crate::limits::{MAX_ARRAY_LENGTH, with_stack};
use crate::model::{Literal, Ty, Variable};
use crate::source::Span;
use crate::syntax::{Datum, DatumKind, Ident, Item, Key, sym};
use usc_format::Scalar;
use usc_format::bytecode::Op;
use usc_format::package::*;

impl<'a> Filler<'_, 'a> {
    pub(super) fn place(&mut self, path: &[Key]) -> Option<Value> {
        let mut keys = path.iter();
        let first = self.part(self.target(), keys.next()?)?;
        keys.try_fold(first, |holder, key| match holder.ty.single() {
            Some(Base::Struct(_)) => self.part(holder, key),
            _ => self.refuse(
                key.name.span,
                format!("{} has no members that defaults can set", self.checker.quoted(holder.ty)),
            ),
        })
    }

    /// A variable of an object or a member of a struct, or an element of one.
    fn part(&mut self, holder: Value, key: &Key) -> Option<Value> {
        let (model, span) = (self.checker.model, key.name.span);
        let field = match holder.ty.single()? {
            Base::Struct(id) => model.struct_member(id, key.name.symbol),
            Base::Object(class) => match model.scopes.variables.get(class, key.name.symbol) {
                // Exported classes restate their own `Name`.
                Some(Variable::Identity(_)) => return None,
                Some(Variable::Field(field)) => Some(field),
                _ => None,
            },
            _ => None,
        };
        let field = field.or_else(|| self.unknown_property(holder.ty, key.name))?;
        self.checker.mention(span, |_| model.definition_of(Variable::Field(field)));
        let ty = model[field].ty.known()?;
        let place = match (model[field].owner, self.checker.routine.op(holder.node)) {
            (Owner::Struct(_), _) => self.checker.value(Op::Member(field), [holder.node], ty, span),
            (_, Some(Op::SelfObject)) => {
                self.warn_of_setting(field, span);
                self.checker.value(Op::Field(field), [], ty, span)
            }
            _ => self.checker.value(Op::FieldOf(field), [holder.node], ty, span),
        };
        match (key.index, ty.shape) {
            (Some(index), _) => self.index(index, ty).map(|number| self.element_named(place, index, number)),
            (None, Shape::Fixed(_)) => Some(self.element(place, 0)),
            (None, _) => Some(place),
        }
    }

    fn warn_of_setting(&mut self, field: FieldId, span: Span) {
        let field = &self.checker.model[field];
        let kinds = [(FieldFlags::CONFIG, "config"), (FieldFlags::LOCALIZED, "localized")];
        if let Some((_, kind)) = kinds.iter().find(|(flag, _)| field.flags.contains(*flag))
            && self.checker.unit.dialect.has(Feature::SettingsStayOutOfDefaults)
        {
            self.checker.report(
                Code::ConfigDefault,
                span,
                format!("`{}` is `{kind}`: usc uses this value, but Epic's compiler may not", field.name),
            );
        }
    }

    fn unknown_property(&mut self, holder: Ty, name: Ident) -> Option<FieldId> {
        let (model, typed) = (self.checker.model, self.checker.text(name.span));
        let message = format!("{} has no variable `{typed}`", self.checker.quoted(holder));
        match holder.single()? {
            _ if self.checker.is_explained(model.class_of(holder).unwrap_or(self.checker.class), name) => return None,
            Base::Struct(id) => self.checker.fail_with(
                Code::UnknownProperty,
                name.span,
                message,
                did_you_mean(typed, model.struct_member_names(id)),
            ),
            _ => self.checker.fail_unknown(
                Code::UnknownProperty,
                name.span,
                message,
                None,
                Among::Variables(model.class_of(holder)?),
            ),
        };
        None
    }

    fn index(&mut self, span: Span, array: Type) -> Option<i32> {
        let typed = self.checker.text(span);
        self.mention_value(span);
        let number = match read_number(typed.as_bytes()) {
            Some((Scalar::Int(index), _)) => Some(index),
            Some((Scalar::Float(index), _)) => Some(index as i32),
            _ => self.named_value(typed).and_then(|literal| self.checker.model.int_of(&literal)),
        };
        let length = match array.shape {
            Shape::Single => 1,
            Shape::Fixed(length) => length as i32,
            Shape::Dynamic => MAX_ARRAY_LENGTH,
        };
        let index = number.filter(|index| (0..length).contains(index));
        index.or_else(|| self.refuse(span, format!("`{typed}` is no index of {}", self.checker.quoted(array))))
    }

    /// A patch can renumber a game's enum, so a mod keeps such an index by its name.
    fn element_named(&mut self, array: Value, span: Span, number: i32) -> Value {
        let model = self.checker.model;
        match (self.named_value(self.checker.text(span)), array.ty.known().and_then(Type::element)) {
            (Some(value @ Literal::EnumValue(id, _)), Some(element)) if model[model[id].class].is_imported() => {
                let value = self.checker.literal(value, span);
                let index = self.checker.converted(value, Type::INT);
                self.checker.value(Op::Element, [array.node, index.node], element, array.span)
            }
            _ => self.element(array, number),
        }
    }

    /// The engine takes any variable for an array of one.
    fn element(&mut self, array: Value, index: i32) -> Value {
        let Some(element) = array.ty.known().and_then(Type::element) else { return array };
        let index = self.checker.int(index, array.span);
        self.checker.value(Op::Element, [array.node, index.node], element, array.span)
    }

    pub(super) fn assign(&mut self, place: Value, datum: &'a Datum) {
        let Some(ty) = place.ty.known() else { return };
        match (&datum.kind, ty.shape, ty.base) {
            (DatumKind::List(items), Shape::Dynamic, _) => self.replace_array(place, items),
            (DatumKind::Empty, Shape::Dynamic, _) => self.set_length(place, 0),
            // With no member to set, an element must still come to exist.
            (DatumKind::List(items), _, Base::Struct(_))
                if items.is_empty() && self.checker.routine.op(place.node) == Some(Op::Element) =>
            {
                let fresh = self.checker.temporary(ty, place.span);
                self.checker.store(place, fresh);
            }
            (DatumKind::List(items), _, Base::Struct(_)) => {
                with_stack(|| items.iter().for_each(|item| self.assign_member(place, item)))
            }
            _ => self.plain_value(datum, ty).into_iter().for_each(|value| self.checker.store(place, value)),
        }
    }

    fn assign_member(&mut self, place: Value, item: &'a Item) {
        match &item.key {
            Some(key) => self.part(place, key).into_iter().for_each(|member| self.assign(member, &item.value)),
            None if matches!(item.value.kind, DatumKind::Empty) => {}
            None => self.warn(item.value.span, format!("expected `Member=Value` in {}", self.checker.quoted(place.ty))),
        }
    }

    fn set_length(&mut self, array: Value, length: usize) {
        let length = self.checker.int(length as i32, array.span);
        self.checker.run(Op::SetLength, [array.node, length.node], array.span);
    }

    fn replace_array(&mut self, array: Value, items: &'a [Item]) {
        if let Some(key) = items.iter().find_map(|item| item.key) {
            return self.warn(
                key.name.span,
                format!("expected the elements of {}, found a member", self.checker.quoted(array.ty)),
            );
        }
        self.set_length(array, 0);
        if !items.is_empty() {
            self.set_length(array, items.len());
        }
        for (index, item) in (0..).zip(items) {
            let element = self.element(array, index);
            self.assign(element, &item.value);
        }
    }

    /// A whole value, for which a struct needs a local to be built in.
    fn whole_value(&mut self, item: &'a Item, ty: Type) -> Option<Value> {
        if !matches!((&item.value.kind, ty.base), (DatumKind::List(_), Base::Struct(_))) {
            return self.plain_value(&item.value, ty);
        }
        let local = self.checker.temporary(ty, item.value.span);
        self.assign(local, &item.value);
        Some(local)
    }

    pub(super) fn edit(&mut self, array: Value, operation: Ident, items: &'a [Item]) -> Option<()> {
        let span = operation.span;
        let Some(element) = array.ty.item() else {
            return self.refuse(
                span,
                format!("only a dynamic array can be edited, and this is {}", self.checker.quoted(array.ty)),
            );
        };
        match (operation.symbol, items) {
            (sym::EMPTY, []) => self.set_length(array, 0),
            (sym::ADD | sym::REMOVE, [_, ..]) => {
                let op = if operation.symbol == sym::ADD { Op::AddItem } else { Op::RemoveItem };
                for item in items {
                    let value = self.whole_value(item, element)?;
                    self.checker.run(op, [array.node, value.node], span);
                }
            }
            (sym::REMOVEINDEX, [index]) => {
                let (index, one) = (self.plain_value(&index.value, Type::INT)?, self.checker.int(1, span));
                self.checker.run(Op::Remove, [array.node, index.node, one.node], span);
            }
            (sym::REPLACE, [old, new]) => {
                let (old, new) = (self.whole_value(old, element)?, self.whole_value(new, element)?);
                let index = self.checker.value(Op::Find, [array.node, old.node], Type::INT, span);
                let place = self.checker.value(Op::Element, [array.node, index.node], element, span);
                self.checker.store(place, new);
            }
            _ => self.warn(
                span,
                "expected `Add(Value)`, `Remove(Value)`, `RemoveIndex(Index)`, `Replace(Old, New)` or `Empty`",
            ),
        }
        Some(())
    }
}
