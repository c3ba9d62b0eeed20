//! The library as a Rust program uses it. These are one executable, since each has to link LLVM.

mod last_release;
mod lit_modules;
mod with_inkwell;
mod with_rspirv;

use llvm_spirv_rs::Options;

fn options(settings: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
    options
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}
