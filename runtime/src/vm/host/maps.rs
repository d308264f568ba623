//! Rust's maps as those of scripts.

use super::slot::mismatch;
use super::{ScriptValue, Slot};
use crate::error::Result;
use crate::heap::ValueRef;
use crate::package::Base;
use crate::shape::{Nested, Pattern, Plan};
use crate::vm::parts::NameTable;
use crate::vm::values::export;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

impl<'a> Slot<'a> {
    fn entry_plans(&self) -> &'a [Plan; 2] {
        let Plan::Map(plans) = self.plan else { mismatch() };
        plans
    }

    /// A map's entries, in order of insertion.
    pub(super) fn read_entries<K: ScriptValue, V: ScriptValue, All: FromIterator<(K, V)>>(self) -> All {
        let [keys, values] = self.entry_plans();
        let entries = self.value().entries();
        let read = |(key, value)| {
            (K::read(Slot::reading(key, self.parts, keys)), V::read(Slot::reading(value, self.parts, values)))
        };
        entries.map(read).collect()
    }

    /// Replaces a map's entries.
    pub(super) fn write_entries<'e, K: ScriptValue + 'e, V: ScriptValue + 'e>(
        self,
        entries: impl IntoIterator<Item = (&'e K, &'e V)>,
    ) -> Result<()> {
        let [keys, values] = self.entry_plans();
        let map = self.value_mut();
        let room = map.new_key()?;
        map.clear();
        entries.into_iter().try_for_each(|(key, value)| {
            key.write(Slot::writing(room, self.parts, keys))?;
            value.write(Slot::writing(map.entry(room.read_only())?, self.parts, values))
        })
    }
}

impl<K: ScriptValue + Ord, V: ScriptValue> ScriptValue for BTreeMap<K, V> {
    const PATTERN: Pattern = Pattern::Map(Nested::Constant(&[K::PATTERN, V::PATTERN]));

    fn read(slot: Slot) -> Self {
        slot.read_entries()
    }

    fn write(&self, slot: Slot) -> Result<()> {
        slot.write_entries(self)
    }
}

/// A script gets the entries in the order of their keys, so that a run does not depend on the hasher.
impl<K: ScriptValue + Eq + Hash, V: ScriptValue, S: BuildHasher + Default> ScriptValue for HashMap<K, V, S> {
    const PATTERN: Pattern = Pattern::Map(Nested::Constant(&[K::PATTERN, V::PATTERN]));

    fn read(slot: Slot) -> Self {
        slot.read_entries()
    }

    fn write(&self, slot: Slot) -> Result<()> {
        let [keys, _] = slot.entry_plans();
        let mut entries = Vec::with_capacity(self.len());
        for entry @ (key, _) in self {
            let room = slot.value_mut().new_key()?;
            key.write(Slot::writing(room, slot.parts, keys))?;
            entries.push((room.read_only(), entry));
        }
        entries.sort_by(|one, other| compare(&slot.parts.names, one.0, other.0));
        slot.write_entries(entries.into_iter().map(|(_, entry)| entry))
    }
}

/// Numbers go by their values, and other keys by their text.
fn compare(names: &NameTable, one: ValueRef, other: ValueRef) -> Ordering {
    match one.ty().base {
        Base::Byte | Base::Enum(_) => one.byte().cmp(&other.byte()),
        Base::Int => one.int().cmp(&other.int()),
        Base::Int64 => one.int64().cmp(&other.int64()),
        Base::String => one.text().chars().compare(other.text().chars()),
        Base::Name => names.text(one.name()).cmp(names.text(other.name())),
        Base::Struct(_) => {
            let pairs = one.members().iter().zip(other.members().iter());
            pairs.fold(Ordering::Equal, |so_far, (one, other)| so_far.then_with(|| compare(names, one, other)))
        }
        _ => export(names, one, 0).cmp(&export(names, other, 0)),
    }
}
