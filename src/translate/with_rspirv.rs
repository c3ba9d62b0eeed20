//! The entry points for rspirv's types.

use rspirv::dr;

use super::{Built, Format, Output, catch_panic, from_llvm, from_spirv, is_spirv, load};
use crate::error::Error;
use crate::options::Options;
use crate::spirv::dr::{assemble, build};
use crate::spirv::words;

/// Translates LLVM IR as [`from_llvm`] does, into a builder that can be added to. SPIR-V is loaded as it is.
///
/// No function is selected, and new ids follow the module's own. A token that rspirv does not know, such as a vendor's
/// unregistered capability, is an error of kind [`Unsupported`](crate::ErrorKind::Unsupported) that names it.
pub fn to_rspirv(input: &[u8], options: &Options) -> Result<Built<dr::Builder>, Error> {
    let translate = if is_spirv(input) { from_spirv } else { from_llvm };
    into_builder(translate(input, Format::Spirv, options)?)
}

/// Translates an rspirv module as [`from_spirv`] does. It may still be in its builder.
pub fn from_rspirv(module: &dr::Module, format: Format, options: &Options) -> Result<Output, Error> {
    from_spirv(&words::to_bytes(&assemble(module)?), format, options)
}

pub(super) fn into_builder(spirv: Output) -> Result<Built<dr::Builder>, Error> {
    let Output { bytes, mut warnings } = spirv;
    let value = catch_panic(|| build(&load(&bytes)?, &mut warnings))?;
    Ok(Built { value, warnings })
}
