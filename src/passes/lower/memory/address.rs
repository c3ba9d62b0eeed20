//! `getelementptr` into a type that SPIR-V lacks, as an offset in bytes.

use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::target::Target;

/// The bytes that the constant indices add up to, and each other index with its stride.
pub fn offsets(target: &Target, source: TypeId, indices: &[Value]) -> (u64, Vec<(Value, u64)>) {
    let cx = target.cx;
    let (mut fixed, mut scaled) = (0u64, Vec::new());
    // The first index steps over whole objects, as if in an array of them.
    let mut ty = cx.array_type(source, 1);
    for &index in indices {
        if cx.fields(ty).is_some() {
            let scalar = index.as_const().map(|id| cx.const_member(id, 0).unwrap_or(id));
            let field = scalar.and_then(|id| cx.as_int(id)).unwrap_or(0);
            fixed = fixed.wrapping_add(target.layout.offset(ty, field));
            ty = cx.member(ty, field).unwrap_or(ty);
            continue;
        }
        let stride = super::member_offset(target, ty, 1);
        match cx.as_signed_int(index) {
            Some(known) => fixed = fixed.wrapping_add(stride.wrapping_mul(known as u64)),
            None => scaled.push((index, stride)),
        }
        ty = cx.member(ty, 0).unwrap_or(ty);
    }
    (fixed, scaled)
}

pub fn index(e: &mut Emitter, inst: &Inst, source: TypeId) -> Value {
    let (cx, bits) = (e.cx, e.module.pointer_bits());
    let (fixed, scaled) = offsets(e.target, source, &inst.operands[1..]);
    let offset_type = cx.with_scalar(inst.ty, cx.int_type(bits));
    let offset = scaled.into_iter().fold(cx.int(offset_type, fixed).into(), |sum, (index, stride)| {
        let index = e.resize(index, bits, true);
        let index = e.broadcast(index, offset_type);
        let bytes = e.mul(index, cx.int(offset_type, stride).into());
        e.add(sum, bytes)
    });
    let op = Op::Gep { source: TypeId::I8, in_bounds: matches!(inst.op, Op::Gep { in_bounds: true, .. }) };
    let byte_address = Inst::new(op, cx.without_pointee(inst.ty), &[inst.operands[0], offset]);
    e.insert(Inst { extras: inst.extras.clone(), ..byte_address })
}
