//! Atomics, copies of memory, and CUDA's vector types.

use super::{CallSite, Row, row, short_name};
use crate::error::Result;
use crate::ir::*;

pub const ROWS: &[Row] = &[
    row("atomicAdd", "pn", |call| update(call, RmwOp::Add, RmwOp::Add, Some(RmwOp::FAdd))),
    row("atomicSub", "pn", |call| update(call, RmwOp::Sub, RmwOp::Sub, Some(RmwOp::FSub))),
    row("atomicExch", "pn", |call| update(call, RmwOp::Xchg, RmwOp::Xchg, Some(RmwOp::Xchg))),
    row("atomicMin", "pn", |call| update(call, RmwOp::Min, RmwOp::UMin, Some(RmwOp::FMin))),
    row("atomicMax", "pn", |call| update(call, RmwOp::Max, RmwOp::UMax, Some(RmwOp::FMax))),
    row("atomicAnd", "pi", |call| update(call, RmwOp::And, RmwOp::And, None)),
    row("atomicOr", "pi", |call| update(call, RmwOp::Or, RmwOp::Or, None)),
    row("atomicXor", "pi", |call| update(call, RmwOp::Xor, RmwOp::Xor, None)),
    row("atomicInc", "pi", |call| update(call, RmwOp::UIncWrap, RmwOp::UIncWrap, None)),
    row("atomicDec", "pi", |call| update(call, RmwOp::UDecWrap, RmwOp::UDecWrap, None)),
    row("atomicCAS", "pi=", compare_and_swap),
    row("ldg", "p", |call| Ok(Some(call.builder.load(call.ty, call.arguments[0], call.align(call.ty))))),
    row("nvvm.ldu.global.*", "pi", |call| Ok(Some(call.builder.load(call.ty, call.arguments[0], call.align(call.ty))))),
    row("nvvm.prefetch* nvvm.nanosleep", "*", |_| Ok(None)),
    row("memcpy", "ppi", copy),
    row("memset", "pii", fill),
    row("make_*", "n", make_vector),
    row("make_*", "n=", make_vector),
    row("make_*", "n==", make_vector),
    row("make_*", "n===", make_vector),
];

/// `atomicAdd_block` and `atomicAdd_system` have the row of `atomicAdd`.
pub fn without_scope(name: &str) -> &str {
    let plain = name.strip_suffix("_block").or(name.strip_suffix("_system"));
    plain.filter(|plain| plain.starts_with("atomic")).unwrap_or(name)
}

/// CUDA's atomic functions order nothing but themselves.
fn relaxed(call: &CallSite) -> Atomic {
    let scope = match short_name(call.symbol).strip_prefix(call.name) {
        Some("_block") => call.cx().name("block"),
        Some("_system") => None,
        _ => call.cx().name("device"),
    };
    Atomic { ordering: Ordering::Monotonic, scope }
}

/// OpenCL has nothing between the work-group and the device.
pub fn widen_cluster_scopes(cx: &Context, body: &mut Body) {
    body.for_each_mut(|_, inst| match &mut inst.op {
        Op::Fence(atomic)
        | Op::AtomicRmw { atomic, .. }
        | Op::CmpXchg { atomic, .. }
        | Op::Load { atomic: Some(atomic), .. }
        | Op::Store { atomic: Some(atomic), .. }
            if cx.name_text(atomic.scope) == "cluster" =>
        {
            atomic.scope = cx.name("device");
        }
        _ => {}
    });
}

fn update(call: &mut CallSite, signed: RmwOp, unsigned: RmwOp, float: Option<RmwOp>) -> Result<Option<Value>> {
    let ty = call.builder.type_of(call.arguments[1]);
    let op =
        float.filter(|_| call.cx().float_kind(ty).is_some()).unwrap_or(if call.unsigned { unsigned } else { signed });
    let op = Op::AtomicRmw { op, align: call.align(ty), atomic: relaxed(call) };
    Ok(Some(call.builder.emit(op, ty, &call.arguments)))
}

fn compare_and_swap(call: &mut CallSite) -> Result<Option<Value>> {
    let (cx, ty) = (call.cx(), call.builder.type_of(call.arguments[1]));
    let op = Op::CmpXchg { align: call.align(ty), atomic: relaxed(call), failure: Ordering::Monotonic };
    let outcome = call.builder.emit(op, cx.literal_struct(&[ty, TypeId::BOOL]), &call.arguments);
    Ok(Some(call.builder.extract(outcome, 0)))
}

/// Calls `llvm.memcpy` with a target, a source and a 64-bit size.
pub fn copy_bytes(module: &mut Module, builder: &mut Builder, operands: [Value; 3], align: u64) {
    let arguments = [&operands[..], &[module.cx.bool(false).into()]].concat();
    let call = builder.call_intrinsic(module, Intrinsic::Memcpy, TypeId::VOID, &arguments);
    builder.align_arguments(call, &[align as u32; 2]);
}

fn copy(call: &mut CallSite) -> Result<Option<Value>> {
    let size = call.builder.resize_int(call.arguments[2], TypeId::I64, false);
    copy_bytes(call.module, call.builder, [call.arguments[0], call.arguments[1], size], 1);
    Ok(Some(call.arguments[0]))
}

fn fill(call: &mut CallSite) -> Result<Option<Value>> {
    let byte = call.builder.resize_int(call.arguments[1], TypeId::I8, false);
    let size = call.builder.resize_int(call.arguments[2], TypeId::I64, false);
    let arguments = [call.arguments[0], byte, size, call.cx().bool(false).into()];
    call.builder.call_intrinsic(call.module, Intrinsic::Memset, TypeId::VOID, &arguments);
    Ok(Some(call.arguments[0]))
}

/// `make_float4` and its like, whose result is a struct of their arguments.
fn make_vector(call: &mut CallSite) -> Result<Option<Value>> {
    let members: Vec<TypeId> = call.arguments.iter().map(|&member| call.builder.type_of(member)).collect();
    let is_vector = call.name.ends_with(&members.len().to_string()) && call.cx().fields(call.ty) == Some(&members);
    if is_vector { Ok(Some(call.builder.compose(call.ty, &call.arguments))) } else { Err(call.unknown()) }
}
