//! Guards the operations that go through all of a value, in a VM whose memory is limited.
//!
//! Copies share their buffers, so a few kilobytes can stand for a value of any size.

use super::Machine;
use crate::error::Result;
use crate::heap::{Address, Array, Text};
use crate::package::{Base, Owner, Shape, Type};
use crate::schema::Traits;

impl Machine {
    /// Fails if the value would not fit in the heap with nothing shared. It stops counting there.
    #[inline]
    pub(super) fn check_expansion(&self, value: Address, ty: Type) -> Result<()> {
        if self.heap.is_limited() && self.schema.layouts.has(ty, Traits::POINTERS) {
            self.count_expansion(value, ty)
        } else {
            Ok(())
        }
    }

    fn count_expansion(&self, value: Address, ty: Type) -> Result<()> {
        let (package, layouts) = (&self.schema.package, &self.schema.layouts);
        let (mut bytes, mut pending) = (0u64, vec![(value, ty)]);
        while let Some((value, ty)) = pending.pop() {
            let (element, stride) = (Type::of(ty.base), u64::from(layouts.of(ty.base).words));
            let (start, count) = match (ty.shape, ty.base) {
                (Shape::Fixed(count), _) => (value, count),
                (Shape::Dynamic, _) => (value.get::<Array>().element(0, 0), value.get::<Array>().length),
                (_, Base::Struct(id)) => {
                    let members = self.schema.all_fields(Owner::Struct(id));
                    pending.extend(members.map(|field| (value.add(layouts.offset(field)), package[field].ty)));
                    continue;
                }
                (_, Base::String) => {
                    bytes += u64::from(value.get::<Text>().length);
                    (value, 0)
                }
                _ => continue,
            };
            bytes += 4 * stride * u64::from(count);
            self.heap.check_size(bytes)?;
            if layouts.has(element, Traits::POINTERS) {
                pending.extend((0..u64::from(count)).map(|at| (start.add(at * stride), element)));
            }
        }
        Ok(())
    }
}
