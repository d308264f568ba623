//! A table of names that classes pass on to their subclasses.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Range;
use usc_format::package::ClassId;

/// Classes are numbered in preorder, so a declaration is visible in one range of numbers. A lookup is then a binary
/// search, however deep the class lies.
#[derive(Clone)]
pub struct Inherited<K, V> {
    /// In rising order. Each entry holds from its class up to the next entry.
    steps: FxHashMap<K, Vec<(u32, Option<V>)>>,
}

impl<K, V> Default for Inherited<K, V> {
    fn default() -> Self {
        Inherited { steps: FxHashMap::default() }
    }
}

impl<K: Hash + Eq, V: Copy> Inherited<K, V> {
    /// Declares a name for a class and its descendants. Ancestors must declare theirs first.
    pub fn insert(&mut self, family: Range<u32>, key: K, value: V) {
        // Most names are declared once.
        let steps = self.steps.entry(key).or_insert_with(|| Vec::with_capacity(2));
        let at = steps.partition_point(|step| step.0 <= family.start);
        let hidden = steps[..at].last().and_then(|step| step.1);
        steps.splice(at..at, [(family.start, Some(value)), (family.end, hidden)]);
    }

    pub fn get(&self, class: ClassId, key: K) -> Option<V> {
        seen_from(self.steps.get(&key)?, class)
    }

    /// Whether any class of the family sees the name.
    pub fn is_seen_in(&self, family: &Range<u32>, key: K) -> bool {
        let Some(steps) = self.steps.get(&key) else { return false };
        let first = steps.partition_point(|step| step.0 <= family.start).saturating_sub(1);
        steps[first..].iter().take_while(|step| step.0 < family.end).any(|step| step.1.is_some())
    }

    /// All that a class sees, in no useful order.
    pub fn visible(&self, class: ClassId) -> impl Iterator<Item = V> {
        self.steps.values().filter_map(move |steps| seen_from(steps, class))
    }
}

fn seen_from<V: Copy>(steps: &[(u32, Option<V>)], class: ClassId) -> Option<V> {
    steps[..steps.partition_point(|step| step.0 <= class.0)].last()?.1
}
