//! LLVM bitcode or text to IR.
//!
//! There is one importer, for the bitcode of LLVM 14 and later. `through_llvm` turns text and older bitcode into that.
//! The importer trusts nothing in its input: every number is checked before it is used, and nothing recurses. Whether
//! the program is valid is for the verifier to say.

mod attributes;
mod body;
mod constants;
mod debug;
mod debug_records;
mod definitions;
mod fields;
mod file;
mod globals;
mod instructions;
mod metadata;
mod module;
#[cfg(all(test, feature = "llvm"))]
mod tests;
#[cfg(feature = "llvm")]
mod through_llvm;
#[cfg(feature = "llvm")]
mod typed;
mod types;
mod values;

pub use self::definitions::definitions;
use self::file::File;
use crate::error::Result;
use crate::ir::*;

/// Reads a module, which is within the limits and has the IR's forms of the intrinsics, and is yet to be verified.
///
/// Attachments of the `unwanted` kinds may be left out.
pub fn read<'cx>(cx: &'cx Context, input: &[u8], unwanted: &[&str]) -> Result<Module<'cx>> {
    let mut module = match file::is_bitcode(input).then(|| File::open(input)).transpose()? {
        Some(file) if file.is_old() => through_llvm::read_old_bitcode(cx, input, &file)?,
        Some(file) => import(cx, &file, unwanted)?.0,
        None => through_llvm::read_text(cx, input)?,
    };
    limits::check(&module)?;
    intrinsics::upgrade(&mut module);
    mark_annotated_kernels(&mut module);
    Ok(module)
}

/// Gives the named structs too.
fn import<'cx>(cx: &'cx Context, file: &File, unwanted: &[&str]) -> Result<(Module<'cx>, Vec<TypeId>)> {
    module::read(cx, file, unwanted).map_err(|error| file.name_producer(error))
}

/// Before LLVM 20 a CUDA kernel was listed in `nvvm.annotations`: a function, and then pairs of a key and a value.
fn mark_annotated_kernels(module: &mut Module) {
    let is_kernel = |&&node: &&MetadataId| {
        let mut keys = (1..module.md_operands(node).len()).step_by(2);
        keys.any(|key| module.md_string_at(node, key) == Some("kernel") && module.md_int_at(node, key + 1) != Some(0))
    };
    let function = |&node| module.cx[module.md_as_constant(module.md_operand(node, 0)?)?].as_function();
    let annotations = module.named_metadata("nvvm.annotations").unwrap_or_default();
    for id in annotations.iter().filter(is_kernel).filter_map(function).collect::<Vec<_>>() {
        module.functions[id].convention = CallingConvention::PTX_KERNEL;
    }
}

#[cfg(not(feature = "llvm"))]
mod through_llvm {
    use super::*;
    use crate::error::{Error, ErrorKind};

    pub fn read_text<'cx>(_: &'cx Context, _: &[u8]) -> Result<Module<'cx>> {
        Err(needs_llvm("the input is not bitcode"))
    }

    pub fn read_old_bitcode<'cx>(_: &'cx Context, _: &[u8], _: &File) -> Result<Module<'cx>> {
        Err(needs_llvm("the bitcode is older than LLVM 14"))
    }

    fn needs_llvm(why: &str) -> Error {
        Error::new(ErrorKind::UnreadableIr, format!("{why}, and this build has no LLVM to read it with")).with_help(
            "pass bitcode of LLVM 14 or later, as llvm-as or opt writes it, or build with the feature `llvm`",
        )
    }
}

/// Whether [`read`] takes this without LLVM.
#[cfg(fuzzing)]
pub fn is_for_the_importer(input: &[u8]) -> bool {
    file::is_bitcode(input) && !File::open(input).is_ok_and(|file| file.is_old())
}

/// Runs the scanner of typed-pointer text alone, without LLVM's parser.
#[cfg(all(fuzzing, feature = "llvm"))]
pub fn scan_typed_pointers(text: &mut [u8]) {
    typed::text::scan(text);
}
