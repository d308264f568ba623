//! A value as `f"{Value:style}"` writes it.

use super::{export, to_text};
use crate::heap::ValueRef;
use crate::package::Base;
use crate::vm::parts::NameTable;
use usc_format::style::{Radix, Style};

pub(in crate::vm) fn styled(names: &NameTable, value: ValueRef, style: Style) -> String {
    let digits = match value.ty().single() {
        Some(Base::Byte) => whole(value.byte().into(), value.byte().into(), style),
        Some(Base::Int) => whole(value.int().into(), value.int().cast_unsigned().into(), style),
        Some(Base::Int64) => whole(value.int64(), value.int64().cast_unsigned(), style),
        Some(Base::Float) if style.decimals.is_none() => value.float().to_string(),
        Some(Base::Float) => rounded(value.float().into(), style),
        Some(Base::Double) if style.decimals.is_none() => to_text(names, value),
        Some(Base::Double) => rounded(value.double(), style),
        Some(Base::Object(_) | Base::Class(_)) => return style.pad_text(to_text(names, value)),
        _ => return style.pad_text(export(names, value, 0)),
    };
    style.pad_number(&digits)
}

/// Another base shows the number's `bits`, and so has no sign.
fn whole(number: i64, bits: u64, style: Style) -> String {
    match (style.radix, style.decimals) {
        (Some(Radix::LowerHex), _) => format!("{bits:x}"),
        (Some(Radix::UpperHex), _) => format!("{bits:X}"),
        (Some(Radix::Binary), _) => format!("{bits:b}"),
        (None, Some(decimals @ 1..)) => format!("{number}.{}", "0".repeat(decimals)),
        (None, _) => number.to_string(),
    }
}

fn rounded(number: f64, style: Style) -> String {
    format!("{number:.*}", style.decimals.unwrap_or_default())
}
