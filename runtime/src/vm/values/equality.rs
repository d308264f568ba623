//! Compares values member by member, for `==` on structs and delegates, `switch` and `Find`.

use crate::heap::{DelegateRef, ValueRef};
use crate::package::{Base, Shape};

type Pair<'h> = (ValueRef<'h>, ValueRef<'h>);

/// The two have one type.
#[inline]
pub(in crate::vm) fn equal<'h>(left: ValueRef<'h>, right: ValueRef<'h>) -> bool {
    // A struct can hold arrays of itself to any depth, so the parts still to compare are kept in a list.
    let mut pending = Vec::new();
    let mut current = (left, right);
    loop {
        if !equal_on_top(current, &mut pending) {
            return false;
        }
        let Some(next) = pending.pop() else { return true };
        current = next;
    }
}

#[inline]
fn equal_on_top<'h>((left, right): Pair<'h>, pending: &mut Vec<Pair<'h>>) -> bool {
    if left.ty().shape != Shape::Single {
        let is_dynamic = left.ty().shape == Shape::Dynamic;
        let (left, right) = (left.elements(), right.elements());
        if left.len() != right.len() {
            return false;
        }
        // Copies that still share a buffer are equal. Skipping them keeps a heavily shared tree cheap.
        if !(is_dynamic && left.starts_as(right)) {
            pending.extend(left.iter().rev().zip(right.iter().rev()));
        }
        return true;
    }
    match left.ty().base {
        Base::Bool => left.bool() == right.bool(),
        Base::Byte | Base::Enum(_) => left.byte() == right.byte(),
        Base::Int => left.int() == right.int(),
        Base::Float => left.float() == right.float(),
        Base::Int64 => left.int64() == right.int64(),
        Base::Double => left.double() == right.double(),
        Base::Name => left.name() == right.name(),
        Base::String => left.text().chars().equals_in_any_case(right.text().chars(), left.heap()),
        Base::Object(_) | Base::Class(_) => left.object() == right.object(),
        Base::Delegate(_) => {
            let package = &left.heap().schema().package;
            let target = |DelegateRef { object, function }| (object, package[function].name);
            left.delegate().map(target) == right.delegate().map(target)
        }
        // The order of the entries does not count.
        Base::Map(_) => {
            let shares_buffer = left.shared_id().is_some_and(|id| Some(id) == right.shared_id());
            let has_key = |(key, own)| right.value_for(key).map(|other| pending.push((own, other))).is_some();
            left.length() == right.length() && (shares_buffer || left.entries().all(has_key))
        }
        Base::Array(_) => unreachable!("an array has a shape"),
        Base::Struct(_) => {
            pending.extend(left.members().iter().zip(right.members().iter()));
            true
        }
    }
}
