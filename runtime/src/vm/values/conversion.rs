//! A script's casts to and from strings.

use crate::geometry::Rotator;
use crate::heap::{DelegateRef, ObjectRef, ValueMut, ValueRef};
use crate::numbers::{leading_bool, leading_double, leading_float, leading_int, leading_int64};
use crate::package::Base;
use crate::ue1;
use crate::vm::parts::NameTable;
use usc_format::value_text::shortest;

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
        Base::Int64 => value.int64().to_string(),
        Base::Double => shortest(value.double()),
        Base::String => value.text().chars().to_str().into_owned(),
        Base::Name => names.text(value.name()).to_owned(),
        Base::Enum(id) => match package.enum_value_name(id, value.byte()) {
            Some(name) => package[name].to_owned(),
            None => value.byte().to_string(),
        },
        Base::Object(_) | Base::Class(_) => value.object().map_or_else(|| "None".to_owned(), object_text),
        Base::Delegate(_) => match value.delegate() {
            Some(DelegateRef { object, function }) => {
                format!("{}.{}", object_text(object), &package[package[function].name])
            }
            None => "None".to_owned(),
        },
        Base::Array(_) | Base::Map(_) => unreachable!("an array or a map has no cast"),
        Base::Struct(_) => {
            let [first, second, third] = [0, 1, 2].map(|index| value.members().at(index));
            let follows_ue1 = package.conventions.follows_ue1();
            if first.ty().base == Base::Float {
                let decimals = if follows_ue1 { package.conventions.float_decimals() } else { 2 };
                format!("{:.decimals$},{:.decimals$},{:.decimals$}", first.float(), second.float(), third.float())
            } else {
                let mask = if follows_ue1 { Rotator::TURN - 1 } else { -1 };
                format!("{},{},{}", first.int() & mask, second.int() & mask, third.int() & mask)
            }
        }
    }
}

/// What `Type(Text)` gives, for a number, bool, name, vector or rotator.
pub(in crate::vm) fn parse_text(names: &mut NameTable, text: &str, to: ValueMut) {
    let follows_ue1 = to.heap().schema().package.conventions.follows_ue1();
    let int = || if follows_ue1 { ue1::read_int(text.as_bytes()) } else { leading_int(text.as_bytes()) };
    match to.ty().base {
        Base::Bool if follows_ue1 => to.set_bool(text.eq_ignore_ascii_case("true") || int() != 0),
        Base::Bool => to.set_bool(leading_bool(text)),
        Base::Byte | Base::Enum(_) => to.set_byte(int() as u8),
        Base::Int => to.set_int(int()),
        Base::Float if follows_ue1 => to.set_float(ue1::read_float(text)),
        Base::Float => to.set_float(leading_float(text)),
        Base::Int64 => to.set_int64(leading_int64(text.as_bytes())),
        Base::Double => to.set_double(leading_double(text)),
        Base::Name => to.set_name(names.intern_for_script(to.heap(), text)),
        Base::Struct(_) => {
            let mut pieces = text.split(',');
            for member in to.members().iter().take(3) {
                parse_text(names, pieces.next().unwrap_or_default(), member);
            }
        }
        base
        @ (Base::String | Base::Object(_) | Base::Class(_) | Base::Delegate(_) | Base::Array(_) | Base::Map(_)) => {
            unreachable!("{base:?} has no cast")
        }
    }
}
