//! A script's casts to and from strings.

use crate::heap::{DelegateRef, ObjectRef, ValueMut, ValueRef};
use crate::numbers::{leading_bool, leading_float, leading_int};
use crate::package::Base;
use crate::vm::parts::NameTable;

/// What `string(Value)` gives. A struct must be a vector or a rotator, or extend one.
pub(in crate::vm) fn to_text(names: &NameTable, value: ValueRef) -> String {
    let package = &value.heap().schema().package;
    let object_text = |object: ObjectRef| {
        if package.conventions.objects_print_paths() { names.path_of(object) } else { names.of_object(object).into() }
    };
    match value.ty().base {
        Base::Bool => if value.bool() { "True" } else { "False" }.to_owned(),
        Base::Byte => value.byte().to_string(),
        Base::Int => value.int().to_string(),
        Base::Float => format!("{:.*}", package.conventions.float_decimals(), value.float()),
        Base::String => value.text().chars().to_str().into_owned(),
        Base::Name => names.text(value.name()).to_owned(),
        Base::Enum(id) => match package[id].values.get(usize::from(value.byte())) {
            Some(&name) => package[name].to_owned(),
            None => value.byte().to_string(),
        },
        Base::Object(_) | Base::Class(_) => value.object().map_or_else(|| "None".to_owned(), object_text),
        Base::Delegate(_) => match value.delegate() {
            Some(DelegateRef { object, function }) => {
                format!("{}.{}", object_text(object), &package[package[function].name])
            }
            None => "None".to_owned(),
        },
        Base::Struct(_) => {
            let [first, second, third] = [0, 1, 2].map(|index| value.members().at(index));
            if first.ty().base == Base::Float {
                format!("{:.2},{:.2},{:.2}", first.float(), second.float(), third.float())
            } else {
                format!("{},{},{}", first.int(), second.int(), third.int())
            }
        }
    }
}

/// What `Type(Text)` gives, for a number, bool, name, vector or rotator.
pub(in crate::vm) fn parse_text(names: &mut NameTable, text: &str, to: ValueMut) {
    match to.ty().base {
        Base::Bool => to.set_bool(leading_bool(text)),
        Base::Byte | Base::Enum(_) => to.set_byte(leading_int(text.as_bytes()) as u8),
        Base::Int => to.set_int(leading_int(text.as_bytes())),
        Base::Float => to.set_float(leading_float(text)),
        Base::Name => to.set_name(names.intern(to.heap(), text)),
        Base::Struct(_) => {
            let mut pieces = text.split(',');
            for member in to.members().iter().take(3) {
                parse_text(names, pieces.next().unwrap_or_default(), member);
            }
        }
        base @ (Base::String | Base::Object(_) | Base::Class(_) | Base::Delegate(_)) => {
            unreachable!("{base:?} has no cast")
        }
    }
}
