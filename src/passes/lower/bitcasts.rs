//! Lowers the bitcasts that SPIR-V cannot do to shifts of their lanes. Lane 0 is in the lowest bits.

use super::arithmetic::NARROW_BITS;
use super::emitter::Emitter;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let cx = module.cx;
    let is_lacking = |ty: TypeId| cx.scalar(ty) == TypeId::BOOL || target.lacks(ty);
    // For each result, the value that it was made from. One lane is read from there, without making the others.
    let mut sources = SideTable::<InstId, Option<Value>>::default();
    let wanted = |op: &Op| matches!(op, Op::Cast(CastOp::Bitcast) | Op::ExtractElement);
    target.rewrite_and_prune(module, function, wanted, |e, id| {
        let ty = e.body[id].ty;
        Ok(match e.body[id].operands[..] {
            [Value::Inst(vector), index] => match (sources[vector], cx.as_int(index)) {
                (Some(source), Some(lane)) if lane < cx.member_count(e.body[vector].ty).unwrap_or(0) => {
                    Rewrite::Replace(read_lane(e, source, ty, lane as u32))
                }
                _ => Rewrite::Keep,
            },
            [source] if is_lacking(ty) || is_lacking(e.type_of(source)) => {
                let is_wide = [ty, e.type_of(source)].iter().any(|&ty| cx.scalar_bits(ty) > Some(NARROW_BITS));
                let lanes: Vec<Value> = match cx.address_space(ty) {
                    Some(_) => e.lanes(source),
                    None if is_wide => regroup(e, source, ty),
                    None => {
                        (0..cx.lanes(ty).unwrap_or(1)).map(|lane| read_lane(e, source, cx.scalar(ty), lane)).collect()
                    }
                };
                let result = e.join_lanes(ty, &lanes);
                if let (Value::Inst(result), Some(_), None) = (result, cx.lanes(ty), cx.address_space(ty))
                    && !is_wide
                {
                    sources[result] = Some(source);
                }
                Rewrite::Replace(result)
            }
            _ => Rewrite::Keep,
        })
    })
}

/// All lanes of `source`, seen as a `ty`, by way of one integer.
fn regroup(e: &mut Emitter, source: Value, ty: TypeId) -> Vec<Value> {
    let (width, count) = (e.cx.scalar_bits(ty).unwrap_or(0), e.cx.lanes(ty).unwrap_or(1));
    let fields: Vec<Value> = e.lanes(source).into_iter().map(|lane| e.float_bits(lane)).collect();
    let (whole, element) = (e.join_fields(&fields, width * count), e.cx.scalar(ty));
    let lanes = e.split_fields(whole, &vec![width; count as usize]);
    lanes.into_iter().map(|bits| e.cast(CastOp::Bitcast, bits, element)).collect()
}

/// One lane of `source`, if that is seen as a vector of `element`.
fn read_lane(e: &mut Emitter, source: Value, element: TypeId, lane: u32) -> Value {
    let (cx, source_type) = (e.cx, e.type_of(source));
    let (source_width, width) = (e.width(source), cx.scalar_bits(element).unwrap_or(0));
    let (start, end) = (lane * width, (lane + 1) * width);
    let mut bits = cx.zero(cx.int_type(width)).into();
    for source_lane in start / source_width..end.div_ceil(source_width) {
        let scalar = match cx.lanes(source_type) {
            Some(_) => e.emit(Op::ExtractElement, cx.scalar(source_type), &[source, cx.i64(source_lane.into()).into()]),
            None => source,
        };
        let (scalar, source_start) = (e.float_bits(scalar), source_lane * source_width);
        let field = e.shift(BinaryOp::LShr, scalar, start.saturating_sub(source_start));
        bits = e.place_field(bits, field, source_start.saturating_sub(start));
    }
    e.cast(CastOp::Bitcast, bits, element)
}
