//! Integer arithmetic, with carry chains and wide products.

use spirv::OpenclStd100Op as Std;

use super::{Row, integer};
use crate::ir::IntPredicate::Ult;
use crate::ir::*;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::PtxType;

pub const ROWS: &[Row] = &[
    integer("add addc sub subc", add),
    integer("mul mul24", |ins| one(product(ins, 0)?.0)),
    integer("mad madc mad24", multiply_add),
    integer("div", |ins| divide(ins, BinaryOp::SDiv, BinaryOp::UDiv)),
    integer("rem", |ins| divide(ins, BinaryOp::SRem, BinaryOp::URem)),
    integer("abs", |ins| one(ins.read([ins.scalar_type()?])?[0].abs())),
    integer("neg", |ins| one(-ins.read([ins.scalar_type()?])?[0])),
    integer("min max", extreme),
    integer("sad", add_distance),
    integer("dp4a dp2a", dot_product),
];

pub const READING_CARRY: [&str; 3] = ["addc", "subc", "madc"];

fn lanewise<'e>(ins: &Instruction<'e>, each: impl Fn(Term<'e>, Term<'e>) -> Term<'e>) -> Results<'e> {
    let ty = ins.ty()?;
    let [a, b] = ins.read([ty; 2])?.map(|source| source.unpack(ty.lanes));
    one(ins.emit.pack(&a.into_iter().zip(b).map(|(a, b)| each(a, b)).collect::<Vec<_>>()))
}

fn add<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    if ins.opcode == "add" && ins.ty()?.lanes > 1 {
        return lanewise(ins, |a, b| a + b);
    }
    let [a, b] = ins.read([ins.scalar_type()?; 2])?;
    sum(ins, a, b)
}

/// The sum or the difference, with `.sat`, the carry that comes in, and for `.cc` the one that goes out.
fn sum<'e>(ins: &mut Instruction<'e>, a: Term<'e>, b: Term<'e>) -> Results<'e> {
    let subtracts = ins.opcode.starts_with("sub");
    if ins.has_signed_result() && ins.carry_in.is_none() && ins.take("sat") {
        return one(a.intrinsic(if subtracts { Intrinsic::SsubSat } else { Intrinsic::SaddSat }, &[b]));
    }
    let keeps_carry = ins.take("cc");
    let mut total = a;
    for term in [Some(b), ins.carry_in.map(|carry| carry.resize(a.ty, false))].into_iter().flatten() {
        let before = total;
        total = if subtracts { before - term } else { before + term };
        if keeps_carry {
            let wrapped = if subtracts { before.icmp(Ult, term) } else { total.icmp(Ult, term) };
            ins.carry_out = Some(ins.carry_out.map_or(wrapped, |earlier| earlier | wrapped));
        }
    }
    one(total)
}

/// The part of the product that the modifier names, and the sources after the factors.
fn product<'e>(ins: &mut Instruction<'e>, addends: usize) -> Option<(Term<'e>, Vec<Term<'e>>)> {
    let (ty, part) = (ins.scalar_type()?, ins.take_any("lo hi wide")?);
    let (signed, result) = (ty.is_signed(), if part == "wide" { ty.doubled() } else { ty });
    let mut sources = ins.read_all(&[ty, ty, result][..2 + addends])?;
    let (addends, factors) = (sources.split_off(2), [sources[0], sources[1]]);
    let storage = result.storage(ins.emit.cx());
    let product = match (ins.opcode.ends_with("24"), part, ty.bits) {
        (true, "lo" | "hi", 32) => {
            let [a, b] = factors.map(|factor| (factor << 8).shift_right(8, signed));
            let wide = |factor: Term<'e>| factor.resize(TypeId::I64, signed);
            if part == "lo" { a * b } else { ((wide(a) * wide(b)) >> 16).resize(storage, signed) }
        }
        (false, "hi", _) => factors[0].opencl(if signed { Std::s_mul_hi } else { Std::u_mul_hi }, &[factors[1]]),
        (false, ..) if result.bits <= 64 => factors[0].resize(storage, signed) * factors[1].resize(storage, signed),
        _ => return None,
    };
    Some((product, addends))
}

fn multiply_add<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (product, addends) = product(ins, 1)?;
    sum(ins, product, addends[0])
}

/// A divisor of zero, as under a false guard, gives an unspecified result and no fault.
fn divide<'e>(ins: &mut Instruction<'e>, signed: BinaryOp, unsigned: BinaryOp) -> Results<'e> {
    let ty = ins.scalar_type()?;
    let [a, b] = ins.read([ty; 2])?;
    let mut is_undefined = b.icmp(IntPredicate::Eq, 0);
    if ty.is_signed() {
        is_undefined = is_undefined | (a.icmp(IntPredicate::Eq, 1i64 << (ty.bits - 1)) & b.icmp(IntPredicate::Eq, -1));
    }
    one(a.binary(if ty.is_signed() { signed } else { unsigned }, b.unless(is_undefined, 1)))
}

fn extreme<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (is_min, signed) = (ins.opcode == "min", ins.has_signed_result());
    let is_rectified = signed && ins.take("relu");
    lanewise(ins, |a, b| {
        let result = if is_min { a.min(b, signed) } else { a.max(b, signed) };
        if is_rectified { result.max(0, true) } else { result }
    })
}

fn add_distance<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.scalar_type()?;
    let [a, b, c] = ins.read([ty; 3])?;
    one(a.max(b, ty.is_signed()) - a.min(b, ty.is_signed()) + c)
}

fn dot_product<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [a_type, b_type] = ins.types()?;
    let [a, b, c] = ins.read([PtxType::U32; 3])?;
    let (count, skipped) = if ins.opcode == "dp4a" { (4, 0) } else { (2, ins.choose(&[("lo", 0), ("hi", 2)])?) };
    let pairs = a.unpack(count).into_iter().zip(b.unpack(4).into_iter().skip(skipped));
    one(pairs.fold(c, |sum, (a, b)| sum + a.resize(c.ty, a_type.is_signed()) * b.resize(c.ty, b_type.is_signed())))
}
