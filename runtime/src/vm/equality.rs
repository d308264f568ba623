//! Compares values member by member, for `==` on structs and delegates, `switch` and `Find`.

use super::Machine;
use crate::heap::{Address, Array, Delegate, Text};
use crate::package::{Base, Owner, Shape, Type};

impl Machine {
    /// A struct can hold arrays of itself to any depth, so the parts still to compare are kept in a list.
    #[inline]
    pub(super) fn equal(&self, left: Address, right: Address, ty: Type) -> bool {
        let mut pending = Vec::new();
        let mut current = (left, right, ty);
        loop {
            if !self.equal_on_top(current, &mut pending) {
                return false;
            }
            let Some(next) = pending.pop() else { return true };
            current = next;
        }
    }

    #[inline]
    fn equal_on_top(
        &self,
        (left, right, ty): (Address, Address, Type),
        pending: &mut Vec<(Address, Address, Type)>,
    ) -> bool {
        let (package, layouts) = (&self.schema.package, &self.schema.layouts);
        let mut elements = |left: Address, right: Address, count: u32| {
            let offsets = (0..u64::from(count)).rev().map(|at| at * u64::from(layouts.of(ty.base).words));
            pending.extend(offsets.map(|offset| (left.add(offset), right.add(offset), Type::of(ty.base))));
        };
        match (ty.shape, ty.base) {
            (Shape::Fixed(count), _) => elements(left, right, count),
            (Shape::Dynamic, _) => {
                let (left, right) = (left.get::<Array>(), right.get::<Array>());
                if left.length != right.length {
                    return false;
                }
                // Copies that still share a buffer are equal. Skipping them keeps a heavily shared tree cheap.
                if left.element(0, 0) != right.element(0, 0) {
                    elements(left.element(0, 0), right.element(0, 0), left.length);
                }
            }
            (_, Base::Struct(id)) => {
                for &field in package.struct_lineage(id).flat_map(|id| self.schema.members.fields(Owner::Struct(id))) {
                    pending.push((
                        left.add(layouts.offset(field)),
                        right.add(layouts.offset(field)),
                        package[field].ty,
                    ));
                }
            }
            (_, Base::Float) => return left.get::<f32>() == right.get::<f32>(),
            (_, Base::String) => return left.get::<Text>().chars().equals_in_any_case(right.get::<Text>().chars()),
            (_, Base::Object(_) | Base::Class(_)) => return left.get::<Address>() == right.get(),
            (_, Base::Delegate(_)) => {
                let target = |Delegate { object, function }| object.map(|object| (object, package[function].name));
                return target(left.get()) == target(right.get());
            }
            (_, Base::Bool | Base::Byte | Base::Enum(_) | Base::Int | Base::Name) => {
                return left.get::<u32>() == right.get();
            }
        }
        true
    }
}
