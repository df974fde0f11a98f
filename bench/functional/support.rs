//! What the Rust programs share: mimalloc as their allocator, and their argument.

use std::alloc::{GlobalAlloc, Layout};
use std::fmt::Debug;
use std::str::FromStr;

#[link(name = "mimalloc")]
extern "C" {
    fn mi_malloc(size: usize) -> *mut u8;
    fn mi_malloc_aligned(size: usize, alignment: usize) -> *mut u8;
    fn mi_free(block: *mut u8);
}

struct Mimalloc;

unsafe impl GlobalAlloc for Mimalloc {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= 8 {
            mi_malloc(layout.size())
        } else {
            mi_malloc_aligned(layout.size(), layout.align())
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        mi_free(block)
    }
}

#[global_allocator]
static ALLOCATOR: Mimalloc = Mimalloc;

pub fn size<T: FromStr<Err: Debug>>() -> T {
    let text = std::env::args().nth(1).expect("a size");
    text.parse().expect("a number")
}
