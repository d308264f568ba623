//! Values as text, in the syntax of `defaultproperties`: for reflection, settings files and console commands.

use super::{Context, Object};
use crate::error::{Result, ScriptError};
use crate::heap::{Address, Array, ObjectPtr};
use crate::numbers::leading_int;
use crate::package::{Base, NameId, Owner, Shape, Type};
use crate::verify::Triple;
use crate::vm::Machine;

/// A struct can hold arrays of itself, and both directions recurse. Deeper parts are left out.
const MAX_DEPTH: u32 = 64;

impl Context<'_> {
    /// A variable as text, such as `(X=1.0000,Y=2.0000)`, or `None` if the object has none of that name.
    pub fn variable_text(&self, object: Object, name: &str) -> Result<Option<String>> {
        Ok(self.find_variable(object, name)?.map(|(value, ty)| self.machine.export(value, ty, 0)))
    }

    /// Sets a variable from text. Members that the text leaves out keep their values. False if the object has no such
    /// variable, or if the text names a member, enum value or object that does not fit.
    pub fn set_variable_text(&mut self, object: Object, name: &str, text: &str) -> Result<bool> {
        self.find_variable(object, name)?.map_or(Ok(false), |(value, ty)| self.machine.import(value, ty, text, 0))
    }

    /// Calls a function as a console does. Spaces part the arguments, and a last string takes the rest of the line.
    pub fn call_with_text(&mut self, object: Object, function: &str, arguments: &str) -> Result<()> {
        let (target, entry) =
            self.find_function(object, function)?.ok_or_else(|| self.missing(object, "function", function))?;
        let schema = self.machine.schema;
        let declared = &schema.package[entry.function];
        let refuse =
            |problem: String| ScriptError::new(format!("{}: {problem}", schema.package.function_path(entry.function)));
        let mut words = Vec::new();
        let mut rest = arguments.trim();
        for (index, parameter) in declared.parameters.iter().enumerate() {
            let takes_rest = index + 1 == declared.parameters.len() && parameter.ty == Type::STRING;
            let word =
                if takes_rest { rest } else { split_outside(rest, char::is_whitespace).next().unwrap_or_default() };
            rest = rest[word.len()..].trim_start();
            words.push(word);
        }
        if !rest.is_empty() {
            return Err(refuse(format!("there is no parameter for `{rest}`")));
        }
        let called = self.machine.call(entry, target, |machine, index, ty, value| {
            let (word, name) = (words[index], &schema.package[declared.parameters[index].name]);
            let is_number = matches!(ty.single(), Some(Base::Byte | Base::Int | Base::Float));
            if !word.is_empty() && (is_number && word.parse::<f64>().is_err() || !machine.import(value, ty, word, 1)?) {
                return Err(refuse(format!("`{word}` is no {} for {name}", schema.package.type_name(ty))));
            }
            Ok(!word.is_empty())
        });
        called.map(drop)
    }
}

/// Splits at separators that are outside parentheses and quotes.
fn split_outside(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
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

fn unquoted(text: &str) -> String {
    let Some(inside) = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return text.to_owned();
    };
    let mut characters = inside.chars();
    std::iter::from_fn(|| characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) }))
        .collect()
}

impl Machine {
    fn export(&self, value: Address, ty: Type, depth: u32) -> String {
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
            (_, base) => self.to_text(base, value),
        }
    }

    /// Nothing here collects. At depth 0 a string is the text as it is; deeper, it may be in quotes.
    pub(super) fn import(&mut self, value: Address, ty: Type, text: &str, depth: u32) -> Result<bool> {
        let schema = self.schema;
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
        let element = match (ty.shape, u32::try_from(index)) {
            (Shape::Dynamic, Ok(_)) => self.element(array, index, layout, true, NameId::NONE)?,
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

    /// Takes `None`, `Package.Class` and `Class'Package.Class'`.
    fn import_object(&mut self, value: Address, ty: Base, text: &str) -> Result<bool> {
        let path = text.split('\'').nth(1).unwrap_or(text);
        if path.is_empty() || path.eq_ignore_ascii_case("None") {
            value.set(Address::NULL);
            return Ok(true);
        }
        let object = self.find_declared(path)?.filter(|&object| self.is_of_type(object, ty));
        Ok(object.map(|object| value.set(object)).is_some())
    }
}
