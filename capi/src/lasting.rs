//! The runtime describes types with data that lives for ever. Equal descriptions share theirs, so a host that makes
//! its registry again and again does not grow.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};

type Lasting = &'static (dyn Any + Send + Sync);

static KNOWN: Mutex<BTreeMap<(TypeId, String), Lasting>> = Mutex::new(BTreeMap::new());

/// The one copy of a value, which is told from others by how it prints.
pub(crate) fn lasting<T: Any + Debug + Send + Sync>(value: T) -> &'static T {
    let (key, mut known) =
        ((TypeId::of::<T>(), format!("{value:?}")), KNOWN.lock().unwrap_or_else(PoisonError::into_inner));
    let copy: Lasting = *known.entry(key).or_insert_with(|| Box::leak(Box::new(value)));
    copy.downcast_ref().expect("the key has the type")
}

#[cfg(test)]
mod tests {
    use super::lasting;

    #[test]
    fn only_equal_values_share_a_copy() {
        assert!(std::ptr::eq(lasting(vec![1, 2]), lasting(vec![1, 2])));
        assert_eq!((lasting(vec![1, 3]), lasting(vec![1u8, 3])), (&vec![1, 3], &vec![1, 3]));
    }
}
