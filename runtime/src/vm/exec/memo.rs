//! The values that a host has worked out from a program, one of each type.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// A list that only grows, so its values can be borrowed while others are added.
#[derive(Default)]
pub(in crate::vm) struct Memo(OnceLock<Box<Link>>);

struct Link {
    /// Asking the value for it would be a call.
    ty: TypeId,
    value: Box<dyn Any + Send + Sync>,
    rest: Memo,
}

impl Memo {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let mut links = std::iter::successors(self.0.get(), |link| link.rest.0.get());
        links.find(|link| link.ty == TypeId::of::<T>())?.value.downcast_ref()
    }

    /// If another thread has added a `T` meanwhile, that one stays.
    pub fn insert<T: Any + Send + Sync>(&self, value: T) -> &T {
        let mut value = Some(value);
        let mut rest = self;
        loop {
            let link = rest.0.get_or_init(|| {
                let value = value.take().expect("the loop ends once it is stored");
                Box::new(Link { ty: TypeId::of::<T>(), value: Box::new(value), rest: Memo::default() })
            });
            if let Some(found) = link.value.downcast_ref() {
                return found;
            }
            rest = &link.rest;
        }
    }
}
