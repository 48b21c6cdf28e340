//! Huge pages for the heap, once an input is large enough to gain from them.
//!
//! A process that lives for milliseconds spends a quarter of them faulting in 4 KiB pages. An
//! allocator that always asks for huge pages would make the smallest inputs slower instead.

/// Below this, clearing a huge page costs more than the faults that it saves.
const SMALLEST_INPUT: u64 = 128 << 10;

/// Says that an input of this many bytes is about to be read.
pub fn expect(input_bytes: u64) {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if input_bytes >= SMALLEST_INPUT {
        ONCE.call_once(use_huge_pages);
    }
}

/// Grows glibc's heap by one block, marks that for huge pages, and frees it for later allocations.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    /// The most that glibc can be told to serve from its heap rather than map afresh.
    const LARGEST_BLOCK: libc::c_int = 32 << 20;

    // SAFETY: these only tune the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 * LARGEST_BLOCK);
    }
    let mut block = Vec::<u8>::with_capacity(LARGEST_BLOCK as usize - HUGE_PAGE);
    let head = block.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let pages = &mut block.spare_capacity_mut()[head..];
    // SAFETY: the range lies within `block`, and the advice changes no contents.
    unsafe {
        libc::madvise(
            pages.as_mut_ptr().cast(),
            pages.len() / HUGE_PAGE * HUGE_PAGE,
            libc::MADV_HUGEPAGE,
        )
    };
    // The untouched head stays allocated, so that the next allocation starts on a huge page.
    block.shrink_to(head);
    std::hint::black_box(block.leak());
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn use_huge_pages() {}
