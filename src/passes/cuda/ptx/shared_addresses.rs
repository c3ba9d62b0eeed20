//! Addresses in shared memory, which have 32 bits in PTX and may need 64 on a device.
//!
//! A block's shared memory is small, so the bits that were cut off follow from the address of any variable in it.

use super::term::{Emitter, Term};
use crate::ir::*;
use crate::passes::cuda::nvptx;

const RESERVED_NAME: &str = "ptx.reserved_shared";
/// What cooperative groups keep there: their barriers, and a slot for each warp.
const RESERVED_WORDS: u64 = 36;

/// The address of the shared memory that CUDA keeps for itself from `sm_80` on.
pub fn reserved(emit: Emitter<'_>) -> Term<'_> {
    let variable = emit.build(|module, _| {
        let cx = module.cx;
        let (name, ty) = (cx.name(RESERVED_NAME), cx.array_type(TypeId::I64, RESERVED_WORDS));
        // It is the last variable: nothing else adds one while PTX is translated.
        let known = module.globals.iter().next_back().filter(|(_, global)| global.name == name).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| {
            let (linkage, initializer) = (Linkage::Internal, Some(cx.undef(ty)));
            module.globals.push(Global { linkage, initializer, align: 8, ..Global::new(name, ty, nvptx::SHARED) })
        });
        module.global_address(id).into()
    });
    variable.bits()
}

/// The whole address, from an integer that has at least its lowest 32 bits.
pub fn complete(address: Term<'_>) -> Term<'_> {
    let (nearby, address) = (reserved(address.emit), address.resize(TypeId::I64, false));
    let distance = (address - nearby).resize(TypeId::I32, false).resize(TypeId::I64, true);
    address.unless((address >> 32).icmp(IntPredicate::Eq, 0), nearby + distance)
}
