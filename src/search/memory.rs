//! Large zeroed arrays on huge pages, where random reads miss the TLB far less often.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{io, slice};

use bytemuck::Zeroable;
use memmap2::MmapMut;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const HUGE_PAGE: usize = 2 << 20;

/// A boxed slice that starts as zeros, and takes memory only as it is touched.
#[derive(Debug)]
pub(crate) struct HugeSlice<T> {
    start: *mut T,
    len: usize,
    _mapping: MmapMut,
    _items: PhantomData<T>,
}

impl<T: Zeroable> HugeSlice<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE && !std::mem::needs_drop::<T>()) };
        // The spare page leaves room to start on a huge page's boundary.
        let bytes = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE)?.checked_add(HUGE_PAGE));
        let mut mapping = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = mapping.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        let padding = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self {
            start: mapping[padding..].as_mut_ptr().cast(),
            len,
            _mapping: mapping,
            _items: PhantomData,
        })
    }
}

impl<T> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned, the mapping that `self` owns holds `len` items after it,
        // and they began as zeros, which `Zeroable` makes valid.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for HugeSlice<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` excludes every other borrow.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

// SAFETY: it owns its items, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for HugeSlice<T> {}
// SAFETY: a shared borrow gives out only `&[T]`.
unsafe impl<T: Sync> Sync for HugeSlice<T> {}

/// The megabytes that this process could fill, where the system says.
///
/// Linux grants a mapping that it cannot back, and kills the process when the pages are touched.
pub(crate) fn available_mb() -> Option<u64> {
    let (mut system, this) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[this]), false, nothing_more);
    // A cgroup's own figure for free memory counts cached files as used, although they give way.
    let cgroup = system.process(this).and_then(sysinfo::Process::cgroup_limits);
    let within_cgroup = cgroup.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    (system.total_memory() > 0).then(|| system.available_memory().min(within_cgroup) >> 20)
}
