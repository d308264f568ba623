//! The assignments and array edits of a block.

use super::block::Block;
use crate::diagnostic::{Among, Code, did_you_mean};
use crate::dialect::Feature;
use crate::limits::{MAX_DEFAULT_ELEMENTS, with_stack};
use crate::model::{Literal, Ty, Variable};
use crate::source::Span;
use crate::syntax::{Datum, DatumKind, Ident, Item, Key, sym};
use crate::typed::{ArrayEdit, Change, DefaultEntry, DefaultKind, DefaultValue, Holder, Index, Property};
use usc_format::Scalar;
use usc_format::package::{Base, FieldFlags, FieldId, MapType, Owner, Shape, Type};
use usc_format::value_text::{Forms, Parser, number};

/// What is being given a value.
#[derive(Clone, Copy)]
struct Target {
    ty: Type,
    is_element: bool,
    /// As that of an expression that leads to it.
    depth: u32,
}

impl Target {
    fn whole(ty: Type) -> Target {
        Target { ty, is_element: false, depth: 1 }
    }
}

impl Block<'_, '_> {
    pub fn assignment(&mut self, keys: &[Key], datum: &Datum) {
        if let Some((holder, path, target)) = self.path(keys, Some(datum))
            && let Some(value) = self.value(target, datum, keys[keys.len() - 1].name)
        {
            self.defaults.entries.push(DefaultEntry { holder, path, change: Change::Set(value) });
        }
    }

    pub fn edit(&mut self, keys: &[Key], operation: Ident, items: &[Item]) {
        let Some((holder, path, array)) = self.path(keys, None) else { return };
        for change in self.changes(array, operation, items) {
            self.defaults.entries.push(DefaultEntry { holder, path: path.clone(), change });
        }
    }

    fn path(&mut self, keys: &[Key], value: Option<&Datum>) -> Option<(Holder, Vec<Property>, Target)> {
        let holder = self.holder()?;
        let mut target = Target::whole(Type::of(self.type_of(holder)));
        if self.is_default_object(holder) {
            // Code names the variables of its own object alone.
            target.depth = 0;
        }
        let mut path = Vec::new();
        for (step, key) in (1..).zip(keys) {
            if !path.is_empty() && !matches!(target.ty.single(), Some(Base::Struct(_))) {
                let message = format!("{} has no members that defaults can set", self.checker.quoted(target.ty));
                return self.refuse(key.name, message);
            }
            let (property, part) = self.property(target, key, value.filter(|_| step == keys.len()))?;
            path.push(property);
            target = part;
        }
        (!path.is_empty()).then_some((holder, path, target))
    }

    fn is_default_object(&self, holder: Holder) -> bool {
        holder == Holder::Owner && self.class_of(holder).is_some()
    }

    /// A variable of an object or a member of a struct, or an element of one. A static array with no index is its first
    /// element, unless its `value` is a literal of all of them.
    fn property(&mut self, holder: Target, key: &Key, value: Option<&Datum>) -> Option<(Property, Target)> {
        let model = self.checker.model;
        let span = key.name;
        let field = self.field(holder.ty.single()?, span)?;
        self.checker.mention(span, |_| model.definition_of(Variable::Field(field)));
        let ty = model[field].ty.known()?;
        if matches!(model[field].owner, Owner::Class(_)) && self.holder() == Some(Holder::Owner) {
            self.warn_of_setting(field, span);
        }
        let whole = self.step_into(holder, ty, false, span)?;
        if let (Some(map), Some(index)) = (ty.map(), key.index) {
            let text = self.checker.unit.text.text().as_bytes();
            let datum = Parser::new(&text[..index.range().end], None, Forms::Engine, 1).at(index.range().start).value();
            let key = self.plain_value(&datum, map.key())?;
            self.defaults.keys.push(key);
            let index = Some(Index::Key(self.defaults.keys.len() - 1));
            return Some((Property { field, index, span }, self.step_into(whole, map.value(), true, span)?));
        }
        let index = match (key.index, ty.shape) {
            (Some(index), _) => Some(self.index(index, ty)?),
            (None, _) if matches!(value, Some(Datum { kind: DatumKind::Array(_), .. })) => None,
            (None, Shape::Fixed(_)) => Some(Index::Number(0)),
            (None, _) => None,
        };
        match ty.element().filter(|_| index.is_some()) {
            Some(element) => Some((Property { field, index, span }, self.step_into(whole, element, true, span)?)),
            // The engine takes any variable for an array of one.
            None => Some((Property { field, index: None, span }, whole)),
        }
    }

    /// The variable or member of this name. An unknown one is reported.
    pub fn field(&mut self, holder: Base, name: Span) -> Option<FieldId> {
        let model = self.checker.model;
        let symbol = model.symbols.get(self.checker.text(name));
        let field = match holder {
            Base::Struct(id) => symbol.and_then(|symbol| model.struct_member(id, symbol)),
            Base::Object(class) => match symbol.and_then(|symbol| model.scopes.variables.get(class, symbol)) {
                // Exported classes restate their own `Name`.
                Some(Variable::Identity(_)) => return None,
                Some(Variable::Field(field)) => Some(field),
                _ => None,
            },
            _ => None,
        };
        let class = model.class_of(holder.into()).unwrap_or(self.checker.class);
        let is_explained = |symbol| self.checker.is_explained(class, Ident { symbol, span: name });
        if field.is_none() && !symbol.map_or(model[class].is_incomplete, is_explained) {
            self.unknown_property(holder, name);
        }
        field
    }

    fn step_into(&mut self, whole: Target, ty: Type, is_element: bool, span: Span) -> Option<Target> {
        let depth = whole.depth + 1;
        self.checker.check_depth(depth, span).then_some(Target { ty, is_element, depth })
    }

    fn warn_of_setting(&mut self, field: FieldId, span: Span) {
        let field = &self.checker.model[field];
        let kinds = [(FieldFlags::CONFIG, "config"), (FieldFlags::LOCALIZED, "localized")];
        if let Some((_, kind)) = kinds.iter().find(|(flag, _)| field.flags.contains(*flag))
            && self.checker.unit.dialect.has(Feature::SettingsStayOutOfDefaults)
            && self.checker.unit.dialect.is_of_an_engine()
        {
            self.checker.report(
                Code::ConfigDefault,
                span,
                format!("`{}` is `{kind}`: usc uses this value, but Epic's compiler may not", field.name),
            );
        }
    }

    fn unknown_property(&mut self, holder: Base, name: Span) {
        let model = self.checker.model;
        let typed = self.checker.text(name);
        let message = format!("{} has no variable `{typed}`", self.checker.quoted(holder));
        if let Base::Struct(id) = holder {
            let help = did_you_mean(typed, model.struct_member_names(id));
            self.checker.fail_with(Code::UnknownProperty, name, message, help);
        } else if let Some(class) = model.class_of(holder.into()) {
            self.checker.fail_unknown(Code::UnknownProperty, name, message, None, Among::Variables(class));
        }
    }

    fn index(&mut self, span: Span, array: Type) -> Option<Index> {
        let typed = self.checker.text(span);
        self.mention_value(span);
        let named = self.named_value(typed);
        let number = match number(typed, Base::Int) {
            Some((Scalar::Int(index), _)) => Some(index),
            _ => named.as_ref().and_then(|literal| self.checker.model.int_of(literal)),
        };
        let length = match array.shape {
            Shape::Single => 1,
            Shape::Fixed(length) => length as i32,
            Shape::Dynamic => MAX_DEFAULT_ELEMENTS,
        };
        match (number.filter(|index| (0..length).contains(index)), named) {
            (Some(_), Some(Literal::EnumValue(id, value))) => Some(Index::EnumValue { id, value, span }),
            (Some(number), _) => Some(Index::Number(number)),
            (None, _) => self.refuse(span, format!("`{typed}` is no index of {}", self.checker.quoted(array))),
        }
    }

    /// `name` is that of the target. `None` means that nothing is to be set.
    fn value(&mut self, target: Target, datum: &Datum, name: Span) -> Option<DefaultValue> {
        let kind = match (&datum.kind, target.ty.shape, target.ty.base) {
            (DatumKind::Array(items), Shape::Fixed(length), _) if items.len() > length as usize => {
                let message = format!("{} cannot hold {} elements", self.checker.quoted(target.ty), items.len());
                return self.checker.refuse(Code::TypeMismatch, datum.span, message);
            }
            (DatumKind::List(items), Shape::Dynamic, _)
            | (DatumKind::Array(items), Shape::Dynamic | Shape::Fixed(_), _) => {
                DefaultKind::Array(with_stack(|| self.elements(target, items, name))?)
            }
            (DatumKind::Struct(typed, items), Shape::Single, Base::Struct(id)) => self
                .names_struct(*typed, id)
                .then(|| DefaultKind::NewStruct(with_stack(|| self.members(target, items))))?,
            (DatumKind::Empty, Shape::Dynamic, _) => DefaultKind::Array(Vec::new()),
            (DatumKind::List(items) | DatumKind::Array(items), _, Base::Map(map)) => {
                DefaultKind::Map(self.entries(target, map, items, name))
            }
            // With no member to set, an element must still come to exist.
            (DatumKind::List(items), _, Base::Struct(_)) if items.is_empty() && target.is_element => {
                DefaultKind::Struct(Vec::new())
            }
            (DatumKind::List(items), _, Base::Struct(_)) => {
                let members = with_stack(|| self.members(target, items));
                if members.is_empty() {
                    return None;
                }
                DefaultKind::Struct(members)
            }
            _ => return self.plain_value(datum, target.ty),
        };
        Some(DefaultValue { kind, span: datum.span })
    }

    fn members(&mut self, structure: Target, items: &[Item]) -> Vec<(Property, DefaultValue)> {
        items.iter().filter_map(|item| self.member(structure, item)).collect()
    }

    fn member(&mut self, structure: Target, item: &Item) -> Option<(Property, DefaultValue)> {
        match &item.key {
            Some(key) => {
                let (property, target) = self.property(structure, key, Some(&item.value))?;
                Some((property, self.value(target, &item.value, key.name)?))
            }
            None if matches!(item.value.kind, DatumKind::Empty) => None,
            None => self
                .refuse(item.value.span, format!("expected `Member=Value` in {}", self.checker.quoted(structure.ty))),
        }
    }

    fn elements(&mut self, array: Target, items: &[Item], name: Span) -> Option<Vec<Option<DefaultValue>>> {
        if let Some(key) = items.iter().find_map(|item| item.key) {
            let message = format!("expected the elements of {}, found a member", self.checker.quoted(array.ty));
            return self.refuse(key.name, message);
        }
        let element = |item: &Item| {
            let target = self.step_into(array, Type::of(array.ty.base), true, name)?;
            self.value(target, &item.value, name)
        };
        Some(items.iter().map(element).collect())
    }

    fn entries(
        &mut self,
        whole: Target,
        map: MapType,
        items: &[Item],
        name: Span,
    ) -> Vec<(DefaultValue, Option<DefaultValue>)> {
        let entry = |item: &Item| {
            let Some((key, value)) = item.as_entry() else {
                let message = format!("expected `(Key, Value)` in {}", self.checker.quoted(whole.ty));
                return self.refuse(item.value.span, message);
            };
            let key = self.item(&Item { key: None, value: key }, map.key())?;
            let target = self.step_into(whole, map.value(), true, name)?;
            Some((key, value.and_then(|value| with_stack(|| self.value(target, value, name)))))
        };
        items.iter().filter_map(entry).collect()
    }

    /// An argument of an edit, or a key. A struct is whole here: the members that it leaves out have their own defaults.
    fn item(&mut self, item: &Item, ty: Type) -> Option<DefaultValue> {
        match (&item.value.kind, ty.base) {
            (kind, _) if ty.is_container() || matches!(kind, DatumKind::Struct(..)) => {
                self.value(Target::whole(ty), &item.value, item.value.span)
            }
            (DatumKind::List(items), Base::Struct(_)) => {
                let members = self.members(Target::whole(ty), items);
                Some(DefaultValue { kind: DefaultKind::Struct(members), span: item.value.span })
            }
            _ => self.plain_value(&item.value, ty),
        }
    }

    fn changes(&mut self, array: Target, operation: Ident, items: &[Item]) -> Vec<Change> {
        let span = operation.span;
        let Some(element) = Ty::Of(array.ty).item() else {
            self.warn(
                span,
                format!("only a dynamic array can be edited, and this is {}", self.checker.quoted(array.ty)),
            );
            return Vec::new();
        };
        let edits = match (operation.symbol, items) {
            (sym::EMPTY, []) => return vec![Change::Set(DefaultValue { kind: DefaultKind::Array(Vec::new()), span })],
            (sym::ADD, [_, ..]) => {
                items.iter().map_while(|item| self.item(item, element)).map(ArrayEdit::Add).collect()
            }
            (sym::REMOVE, [_, ..]) => {
                items.iter().map_while(|item| self.item(item, element)).map(ArrayEdit::Remove).collect()
            }
            (sym::REMOVEINDEX, [index]) => {
                Vec::from_iter(self.plain_value(&index.value, Type::INT).map(ArrayEdit::RemoveIndex))
            }
            (sym::REPLACE, [old, new]) => Vec::from_iter(self.replacement(array, old, new, span)),
            _ => {
                let forms = "`Add(Value)`, `Remove(Value)`, `RemoveIndex(Index)`, `Replace(Old, New)` or `Empty`";
                self.warn(span, format!("expected {forms}"));
                Vec::new()
            }
        };
        edits.into_iter().map(|edit| Change::Edit(edit, span)).collect()
    }

    fn replacement(&mut self, array: Target, old: &Item, new: &Item, span: Span) -> Option<ArrayEdit> {
        let element = Type::of(array.ty.base);
        let edit = ArrayEdit::Replace { old: self.item(old, element)?, new: self.item(new, element)? };
        // It searches the array, inside an index of it.
        self.checker.check_depth(array.depth + 2, span).then_some(edit)
    }
}
