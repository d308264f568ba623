//! Values as text, in the syntax of `defaultproperties`.

use super::conversion::to_text;
use crate::heap::ValueRef;
use crate::package::{Base, FieldFlags, Owner, Shape};
use crate::vm::parts::NameTable;
use usc_format::value_text::escape;

/// A struct can hold arrays of itself, and reading and writing one recurse. Deeper parts are left out.
pub(super) const MAX_DEPTH: u32 = 64;

fn list(items: impl Iterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(items).join(","))
}

/// At depth 0 a string is its text as it is; deeper, it is in quotes.
pub(in crate::vm) fn export(names: &NameTable, value: ValueRef, depth: u32) -> String {
    if depth > MAX_DEPTH {
        return String::new();
    }
    let package = &value.heap().schema().package;
    if value.ty().shape != Shape::Single {
        return list(value.elements().iter().map(|element| export(names, element, depth + 1)));
    }
    match value.ty().base {
        Base::Struct(_) => {
            list((value.members().fields()).map(|(field, member)| {
                format!("{}={}", &package[package[field].name], export(names, member, depth + 1))
            }))
        }
        Base::String | Base::Name if depth > 0 && package.conventions.is_usc() => {
            format!("\"{}\"", escape(&to_text(names, value)))
        }
        Base::Map(_) => list(
            value.entries().map(|(key, value)| list([key, value].into_iter().map(|it| export(names, it, depth + 2)))),
        ),
        Base::String | Base::Name if depth > 0 => {
            format!("\"{}\"", to_text(names, value).replace('\\', "\\\\").replace('"', "\\\""))
        }
        Base::Object(_) | Base::Class(_) => match value.object() {
            Some(object) => format!("{}'{}'", &package[package[object.class()].name], names.path_of(object)),
            None => "None".to_owned(),
        },
        Base::Float if package.conventions.is_usc() => value.float().to_string(),
        Base::Float => format!("{:.6}", value.float()),
        _ => to_text(names, value),
    }
}

/// As Unreal Tournament 469 writes a variable. Of a static array that is the first element.
pub(in crate::vm) fn export_as_ue1(names: &NameTable, value: ValueRef) -> String {
    let first = value.elements().get(0).filter(|_| value.ty().shape != Shape::Dynamic);
    part_as_ue1(names, first.unwrap_or(value), 0)
}

fn part_as_ue1(names: &NameTable, value: ValueRef, depth: u32) -> String {
    let package = &value.heap().schema().package;
    match (value.ty().shape, value.ty().base) {
        _ if depth > MAX_DEPTH => String::new(),
        (Shape::Dynamic, _) => list(value.elements().iter().map(|element| part_as_ue1(names, element, depth + 1))),
        (_, Base::Struct(id)) => {
            // A struct's own members come before those of the struct that it extends.
            let mut fields = Vec::from_iter(value.members().fields());
            fields.retain(|&(field, _)| !package[field].flags.contains(FieldFlags::TRANSIENT));
            fields.sort_by_key(|&(field, _)| {
                package.struct_lineage(id).position(|owner| package[field].owner == Owner::Struct(owner))
            });
            let mut items = Vec::new();
            for (field, member) in fields {
                let name = &package[package[field].name];
                if let Shape::Fixed(2..) = member.ty().shape {
                    let elements = member.elements().iter().map(|element| part_as_ue1(names, element, depth + 1));
                    items.extend(elements.enumerate().map(|(index, text)| format!("{name}[{index}]={text}")));
                } else {
                    let first = member.elements().get(0).filter(|_| member.ty().shape != Shape::Dynamic);
                    items.push(format!("{name}={}", part_as_ue1(names, first.unwrap_or(member), depth + 1)));
                }
            }
            list(items.into_iter())
        }
        (_, Base::String) if depth > 0 => format!("\"{}\"", escaped_as_ue1(&to_text(names, value))),
        (_, Base::Name) if depth > 0 => format!("\"{}\"", to_text(names, value)),
        (_, Base::Enum(id)) if usize::from(value.byte()) >= package[id].values.len() => "(INVALID)".to_owned(),
        _ => export(names, value, 0),
    }
}

/// The engine cannot read its own `\"` and `\n` back.
fn escaped_as_ue1(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '"' => escaped.extend(['\\', character]),
            '\n' => escaped += "\\n",
            ..' ' if character != '\t' => escaped += &format!("\\{:02x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
