//! A table of a state's labels.

use crate::package::NameId;
use rustc_hash::FxHashMap;

/// Most changes of state go to the first label, so that one is found without hashing.
#[derive(Clone, Debug)]
pub(crate) struct Labels<T> {
    first: Option<(NameId, T)>,
    others: FxHashMap<NameId, T>,
}

impl<T: Copy> Labels<T> {
    #[inline(always)]
    pub fn get(&self, label: NameId) -> Option<T> {
        match self.first {
            Some((first, value)) if first == label => Some(value),
            _ => self.other(label),
        }
    }

    fn other(&self, label: NameId) -> Option<T> {
        self.others.get(&label).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (NameId, T)> {
        self.first.into_iter().chain(self.others.iter().map(|(&label, &value)| (label, value)))
    }
}

impl<T> Default for Labels<T> {
    fn default() -> Labels<T> {
        Labels { first: None, others: FxHashMap::default() }
    }
}

/// Of two labels with one name, the earlier counts.
impl<T> FromIterator<(NameId, T)> for Labels<T> {
    fn from_iter<I: IntoIterator<Item = (NameId, T)>>(labels: I) -> Labels<T> {
        let mut labels = labels.into_iter();
        let Some(first) = labels.next() else { return Labels::default() };
        let mut others = FxHashMap::default();
        for (label, value) in labels.filter(|(label, _)| *label != first.0) {
            others.entry(label).or_insert(value);
        }
        Labels { first: Some(first), others }
    }
}
