//! The order in which passes run between a reader and a writer.

use crate::error::{Result, bail};
use crate::ir::Module;
use crate::options::Options;
use crate::passes::{annotations, builtins, cuda, extensions, infer_pointees, lower, mem2reg, metadata, split_structs};

/// The passes that the user asks for, whatever the output.
pub fn transform(module: &mut Module, options: &Options) -> Result<()> {
    if options.split_structs {
        split_structs::run(module, options)?;
    }
    if options.mem2reg {
        mem2reg::run(module, options)?;
    }
    Ok(())
}

/// From what `llvm::read` gives to what `spirv::write` takes.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    transform(module, options)?;
    match module.architecture() {
        "nvptx" | "nvptx64" => cuda::run(module, options)?,
        "" => module.triple = "spir64-unknown-unknown".to_owned(),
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
    infer_pointees::run(module, options)?;
    annotations::attach(module);
    metadata::finish(module, options);
    extensions::finish(module, options)
}

/// From what `spirv::read` gives to what `llvm::write` and `opencl_c` take.
pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    extensions::raise(module, options)?;
    lower::raise(module, options)?;
    annotations::raise(module, options)?;
    builtins::raise(module, options)?;
    metadata::raise(module, options)
}
