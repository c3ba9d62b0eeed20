//! Makes the instruction of a call well typed: integers are converted, and any other wrong type is refused.

use spirv::{Op, OpenclStd100Op as Std};

use crate::ir::*;
use crate::mapping::builtins::signatures::{Expected, Scalars, signature};
use crate::mapping::extensions::matrix_component;
use crate::mapping::memory_model::memory_in;

/// The type that an instruction's result has if the call's is `declared`. C gives a truth value as an integer.
pub fn result_type(cx: &Context, op: SpirvOp, declared: TypeId) -> TypeId {
    match signature(op) {
        Some((Expected::Scalar(Scalars::Bool) | Expected::ScalarOrVector(Scalars::Bool), _))
            if cx.int_bits(declared).is_some() =>
        {
            cx.with_scalar(declared, TypeId::BOOL)
        }
        _ => declared,
    }
}

/// Gives each count, scope and predicate among the operands the width that the instruction wants.
pub fn convert_integers(builder: &mut Builder, size: TypeId, op: SpirvOp, result: TypeId, operands: &mut [Value]) {
    let cx = builder.cx;
    for (&expected, operand) in signature(op).map_or(&[][..], |(_, listed)| listed).iter().zip(operands) {
        let ty = builder.type_of(*operand);
        let wanted = match expected {
            _ if !matches!(cx[ty], Type::Int(_)) => continue,
            Expected::Scalar(Scalars::Bool) => TypeId::BOOL,
            Expected::Same if result == TypeId::BOOL => TypeId::BOOL,
            Expected::Scalar(Scalars::Int32) => TypeId::I32,
            Expected::Scalar(Scalars::Size) => size,
            _ => continue,
        };
        *operand = match cx.as_int(*operand) {
            _ if ty == wanted => continue,
            Some(known) if wanted == TypeId::BOOL => cx.bool(known != 0).into(),
            Some(known) => cx.int(wanted, known).into(),
            None if wanted == TypeId::BOOL => builder.icmp(IntPredicate::Ne, *operand, cx.zero(ty)),
            None => builder.resize_int(*operand, wanted, false),
        };
    }
}

/// Fails with what is wrong. `size` is the integer as wide as a pointer.
pub fn check(cx: &Context, body: &Body, size: TypeId, op: SpirvOp, inst: &Inst) -> Result<(), String> {
    let types = Types { cx, body, size, inst };
    let is_matrix = |ty| matrix_component(cx, ty).is_some();
    // Their extension lets many instructions take cooperative matrices.
    if is_matrix(inst.ty) || (0..inst.operands.len()).any(|index| is_matrix(types.operand(index))) {
        return Ok(());
    }
    if let Some((result, operands)) = signature(op) {
        if !types.fits(inst.ty, result) {
            return Err(format!("The result must be {}", describe(result)));
        }
        for (index, &expected) in operands.iter().enumerate().take(inst.operands.len()) {
            if !types.fits(types.operand(index), expected) {
                return Err(format!("Operand {} must be {}", index + 1, describe(expected)));
            }
        }
    }
    match types.further_rule(op) {
        Some((false, rule)) => Err(rule.to_owned()),
        _ => Ok(()),
    }
}

/// Those of one instruction.
struct Types<'a> {
    cx: &'a Context,
    body: &'a Body,
    size: TypeId,
    inst: &'a Inst,
}

impl Types<'_> {
    fn operand(&self, index: usize) -> TypeId {
        self.inst.operands.get(index).map_or(TypeId::VOID, |&operand| self.body.type_of(self.cx, operand))
    }

    fn has_scalar(&self, ty: TypeId, scalars: Scalars) -> bool {
        let (cx, scalar) = (self.cx, self.cx.scalar(ty));
        match scalars {
            Scalars::Bool => scalar == TypeId::BOOL,
            Scalars::Int => cx.int_bits(scalar).is_some_and(|bits| bits > 1),
            Scalars::Int32 => scalar == TypeId::I32,
            Scalars::Size => scalar == self.size,
            Scalars::Float => cx.float_kind(scalar).is_some(),
            Scalars::Number => cx.scalar_bits(scalar).is_some_and(|bits| bits > 1),
            Scalars::NumberOrBool => cx.scalar_bits(scalar).is_some(),
        }
    }

    fn fits(&self, ty: TypeId, expected: Expected) -> bool {
        let (cx, result, lanes) = (self.cx, self.inst.ty, self.cx.lanes(ty));
        match expected {
            Expected::Any => true,
            Expected::Scalar(scalars) => lanes.is_none() && self.has_scalar(ty, scalars),
            Expected::Vector(scalars) => lanes.is_some() && self.has_scalar(ty, scalars),
            Expected::ScalarOrVector(scalars) => self.has_scalar(ty, scalars),
            Expected::PerLane(scalars) => lanes == cx.lanes(result) && self.has_scalar(ty, scalars),
            Expected::Lanes(count, scalars) => lanes == Some(count) && self.has_scalar(ty, scalars),
            Expected::Same => cx.same_shape(ty, result),
            Expected::Component => ty == cx.scalar(result),
            Expected::Like(index) => cx.same_shape(ty, self.operand(index)),
            Expected::Pair => cx.fields(ty) == Some(&[self.operand(0); 2]),
            Expected::Composite => cx.member_count(ty).is_some(),
            Expected::Pointer => cx.is_pointer(ty),
            Expected::Writable => cx
                .address_space(ty)
                .is_some_and(|space| ![AddressSpace::CONSTANT, AddressSpace::INPUT].contains(&space)),
            Expected::PointerInto(space) => cx.address_space(ty) == Some(space),
            Expected::Handle(name) => cx.target_name(ty) == Some(name),
        }
    }

    /// A rule that relates several types or operands: whether it holds, and what it says.
    fn further_rule(&self, op: SpirvOp) -> Option<(bool, &'static str)> {
        let (cx, result, operands) = (self.cx, self.inst.ty, &self.inst.operands);
        let (first, last) = (self.operand(0), self.operand(operands.len().checked_sub(1)?));
        let bits = |ty| cx.scalar_bits(ty).unwrap_or(0);
        let opcode = match op {
            SpirvOp::Core(opcode) => Op::from_u32(opcode.into())?,
            SpirvOp::OpenCl(number) => {
                return Some(match Std::from_u32(number.into())? {
                    Std::vloadn | Std::vload_halfn | Std::vloada_halfn => (
                        operands.last()?.as_literal() == cx.lanes(result),
                        "The count must be that of the result's lanes",
                    ),
                    // Its extension gives it a `bfloat`, since an integer of that width asks for a `half`.
                    Std::nan if last == result && cx.float_kind(result) == Some(FloatKind::BFloat) => return None,
                    Std::nan | Std::select => (
                        cx.int_bits(last) == Some(bits(result)),
                        "The last operand must be an integer as wide as the result",
                    ),
                    Std::shuffle | Std::shuffle2 => (
                        cx.scalar(first) == cx.scalar(result) && bits(last) == bits(result),
                        "The lanes of the operands must be as wide as those of the result",
                    ),
                    Std::s_upsample | Std::u_upsample => {
                        (2 * bits(first) == bits(result), "The result must be twice as wide as the operands")
                    }
                    Std::length | Std::distance | Std::fast_length | Std::fast_distance => (
                        cx.scalar(first) == result && cx.lanes(first) <= Some(4),
                        "The operands must have at most four lanes, of the result's type",
                    ),
                    Std::normalize | Std::fast_normalize => {
                        (cx.lanes(result) <= Some(4), "There must be at most four lanes")
                    }
                    Std::cross => (matches!(cx.lanes(result), Some(3 | 4)), "There must be three or four lanes"),
                    _ => return None,
                });
            }
        };
        Some(match opcode {
            Op::UConvert | Op::SConvert | Op::FConvert => (first != result, "The result must have another width"),
            Op::Dot | Op::VectorExtractDynamic | Op::VectorShuffle => {
                (cx.scalar(first) == cx.scalar(result), "The operand's lanes must have the result's type")
            }
            Op::Select => (
                cx.lanes(first).is_none() || cx.lanes(first) == cx.lanes(result),
                "The condition must have as many lanes as the result",
            ),
            Op::Bitcast => {
                let size = |ty| match cx.address_space(ty) {
                    Some(_) => cx.int_bits(self.size),
                    None => cx.scalar_bits(ty).filter(|&bits| bits > 1).map(|bits| bits * cx.lanes(ty).unwrap_or(1)),
                };
                (size(first).is_some() && size(first) == size(result), "The result must have the size of the operand")
            }
            Op::Transpose
            | Op::MatrixTimesScalar
            | Op::VectorTimesMatrix
            | Op::MatrixTimesVector
            | Op::MatrixTimesMatrix
            | Op::OuterProduct => (false, "The instruction takes or gives a matrix, for which LLVM has no type"),
            Op::GroupAsyncCopy => {
                let [to, from] = [1, 2].map(|index| cx.address_space(self.operand(index)).map(memory_in));
                let [local, global] = [AddressSpace::LOCAL, AddressSpace::GLOBAL].map(|space| Some(memory_in(space)));
                (
                    [(local, global), (global, local)].contains(&(to, from)),
                    "One pointer must be to local memory, and the other to global memory",
                )
            }
            Op::GroupNonUniformRotateKHR | Op::GroupNonUniformQuadSwap => {
                let index = if opcode == Op::GroupNonUniformQuadSwap { 2 } else { 3 };
                (operands.get(index)?.as_const().is_some(), "The last operand must be a constant")
            }
            _ => return None,
        })
    }
}

fn describe(expected: Expected) -> String {
    let of = |scalars| match scalars {
        Scalars::Bool => "Boolean",
        Scalars::Int => "integer",
        Scalars::Int32 => "32-bit integer",
        Scalars::Size => "size_t",
        Scalars::Float => "floating-point",
        Scalars::Number => "numerical",
        Scalars::NumberOrBool => "numerical or Boolean",
    };
    match expected {
        Expected::Any => "a value".into(),
        Expected::Scalar(scalars) => format!("a scalar of {} type", of(scalars)),
        Expected::Vector(scalars) => format!("a vector of {} type", of(scalars)),
        Expected::ScalarOrVector(scalars) => format!("a scalar or a vector of {} type", of(scalars)),
        Expected::PerLane(scalars) => format!("of {} type, with as many lanes as the result", of(scalars)),
        Expected::Lanes(count, scalars) => format!("a vector of {count} lanes of {} type", of(scalars)),
        Expected::Same => "of the result's type".into(),
        Expected::Component => "of the type of the result's lanes".into(),
        Expected::Like(index) => format!("of the type of operand {}", index + 1),
        Expected::Pair => "a struct of two members of the operands' type".into(),
        Expected::Composite => "a vector, an array or a struct".into(),
        Expected::Pointer => "a pointer".into(),
        Expected::Writable => "a pointer to memory that can be written".into(),
        Expected::PointerInto(space) => format!("a pointer into address space {}", space.0),
        Expected::Handle(name) => format!("of type {name}"),
    }
}
