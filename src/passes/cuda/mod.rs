//! Turns CUDA device code (NVPTX IR) into ordinary SPIR IR.
//!
//! Until `spaces` has run, address spaces have NVPTX's numbers.

mod barriers;
mod calls;
mod divergence;
mod dynamic_shared;
mod host_variables;
mod messages;
mod parameters;
mod ptx;
mod reachable;
mod refusals;
mod warps;

use crate::error::{Result, bail};
use crate::ir::spaces::{self, Role};
use crate::ir::{AddressSpace, Linkage, Module};
use crate::options::Options;

/// NVPTX's address spaces. Global and shared memory have the numbers that SPIR gives them.
mod nvptx {
    use super::{AddressSpace, Role};

    pub const GENERIC: AddressSpace = AddressSpace(0);
    pub const GLOBAL: AddressSpace = AddressSpace::GLOBAL;
    pub const SHARED: AddressSpace = AddressSpace::LOCAL;
    pub const CONSTANT: AddressSpace = AddressSpace(4);
    pub const LOCAL: AddressSpace = AddressSpace(5);

    pub fn role(space: AddressSpace) -> Role {
        match space {
            GENERIC => Role::Flat,
            CONSTANT => Role::Constant,
            SHARED => Role::Fixed(AddressSpace::LOCAL),
            LOCAL => Role::Fixed(AddressSpace::PRIVATE),
            _ => Role::Fixed(AddressSpace::GLOBAL),
        }
    }
}

const SPIR64_LAYOUT: &str = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
const ALIGNED_I128: &str = "-i128:128";

/// Removes what neither a kernel nor the host reaches.
pub fn prune(module: &mut Module, options: &Options) -> Result<()> {
    if module.pointer_bits() != 64 {
        bail!(Unsupported, "32-bit CUDA code ({}) is not supported: compile it for nvptx64", module.triple);
    }
    // Constructors and destructors often have aliases, which nothing outside the module can need.
    module.take_aliases();
    reachable::mark_kernels(module);
    host_variables::select(module, options)?;
    reachable::keep_what_is_used(module);
    for (_, function) in
        module.functions.iter_mut().filter(|(_, function)| !function.is_declaration() && !function.is_kernel())
    {
        function.linkage = Linkage::Internal;
    }
    for (_, global) in module.globals.iter_mut().filter(|(_, global)| global.initializer.is_some()) {
        (global.linkage, global.section) = (Linkage::Internal, None);
    }
    Ok(())
}

/// Translates a pruned module, whose local variables have been promoted to values.
pub fn run(module: &mut Module, options: &Options) -> Result<()> {
    ptx::translate(module)?;
    refusals::drop_harmless(module)?;
    let calls = refusals::check(module)?;

    parameters::adapt(module);
    calls::translate(module, &calls)?;
    reachable::keep_what_is_used(module);
    spaces::expand_expressions(module);
    host_variables::move_settable_to_global_memory(module);
    dynamic_shared::pass_as_argument(module, &calls);
    spaces::assign(module, nvptx::role)?;
    divergence::mark_unmatched_barriers(module);
    warps::lower(module, options)?;
    host_variables::add_copy_kernels(module);

    module.triple = "spir64-unknown-unknown".into();
    // The two layouts agree but for this, and structs must keep theirs.
    let wide_integers = if module.data_layout.contains(ALIGNED_I128) { ALIGNED_I128 } else { "" };
    module.data_layout = [SPIR64_LAYOUT, wide_integers].concat();
    Ok(())
}
