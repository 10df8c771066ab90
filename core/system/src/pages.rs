//! Memory for large tables that are read at random. On huge pages, such a read rarely has to look
//! its address up first.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts as zeros, and takes memory only as it is used.
pub struct Pages<T> {
    map: MmapMut,
    /// The bytes of `map` before its first whole huge page.
    skipped: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// Room for `len` items.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE) };
        let bytes = len.saturating_mul(size_of::<T>());
        let map = MmapMut::map_anon(bytes.saturating_add(2 * HUGE_PAGE))?;
        // Without huge pages, the table is only slower.
        #[cfg(target_os = "linux")]
        if bytes > HUGE_PAGE / 2 {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self { map, skipped, len, items: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: from `skipped` on, the map is aligned for `T` and has room for `len` items. They
        // began as zeros, which `Zeroable` makes valid, and nothing else reaches the map.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(self.skipped).cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed alone.
        unsafe {
            std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.skipped).cast(), self.len)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_start_as_zeros_and_too_many_are_refused() {
        let mut pages = Pages::<u64>::zeroed(300_000).unwrap();
        pages[299_999] = 7;
        assert_eq!((pages.len(), pages.iter().sum()), (300_000, 7));
        assert!(Pages::<u64>::zeroed(usize::MAX / 4).is_err());
    }
}
