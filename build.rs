//! Links the parts of LLVM that read IR, and compiles the C++ shim that adds what their C API lacks.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "llvm")]
    if let Err(advice) = llvm::build() {
        println!("cargo::error={advice}");
    }
}

#[cfg(feature = "llvm")]
mod llvm {
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    const SHIM: &str = "src/llvm/read/shim";
    /// The variable that llvm-sys reads too.
    const PREFIX: &str = "LLVM_SYS_221_PREFIX";
    const COMPONENTS: [&str; 2] = ["asmparser", "bitreader"];
    const MISSING: &str = "LLVM 22's headers and static libraries were not found. On Debian or Ubuntu, run \
        `apt-get install g++ llvm-22-dev`. Elsewhere, set LLVM_SYS_221_PREFIX to the folder that holds \
        bin/llvm-config. To build the reverse direction alone, without LLVM, pass --no-default-features.";

    pub fn build() -> Result<(), &'static str> {
        println!("cargo::rerun-if-env-changed={PREFIX}");
        println!("cargo::rerun-if-changed={SHIM}");
        let config = find_llvm_config().ok_or(MISSING)?;
        let ask = |arguments: &[&str]| query(&config, arguments).ok_or(MISSING);
        let headers = ask(&["--includedir"])?;
        if !Path::new(&headers).join("llvm/IR/Module.h").exists() {
            return Err(MISSING);
        }
        let libraries = ask(&[["--link-static", "--libs"], COMPONENTS].concat())?;

        println!("cargo::rustc-link-search=native={}", ask(&["--libdir"])?);
        compile_shim(&headers);
        for library in libraries.split_whitespace().filter_map(|flag| flag.strip_prefix("-l")) {
            println!("cargo::rustc-link-lib=static={library}");
        }
        Ok(())
    }

    fn find_llvm_config() -> Option<PathBuf> {
        let candidates = match env::var_os(PREFIX) {
            Some(prefix) => vec![Path::new(&prefix).join("bin/llvm-config")],
            None => vec!["llvm-config-22".into(), "llvm-config".into()],
        };
        candidates.into_iter().find(|config| query(config, &["--version"]).is_some_and(|it| it.starts_with("22.")))
    }

    fn query(llvm_config: &Path, arguments: &[&str]) -> Option<String> {
        let output = Command::new(llvm_config).args(arguments).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn compile_shim(headers: &str) {
        let entries = fs::read_dir(SHIM).expect("the shim's sources are part of the package");
        let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "cpp"));
        files.sort();
        cc::Build::new()
            .cpp(true)
            .std("c++17")
            .flags(["-fno-exceptions", "-fno-rtti", "-isystem", headers])
            // "Unique" symbols could not be made local to the static C library.
            .flag_if_supported("-fno-gnu-unique")
            .define("NDEBUG", None)
            .files(files)
            .compile("llvm_spirv_shim");
    }
}
