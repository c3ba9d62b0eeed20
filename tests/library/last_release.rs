//! The Rust examples in the documentation of commit 6da4c60, each as it stood there.

use llvm_spirv_rs::Error;

#[test]
#[rustfmt::skip]
fn manual() -> Result<(), Error> {
    let bitcode = include_bytes!("../../lit-tests/last-release/Inputs/atomics.bc").to_vec();

    use llvm_spirv_rs::{Format, Options, from_llvm, from_spirv};

    let mut options = Options::default();
    options.set("spirv-ext", "+SPV_INTEL_subgroups")?;
    let spirv = from_llvm(&bitcode, Format::Spirv, &options)?;
    let text = from_spirv(&spirv.bytes, Format::LlvmText, &options)?;

    assert!(String::from_utf8_lossy(&text.bytes).contains("define spir_kernel void @count("));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn front_page() -> Result<(), Error> {
    use llvm_spirv_rs::{Format, Options, from_llvm, from_spirv};

    let source = r#"
        target triple = "spir64"
        define spir_kernel void @answer(ptr addrspace(1) %out) {
          store i32 42, ptr addrspace(1) %out
          ret void
        }"#;
    let options = Options::default();
    let spirv = from_llvm(source.as_bytes(), Format::Spirv, &options)?;
    let text = from_spirv(&spirv.bytes, Format::LlvmText, &options)?;
    assert!(String::from_utf8_lossy(&text.bytes).contains("store i32 42"));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn options_set() -> Result<(), Error> {
    let mut options = llvm_spirv_rs::Options::default();
    options.set("spirv-max-version", "1.2")?;
    assert_eq!(options.max_version, llvm_spirv_rs::SpirvVersion::V1_2);

    let error = options.set("spirv-ext", "+SPV_INTEL_subgroup").unwrap_err();
    assert_eq!(error.help(), Some("did you mean SPV_INTEL_subgroups?"));
    Ok(())
}

#[test]
#[rustfmt::skip]
fn from_llvm() {
    use llvm_spirv_rs::{ErrorKind, Format, Options, from_llvm};

    let for_a_cpu = br#"target triple = "x86_64-pc-linux-gnu""#;
    let error = from_llvm(for_a_cpu, Format::Spirv, &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidTargetTriple);
}

#[test]
#[rustfmt::skip]
fn from_spirv() {
    use llvm_spirv_rs::{ErrorKind, Format, Options, from_spirv};

    let error = from_spirv(b"not SPIR-V", Format::LlvmBitcode, &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidModule);
}

#[test]
#[rustfmt::skip]
fn summarize() -> Result<(), Error> {
    let module = b"119734787 65536 0 1 0\n2 Capability Kernel\n3 MemoryModel 2 2\n";
    let summary = llvm_spirv_rs::summarize(module)?;
    assert_eq!((summary.version, summary.capabilities), ((1, 0), vec!["Kernel".to_owned()]));
    Ok(())
}
