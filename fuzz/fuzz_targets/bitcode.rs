//! See `src/fuzzing.rs`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| llvm_spirv_rs::fuzzing::bitcode(input));
