//! SPIR-V words to IR.
//!
//! One scan notes names, decorations and where each definition is. Definitions are then translated in order, or
//! earlier if another refers forward to them, and function bodies last. Instructions that LLVM has become ordinary
//! operations, and the rest stay in SPIR-V form. Types of operands are left to `ir::verify`.

mod arithmetic;
mod body;
mod composites;
mod constants;
mod control_flow;
mod debug;
mod decorations;
mod entry_points;
mod fast_math;
mod functions;
mod globals;
mod ids;
mod limits;
mod matrices;
mod memory;
mod operands;
mod repairs;
mod scan;
mod support;
#[cfg(test)]
mod tests;
mod types;

use rustc_hash::FxHashMap;

pub use limits::check_written;
pub use support::check;

use crate::error::Result;
use crate::ir::{self, Context, FunctionId, Layout, Module, SideTable, TypeId};
use crate::options::Options;
use crate::spirv::words::{Malformed, RawInstruction};

/// The result id of a SPIR-V instruction.
type Id = u32;

/// Reads a module in the host's byte order, whose magic number has been checked.
pub fn read<'cx>(cx: &'cx Context, words: &[u32], options: &Options) -> Result<Module<'cx>> {
    let mut reader = Reader::new(cx, words, options)?;
    reader.scan()?;
    reader.fold_wrappers()?;
    reader.define_all()?;
    reader.declare_functions()?;
    reader.initialize_globals()?;
    reader.debug_declarations()?;
    reader.read_bodies()?;
    reader.read_auxiliary_data()?;
    reader.make_kernels()?;
    reader.debug_finish();
    // An import may have the name of an intrinsic, from any release.
    ir::intrinsics::upgrade(&mut reader.module);
    Ok(reader.module)
}

struct Reader<'a, 'cx> {
    cx: &'cx Context,
    words: &'a [u32],
    options: &'a Options,
    module: Module<'cx>,
    layout: Layout<'cx>,
    ids: ids::Ids,
    decorations: decorations::Decorations<'a>,
    outline: scan::Outline<'a>,
    extents: limits::Extents,
    /// LLVM holds 8- and 4-bit floats in integers. These are the true types of such types and values.
    encoded: FxHashMap<Id, TypeId>,
    /// The function that is being read.
    frame: body::Frame<'a>,
    /// The address of each function that is called.
    called: SideTable<FunctionId, Option<ir::ConstId>>,
    /// The debug instructions at module scope, in order.
    debug_ids: Vec<Id>,
    debug: debug::State,
}

impl<'a, 'cx> Reader<'a, 'cx> {
    fn new(cx: &'cx Context, words: &'a [u32], options: &'a Options) -> Result<Self> {
        let header = support::header(words, options)?;
        let mut module = Module::new(cx);
        module.spirv.version = header.version;
        module.spirv.generator = Some(header.generator);
        Ok(Self {
            cx,
            words,
            options,
            layout: module.layout(),
            module,
            ids: ids::Ids::new(header.bound, words.len())?,
            decorations: Default::default(),
            outline: Default::default(),
            extents: Default::default(),
            encoded: Default::default(),
            frame: Default::default(),
            called: Default::default(),
            debug_ids: Vec::new(),
            debug: Default::default(),
        })
    }

    /// The instructions from the one at this offset on. The scan has checked their lengths.
    fn instructions_at(&self, offset: usize) -> impl Iterator<Item = RawInstruction<'a>> + use<'a> {
        crate::spirv::words::Instructions::at(self.words, offset).map_while(Result::ok)
    }

    fn instruction_at(&self, offset: usize) -> Result<RawInstruction<'a>> {
        Ok(self.instructions_at(offset).next().ok_or(Malformed::Truncated { offset })?)
    }
}

/// The first `N` words, and the rest.
#[inline]
fn split<const N: usize>(words: &[u32]) -> Result<([u32; N], &[u32])> {
    let (first, rest) = words.split_first_chunk().ok_or(Malformed::MissingOperand)?;
    Ok((*first, rest))
}

/// Exactly `N` words.
#[inline]
fn exactly<const N: usize>(words: &[u32]) -> Result<[u32; N]> {
    match split(words)? {
        (first, []) => Ok(first),
        _ => Err(Malformed::ExtraOperand.into()),
    }
}
