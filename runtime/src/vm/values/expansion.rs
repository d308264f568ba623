//! Guards the operations that go through all of a value, in a VM whose memory is limited.
//!
//! Copies share their buffers, so a few kilobytes can stand for a value of any size.

use crate::error::Result;
use crate::heap::ValueRef;
use crate::package::{Base, Shape, Type};
use crate::schema::Traits;

/// Fails if the value would not fit in the heap with nothing shared. It stops counting there.
#[inline]
pub(in crate::vm) fn check_expansion(value: ValueRef) -> Result<()> {
    let heap = value.heap();
    if heap.budget().is_limited() && heap.schema().layouts.has(value.ty(), Traits::POINTERS) {
        count_expansion(value)
    } else {
        Ok(())
    }
}

fn count_expansion(value: ValueRef) -> Result<()> {
    let budget = value.heap().budget();
    let layouts = &value.heap().schema().layouts;
    let mut bytes = 0u64;
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match (value.ty().shape, value.ty().base) {
            (Shape::Single, Base::Struct(_)) => pending.extend(value.members().iter()),
            (Shape::Single, Base::String) => {
                bytes += u64::from(value.text().len());
                budget.check_size(bytes)?;
            }
            (Shape::Single, Base::Map(map)) => {
                let entry = layouts.entry(map);
                bytes += 4 * u64::from(entry.words) * u64::from(value.length());
                budget.check_size(bytes)?;
                if !entry.pointers.is_empty() {
                    pending.extend(value.entries().flat_map(|(key, value)| [key, value]));
                }
            }
            (Shape::Single, _) => {}
            (_, base) => {
                let elements = value.elements();
                bytes += 4 * u64::from(layouts.of(base).words) * u64::from(elements.len());
                budget.check_size(bytes)?;
                if layouts.has(Type::of(base), Traits::POINTERS) {
                    pending.extend(elements.iter());
                }
            }
        }
    }
    Ok(())
}
