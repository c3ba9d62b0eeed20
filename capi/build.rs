//! Gives the shared library the name that programs look it up by.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libllvm_spirv.so.{}", env!("CARGO_PKG_VERSION_MAJOR"));
}
