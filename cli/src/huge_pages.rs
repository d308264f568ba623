//! Checking a whole game spends a sixth of its time in page faults, unless its memory has huge pages.

/// Marks a stretch of the allocator's address space, which it goes on to use again.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no madvise")]
pub fn prefer_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    const STRETCH: usize = 256 << 20;

    let mut block = Vec::<u8>::new();
    if block.try_reserve_exact(STRETCH + HUGE_PAGE).is_ok() {
        let start = block.as_mut_ptr().map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        // SAFETY: the range lies in the block, and this advice changes no contents. The system may refuse it.
        unsafe { libc::madvise(start.cast(), STRETCH, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages() {}
