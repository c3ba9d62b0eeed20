//! Metadata and attributes to decorations, execution modes and loop controls, and back.

mod accuracy;
mod constructors;
mod contraction;
mod fpga_loops;
mod friendly;
mod kernel_arguments;
mod kernel_list;
mod loops;
mod placement;
mod registers;
mod rows;
mod source;

pub use kernel_list::attach_kernel_list;
pub use source::options_for_triple;

use crate::error::Result;
use crate::ir::Module;
use crate::options::Options;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    source::lower(module);
    constructors::lower(module, options)?;
    kernel_arguments::lower(module, options);
    registers::lower(module, options);
    accuracy::lower(module, options)?;
    rows::lower(module, options)?;
    friendly::lower(module, options)
}

/// What depends on the blocks and the functions that the writer will see.
pub fn finish(module: &mut Module, options: &Options) {
    loops::lower(module, options);
    contraction::lower(module, options);
    placement::drop_misplaced_hints(module, options);
    for (_, function) in module.functions.iter_mut() {
        function.execution_modes.sort_by_key(|mode| mode.kind);
        function.execution_modes.dedup();
    }
}

pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    source::raise(module);
    constructors::raise(module);
    kernel_arguments::raise(module, options);
    rows::raise(module);
    loops::raise(module);
    accuracy::raise(module)?;
    friendly::raise(module, options);
    Ok(())
}
