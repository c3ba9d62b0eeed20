//! Integer operations that write nothing where an operand makes them trivial.

use super::emitter::Emitter;
use crate::ir::*;

/// An integer of up to this width has so few limbs that work on it may be quadratic.
pub const NARROW_BITS: u32 = 512;

impl Emitter<'_, '_, '_> {
    /// The width of an integer or a float, or of each lane.
    pub fn width(&self, value: Value) -> u32 {
        self.cx.scalar_bits(self.type_of(value)).unwrap_or(0)
    }

    /// The integer type of this width, in as many lanes as `shape` has.
    pub fn int_shaped(&self, shape: Value, bits: u32) -> TypeId {
        self.cx.with_scalar(self.type_of(shape), self.cx.int_type(bits))
    }

    /// A constant of the same type as `model`.
    pub fn int_like(&self, model: Value, value: i64) -> Value {
        self.cx.signed_int(self.type_of(model), value).into()
    }

    /// The constant of the same type as `model` that has the bits set for which `is_set` holds.
    pub fn bits_like(&self, model: Value, is_set: impl Fn(u32) -> bool) -> Value {
        let word = |index: u32| (0..64).fold(0, |word, bit| word | u64::from(is_set(64 * index + bit)) << bit);
        let words: Vec<u64> = (0..self.width(model).div_ceil(64)).map(word).collect();
        self.cx.wide_int(self.type_of(model), &words, 0).into()
    }

    /// The least and the greatest value of the type of `model`.
    pub fn limits_like(&self, model: Value, signed: bool) -> (Value, Value) {
        let top = self.width(model) - 1;
        (self.bits_like(model, |bit| signed && bit == top), self.bits_like(model, |bit| !signed || bit != top))
    }

    pub fn is_zero(&self, value: Value) -> bool {
        value.as_const().is_some_and(|id| self.cx.is_zero(id))
    }

    /// An operation of which zero is the identity.
    fn unless_zero(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        match (self.is_zero(left), self.is_zero(right)) {
            (_, true) => left,
            (true, _) => right,
            _ => self.binary(op, left, right),
        }
    }

    /// An operation whose result is zero if an operand is.
    fn zero_or(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        [left, right].into_iter().find(|&value| self.is_zero(value)).unwrap_or_else(|| self.binary(op, left, right))
    }

    pub fn add(&mut self, left: Value, right: Value) -> Value {
        self.unless_zero(BinaryOp::Add, left, right)
    }

    pub fn sub(&mut self, left: Value, right: Value) -> Value {
        if self.is_zero(right) { left } else { self.binary(BinaryOp::Sub, left, right) }
    }

    pub fn negate(&mut self, value: Value) -> Value {
        self.sub(self.int_like(value, 0), value)
    }

    pub fn mul(&mut self, left: Value, right: Value) -> Value {
        self.zero_or(BinaryOp::Mul, left, right)
    }

    pub fn and(&mut self, left: Value, right: Value) -> Value {
        self.zero_or(BinaryOp::And, left, right)
    }

    pub fn or(&mut self, left: Value, right: Value) -> Value {
        self.unless_zero(BinaryOp::Or, left, right)
    }

    pub fn xor(&mut self, left: Value, right: Value) -> Value {
        self.unless_zero(BinaryOp::Xor, left, right)
    }

    /// Shifts by less than the width.
    pub fn shift(&mut self, op: BinaryOp, value: Value, amount: u32) -> Value {
        if amount == 0 || self.is_zero(value) { value } else { self.binary_imm(op, value, amount.into()) }
    }

    /// Clears all but the lowest `bits`.
    pub fn low_bits(&mut self, value: Value, bits: u32) -> Value {
        if bits >= self.width(value) { value } else { self.and(value, self.bits_like(value, |bit| bit < bits)) }
    }

    /// Truncates or extends each lane to this width.
    pub fn resize(&mut self, value: Value, bits: u32, signed: bool) -> Value {
        let ty = self.int_shaped(value, bits);
        let known = if signed { self.cx.as_signed_int(value) } else { self.cx.as_int(value).map(|word| word as i64) };
        match known {
            Some(word) => self.cx.wide_int(ty, &[word as u64], if signed { (word >> 63) as u64 } else { 0 }).into(),
            None => self.resize_int(value, ty, signed),
        }
    }

    /// The `bits` that start at `first`.
    pub fn bit_field(&mut self, value: Value, first: u32, bits: u32) -> Value {
        let shifted = self.shift(BinaryOp::LShr, value, first);
        self.resize(shifted, bits, false)
    }

    /// Puts `field` at bit `first` of `value`, which is zero there.
    pub fn place_field(&mut self, value: Value, field: Value, first: u32) -> Value {
        let widened = self.resize(field, self.width(value), false);
        let placed = self.shift(BinaryOp::Shl, widened, first);
        self.or(value, placed)
    }

    /// Cuts an integer into fields of these widths, the lowest first. The last may reach past its end.
    ///
    /// By halves, since each operation on a wide integer costs as much as it has limbs.
    pub fn split_fields(&mut self, value: Value, widths: &[u32]) -> Vec<Value> {
        let (width, mut start) = (self.width(value), 0);
        if width <= NARROW_BITS || widths.len() == 1 {
            let field = |&bits: &u32| {
                start += bits;
                self.bit_field(value, start - bits, bits)
            };
            return widths.iter().map(field).collect();
        }
        let (low, high) = widths.split_at(widths.len() / 2);
        let middle = low.iter().sum();
        let halves = [(self.bit_field(value, 0, middle), low), (self.bit_field(value, middle, width - middle), high)];
        halves.into_iter().flat_map(|(half, widths)| self.split_fields(half, widths)).collect()
    }

    /// The inverse of [`Self::split_fields`], for an integer of this width.
    pub fn join_fields(&mut self, fields: &[Value], width: u32) -> Value {
        if width <= NARROW_BITS || fields.len() == 1 {
            let (mut value, mut start) = (self.cx.zero(self.int_shaped(fields[0], width)).into(), 0);
            for &field in fields {
                value = self.place_field(value, field, start);
                start += self.width(field);
            }
            return value;
        }
        let (low, high) = fields.split_at(fields.len() / 2);
        let middle = low.iter().map(|&field| self.width(field)).sum();
        let (low, high) = (self.join_fields(low, middle), self.join_fields(high, width - middle));
        let low = self.resize(low, width, false);
        self.place_field(low, high, middle)
    }

    /// The bits of a float.
    pub fn float_bits(&mut self, value: Value) -> Value {
        let ty = self.int_shaped(value, self.width(value));
        self.cast(CastOp::Bitcast, value, ty)
    }

    pub fn icmp_imm(&mut self, predicate: IntPredicate, left: Value, right: i64) -> Value {
        let right = self.int_like(left, right);
        self.icmp(predicate, left, right)
    }

    pub fn is_negative(&mut self, value: Value) -> Value {
        self.icmp_imm(IntPredicate::Slt, value, 0)
    }

    /// `left` if it compares with `right` as the predicate says, and otherwise `right`.
    pub fn pick(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let holds = self.icmp(predicate, left, right);
        self.select(holds, left, right)
    }

    pub fn negate_if(&mut self, condition: Value, value: Value) -> Value {
        let negated = self.negate(value);
        self.select(condition, negated, value)
    }

    /// An `OpenCL.std` instruction whose result has the type of its first operand.
    pub fn opencl(&mut self, op: spirv::OpenclStd100Op, operands: &[Value]) -> Value {
        let ty = self.type_of(operands[0]);
        self.spirv(op, ty, operands)
    }
}
