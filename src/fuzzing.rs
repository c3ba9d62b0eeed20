//! What the targets in `fuzz/` do with an input. A panic is a finding, so each also asserts what must hold.

use crate::ir::Context;
use crate::mapping::{annotations, mangling};
use crate::spirv::text;
use crate::spirv::words::Binary;
use crate::{Device, Format, Options, from_llvm, from_spirv, select_variants, summarize};

/// Bitcode gives an error or a module, and what is written for it is read again.
pub fn bitcode(input: &[u8]) {
    if !crate::llvm::read::is_for_the_importer(input) {
        return;
    }
    let options = Options::default();
    if let Ok(written) = from_llvm(input, Format::LlvmBitcode, &options) {
        from_llvm(&written.bytes, Format::LlvmText, &options).unwrap();
        from_llvm(input, Format::Spirv, &options).ok();
    }
}

/// Every entry point that takes a SPIR-V binary.
pub fn spirv_words(input: &[u8]) {
    let options = Options::default();
    for format in [Format::LlvmBitcode, Format::LlvmText, Format::SpirvText, Format::SpirvAssembly, Format::OpenClC] {
        from_spirv(input, format, &options).ok();
    }
    summarize(input).ok();
    select_variants(input, &Device::default()).ok();
}

/// Text that parses gives whole instructions, whose printed form parses too.
pub fn spirv_text(input: &[u8]) {
    let Ok(words) = text::parse(input) else { return };
    let binary = Binary::from_words(words).unwrap();
    let again = Binary::from_words(text::parse(&text::print(&binary).unwrap()).unwrap()).unwrap();
    assert_eq!(again.instructions().count(), binary.instructions().count());
}

pub fn mangled_names(input: &[u8]) {
    let symbol = String::from_utf8_lossy(input);
    mangling::base_name(&symbol);
    mangling::parameter_types(&Context::default(), &symbol);
    if let Some(signature) = mangling::demangle(&symbol) {
        mangling::mangle(signature.name, &signature.params);
    }
}

/// With every extension and with none.
pub fn annotations(input: &[u8]) {
    let context = Context::default();
    for extensions in ["+all", "+all,+SPV_KHR_untyped_pointers", "-all"] {
        let mut options = Options::default();
        options.set("spirv-ext", extensions).unwrap();
        annotations::print(&context, &annotations::parse(&context, &String::from_utf8_lossy(input), &options));
    }
}

pub fn typed_pointers(input: &[u8]) {
    crate::llvm::text::prepare(input).ok();
    crate::llvm::read::scan_typed_pointers(&mut input.to_vec());
}
