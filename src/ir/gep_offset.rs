//! The bytes that a `getelementptr` adds to its pointer.

use super::*;

pub struct GepOffset {
    /// What the constant indices add up to, wrapping.
    pub fixed: u64,
    /// Each other index, with its stride.
    pub scaled: Vec<(Value, u64)>,
}

impl Layout<'_> {
    pub fn gep_offset(&self, source: TypeId, indices: &[Value]) -> GepOffset {
        let (cx, mut offset) = (self.cx, GepOffset { fixed: 0, scaled: Vec::new() });
        // The first index steps over whole objects, as if in an array of them.
        let mut ty = cx.array_type(source, 1);
        for &index in indices {
            if cx.fields(ty).is_some() {
                let scalar = index.as_const().map(|id| cx.const_member(id, 0).unwrap_or(id));
                let field = scalar.and_then(|id| cx.as_int(id)).unwrap_or(0);
                offset.fixed = offset.fixed.wrapping_add(self.offset(ty, field));
                ty = cx.member(ty, field).unwrap_or(ty);
                continue;
            }
            let element = cx.member(ty, 0).unwrap_or(ty);
            let stride = if cx.lanes(ty).is_some() { self.store_size(element) } else { self.size(element) };
            match cx.as_signed_int(index) {
                Some(known) => offset.fixed = offset.fixed.wrapping_add(stride.wrapping_mul(known as u64)),
                None => offset.scaled.push((index, stride)),
            }
            ty = element;
        }
        offset
    }

    /// A constant `getelementptr` whose source type is `wanted`, by an index of bytes.
    pub fn constant_gep_by_bytes(
        &self,
        id: ConstId,
        size_type: TypeId,
        wanted: &impl Fn(TypeId) -> bool,
    ) -> Option<ConstId> {
        let cx = self.cx;
        let Constant::Expr { op: Op::Gep { source, in_bounds }, ref operands } = cx[id] else { return None };
        let offset = wanted(source)
            .then(|| self.gep_offset(source, &operands[1..]))
            .filter(|offset| offset.scaled.is_empty())?;
        let base =
            cx.map_constant(operands[0].as_const()?, &mut |part| self.constant_gep_by_bytes(part, size_type, wanted));
        let operands = [base.into(), cx.int(size_type, offset.fixed).into()].into();
        let address = Constant::Expr { op: Op::Gep { source: TypeId::I8, in_bounds }, operands };
        Some(cx.constant(cx.without_pointee(cx.const_type(id)), address))
    }
}

impl Builder<'_, '_> {
    /// The address that `gep` gives under this layout, by an index of bytes.
    pub fn gep_by_bytes(&mut self, layout: &Layout, gep: &Inst, source: TypeId, size_type: TypeId) -> Value {
        let (cx, GepOffset { fixed, scaled }) = (self.cx, layout.gep_offset(source, &gep.operands[1..]));
        let offset_type = cx.with_scalar(gep.ty, size_type);
        let start = Value::Const(cx.int(offset_type, fixed));
        let offset = scaled.into_iter().fold(start, |sum, (index, stride)| {
            let mut index = self.resize_int(index, cx.with_scalar(self.type_of(index), size_type), true);
            if let (None, Some(lanes)) = (cx.lanes(self.type_of(index)), cx.lanes(offset_type)) {
                index = self.splat(index, lanes);
            }
            let bytes = self.binary(BinaryOp::Mul, index, cx.int(offset_type, stride));
            if sum == start && fixed == 0 { bytes } else { self.binary(BinaryOp::Add, sum, bytes) }
        });
        let op = Op::Gep { source: TypeId::I8, in_bounds: matches!(gep.op, Op::Gep { in_bounds: true, .. }) };
        let address = Inst::new(op, cx.without_pointee(gep.ty), &[gep.operands[0], offset]);
        self.insert(Inst { extras: gep.extras.clone(), ..address })
    }
}

/// How many casts and offsets an address is followed through. Unreachable code may have a cycle of them.
const MAX_ADDRESS_STEPS: usize = 64;

impl Layout<'_> {
    /// A pointer as another, and a constant number of bytes from that.
    pub fn split_address(&self, body: &Body, mut pointer: Value) -> (Value, u64) {
        let cx = self.cx;
        let step = |pointer: Value| {
            let (op, operands) = match (body.definition(pointer), pointer.as_const().map(|id| &cx[id])) {
                (Some(inst), _) => (inst.op, &inst.operands[..]),
                (_, Some(Constant::Expr { op, operands })) => (*op, &operands[..]),
                _ => return None,
            };
            let (Op::Gep { source, .. }, [base, indices @ ..]) = (op, operands) else {
                return Some((op.same_address_as(cx, operands)?, 0));
            };
            let offset = self.gep_offset(source, indices);
            offset.scaled.is_empty().then_some((*base, offset.fixed))
        };
        let mut total = 0u64;
        for _ in 0..MAX_ADDRESS_STEPS {
            let Some((base, offset)) = step(pointer) else { break };
            (pointer, total) = (base, total.wrapping_add(offset));
        }
        (pointer, total)
    }
}
