//! Peak heap use. Rust and C++ both end in glibc's `malloc`, so a stand-in for it counts both.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use crate::compilers::Compiler;
use crate::inputs::Input;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

pub fn compare(input: &Input, compilers: &[Compiler]) {
    println!("\npeak heap for the largest shader, of {} bytes", input.text.len());
    for &compiler in compilers {
        println!("  {:<26}{:>10} KiB", compiler.name, peak(compiler, input) / 1024);
    }
}

/// The most bytes that the compiler holds at once, beyond what it held before.
pub fn peak(compiler: Compiler, input: &Input) -> usize {
    IN_USE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    (compiler.run)(input);
    IS_COUNTING.store(false, Relaxed);
    PEAK.load(Relaxed) as usize
}

/// Returns all free pages to the system.
pub fn give_back() {
    malloc_trim(0);
}

type Block = *mut c_void;

unsafe extern "C" {
    safe fn __libc_malloc(size: usize) -> Block;
    safe fn __libc_calloc(count: usize, size: usize) -> Block;
    safe fn malloc_trim(keep: usize) -> c_int;
    fn __libc_realloc(block: Block, size: usize) -> Block;
    fn __libc_free(block: Block);
    fn malloc_usable_size(block: Block) -> usize;
}

/// Adds the block's size to what is in use, or with a `sign` of -1 takes it away.
///
/// # Safety
///
/// `block` is null or from `malloc`, and not yet freed.
unsafe fn count(block: Block, sign: isize) -> Block {
    if IS_COUNTING.load(Relaxed) {
        let change = sign * unsafe { malloc_usable_size(block) } as isize;
        PEAK.fetch_max(IN_USE.fetch_add(change, Relaxed) + change, Relaxed);
    }
    block
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(size: usize) -> Block {
    unsafe { count(__libc_malloc(size), 1) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn calloc(items: usize, size: usize) -> Block {
    unsafe { count(__libc_calloc(items, size), 1) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: Block, size: usize) -> Block {
    unsafe { count(__libc_realloc(count(block, -1), size), 1) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: Block) {
    unsafe { __libc_free(count(block, -1)) }
}
