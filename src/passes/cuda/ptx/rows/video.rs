//! The video instructions, which `__vadd4` and its like are made of. They compute exactly, and then wrap or saturate.

use super::bits::{limited, shift_left, shift_right};
use super::comparisons::integer_predicate;
use super::{Row, integer};
use crate::ir::*;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::PtxType;

pub const ROWS: &[Row] = &[
    integer("vadd vsub vabsdiff vmin vmax vset", |ins| video(ins, 1)),
    integer("vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vset2", |ins| video(ins, 2)),
    integer("vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4", |ins| video(ins, 4)),
    integer("vshl vshr", shift),
];

/// The first two sources, and the third if `.add` is to accumulate in it.
fn sources<'e>(ins: &mut Instruction<'e>, lanes: u32) -> Option<(Term<'e>, Term<'e>, Option<Term<'e>>)> {
    let accumulates = ins.take("add");
    let sources = ins.read_all(&[PtxType::U32; 3][..2 + usize::from(accumulates || lanes > 1)])?;
    Some((sources[0], sources[1], sources.get(2).copied().filter(|_| accumulates)))
}

fn video<'e>(ins: &mut Instruction<'e>, lanes: u32) -> Results<'e> {
    let operation = ins.opcode.trim_end_matches(['2', '4']);
    let [result_type, a_type, b_type] = match operation {
        "vset" => ins.types().map(|[a, b]| [PtxType::U32, a, b])?,
        _ => ins.types()?,
    };
    let comparison = if operation == "vset" { Some(integer_predicate(ins, true)?) } else { None };
    let (saturates, (a, b, accumulator)) = (ins.take("sat"), sources(ins, lanes)?);
    let (bits, exact) = (32 / lanes, if lanes == 1 { TypeId::I64 } else { TypeId::I32 });
    let least = if result_type.is_signed() { -1i64 << (bits - 1) } else { 0 };

    let results = a.unpack(lanes).into_iter().zip(b.unpack(lanes)).map(|(a, b)| {
        let (a, b) = (a.resize(exact, a_type.is_signed()), b.resize(exact, b_type.is_signed()));
        let result = match (comparison, operation) {
            (Some(predicate), _) => a.icmp(predicate, b).resize(exact, false),
            (_, "vadd") => a + b,
            (_, "vsub") => a - b,
            (_, "vabsdiff") => (a - b).abs(),
            (_, "vmin") => a.min(b, true),
            (_, "vmax") => a.max(b, true),
            // The average is rounded away from zero.
            _ => (a + b + (a + b).icmp(IntPredicate::Sge, 0).resize(exact, false)).shift_right(1, true),
        };
        if saturates { result.max(least, true).min(least + (1 << bits) - 1, true) } else { result }
    });
    let lane = ins.emit.cx().int_type(bits);
    one(match accumulator {
        Some(start) => results.fold(start, |sum, result| sum + result.resize(sum.ty, true)),
        None => ins.emit.pack(&results.map(|result| result.resize(lane, true)).collect::<Vec<_>>()),
    })
}

fn shift<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ([_, a_type, _], (a, amount, accumulator)) = (ins.types()?, sources(ins, 1)?);
    let [amount] = limited(ins, [amount])?;
    let shifted = if ins.opcode == "vshl" { shift_left(a, amount) } else { shift_right(a, amount, a_type.is_signed()) };
    one(accumulator.map_or(shifted, |start| shifted + start))
}
