//! The values that a host has worked out from a program, one of each type.

use std::any::Any;
use std::sync::OnceLock;

/// A list that only grows, so its values can be borrowed while others are added.
#[derive(Default)]
pub(in crate::vm) struct Memo(OnceLock<Box<(Box<dyn Any + Send + Sync>, Memo)>>);

impl Memo {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        std::iter::successors(self.0.get(), |link| link.1.0.get()).find_map(|link| link.0.downcast_ref())
    }

    /// If another thread has added a `T` meanwhile, that one stays.
    pub fn insert<T: Any + Send + Sync>(&self, value: T) -> &T {
        let mut value = Some(value);
        let mut rest = self;
        loop {
            let link = rest.0.get_or_init(|| {
                let value = value.take().expect("the loop ends once it is stored");
                Box::new((Box::new(value), Memo::default()))
            });
            if let Some(found) = link.0.downcast_ref() {
                return found;
            }
            rest = &link.1;
        }
    }
}
