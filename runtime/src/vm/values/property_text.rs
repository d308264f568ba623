//! Values as text, in the syntax of `defaultproperties`: for reflection, settings files and console commands.

use super::conversion::{parse_text, to_text};
use crate::error::Result;
use crate::heap::{ValueMut, ValueRef};
use crate::numbers::leading_int;
use crate::package::{Base, EnumId, Shape};
use crate::verify::Triple;
use crate::vm::parts::{NameTable, Parts, Statics};

/// A struct can hold arrays of itself, and both directions recurse. Deeper parts are left out.
const MAX_DEPTH: u32 = 64;

/// An index past the end makes a dynamic array grow, so one short line could otherwise ask for gigabytes. Inside another
/// value the limit is lower, since a file can have any number of those.
const MAX_INDEX_PAST_THE_END: u32 = 65_535;
const MAX_INNER_INDEX_PAST_THE_END: u32 = 255;

/// Splits at separators that are outside parentheses and quotes.
pub(in crate::vm) fn split_outside(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut depth = 0u32;
    let mut in_quotes = false;
    let mut is_escaped = false;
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

pub(in crate::vm) fn unquoted(text: &str) -> String {
    let Some(inside) = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return text.to_owned();
    };
    let mut characters = inside.chars();
    std::iter::from_fn(|| characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) }))
        .collect()
}

/// At depth 0 a string is its text as it is; deeper, it is in quotes.
pub(in crate::vm) fn export(names: &NameTable, value: ValueRef, depth: u32) -> String {
    if depth > MAX_DEPTH {
        return String::new();
    }
    let package = &value.heap().schema().package;
    let list = |items: Vec<String>| format!("({})", items.join(","));
    if value.ty().shape != Shape::Single {
        return list(value.elements().iter().map(|element| export(names, element, depth + 1)).collect());
    }
    match value.ty().base {
        Base::Struct(_) => {
            let members = value.members().fields().map(|(field, member)| {
                format!("{}={}", &package[package[field].name], export(names, member, depth + 1))
            });
            list(members.collect())
        }
        Base::String | Base::Name if depth > 0 => {
            format!("\"{}\"", to_text(names, value).replace('\\', "\\\\").replace('"', "\\\""))
        }
        Base::Object(_) | Base::Class(_) => match value.object() {
            Some(object) => format!("{}'{}'", &package[package[object.class()].name], names.path_of(object)),
            None => "None".to_owned(),
        },
        Base::Float => format!("{:.6}", value.float()),
        _ => to_text(names, value),
    }
}

/// Reads text into values. Each method gives whether all of the text fits.
pub(in crate::vm) struct Importer<'a> {
    pub names: &'a mut NameTable,
    pub statics: &'a mut Statics,
}

impl Importer<'_> {
    pub fn new(parts: &mut Parts) -> Importer<'_> {
        Importer { names: &mut parts.names, statics: &mut parts.statics }
    }

    /// At depth 0 a string is the text as it is; deeper, it may be in quotes.
    pub fn import(&mut self, value: ValueMut, text: &str, depth: u32) -> Result<bool> {
        if depth > MAX_DEPTH {
            return Ok(false);
        }
        if value.ty().shape != Shape::Single {
            return self.import_elements(value, text, depth);
        }
        match value.ty().base {
            Base::Struct(id) => match items(text) {
                Some(members) => return self.import_members(value, members, depth),
                None if Triple::of(value.heap().schema(), id).is_some() => parse_text(self.names, text, value),
                None => return Ok(false),
            },
            Base::String if depth == 0 => value.set_str(text)?,
            Base::String => value.set_str(&unquoted(text))?,
            Base::Object(_) | Base::Class(_) => return self.import_object(value, unquoted(text).trim()),
            Base::Delegate(_) => return Ok(false),
            Base::Enum(id) if !text.trim_start().starts_with(|first: char| first.is_ascii_digit()) => {
                return Ok(self.import_enum(value, id, unquoted(text).trim()));
            }
            _ => parse_text(self.names, unquoted(text).trim().trim_matches('\''), value),
        }
        Ok(true)
    }

    fn import_enum(&self, value: ValueMut, id: EnumId, text: &str) -> bool {
        let Some(name) = self.names.find(text) else { return false };
        let known = &value.heap().schema().package[id].values;
        let Some(number) = known.iter().position(|&it| it == name) else { return false };
        value.set_byte(number as u8);
        true
    }

    fn import_elements(&mut self, array: ValueMut, text: &str, depth: u32) -> Result<bool> {
        let Some(items) = items(if text.trim().is_empty() { "()" } else { text }) else { return Ok(false) };
        if array.ty().shape == Shape::Dynamic {
            array.remove_all();
        }
        let mut all_fit = true;
        for (index, item) in (0..).zip(items) {
            all_fit &= self.import_element(array, index, item, depth)?;
        }
        Ok(all_fit)
    }

    /// A dynamic array grows to hold the element. A value that is no array has only the element 0.
    pub fn import_element(&mut self, array: ValueMut, index: i32, text: &str, depth: u32) -> Result<bool> {
        let Ok(index) = u32::try_from(index) else { return Ok(false) };
        let limit = if depth == 0 { MAX_INDEX_PAST_THE_END } else { MAX_INNER_INDEX_PAST_THE_END };
        let element = match array.ty().shape {
            Shape::Dynamic if index > limit.max(array.elements().len()) => None,
            Shape::Dynamic => Some(array.grow_to_element(index)?),
            Shape::Fixed(_) | Shape::Single => array.elements_mut()?.get(index),
        };
        element.map_or(Ok(false), |element| self.import(element, text, depth + 1))
    }

    fn import_members<'a>(
        &mut self,
        value: ValueMut,
        members: impl Iterator<Item = &'a str>,
        depth: u32,
    ) -> Result<bool> {
        let package = &value.heap().schema().package;
        let mut all_fit = true;
        for member in members.filter(|member| !member.is_empty()) {
            let (key, text) = member.split_once('=').unwrap_or((member, ""));
            let (name, index) = key.split_once(['[', '(']).map_or((key, None), |(name, index)| (name, Some(index)));
            // Of two with one name, the most derived.
            let mut fields = value.members().fields();
            let found = fields.rfind(|&(field, _)| package[package[field].name].eq_ignore_ascii_case(name.trim()));
            all_fit &= match (found, index) {
                (None, _) => false,
                (Some((_, member)), None) => self.import(member, text.trim(), depth + 1)?,
                (Some((_, member)), Some(index)) => {
                    self.import_element(member, leading_int(index.as_bytes()), text.trim(), depth)?
                }
            };
        }
        Ok(all_fit)
    }

    /// Takes `None`, `Package.Class`, `Class'Package.Class'`, and an imported asset such as `Material'Rock'`.
    fn import_object(&mut self, value: ValueMut, text: &str) -> Result<bool> {
        let path = text.split('\'').nth(1).unwrap_or(text);
        if path.is_empty() || path.eq_ignore_ascii_case("None") {
            value.clear();
            return Ok(true);
        }
        // A node is written as `AssetNode'PATH'`, and its path has quotes too.
        let node = text.strip_prefix("AssetNode'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
        let object = match self.statics.node_object(value.heap(), self.names, node)? {
            Some(node) => Some(node),
            None => self.statics.find_declared(value.heap(), self.names.declared(), path)?,
        };
        Ok(object.is_some() && value.set_object(object).is_ok())
    }
}
