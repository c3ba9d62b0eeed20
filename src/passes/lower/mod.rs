//! Rewrites what SPIR-V cannot say into what it can.
//!
//! One scan finds what each function [`Needs`]. The stages then run in a fixed order, on those functions alone.
//! A stage may write anything that a later one lowers: `llvm.umul.with.overflow.i128` is a multiplication of
//! `i256`, and a load of `<5 x i24>` is five loads of `i24`. Loops go into helper functions.

mod aliases;
mod allocas;
mod arithmetic;
mod atomics;
mod bitcasts;
mod blocks;
mod booleans;
mod constants;
mod emitter;
mod extension_gaps;
mod freeze;
mod integers;
mod intrinsics;
mod linkage;
mod memory;
mod needs;
mod private_constants;
mod raise;
mod repeated_allocas;
mod retype;
mod selects;
mod target;
mod variables;
mod vectors;
mod wide_products;

pub use aliases::resolve as resolve_aliases;
pub use raise::{raise, raise_ordinary_instructions};
pub use wide_products::expand_wide_products;

use crate::error::Result;
use crate::ir::{FunctionId, Handle, Module, parallel};
use crate::options::Options;
use needs::Needs;
use target::Target;

/// What sets a stage off, and how it rewrites a function.
type Stage = (Needs, for<'cx> fn(&mut Module<'cx>, &Target<'cx>, FunctionId) -> Result<()>);

const STAGES: [Stage; 19] = [
    (Needs::BLOCKS, blocks::lower),
    (Needs::ALLOCA_PLACES, repeated_allocas::lower),
    (Needs::CONSTANTS, constants::expand),
    (Needs::FREEZE, freeze::remove),
    (Needs::INTRINSICS, intrinsics::lower),
    (Needs::FMA, intrinsics::float::use_fma_instruction),
    (Needs::ATOMICS, atomics::lower),
    (Needs::TYPES, memory::lower),
    (Needs::TYPES.union(Needs::BITCASTS), bitcasts::lower),
    (Needs::LONG_VECTOR_MATH, extension_gaps::compute_lanes_singly),
    (Needs::USM_CASTS, extension_gaps::cast_through_global),
    (Needs::POINTER_LANES, vectors::compute_pointers_singly),
    (Needs::VECTORS, vectors::lower),
    (Needs::INTEGERS, integers::expand_wide),
    (Needs::INTEGERS, integers::lower),
    (Needs::BOOLEANS, booleans::lower),
    (Needs::SELECTS, selects::lower),
    (Needs::ALLOCA_COUNTS, allocas::remove_counts),
    (Needs::ALLOCA_PLACES, allocas::hoist),
];

/// Leaves only what the SPIR-V writer can transcribe.
pub fn run(module: &mut Module, options: &Options) -> Result<()> {
    aliases::resolve(module)?;
    variables::check_not_thread_local(module)?;
    variables::move_generic_to_global(module);
    allocas::move_to_private(module)?;
    linkage::keep_own_copies(module, options);
    let mut target = Target::new(module, options);
    private_constants::place(module, &mut target)?;
    let ids = || (0..).map(FunctionId::new);
    let (all, own_target) = (ids().take(module.functions.bound()).collect(), || Target::new(module, options));
    let mut needs = parallel::map(all, module.instruction_count(), own_target, |target, id| target.scan(module, id));
    let frozen = ids().zip(&needs).filter(|(_, needs)| needs.contains(Needs::FREEZE));
    freeze::define_sources(module, &target, frozen.map(|(id, _)| id))?;
    if intrinsics::hints::loses_arithmetic_fence(module, &target) {
        freeze::stop_regrouping(module);
    }
    for (trigger, stage) in STAGES {
        // The helpers that the last stage made.
        let unscanned = (needs.len()..module.functions.bound()).map(FunctionId::new);
        needs.extend(unscanned.map(|function| target.scan(module, function)));
        for (index, needs) in needs.iter_mut().enumerate().filter(|(_, needs)| needs.intersects(trigger)) {
            let function = FunctionId::new(index);
            let first_new = emitter::instruction_count(module, function);
            stage(module, &target, function)?;
            *needs |= target.scan_new(module, function, first_new);
        }
    }
    intrinsics::remove_declarations(module, &target);
    private_constants::remove_unused(module);
    variables::pad_for_narrow_atomics(module, &target);
    memory::lower_module(module, &target)
}
