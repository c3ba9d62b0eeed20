//! Links the command at a fixed address. Relocating LLVM's tables would take a tenth of a small module's time.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |key: &str, value: &str| std::env::var(key).is_ok_and(|list| list.split(',').any(|item| item == value));
    let is_gnu_linux = has("CARGO_CFG_TARGET_OS", "linux") && has("CARGO_CFG_TARGET_ENV", "gnu");
    if is_gnu_linux && !has("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
