//! Logic, shifts, bit fields and permutations.

use super::{Row, integer};
use crate::ir::IntPredicate::{Eq, Ne, Slt, Uge, Ult};
use crate::ir::*;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::PtxType;

const U32: PtxType = PtxType::U32;

pub const ROWS: &[Row] = &[
    integer("and", |ins| logic(ins, BinaryOp::And)),
    integer("or", |ins| logic(ins, BinaryOp::Or)),
    integer("xor", |ins| logic(ins, BinaryOp::Xor)),
    integer("not", |ins| one(!source(ins)?)),
    integer("cnot", |ins| source(ins).and_then(|a| one(a.icmp(Eq, 0).resize(a.ty, false)))),
    integer("lop3", any_logic),
    integer("shl shr", shift),
    integer("shf", funnel_shift),
    integer("popc", |ins| one(count_ones(source(ins)?).resize(TypeId::I32, false))),
    integer("clz", |ins| one(leading_zeros(source(ins)?))),
    integer("brev", |ins| one(source(ins)?.intrinsic(Intrinsic::BitReverse, &[]))),
    integer("bfind", find_highest),
    integer("fns", find_nth),
    integer("bfe", extract_field),
    integer("bfi", insert_field),
    integer("szext", extend),
    integer("bmsk", field_mask),
    integer("prmt", permute_bytes),
];

/// The four selectors of each of `prmt`'s modes, the first in the lowest bits.
const PERMUTATIONS: [(&str, i64); 6] = [
    ("f4e", 0x6543_5432_4321_3210),
    ("b4e", 0x0123_7012_6701_5670),
    ("rc8", 0x3333_2222_1111_0000),
    ("ecl", 0x3333_3222_3211_3210),
    ("ecr", 0x3210_2210_1110_0000),
    ("rc16", 0x3232_1010_3232_1010),
];

fn source<'e>(ins: &Instruction<'e>) -> Option<Term<'e>> {
    ins.read([ins.scalar_type()?]).map(|[a]| a)
}

fn logic<'e>(ins: &mut Instruction<'e>, op: BinaryOp) -> Results<'e> {
    let [a, b] = ins.read([ins.scalar_type()?; 2])?;
    one(a.binary(op, b))
}

fn any_logic<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [a, b, c, table] = ins.read([U32; 4])?;
    one(by_truth_table(table.as_int()?, &[a, b, c], a.constant(0)))
}

/// The first input chooses between the halves of the table.
fn by_truth_table<'e>(table: u64, inputs: &[Term<'e>], zero: Term<'e>) -> Term<'e> {
    let Some((&first, rest)) = inputs.split_first() else { return zero.constant(-((table & 1) as i64)) };
    let half = 1 << rest.len();
    let (if_clear, changes) = (table, table ^ (table >> half));
    let change = match by_truth_table(changes, rest, zero) {
        change if change.as_int() == Some(0) => zero,
        change if change.as_int() == Some(u32::MAX.into()) => first,
        change => change & first,
    };
    by_truth_table(if_clear, rest, zero) ^ change
}

/// PTX's shifts are defined for every amount.
pub fn shift_left<'e>(value: Term<'e>, amount: Term<'e>) -> Term<'e> {
    let shifted = value << amount.min(value.width() - 1, false).resize(value.ty, false);
    shifted.unless(amount.icmp(Uge, value.width()), 0)
}

pub fn shift_right<'e>(value: Term<'e>, amount: Term<'e>, signed: bool) -> Term<'e> {
    let shifted = value.shift_right(amount.min(value.width() - 1, false).resize(value.ty, false), signed);
    if signed { shifted } else { shifted.unless(amount.icmp(Uge, value.width()), 0) }
}

/// An amount as `.wrap` or `.clamp` has it. Clamping is left to the shift.
pub fn limited<'e, const N: usize>(ins: &mut Instruction<'e>, amounts: [Term<'e>; N]) -> Option<[Term<'e>; N]> {
    Some(if ins.take_any("wrap clamp")? == "wrap" { amounts.map(|amount| amount & 31) } else { amounts })
}

fn shift<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.scalar_type()?;
    let [a, amount] = ins.read([ty, U32])?;
    one(if ins.opcode == "shl" { shift_left(a, amount) } else { shift_right(a, amount, ty.is_signed()) })
}

fn funnel_shift<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [low, high, amount] = ins.read([U32; 3])?;
    let (shift, by_whole_word) = ins.choose(&[("l", (Intrinsic::Fshl, low)), ("r", (Intrinsic::Fshr, high))])?;
    let wrapped = high.intrinsic(shift, &[low, amount]);
    one(if ins.take_any("wrap clamp")? == "wrap" {
        wrapped
    } else {
        wrapped.unless(amount.icmp(Uge, 32), by_whole_word)
    })
}

fn count_ones(value: Term<'_>) -> Term<'_> {
    value.intrinsic(Intrinsic::Ctpop, &[])
}

fn leading_zeros(value: Term<'_>) -> Term<'_> {
    value.intrinsic(Intrinsic::Ctlz, &[value.emit.int(TypeId::BOOL, 0)]).resize(TypeId::I32, false)
}

/// The highest bit that is no copy of the sign.
fn find_highest<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let a = source(ins)?;
    let a = if ins.has_signed_result() { a ^ a.shift_right(a.width() - 1, true) } else { a };
    let zeros = leading_zeros(a);
    one(if ins.take("shiftamt") { zeros.unless(a.icmp(Eq, 0), -1) } else { zeros.constant(a.width() - 1) - zeros })
}

/// The position of the nth set bit from `base`, upwards or downwards, by bisection.
fn find_nth<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [mask, base, offset] = ins.read([U32; 3])?;
    let is_downwards = offset.icmp(Slt, 0);
    let mirror = |position: Term<'e>| position.unless(is_downwards, position ^ 31);
    let searched = base.constant(-1).unless(offset.icmp(Eq, 0), 1) << mirror(base & 31);
    let mask = mask.unless(is_downwards, mask.intrinsic(Intrinsic::BitReverse, &[])) & searched;
    let wanted = offset.abs().max(1, false);
    let position = [16, 8, 4, 2, 1].into_iter().fold(base.constant(0), |position, step| {
        let further = position + step;
        position.unless(count_ones(mask & !(mask.constant(-1) << further)).icmp(Ult, wanted), further)
    });
    one(mirror(position).unless(count_ones(mask).icmp(Ult, wanted), -1))
}

fn low_mask<'e>(like: Term<'e>, length: Term<'e>) -> Term<'e> {
    !shift_left(like.constant(-1), length)
}

/// The lowest `length` bits, extended.
fn low_bits<'e>(value: Term<'e>, length: Term<'e>, signed: bool) -> Term<'e> {
    if !signed {
        return value & low_mask(value, length);
    }
    let unused = length.constant(value.width()) - length.min(value.width(), false);
    shift_right(shift_left(value, unused), unused, true)
}

fn extract_field<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.scalar_type()?;
    let [a, position, length] = ins.read([ty, U32, U32])?;
    one(low_bits(shift_right(a, position & 0xff, ty.is_signed()), length & 0xff, ty.is_signed()))
}

fn insert_field<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.scalar_type()?;
    let [field, base, position, length] = ins.read([ty, ty, U32, U32])?;
    let mask = shift_left(low_mask(base, length & 0xff), position & 0xff);
    one((base & !mask) | (shift_left(field, position & 0xff) & mask))
}

fn extend<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [a, length] = ins.read([U32; 2])?;
    let [length] = limited(ins, [length])?;
    one(low_bits(a, length, ins.has_signed_result()))
}

fn field_mask<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let sources = ins.read([U32; 2])?;
    let [position, length] = limited(ins, sources)?;
    one(shift_left(low_mask(position, length), position))
}

/// Each of the selector's four lowest nibbles picks one of eight bytes, or with its high bit that byte's sign.
fn permute_bytes<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [low, high, control] = ins.read([U32; 3])?;
    let (bytes, control) = (ins.emit.pack(&[low, high]), control.resize(TypeId::I64, false));
    let selector = ins.choose(&PERMUTATIONS).map_or(control, |modes| control.constant(modes) >> ((control & 3) << 4));
    let picked = [0, 4, 8, 12].map(|place| {
        let nibble = selector >> place;
        let byte = (bytes >> ((nibble & 7) << 3)).resize(TypeId::I8, false);
        byte.unless((nibble & 8).icmp(Ne, 0), byte.shift_right(7, true))
    });
    one(ins.emit.pack(&picked))
}
