//! `convert_*`, and the decorations that its suffixes stand for.

use spirv::{FPRoundingMode, Op};

use super::{Lowering, Raising};
use crate::ir::{self, Builder, CastOp, Decoration, Inst, Value};
use crate::mapping::builtins::{Affixes, Builtin, Slot, Traits};

const ROUNDING: u32 = spirv::Decoration::FPRoundingMode as u32;
const SATURATION: u32 = spirv::Decoration::SaturatedConversion as u32;

pub fn lower(site: &mut Lowering, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let &[value] = args else { return None };
    let (cx, from, to) = (site.cx, site.type_of(value), site.result);
    let (from_unsigned, to_unsigned) = (site.callee.is_unsigned(0), affixes.is_unsigned());
    let saturates = affixes.get(Slot::Saturation).is_some();
    let narrows = cx.scalar_bits(to)? < cx.scalar_bits(from)?;
    let resize = |widen| if narrows { CastOp::Trunc } else { widen };
    let (op, cast, affixes) = match (cx.int_bits(from).is_some(), cx.int_bits(to).is_some()) {
        (true, true) if saturates && from_unsigned != to_unsigned => {
            let op = if from_unsigned { Op::SatConvertUToS } else { Op::SatConvertSToU };
            return Some(site.instruction(op, to, args));
        }
        _ if from == to => return Some(value),
        (true, true) if from_unsigned => (Op::UConvert, resize(CastOp::ZExt), affixes.with(Slot::Rounding, None)),
        (true, true) => (Op::SConvert, resize(CastOp::SExt), affixes.with(Slot::Rounding, None)),
        (true, false) if from_unsigned => (Op::ConvertUToF, CastOp::UiToFp, affixes),
        (true, false) => (Op::ConvertSToF, CastOp::SiToFp, affixes),
        (false, true) if to_unsigned => (Op::ConvertFToU, CastOp::FpToUi, affixes),
        (false, true) => (Op::ConvertFToS, CastOp::FpToSi, affixes),
        (false, false) => (Op::FConvert, if narrows { CastOp::FpTrunc } else { CastOp::FpExt }, affixes),
    };
    if !saturates && affixes.get(Slot::Rounding).is_none() {
        return Some(site.inherit(Inst::new(ir::Op::Cast(cast), to, args)));
    }
    let converted = site.instruction(op, to, args);
    decorate(site, converted, affixes);
    Some(converted)
}

/// Gives an instruction the saturation and the rounding of a name.
pub fn decorate(builder: &mut Builder, value: Value, affixes: Affixes) {
    let saturation = affixes.get(Slot::Saturation).map(|_| Decoration::new(SATURATION, &[]));
    let rounding = affixes.get(Slot::Rounding).map(|mode| Decoration::with_literals(ROUNDING, &[mode]));
    for decoration in saturation.into_iter().chain(rounding) {
        if let Value::Inst(id) = value {
            let decorations = &mut builder.body[id].extras_mut().decorations;
            decorations.retain(|other| other.kind != decoration.kind);
            decorations.push(decoration);
        }
    }
}

/// The inverse of [`decorate`].
pub fn decorations(site: &Raising) -> Affixes {
    let find = |kind| site.inst().decorations().iter().find(|decoration| decoration.kind == kind);
    let rounding =
        find(ROUNDING).and_then(|mode| mode.literal(0)).filter(|&mode| FPRoundingMode::from_u32(mode).is_some());
    Affixes::default().with(Slot::Saturation, find(SATURATION).map(|_| 1)).with(Slot::Rounding, rounding)
}

pub fn raise(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (&[value], &[source], cx, result) = (operands, row.operands, site.cx, site.result) else { return None };
    Affixes::of_type(cx, site.type_of(value), false).get(Slot::Element)?;
    let decorated = decorations(site);
    let always_saturates = site.op == Op::SatConvertSToU.into() || site.op == Op::SatConvertUToS.into();
    let saturates = always_saturates || decorated.get(Slot::Saturation).is_some() && cx.int_bits(result).is_some();
    let affixes = Affixes::of_type(cx, result, row.traits.contains(Traits::UNSIGNED_RESULT))
        .with(Slot::Saturation, saturates.then_some(1))
        .with(Slot::Rounding, decorated.get(Slot::Rounding));
    let name = site.name(row, affixes)?;
    let call = site.call_opencl(name, result, &[(value, row.spelling(source))])?;
    drop_decorations(site, call);
    Some(call)
}

/// Takes the decorations that the function's name stands for from its call.
pub fn drop_decorations(builder: &mut Builder, call: Value) {
    if let Some(extras) = call.as_inst().and_then(|id| builder.body[id].extras.as_mut()) {
        extras.decorations.retain(|decoration| ![ROUNDING, SATURATION].contains(&decoration.kind));
    }
}
