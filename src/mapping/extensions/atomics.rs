//! The types that atomics may have: `Int64Atomics`, the `SPV_EXT_shader_atomic_float*`, `SPV_INTEL_16bit_atomics`
//! and `SPV_NV_shader_atomic_fp16_vector`.

use spirv::{Capability, Op};

use super::{Family, Need, Use, UseRule};
use crate::grammar::Class;
use crate::grammar::vendor::Capability as Vendor;
use crate::ir::{FloatKind, Type, TypeId};

pub const FAMILY: Family =
    Family { uses: &[UseRule { on: |each| each.class == Class::Atomic, needs: for_its_type }], ..Family::EMPTY };

fn for_its_type(atomic: &Use) -> Option<Need> {
    use FloatKind::{BFloat, Double, Half, Single};
    let op = Op::from_u32(atomic.opcode)?;
    let ty = if op == Op::AtomicStore { atomic.operand_type(3) } else { atomic.inst.ty };
    let is_add = op == Op::AtomicFAddEXT;
    let is_min_max = matches!(op, Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
    let only_moves = matches!(op, Op::AtomicLoad | Op::AtomicStore | Op::AtomicExchange);
    let only_swaps = only_moves || matches!(op, Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak);
    Some(Need::Capability(match atomic.cx[ty] {
        Type::Float(Half) if is_add => Capability::AtomicFloat16AddEXT as u32,
        Type::Float(Single) if is_add => Capability::AtomicFloat32AddEXT as u32,
        Type::Float(Double) if is_add => Capability::AtomicFloat64AddEXT as u32,
        Type::Float(BFloat) if is_add => Vendor::AtomicBFloat16AddINTEL as u32,
        Type::Float(Half) if is_min_max => Capability::AtomicFloat16MinMaxEXT as u32,
        Type::Float(Single) if is_min_max => Capability::AtomicFloat32MinMaxEXT as u32,
        Type::Float(Double) if is_min_max => Capability::AtomicFloat64MinMaxEXT as u32,
        Type::Float(BFloat) if is_min_max => Vendor::AtomicBFloat16MinMaxINTEL as u32,
        Type::Float(BFloat) if only_moves => Vendor::AtomicBFloat16LoadStoreINTEL as u32,
        Type::Vector { element: TypeId::F16, lanes: 2 | 4 } if is_add || is_min_max || op == Op::AtomicExchange => {
            return Some(Need::CapabilityInstead(Capability::AtomicFloat16VectorNV as u32));
        }
        Type::Int(16) => {
            let capability = if only_swaps { Vendor::AtomicInt16CompareExchangeINTEL } else { Vendor::Int16AtomicsINTEL };
            return Some(Need::CapabilityIfAllowed(capability as u32));
        }
        Type::Int(64) => Capability::Int64Atomics as u32,
        _ => return None,
    }))
}
