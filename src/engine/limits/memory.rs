//! Large tables that are read at random, where waiting for memory is most of the time.
#![allow(unsafe_code)]

use super::budget::Stop;

/// Bytes that [`pages`] made. WebAssembly has no way to map memory.
#[cfg(not(target_family = "wasm"))]
pub type Pages = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
pub type Pages = Vec<u8>;

/// Zeroed memory, in huge pages where they can be had, since lookups are scattered.
#[cfg(not(target_family = "wasm"))]
pub fn pages(bytes: usize) -> Result<Pages, Stop> {
    let pages = Pages::map_anon(bytes).map_err(|_| Stop::Memory)?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// Zeroed memory.
#[cfg(target_family = "wasm")]
pub fn pages(bytes: usize) -> Result<Pages, Stop> {
    let mut pages = Vec::new();
    pages.try_reserve_exact(bytes).map_err(|_| Stop::Memory)?;
    pages.resize(bytes, 0);
    Ok(pages)
}

/// Asks for huge pages under a vector's room. They are far cheaper to touch first and to read at random.
pub fn prefer_huge_pages<T>(vector: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = vector.capacity() * size_of::<T>();
        // Whole pages are named, since the system cannot grow a mapping that advice has split.
        let skipped = vector.as_ptr().addr() % PAGE;
        let start = vector.as_mut_ptr().wrapping_byte_sub(skipped);
        if bytes >= HUGE_PAGE {
            // SAFETY: this advice changes no byte, and every page that it names is mapped.
            unsafe { libc::madvise(start.cast(), skipped + bytes, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = vector;
}

/// Starts to fetch what will soon be read.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
