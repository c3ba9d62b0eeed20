//! Applies the operand checks of `mapping::extensions`, and runs the rewrites that rows cannot say.
//!
//! A hook is a function in a file of this folder, named in one of the lists below. It must return quickly from a
//! module that does not concern it.

mod aliasing;
mod arbitrary_precision;
mod auxiliary_data;
mod builtin_limits;
mod cache_controls;
mod float_controls;
mod fpga;
mod function_pointers;
mod inline_assembly;
mod narrow_numbers;
mod pipe_storage;
mod poison;
mod untyped_pointers;
mod vector_compute;

pub use untyped_pointers::erase_pointees;

use crate::error::Result;
use crate::ir::Module;
use crate::mapping::extensions::Use;
use crate::options::Options;

type Hook = fn(&mut Module, &Options) -> Result<()>;

/// Forward, while built-ins are still calls and metadata is still LLVM's.
#[rustfmt::skip]
const LOWER: &[Hook] = &[
    builtin_limits::check_declarations,
    aliasing::lower,
    arbitrary_precision::lower,
    cache_controls::lower,
    fpga::lower,
    pipe_storage::lower,
    vector_compute::lower,
    narrow_numbers::lower,
    function_pointers::lower,
];

/// Forward, on the module that the writer will see.
#[rustfmt::skip]
const FINISH: &[Hook] = &[
    check_operands,
    builtin_limits::check_instructions,
    float_controls::lower,
    poison::lower,
    auxiliary_data::lower,
];

/// In reverse, on the module that the reader gave.
#[rustfmt::skip]
const RAISE: &[Hook] = &[
    check_operands,
    aliasing::raise,
    arbitrary_precision::raise,
    fpga::raise,
    inline_assembly::raise,
    pipe_storage::raise,
    poison::raise,
    vector_compute::raise,
    auxiliary_data::raise,
    narrow_numbers::raise,
    function_pointers::raise,
    untyped_pointers::raise,
];

fn check_operands(module: &mut Module, _: &Options) -> Result<()> {
    Use::check_all(module)
}

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    LOWER.iter().try_for_each(|hook| hook(module, options))
}

pub fn finish(module: &mut Module, options: &Options) -> Result<()> {
    FINISH.iter().try_for_each(|hook| hook(module, options))
}

pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    RAISE.iter().try_for_each(|hook| hook(module, options))
}
