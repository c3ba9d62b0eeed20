//! The order in which passes run between a reader and a writer.

use crate::error::{Result, bail};
use crate::ir::{Module, verify};
use crate::options::{BuiltinFormat, Options, SpirvVersion, TargetEnv};
use crate::passes::{annotations, builtins, cuda, extensions, infer_pointees, lower, mem2reg, metadata, split_structs};

/// The passes that the user asks for, whatever the output.
pub fn transform(module: &mut Module, options: &Options) {
    if options.split_structs {
        split_structs::run(module);
    }
    if options.mem2reg {
        mem2reg::run(module);
    }
}

/// From what `llvm::read` gives to what `spirv::write` takes.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if module.architecture().is_empty() {
        module.triple = "spir64-unknown-unknown".to_owned();
    }
    transform(module, options);
    match module.architecture() {
        "nvptx" | "nvptx64" => cuda::run(module)?,
        "spir" | "spir64" => {}
        other if other.starts_with("spirv") => {}
        _ => bail!(InvalidTargetTriple, "Actual target triple is {}", module.triple),
    }
    infer_pointees::recover_handles(module);
    annotations::lower(module, options)?;
    extensions::lower(module, options)?;
    metadata::lower(module, options)?;
    builtins::lower(module, options)?;
    lower::run(module, options)?;
    infer_pointees::forget_undeclarable(module, options);
    infer_pointees::run(module);
    annotations::attach(module);
    metadata::finish(module, options);
    extensions::finish(module, options)
}

/// From what `spirv::read` gives to what `llvm::write` takes.
pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    extensions::raise(module, options)?;
    lower::raise(module, options)?;
    annotations::raise(module, options)?;
    builtins::raise(module, options)?;
    metadata::raise(module, options)
}

/// The options under which the passes leave only what OpenCL C 2.0 has a name for.
fn for_opencl_c(options: &Options) -> Options {
    Options {
        extensions: None,
        max_version: SpirvVersion::default(),
        target_env: TargetEnv::OpenCl2_0,
        builtin_format: BuiltinFormat::Function,
        // Unoptimised code keeps even images in variables, which OpenCL C does not allow.
        mem2reg: true,
        ..options.clone()
    }
}

/// From what `llvm::read` gives to what `opencl_c` takes.
#[cfg(feature = "llvm")]
pub fn llvm_to_opencl_c(module: &mut Module, options: &Options) -> Result<()> {
    let options = for_opencl_c(options);
    lower(module, &options)?;
    builtins::widen_legacy_scopes(module);
    lower::raise_ordinary_instructions(module)?;
    builtins::raise(module, &options)
}

/// From what `spirv::read` gives to what `opencl_c` takes. What only an intrinsic can say is lowered again.
pub fn spirv_to_opencl_c(module: &mut Module, options: &Options) -> Result<()> {
    let options = for_opencl_c(options);
    extensions::raise(module, &options)?;
    lower::raise(module, &options)?;
    builtins::widen_legacy_scopes(module);
    builtins::raise(module, &options)?;
    verify::types(module)?;
    transform(module, &options);
    lower::run(module, &options)?;
    lower::raise_ordinary_instructions(module)?;
    builtins::raise(module, &options)
}
