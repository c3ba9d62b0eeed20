//! The entry points for inkwell's types. A module crosses as bitcode in memory, so any release of LLVM will do.

use inkwell::context::AsContextRef;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::support::LLVMString;
use rspirv::dr;

use super::with_rspirv::into_builder;
use super::{Built, Format, Output, from_llvm, from_spirv, guarded, load};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::spirv::summary::Summary;

/// Translates an inkwell module as [`from_llvm`] does, and leaves it as it is. It must pass LLVM's verifier.
pub fn from_inkwell(module: &Module, format: Format, options: &Options) -> Result<Output, Error> {
    // LLVM's writer may crash on a broken module.
    verify(module)?;
    from_llvm(module.write_bitcode_to_memory().as_slice(), format, options)
}

/// [`to_rspirv`](crate::to_rspirv) for an inkwell module.
pub fn inkwell_to_rspirv(module: &Module, options: &Options) -> Result<Built<dr::Builder>, Error> {
    into_builder(from_inkwell(module, Format::Spirv, options)?)
}

/// Translates SPIR-V as [`from_spirv`] does, into a module of `context`.
///
/// For an LLVM before 18, set [`Options::llvm_version`] to its release.
pub fn to_inkwell<'ctx>(
    input: &[u8],
    context: impl AsContextRef<'ctx>,
    options: &Options,
) -> Result<Built<Module<'ctx>>, Error> {
    let Output { bytes, warnings } = from_spirv(input, Format::LlvmBitcode, options)?;
    check_intrinsics(input, options)?;
    Ok(Built { value: parse(&bytes, context)?, warnings })
}

/// Only LLVM knows the signatures of all its intrinsics, and it aborts on reading a broken module that has debug
/// information. So where SPIR-V imports one, LLVM first judges the module without that.
fn check_intrinsics(input: &[u8], options: &Options) -> Result<()> {
    if guarded(input, || Summary::of(&load(input)?))?.imports.iter().any(|name| name.starts_with("llvm.")) {
        let bare = from_spirv(input, Format::LlvmBitcode, &Options { strip_debug: true, ..options.clone() })?;
        verify(&parse(&bare.bytes, &inkwell::context::Context::create())?)?;
    }
    Ok(())
}

fn parse<'ctx>(bitcode: &[u8], context: impl AsContextRef<'ctx>) -> Result<Module<'ctx>> {
    Module::parse_bitcode_from_buffer(&MemoryBuffer::create_from_memory_range(bitcode, ""), context).map_err(|why| {
        Error::new(ErrorKind::Unsupported, format!("this LLVM cannot read the module: {}", text(&why)))
            .with_help("set Options::llvm_version to its release")
    })
}

fn verify(module: &Module) -> Result<()> {
    module.verify().map_err(|why| Error::new(ErrorKind::InvalidLlvmModule, text(&why)))
}

fn text(message: &LLVMString) -> String {
    message.to_string_lossy().trim_end().to_owned()
}
