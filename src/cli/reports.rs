//! What the command prints instead of translating. Other programs scan these texts.

use llvm_spirv_rs::Summary;

/// The newest LLVM whose IR is read.
const NEWEST_LLVM: u32 = 23;

pub fn version(release: Option<u32>) -> String {
    format!("llvm-spirv-rs {}\n  LLVM version {}.0.0\n", env!("CARGO_PKG_VERSION"), release.unwrap_or(NEWEST_LLVM))
}

pub fn extensions() -> String {
    let width = llvm_spirv_rs::extensions().map(|(name, _)| name.len()).max().unwrap_or_default();
    llvm_spirv_rs::extensions().map(|(name, purpose)| format!("{name:width$}  {purpose}\n")).collect()
}

pub fn declarations(summary: &Summary) -> String {
    let Summary { version: (major, minor), memory_model, addressing_model, .. } = summary;
    let mut text = format!(
        "SPIR-V module report:\n Version: {major}.{minor}\n Memory model: {memory_model}\n \
         Addressing model: {addressing_model}\n"
    );
    for (plural, label, names) in [
        ("capabilities", "Capability", &summary.capabilities),
        ("extensions", "Extension", &summary.extensions),
        ("extended instruction sets", "Extended Instruction Set", &summary.instruction_sets),
    ] {
        text += &format!(" Number of {plural}: {}\n", names.len());
        text.extend(names.iter().map(|name| format!("  {label}: {}\n", name.escape_debug())));
    }
    text
}

pub fn spec_constants(summary: &Summary) -> String {
    let count = summary.spec_constants.len();
    let mut text = format!("Number of scalar specialization constants in the module = {count}\n");
    text.extend(summary.spec_constants.iter().map(|constant| {
        let (id, size, letter) = (constant.id, constant.size(), if constant.is_float { 'f' } else { 'i' });
        format!("Spec const id = {id}, size in bytes = {size}, type = {letter}{}\n", constant.bits)
    }));
    text
}
