//! Structs that the host makes and that later releases may add fields to. Each starts with its size, as the host's
//! header has it.

use crate::Result;
use crate::error::plain;
use std::ptr::NonNull;

/// # Safety
///
/// The struct is `repr(C)`, its first field is a `usize`, and all zeros are a valid value of it.
pub(crate) unsafe trait Growing: Sized {
    const NAME: &str;
    /// Where the fields of the first release end.
    const FIRST_SIZE: usize;
}

/// `$last` stays the last field of the first release when others are added.
macro_rules! growing {
    ($name:ident, first ends with $last:ident: $ty:ty) => {
        unsafe impl $crate::growing::Growing for $name {
            const NAME: &str = stringify!($name);
            const FIRST_SIZE: usize = std::mem::offset_of!($name, $last) + size_of::<$ty>();
        }
    };
}
pub(crate) use growing;

/// The host's struct. It may be shorter than ours, so there is never a reference to it.
pub(crate) struct HostStruct<T> {
    start: NonNull<T>,
    size: usize,
}

impl<T: Growing> HostStruct<T> {
    /// Null gives `None`. Any other pointer must be valid for the size that it starts with, for as long as this lives.
    pub unsafe fn at(pointer: *const T) -> Result<Option<HostStruct<T>>> {
        let Some(start) = NonNull::new(pointer.cast_mut()) else { return Ok(None) };
        let name = T::NAME;
        let size = unsafe { start.cast::<usize>().read() };
        let known = size_of::<T>();
        if size < T::FIRST_SIZE {
            Err(plain(format!("the `size` of a {name} is {size}, and must be sizeof({name})")))
        } else if size > known {
            Err(plain(format!("the `size` of a {name} is {size}, and this library knows only {known} bytes of it")))
        } else {
            Ok(Some(HostStruct { start, size }))
        }
    }

    /// The fields that the host lacks are zero.
    pub fn read(&self) -> T {
        let mut value = std::mem::MaybeUninit::<T>::zeroed();
        unsafe {
            value.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(self.start.as_ptr().cast(), self.size);
            value.assume_init()
        }
    }

    /// Writes the fields that the host has, and leaves its `size` as it is.
    pub fn write(&self, value: &T) {
        let from = (&raw const *value).cast::<u8>();
        let to = self.start.as_ptr().cast::<u8>();
        let skipped = size_of::<usize>();
        unsafe { to.add(skipped).copy_from_nonoverlapping(from.add(skipped), self.size - skipped) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    #[derive(Debug, PartialEq)]
    struct Grown {
        size: usize,
        old: usize,
        new: usize,
    }
    growing!(Grown, first ends with old: usize);

    #[test]
    fn a_field_that_the_host_lacks_reads_as_zero_and_is_not_written() {
        let size = 2 * size_of::<usize>();
        let mut memory = [size, 7, 8];
        let host = unsafe { HostStruct::<Grown>::at(memory.as_mut_ptr().cast()) }.unwrap().unwrap();
        assert_eq!(host.read(), Grown { size, old: 7, new: 0 });
        host.write(&Grown { size: 0, old: 1, new: 2 });
        assert_eq!(memory, [size, 1, 8]);
    }
}
