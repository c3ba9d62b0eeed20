//! The `llvm-spirv-rs` command.

#![deny(unsafe_code)]

mod cli;

/// It replaces `malloc` too, for LLVM. Its huge pages save most of the time that page faults take.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os()).into()
}

// Loading the shared C++ library would take a sixth of a small module's time.
#[cfg(all(feature = "llvm", target_os = "linux"))]
#[allow(unsafe_code)]
#[link(name = "stdc++", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

// The same goes for the unwinder, which would be all that is needed of `libgcc_s`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}
