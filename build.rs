//! Links the command so that it starts sooner, and touches fewer pages.

const LINKER_ARGUMENTS: [&str; 3] = [
    // Relocating LLVM's tables would take a tenth of a small module's time.
    "-no-pie",
    // What is exported is kept, used or not.
    "-Wl,--exclude-libs,libstdc++.a",
    // Gathers LLVM's initialisers, which every run executes, and sets the cold code apart.
    "-Wl,-z,keep-text-section-prefix",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |key: &str, value: &str| std::env::var(key).is_ok_and(|list| list.split(',').any(|item| item == value));
    let is_gnu_linux = has("CARGO_CFG_TARGET_OS", "linux") && has("CARGO_CFG_TARGET_ENV", "gnu");
    if is_gnu_linux && !has("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        LINKER_ARGUMENTS.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
}
