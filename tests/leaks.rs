//! Calls on many threads leave no memory behind, neither Rust's nor LLVM's.
//!
//! The counts are the whole process's, so there is one test. `CALLS=10000 cargo test --test leaks -- --nocapture`
//! makes a longer run, and prints the figures.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use llvm_spirv_rs::inkwell::context::Context;
use llvm_spirv_rs::*;

const THREADS: usize = 8;
const DEFAULT_CALLS: usize = 512;
const MOST_ROUNDS: usize = 8;
/// Stacks and arenas that the C library keeps for later threads.
const RESIDENT_SLACK: isize = 8 << 20;

const KERNEL: &[u8] = b"
    declare i32 @answer()
    define spir_kernel void @ask(i32 addrspace(1)* %out) {
      %answer = call i32 @answer()
      store i32 %answer, i32 addrspace(1)* %out
      ret void
    }";
const ANSWER: &[u8] = b"define i32 @answer() { ret i32 42 }";
const BROKEN: &[u8] = b"define i32 @f() { %a = add i32 %a, 1\n ret i32 %a }";
const REFUSED: &[u8] = b"define spir_kernel void @f() { call void asm \"nop\", \"\"()\n ret void }";

static RUST_BYTES: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request is passed on as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        RUST_BYTES.fetch_add(layout.size() as isize, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        RUST_BYTES.fetch_sub(layout.size() as isize, Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// In bytes.
#[derive(Debug)]
struct Memory {
    rust: isize,
    /// All that `malloc` has handed out, to LLVM too.
    heap: isize,
    resident: isize,
}

impl Memory {
    fn now() -> Self {
        let resident = status("VmRSS:") << 10;
        // SAFETY: it takes nothing, and only reads the allocator's own state.
        let heap = unsafe { libc::mallinfo2() };
        Self { rust: RUST_BYTES.load(Relaxed), heap: (heap.uordblks + heap.hblkhd) as isize, resident }
    }

    fn growth(&self) -> Self {
        let now = Self::now();
        Self { rust: now.rust - self.rust, heap: now.heap - self.heap, resident: now.resident - self.resident }
    }
}

fn status(key: &str) -> isize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.split_whitespace().skip_while(|&word| word != key).nth(1).unwrap().parse().unwrap()
}

/// Each thread makes every kind of call in turn.
fn run(kinds: &[&(dyn Fn() -> bool + Sync)], calls: usize, threads_at_rest: isize) {
    thread::scope(|scope| {
        for first in 0..THREADS {
            let turns = kinds.iter().enumerate().cycle().skip(first).take(calls / THREADS);
            scope.spawn(|| turns.for_each(|(kind, call)| assert!(call(), "call {kind} has the wrong outcome")));
        }
    });
    // Threads give back their caches as they end, which is a little after a call returns.
    let deadline = Instant::now() + Duration::from_secs(60);
    while status("Threads:") > threads_at_rest {
        assert!(Instant::now() < deadline, "a thread is left running");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn calls_on_eight_threads_leave_no_memory_behind() {
    let (options, threads_at_rest) = (&Options::default(), status("Threads:"));
    let translated = |format| from_llvm(KERNEL, format, options).unwrap().bytes;
    let [bitcode, spirv, spt, assembly] =
        &[Format::LlvmBitcode, Format::Spirv, Format::SpirvText, Format::SpirvAssembly].map(translated);
    // Without its first block, which names the producer, bitcode counts as old and goes through LLVM.
    let first_block = 8 + 4 * u32::from_le_bytes(bitcode[8..12].try_into().unwrap()) as usize;
    let old_bitcode = [&bitcode[..4], &bitcode[4 + first_block..]].concat();
    let inputs = [Input { name: "kernel", bytes: spirv }, Input { name: "answer", bytes: ANSWER }];
    let kinds: &[&(dyn Fn() -> bool + Sync)] = &[
        &|| from_llvm(KERNEL, Format::Spirv, options).is_ok(),
        &|| from_llvm(bitcode, Format::SpirvText, options).is_ok(),
        &|| from_llvm(&old_bitcode, Format::Spirv, options).is_ok(),
        &|| from_spirv(spirv, Format::LlvmBitcode, options).is_ok(),
        &|| from_spirv(spt, Format::LlvmText, options).is_ok(),
        &|| from_spirv(assembly, Format::OpenClC, options).is_ok(),
        &|| link(&inputs, Format::Spirv, options).is_ok(),
        &|| summarize(spirv).and_then(|summary| summary.to_json()).is_ok(),
        &|| from_rspirv(&to_rspirv(bitcode, options).unwrap().value.module(), Format::LlvmText, options).is_ok(),
        &|| {
            from_inkwell(&to_inkwell(spirv, &Context::create(), options).unwrap().value, Format::Spirv, options).is_ok()
        },
        &|| from_llvm(b"define nonsense", Format::Spirv, options).is_err(),
        &|| from_llvm(BROKEN, Format::Spirv, options).is_err(),
        &|| from_llvm(REFUSED, Format::Spirv, options).is_err(),
        &|| from_llvm(&bitcode[..bitcode.len() / 2], Format::Spirv, options).is_err(),
        &|| from_spirv(&spirv[..spirv.len() - 4], Format::LlvmText, options).is_err(),
        &|| link(&[inputs[1]; 2], Format::Spirv, options).is_err(),
    ];
    let calls = env::var("CALLS").map_or(DEFAULT_CALLS, |calls| calls.parse().unwrap());

    // Tables are built on first use, and kept.
    run(kinds, THREADS * kinds.len(), threads_at_rest);
    // A leak shows in every round. The C library's records of its arenas and stacks grow in a few, by chance.
    let is_steady = |_| {
        let before = Memory::now();
        run(kinds, calls, threads_at_rest);
        let growth = before.growth();
        println!("{calls} calls: {before:?} has grown by {growth:?}");
        assert_eq!(growth.rust, 0);
        // If one kind of call lost the smallest block that `malloc` has, that would be two bytes for each call.
        growth.heap < calls as isize && growth.resident < RESIDENT_SLACK
    };
    assert!((0..MOST_ROUNDS).any(is_steady), "memory grows in every round");
}
