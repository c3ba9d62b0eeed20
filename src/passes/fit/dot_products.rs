//! Integer dot products without SPIR-V 1.6 and without their extension.

use spirv::{Capability, Op as Opcode};

use crate::error::Result;
use crate::grammar::OperandKind;
use crate::ir::*;
use crate::mapping::availability::is_available;
use crate::options::Options;
use crate::passes::rewrite_special;

/// The instruction, the one that also accumulates, and whether each factor is signed.
const FORMS: [(Opcode, Opcode, [bool; 2]); 3] = [
    (Opcode::SDot, Opcode::SDotAccSat, [true, true]),
    (Opcode::UDot, Opcode::UDotAccSat, [false, false]),
    (Opcode::SUDot, Opcode::SUDotAccSat, [true, false]),
];
/// A factor that is no vector is a word of this many bytes.
const PACKED_LANES: u32 = 4;

pub fn expand(module: &mut Module, options: &Options) -> Result<()> {
    if is_available(options, OperandKind::Capability, Capability::DotProduct as u32) {
        return Ok(());
    }
    rewrite_special(
        module,
        |_, inst| form(inst).is_some(),
        |module, builder, id| {
            let (cx, inst) = (builder.cx, builder.body[id].clone());
            let (Some((signs, accumulates)), &[left, right, ref rest @ ..]) = (form(&inst), &inst.operands[..]) else {
                return Ok(Rewrite::Keep);
            };
            let ty = builder.type_of(left);
            let accumulator = rest.first().copied().filter(|&it| accumulates && builder.type_of(it) == inst.ty);
            let is_factor = ty == TypeId::I32 || cx.lanes(ty).and(cx.int_bits(ty)).is_some();
            // What is malformed stays, for raising to refuse.
            if !is_factor
                || builder.type_of(right) != ty
                || !matches!(cx[inst.ty], Type::Int(_))
                || accumulates != accumulator.is_some()
            {
                return Ok(Rewrite::Keep);
            }
            let mut sum = cx.zero(inst.ty).into();
            for index in 0..cx.lanes(ty).unwrap_or(PACKED_LANES) {
                let [left, right] = [(left, signs[0]), (right, signs[1])].map(|(factor, is_signed)| {
                    let lane = lane(builder, factor, index);
                    builder.resize_int(lane, inst.ty, is_signed)
                });
                let product = builder.binary(BinaryOp::Mul, left, right);
                sum = builder.binary(BinaryOp::Add, sum, product);
            }
            let add = if signs[0] { Intrinsic::SaddSat } else { Intrinsic::UaddSat };
            Ok(Rewrite::Replace(accumulator.map_or(sum, |it| builder.call_intrinsic(module, add, inst.ty, &[sum, it]))))
        },
    )
}

/// Which factors are signed, and whether it accumulates.
fn form(inst: &Inst) -> Option<([bool; 2], bool)> {
    let Op::Spirv { op, .. } = inst.op else { return None };
    let &(plain, _, signs) =
        FORMS.iter().find(|&&(plain, accumulating, _)| op == plain.into() || op == accumulating.into())?;
    Some((signs, op != plain.into()))
}

fn lane(builder: &mut Builder, factor: Value, index: u32) -> Value {
    if builder.cx.lanes(builder.type_of(factor)).is_some() {
        return builder.extract(factor, index);
    }
    let shifted = builder.binary_imm(BinaryOp::LShr, factor, (index * u8::BITS).into());
    builder.cast(CastOp::Trunc, shifted, TypeId::I8)
}
