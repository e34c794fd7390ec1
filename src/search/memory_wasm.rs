//! Large zeroed arrays for WebAssembly, straight from the module's memory.
//!
//! New pages are zeros already. The allocator would clear them again, and no `stop` is heard meanwhile.

#![allow(unsafe_code)]

use std::arch::wasm32::memory_grow;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::{io, mem, ptr, slice};

use bytemuck::Zeroable;

use crate::support::lock;

const PAGE: usize = 64 << 10;

/// Whole pages that nothing else uses. Their number is a power of two, so that they often fit again.
#[derive(Clone, Copy, Debug)]
struct Block {
    address: usize,
    bytes: usize,
}

/// The blocks of dropped slices, since the memory cannot shrink.
static SPARE: Mutex<Vec<Block>> = Mutex::new(Vec::new());

impl Block {
    /// A block whose first `wanted` bytes are zeros.
    fn zeroed(wanted: usize) -> Option<Self> {
        let bytes = wanted.max(PAGE).checked_next_power_of_two()?;
        let mut spare = lock(&SPARE);
        if let Some(index) = spare.iter().position(|block| block.bytes == bytes) {
            let block = spare.swap_remove(index);
            // SAFETY: the block is at least this long, and the slice that had it is gone.
            unsafe { block.start::<u8>().write_bytes(0, wanted) };
            return Some(block);
        }
        // Failure gives `usize::MAX`, which overflows here.
        Some(Self { address: memory_grow(0, bytes / PAGE).checked_mul(PAGE)?, bytes })
    }

    #[inline(always)]
    fn start<T>(self) -> *mut T {
        ptr::with_exposed_provenance_mut(self.address)
    }
}

/// A boxed slice that starts as zeros, and takes new memory only as it is touched.
#[derive(Debug)]
pub(crate) struct HugeSlice<T: 'static> {
    items: &'static mut [T],
    block: Block,
}

impl<T: Zeroable> HugeSlice<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= PAGE && !mem::needs_drop::<T>()) };
        let block =
            len.checked_mul(size_of::<T>()).and_then(Block::zeroed).ok_or(io::ErrorKind::OutOfMemory)?;
        // SAFETY: the block is aligned, holds `len` zeroed items, and is this slice's alone until it is dropped.
        Ok(Self { items: unsafe { slice::from_raw_parts_mut(block.start(), len) }, block })
    }
}

impl<T> Drop for HugeSlice<T> {
    fn drop(&mut self) {
        lock(&SPARE).push(self.block);
    }
}

impl<T> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.items
    }
}

impl<T> DerefMut for HugeSlice<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.items
    }
}

/// The megabytes that one table may take, out of a memory of at most four gigabytes that never shrinks.
pub(crate) fn available_mb() -> Option<u64> {
    Some(1024)
}
