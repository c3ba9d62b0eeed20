//! Special registers, warps and barriers. Each becomes the intrinsic that means the same.

use super::{Row, action, impure};
use crate::ir::*;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::shared_addresses;
use crate::passes::cuda::ptx::term::{Emitter, Term};
use crate::passes::cuda::ptx::types::PtxType;

const U32: PtxType = PtxType::U32;
const PREDICATE: PtxType = PtxType::PREDICATE;

pub const ROWS: &[Row] = &[
    impure("shfl", shuffle),
    impure("vote", vote),
    impure("match", find_equals),
    impure("redux.sync", reduce),
    impure("activemask", |ins| ins.read([]).and_then(|[]| one(ins.emit.nvvm("activemask", TypeId::I32, &[])))),
    action("bar.warp.sync", |ins| {
        ins.emit.nvvm("bar.warp.sync", TypeId::VOID, &ins.read([U32])?);
        Some(Vec::new())
    }),
    action("bar.sync bar.cta.sync barrier.sync barrier.cta.sync", |ins| {
        barrier(ins, "sync", TypeId::VOID, &[]).map(|_| Vec::new())
    }),
    impure("bar.red bar.cta.red barrier.red barrier.cta.red", |ins| {
        let (reduction, ty) = (ins.take_any("popc and or")?, ins.ty()?.storage(ins.emit.cx()));
        (ty == if reduction == "popc" { TypeId::I32 } else { TypeId::BOOL }).then_some(())?;
        barrier(ins, &format!("red.{reduction}"), ty, &[PREDICATE])
    }),
    // A trap stops its own thread and no other here, as `exit` does.
    action("trap exit", |ins| {
        ins.emit.intrinsic(Intrinsic::Trap, TypeId::VOID, &ins.read([])?);
        Some(Vec::new())
    }),
    // Any time from none to twice what is asked for is allowed.
    action("nanosleep", |ins| ins.read([U32]).map(|_| Vec::new())),
];

/// `%tid.x`, `%lanemask_lt` and their like. `calls` refuses those that it has no row for.
pub fn special_register<'e>(emit: Emitter<'e>, name: &str) -> Option<Term<'e>> {
    const STEMS: &str = "tid ntid ctaid nctaid laneid warpid nwarpid lanemask smid nsmid envreg";
    if name == "%reserved_smem_offset_1" {
        return Some(shared_addresses::reserved(emit).resize(TypeId::I32, false));
    }
    let is_known = |name: &&str| STEMS.split(' ').any(|stem| name.starts_with(stem));
    let name = if name == "WARP_SZ" { "warpsize" } else { name.strip_prefix('%').filter(is_known)? };
    Some(emit.nvvm(&format!("read.ptx.sreg.{}", name.replace('_', ".")), TypeId::I32, &[]))
}

/// Calls an intrinsic that gives a word and a predicate.
fn with_predicate<'e>(emit: Emitter<'e>, member: &str, arguments: &[Term<'e>]) -> Results<'e> {
    let both = emit.nvvm(member, emit.cx().literal_struct(&[TypeId::I32, TypeId::BOOL]), arguments);
    Some(vec![both.member(0), both.member(1)])
}

/// The sources, with the member mask first, where the intrinsics have it.
fn mask_first<'e>(ins: &Instruction<'e>, types: &[PtxType], has_mask: bool) -> Option<Vec<Term<'e>>> {
    let mut sources = ins.read_all(&[types, &[U32][..has_mask.into()]].concat())?;
    sources.rotate_right(has_mask.into());
    Some(sources)
}

fn shuffle<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let mode = ins.take_any("up down bfly idx")?;
    let has_mask = ins.take("sync");
    let member = format!("shfl{}.{mode}.i32p", if has_mask { ".sync" } else { "" });
    with_predicate(ins.emit, &member, &mask_first(ins, &[U32; 3], has_mask)?)
}

fn vote<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (mode, has_mask) = (ins.take_any("all any uni ballot")?, ins.take("sync"));
    let member = format!("vote.{mode}{}", if has_mask { ".sync" } else { "" });
    let ty = if mode == "ballot" { TypeId::I32 } else { TypeId::BOOL };
    one(ins.emit.nvvm(&member, ty, &mask_first(ins, &[PREDICATE], has_mask)?))
}

fn find_equals<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.scalar_type().filter(|ty| !ty.is_float() && ty.bits >= 32 && ins.take("sync"))?;
    let arguments = mask_first(ins, &[ty], true)?;
    match ins.take_any("any all")? {
        "any" => one(ins.emit.nvvm(&format!("match.any.sync.i{}", ty.bits), TypeId::I32, &arguments)),
        _ => with_predicate(ins.emit, &format!("match.all.sync.i{}p", ty.bits), &arguments),
    }
}

/// These intrinsics have the member mask last.
fn reduce<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (ty, operation) = (ins.ty().filter(|ty| !ty.is_float())?, ins.take_any("add min max and or xor")?);
    let unsigned = if matches!(operation, "min" | "max") && !ty.is_signed() { "u" } else { "" };
    one(ins.emit.nvvm(&format!("redux.sync.{unsigned}{operation}"), TypeId::I32, &ins.read([U32; 2])?))
}

/// A count of threads may follow the barrier's number.
fn barrier<'e>(ins: &mut Instruction<'e>, operation: &str, ty: TypeId, others: &[PtxType]) -> Results<'e> {
    let aligned = if ins.take("aligned") || ins.opcode.starts_with("bar.") { ".aligned" } else { "" };
    let (extent, numbers) = if ins.sources.len() > others.len() + 1 { ("count", 2) } else { ("all", 1) };
    let arguments = ins.read_all(&[&[U32; 2][..numbers], others].concat())?;
    one(ins.emit.nvvm(&format!("barrier.cta.{operation}{aligned}.{extent}"), ty, &arguments))
}
