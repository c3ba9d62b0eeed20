//! Operations without side effects: the choice among them, arithmetic, comparisons and conversions.

use spirv::{Decoration, Op as Code};

use super::{Id, Reader, exactly, split};
use crate::error::Result;
use crate::ir::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Intrinsic, Op, Type, TypeId, Value, fold};
use crate::mapping::operations;

impl Reader<'_, '_> {
    /// `None` for an instruction that stays in SPIR-V form.
    pub(super) fn operation(&mut self, code: Code, type_id: Id, id: Id, inputs: &[u32]) -> Result<Option<Value>> {
        use Code::*;
        let ty = self.ty(type_id)?;
        Ok(Some(match code {
            AccessChain
            | InBoundsAccessChain
            | PtrAccessChain
            | InBoundsPtrAccessChain
            | UntypedAccessChainKHR
            | UntypedInBoundsAccessChainKHR
            | UntypedPtrAccessChainKHR
            | UntypedInBoundsPtrAccessChainKHR => {
                return self.access_chain(code, ty, inputs);
            }
            CompositeExtract => return self.extract(ty, inputs),
            CompositeInsert => return self.insert(ty, inputs),
            Bitcast => return self.bitcast(ty, inputs),
            CopyObject | CopyLogical => self.copy_object(ty, inputs)?,
            Select => self.one_to_one::<3>(Op::Select, ty, inputs)?,
            _ if matches!(self.cx[ty], Type::Target { .. }) => return Ok(None),
            VectorShuffle => self.shuffle(ty, inputs)?,
            VectorTimesScalar | MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix
            | OuterProduct | Transpose => self.linear_algebra(code, inputs)?,
            VectorExtractDynamic => {
                return self.unless_opaque(inputs, |this| this.one_to_one::<2>(Op::ExtractElement, ty, inputs));
            }
            VectorInsertDynamic => self.one_to_one::<3>(Op::InsertElement, ty, inputs)?,
            UConvert
            | SConvert
            | FConvert
            | ConvertFToU
            | ConvertFToS
            | ConvertUToF
            | ConvertSToF
            | ConvertPtrToU
            | ConvertUToPtr
            | PtrCastToGeneric
            | GenericCastToPtr
            | PtrCastToCrossWorkgroupALTERA
            | CrossWorkgroupCastToPtrALTERA => {
                let has = |kind| self.decoration(id, kind).is_some();
                if has(Decoration::FPRoundingMode)
                    || has(Decoration::SaturatedConversion)
                    || self.involves_encoded(type_id, inputs)
                {
                    return Ok(None);
                }
                return self.unless_opaque(inputs, |this| this.convert(code, ty, inputs));
            }
            _ => return self.arithmetic(code, ty, inputs),
        }))
    }

    fn arithmetic(&mut self, code: Code, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        let cx = self.cx;
        let op =
            operations::operation(code).or(operations::logical_operation(code)).or(operations::pointer_operation(code));
        Ok(Some(match (code, op) {
            (_, Some(op @ Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr))) => {
                let [base, count] = self.values(inputs)?;
                let count = self.resize(count, ty, CastOp::ZExt, true);
                self.fold_or_emit(op, ty, &[base, count])
            }
            (_, Some(op @ (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_)))) => self.one_to_one::<2>(op, ty, inputs)?,
            (Code::LessOrGreater, _) => self.one_to_one::<2>(Op::FCmp(FloatPredicate::One), ty, inputs)?,
            (Code::FNegate, _) => self.one_to_one::<1>(Op::FNeg, ty, inputs)?,
            (Code::SNegate, _) => {
                let [value] = self.values(inputs)?;
                self.fold_or_emit(Op::Binary(BinaryOp::Sub), ty, &[cx.zero(ty).into(), value])
            }
            (Code::Not | Code::LogicalNot, _) if cx.int_bits(ty).is_some() => {
                let [value] = self.values(inputs)?;
                self.fold_or_emit(Op::Binary(BinaryOp::Xor), ty, &[value, cx.signed_int(ty, -1).into()])
            }
            (Code::Any | Code::All, _) => return self.reduce_signs(code, ty, inputs),
            (Code::SMod, _) => self.values(inputs).map(|[left, right]| self.signed_modulo(left, right))?,
            (Code::FMod, _) => self.values(inputs).map(|[left, right]| self.float_modulo(left, right))?,
            (Code::IAddCarry, _) => self.with_carry(Intrinsic::UaddWithOverflow, ty, inputs)?,
            (Code::ISubBorrow, _) => self.with_carry(Intrinsic::UsubWithOverflow, ty, inputs)?,
            (Code::PtrDiff, _) if cx.int_bits(ty).is_some() => {
                self.values(inputs).map(|pair| self.distance(ty, pair))?
            }
            (Code::SizeOf, _) if cx.int_bits(ty).is_some() => {
                // Some producers give the pointer's type instead of a pointer.
                let pointer = match self.any_operand(exactly::<1>(inputs)?[0])? {
                    Value::Type(pointer) => pointer,
                    pointer => self.type_of(pointer),
                };
                cx.int(ty, self.pointee_size(pointer)).into()
            }
            _ => return Ok(None),
        }))
    }

    /// Leaves the instruction in SPIR-V form if its first operand is an image, a cooperative matrix or the like.
    pub(super) fn unless_opaque(
        &mut self,
        inputs: &[u32],
        translate: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Option<Value>> {
        let first = self.value(split::<1>(inputs)?.0[0])?;
        if matches!(self.cx[self.type_of(first)], Type::Target { .. }) { Ok(None) } else { translate(self).map(Some) }
    }

    #[inline]
    fn one_to_one<const N: usize>(&mut self, op: Op, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let operands = self.values::<N>(inputs)?;
        Ok(self.fold_or_emit(op, ty, &operands))
    }

    /// Arithmetic on floats is not folded where a kernel's modes and decorations could bear on it.
    #[inline]
    pub(super) fn fold_or_emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        if operands.iter().all(|operand| matches!(operand, Value::Const(_) | Value::Literal(_)))
            && !(matches!(op, Op::Binary(_) | Op::FNeg)
                && self.cx.float_kind(ty).is_some()
                && !fold::is_exact_sum(self.cx, op, operands))
            && let Some(folded) = fold::fold(self.cx, op, ty, operands)
        {
            return folded.into();
        }
        self.builder().emit(op, ty, operands)
    }

    /// Widens with `extend`, or narrows, as the types demand.
    pub(super) fn resize(&mut self, value: Value, ty: TypeId, extend: CastOp, may_fold: bool) -> Value {
        let (from, is_float) = (self.type_of(value), extend == CastOp::FpExt);
        let (old, new) = (self.cx.scalar_bits(from), self.cx.scalar_bits(ty));
        let op = match new.cmp(&old) {
            _ if from == ty => return value,
            std::cmp::Ordering::Greater => extend,
            // Between a half and a bfloat16, by way of a type that holds both.
            std::cmp::Ordering::Equal if is_float => {
                let wide = self.cx.with_scalar(from, TypeId::F32);
                let value = self.builder().cast(CastOp::FpExt, value, wide);
                return self.builder().cast(CastOp::FpTrunc, value, ty);
            }
            _ if is_float => CastOp::FpTrunc,
            _ => CastOp::Trunc,
        };
        match may_fold && self.cx.int_bits(ty).is_some() {
            true => self.fold_or_emit(Op::Cast(op), ty, &[value]),
            false => self.builder().cast(op, value, ty),
        }
    }

    fn convert(&mut self, code: Code, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let [value] = self.values(inputs)?;
        Ok(match operations::operation(code) {
            Some(Op::Cast(extend @ (CastOp::ZExt | CastOp::SExt | CastOp::FpExt))) => {
                self.resize(value, ty, extend, false)
            }
            Some(op) => self.builder().emit(op, ty, &[value]),
            None => self.cast_pointer(value, ty),
        })
    }

    fn cast_pointer(&mut self, pointer: Value, ty: TypeId) -> Value {
        let op = self.cx.pointer_cast_op(self.type_of(pointer), ty);
        self.builder().emit(Op::Cast(op), ty, &[pointer])
    }

    /// LLVM's `bitcast` does not go between pointers and numbers.
    fn bitcast(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        let [value] = self.values(inputs)?;
        let (cx, from) = (self.cx, self.type_of(value));
        let address_type = |pointer| cx.with_scalar(pointer, self.module.size_type());
        let mut builder = self.frame.builder(cx);
        Ok(Some(match (cx.address_space(from), cx.address_space(ty)) {
            (Some(_), Some(_)) => self.cast_pointer(value, ty),
            _ if from == ty => value,
            _ if cx.target_name(from).or(cx.target_name(ty)).is_some() => return Ok(None),
            (Some(_), None) => {
                let address = builder.cast(CastOp::PtrToInt, value, address_type(from));
                builder.cast(CastOp::Bitcast, address, ty)
            }
            (None, Some(_)) => {
                let address = builder.cast(CastOp::Bitcast, value, address_type(ty));
                builder.cast(CastOp::IntToPtr, address, ty)
            }
            (None, None) => builder.cast(CastOp::Bitcast, value, ty),
        }))
    }

    /// The remainder, plus the divisor if it is not zero and the signs of the operands differ.
    fn signed_modulo(&mut self, left: Value, right: Value) -> Value {
        let zero = self.cx.zero(self.type_of(left));
        let mut builder = self.builder();
        let remainder = builder.binary(BinaryOp::SRem, left, right);
        let signs = builder.binary(BinaryOp::Xor, left, right);
        let differ = builder.icmp(IntPredicate::Slt, signs, zero);
        let inexact = builder.icmp(IntPredicate::Ne, remainder, zero);
        let sum = builder.binary(BinaryOp::Add, remainder, right);
        let adjust = builder.binary(BinaryOp::And, differ, inexact);
        let result = builder.select(adjust, sum, remainder);
        self.set_flags(sum, Flags::NO_SIGNED_WRAP);
        let names = ["srem.res", "xor.res", "cmpsign.res", "cmpsrem.res", "add.res", "cmp.res"];
        for (name, step) in names.into_iter().zip([remainder, signs, differ, inexact, sum, adjust]) {
            self.named(name, step);
        }
        result
    }

    /// The remainder with the sign of the divisor, or plus the divisor if that changes it.
    fn float_modulo(&mut self, left: Value, right: Value) -> Value {
        let remainder = self.builder().binary(BinaryOp::FRem, left, right);
        let signed = self.call_intrinsic(Intrinsic::Copysign, self.type_of(left), &[remainder, right]);
        let mut builder = self.builder();
        let sum = builder.binary(BinaryOp::FAdd, remainder, right);
        let changed = builder.fcmp(FloatPredicate::One, remainder, signed);
        let result = builder.select(changed, sum, signed);
        for (name, step) in [("frem.res", remainder), ("copysign.res", signed), ("fadd.res", sum), ("cmp.res", changed)]
        {
            self.named(name, step);
        }
        result
    }

    /// LLVM's carry is a boolean in a literal struct, and SPIR-V's an integer in a named one.
    fn with_carry(&mut self, intrinsic: Intrinsic, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let operands = self.values::<2>(inputs)?;
        let (cx, integer) = (self.cx, self.type_of(operands[0]));
        self.check_members(ty, operands.iter().map(|&operand| self.type_of(operand)))?;
        let flagged = self.call_intrinsic(
            intrinsic,
            cx.literal_struct(&[integer, cx.with_scalar(integer, TypeId::BOOL)]),
            &operands,
        );
        let mut builder = self.builder();
        let (sum, carry) = (builder.extract(flagged, 0), builder.extract(flagged, 1));
        let carry = builder.cast(CastOp::ZExt, carry, integer);
        Ok(builder.compose(ty, &[sum, carry]))
    }

    /// How many elements lie between two pointers.
    fn distance(&mut self, ty: TypeId, [left, right]: [Value; 2]) -> Value {
        let (size, size_type) = (self.pointee_size(self.type_of(left)).max(1), self.module.size_type());
        let mut builder = self.builder();
        let [left, right] = [left, right].map(|pointer| builder.cast(CastOp::PtrToInt, pointer, size_type));
        let bytes = builder.binary(BinaryOp::Sub, left, right);
        let elements = builder.binary_imm(BinaryOp::SDiv, bytes, size as i64);
        self.set_flags(elements, Flags::EXACT);
        self.resize(elements, ty, CastOp::SExt, false)
    }

    /// An untyped pointer counts in bytes.
    fn pointee_size(&self, pointer: TypeId) -> u64 {
        self.cx.pointee(pointer).map_or(1, |pointee| self.layout.size(pointee))
    }

    pub(super) fn set_flags(&mut self, value: Value, flags: Flags) {
        if let Value::Inst(id) = value {
            self.frame.body[id].flags |= flags;
        }
    }
}
