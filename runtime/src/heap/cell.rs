//! The word that every cell starts with.

use super::{Address, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Kind {
    /// Memory that is zeroed, or that a debug build found unreachable.
    Free = 0,
    Object,
    Array,
    AsciiText,
    WideText,
    Map,
    /// A value that Rust code works on while it borrows the heap. Nothing points to it.
    Scratch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Home {
    Block = 0,
    Alone,
    /// A constant that many VMs share, and that none may write to.
    Program,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Header {
    /// The last collection that reached the cell. No collection has the number 0.
    pub mark: u8,
    pub home: Home,
    pub kind: Kind,
    /// An object's flags, or whether a buffer is lent.
    pub flags: u8,
}

plain!(Header = 1);

impl Header {
    #[inline]
    pub fn new(home: Home, kind: Kind) -> Header {
        Header { mark: 0, home, kind, flags: 0 }
    }
}

/// Catches, in debug builds, a pointer that outlived its cell or that has the wrong type.
///
/// # Safety
///
/// `cell` is a live cell.
#[inline(always)]
pub(super) unsafe fn checked(cell: Address, kind: Kind) -> Address {
    // SAFETY: the caller's promise.
    debug_assert_eq!(unsafe { cell.get::<Header>() }.kind, kind);
    cell
}
