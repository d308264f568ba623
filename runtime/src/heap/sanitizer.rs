//! Tells AddressSanitizer which cells of a block are free, since it sees only the block.
//!
//! It takes `--cfg usc_asan` beside `-Zsanitizer=address`. Other builds have nothing of it. Run with
//! `ASAN_OPTIONS=detect_stack_use_after_return=0`: the VM measures the host's stack by the address of a local, and that
//! option moves locals off the stack.

use super::Address;

pub(super) const IS_ON: bool = cfg!(usc_asan);

#[cfg(usc_asan)]
unsafe extern "C" {
    safe fn __asan_poison_memory_region(start: *const u8, bytes: usize);
    safe fn __asan_unpoison_memory_region(start: *const u8, bytes: usize);
}

/// From here, any use of these words is reported.
#[cfg_attr(not(usc_asan), expect(unused_variables))]
pub(super) fn forbid(start: Address, words: u32) {
    #[cfg(usc_asan)]
    __asan_poison_memory_region(start.pointer(), 4 * words as usize);
}

#[cfg_attr(not(usc_asan), expect(unused_variables))]
pub(super) fn allow(start: Address, words: u32) {
    #[cfg(usc_asan)]
    __asan_unpoison_memory_region(start.pointer(), 4 * words as usize);
}
