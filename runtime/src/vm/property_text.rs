//! Values as text, in the syntax of `defaultproperties`: for reflection, settings files and console commands.

use super::Machine;
use crate::error::Result;
use crate::heap::{Address, Array, ObjectPtr};
use crate::numbers::leading_int;
use crate::package::{Base, NameId, Owner, Shape, Type};
use crate::verify::Triple;

/// A struct can hold arrays of itself, and both directions recurse. Deeper parts are left out.
const MAX_DEPTH: u32 = 64;

/// An index past the end makes a dynamic array grow, so one short line could otherwise ask for gigabytes. Inside another
/// value the limit is lower, since a file can have any number of those.
const MAX_INDEX_PAST_THE_END: u32 = 65_535;
const MAX_INNER_INDEX_PAST_THE_END: u32 = 255;

/// Splits at separators that are outside parentheses and quotes.
pub(super) fn split_outside(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_quotes, mut is_escaped) = (0u32, false, false);
    text.split(move |character| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' if in_quotes => is_escaped = true,
            '"' => in_quotes = !in_quotes,
            '(' if !in_quotes => depth += 1,
            ')' if !in_quotes => depth = depth.saturating_sub(1),
            _ => return depth == 0 && !in_quotes && is_separator(character),
        }
        false
    })
}

/// The items of `(a,b)`, or `None` for text without the parentheses.
fn items(text: &str) -> Option<impl Iterator<Item = &str>> {
    let inside = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    Some(split_outside(inside, |character| character == ',').map(str::trim).filter(move |_| !inside.trim().is_empty()))
}

pub(super) fn unquoted(text: &str) -> String {
    let Some(inside) = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return text.to_owned();
    };
    let mut characters = inside.chars();
    std::iter::from_fn(|| characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) }))
        .collect()
}

impl Machine {
    pub(super) fn export(&self, value: Address, ty: Type, depth: u32) -> String {
        let (package, layouts) = (&self.schema.package, &self.schema.layouts);
        let list = |items: &mut dyn Iterator<Item = String>| format!("({})", items.collect::<Vec<_>>().join(","));
        let elements = |start: Address, count: u32| {
            let element = |at: u32| start.add(u64::from(at) * u64::from(layouts.of(ty.base).words));
            list(&mut (0..count).map(|at| self.export(element(at), Type::of(ty.base), depth + 1)))
        };
        match (ty.shape, ty.base) {
            _ if depth > MAX_DEPTH => String::new(),
            (Shape::Fixed(count), _) => elements(value, count),
            (Shape::Dynamic, _) => elements(value.get::<Array>().element(0, 0), value.get::<Array>().length),
            (_, Base::Struct(id)) => list(&mut self.schema.all_fields(Owner::Struct(id)).map(|field| {
                let member = self.export(value.add(layouts.offset(field)), package[field].ty, depth + 1);
                format!("{}={member}", &package[package[field].name])
            })),
            (_, Base::String | Base::Name) if depth > 0 => {
                format!("\"{}\"", self.to_text(ty.base, value).replace('\\', "\\\\").replace('"', "\\\""))
            }
            (_, Base::Object(_) | Base::Class(_)) => {
                value.get::<Option<ObjectPtr>>().map_or("None".to_owned(), |object| {
                    format!("{}'{}'", &package[package[object.class()].name], self.path_name(object))
                })
            }
            (_, Base::Float) => format!("{:.6}", value.get::<f32>()),
            (_, base) => self.to_text(base, value),
        }
    }

    /// Nothing here collects. At depth 0 a string is the text as it is; deeper, it may be in quotes.
    pub(super) fn import(&mut self, value: Address, ty: Type, text: &str, depth: u32) -> Result<bool> {
        let schema = self.schema;
        self.heap.release(value, schema.layouts.parts(ty));
        match (ty.shape, ty.base) {
            _ if depth > MAX_DEPTH => return Ok(false),
            (Shape::Dynamic | Shape::Fixed(_), _) => return self.import_elements(value, ty, text, depth),
            (_, Base::Struct(id)) => match items(text) {
                Some(members) => return self.import_members(value, Owner::Struct(id), members, depth),
                None if Triple::of(&schema, id).is_some() => self.parse_text(ty.base, text, value),
                None => return Ok(false),
            },
            (_, Base::String) if depth == 0 => value.set(self.heap.new_text(text)?),
            (_, Base::String) => value.set(self.heap.new_text(&unquoted(text))?),
            (_, Base::Object(_) | Base::Class(_)) => return self.import_object(value, ty.base, unquoted(text).trim()),
            (_, Base::Delegate(_)) => return Ok(false),
            (_, Base::Enum(id)) if !text.trim_start().starts_with(|first: char| first.is_ascii_digit()) => {
                let name = self.find_name(unquoted(text).trim());
                let index = schema.package[id].values.iter().position(|&known| Some(known) == name);
                return Ok(index.map(|index| value.set(index as u32 & 0xFF)).is_some());
            }
            (_, base) => self.parse_text(base, unquoted(text).trim().trim_matches('\''), value),
        }
        Ok(true)
    }

    fn import_elements(&mut self, array: Address, ty: Type, text: &str, depth: u32) -> Result<bool> {
        let Some(items) = items(text).or_else(|| items("()").filter(|_| text.trim().is_empty())) else {
            return Ok(false);
        };
        if ty.shape == Shape::Dynamic {
            let schema = self.schema;
            self.heap.truncate(array, schema.layouts.of(ty.base), 0);
        }
        (0..)
            .zip(items)
            .try_fold(true, |all, (index, item)| Ok(self.import_element(array, ty, index, item, depth)? && all))
    }

    /// A dynamic array grows to hold the element.
    pub(super) fn import_element(
        &mut self,
        array: Address,
        ty: Type,
        index: i32,
        text: &str,
        depth: u32,
    ) -> Result<bool> {
        let schema = self.schema;
        let layout = schema.layouts.of(ty.base);
        let limit = if depth == 0 { MAX_INDEX_PAST_THE_END } else { MAX_INNER_INDEX_PAST_THE_END };
        let element = match (ty.shape, u32::try_from(index)) {
            (Shape::Dynamic, Ok(at)) if at <= limit.max(array.get::<Array>().length) => {
                self.element(array, index, layout, true, NameId::NONE)?
            }
            (Shape::Fixed(count), Ok(index)) if index < count => Some(array.add(index * layout.words)),
            (Shape::Single, Ok(0)) => Some(array),
            _ => None,
        };
        element.map_or(Ok(false), |element| self.import(element, Type::of(ty.base), text, depth + 1))
    }

    fn import_members<'a>(
        &mut self,
        start: Address,
        owner: Owner,
        members: impl Iterator<Item = &'a str>,
        depth: u32,
    ) -> Result<bool> {
        let schema = self.schema;
        members.filter(|member| !member.is_empty()).try_fold(true, |all, member| {
            let (key, text) = member.split_once('=').unwrap_or((member, ""));
            let (name, index) = key.split_once(['[', '(']).map_or((key, None), |(name, index)| (name, Some(index)));
            let Some(field) = schema.field_named(owner, name.trim()) else { return Ok(false) };
            let (value, ty) = (start.add(schema.layouts.offset(field)), schema.package[field].ty);
            let fits = match index {
                Some(index) => self.import_element(value, ty, leading_int(index.as_bytes()), text.trim(), depth)?,
                None => self.import(value, ty, text.trim(), depth + 1)?,
            };
            Ok(fits && all)
        })
    }

    /// Takes `None`, `Package.Class`, `Class'Package.Class'`, and an imported asset such as `Material'Rock'`.
    fn import_object(&mut self, value: Address, ty: Base, text: &str) -> Result<bool> {
        let path = text.split('\'').nth(1).unwrap_or(text);
        if path.is_empty() || path.eq_ignore_ascii_case("None") {
            value.set(Address::NULL);
            return Ok(true);
        }
        // A node is written as `AssetNode'PATH'`, and its path has quotes too.
        let node = text.strip_prefix("AssetNode'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
        let object = self.node_object(node)?.map_or_else(|| self.find_declared(path), |node| Ok(Some(node)))?;
        let object = object.filter(|&object| self.is_of_type(object, ty));
        Ok(object.map(|object| value.set(object)).is_some())
    }
}
