//! The intrinsics and library functions that stand for one PTX instruction. Each is respelt as that instruction.

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::*;
use crate::passes::cuda::ptx;

pub const ROWS: &[Row] = &[
    row(
        "nvvm.add.* nvvm.sub.* nvvm.mul.* nvvm.fma.* nvvm.div.* nvvm.rcp.* nvvm.sqrt.* nvvm.rsqrt.* nvvm.sin.* \
         nvvm.cos.* nvvm.lg2.* nvvm.ex2.* nvvm.tanh.* nvvm.neg.* nvvm.abs.* nvvm.fabs.* nvvm.fmin.* nvvm.fmax.* \
         nvvm.floor.* nvvm.ceil.* nvvm.trunc.* nvvm.round.* nvvm.saturate.* nvvm.mulhi.* nvvm.mul24.* nvvm.sad.* \
         nvvm.prmt* nvvm.fns nvvm.bmsk.* nvvm.sext.* nvvm.zext.* nvvm.idp4a.*",
        "*",
        |call| expand(call, &respell_operation(call.name)),
    ),
    row("nvvm.f2* nvvm.ff2* nvvm.d2* nvvm.i2* nvvm.ui2* nvvm.ll2* nvvm.ull2*", "*", convert),
    row("float2* double2* int2* uint2* ll2* ull2* half2float", "n", convert),
    row("lrint llrint", "f", |call| on_floats(call, "cvt.rni.s64")),
    row("lround llround", "f", |call| {
        call.arguments[0] = call.apply("round", &[call.arguments[0]]);
        on_floats(call, "cvt.rzi.s64")
    }),
    row("fadd_r* dadd_r* fsub_r* dsub_r* fmul_r* dmul_r* fdiv_r* ddiv_r*", "ff", rounded),
    row("frcp_r* drcp_r* fsqrt_r* dsqrt_r* frsqrt_rn", "f", rounded),
    row("fma_r* fmaf_r* fmaf_ieee_r*", "fff", rounded),
    row("fast_fdivide", "ff", |call| on_floats(call, "div.approx")),
    row("saturate", "f", |call| on_floats(call, &format!("cvt.sat.{}", float_type(call)))),
    row("mul24", "i=", |call| expand(call, "mul24.lo.s32")),
    row("umul24", "i=", |call| expand(call, "mul24.lo.u32")),
    row("sad", "i==", |call| expand(call, "sad.s32")),
    row("usad", "i==", |call| expand(call, "sad.u32")),
    row("byte_perm", "i==", |call| {
        call.arguments[2] = call.builder.binary_imm(BinaryOp::And, call.arguments[2], 0x7777);
        expand(call, "prmt.b32")
    }),
];

/// The words of intrinsics and of libdevice, and PTX's for them.
const WORDS: [(&str, &str); 32] = [
    ("fabs", "abs"),
    ("fmin", "min"),
    ("fmax", "max"),
    ("floor", "cvt.rmi"),
    ("ceil", "cvt.rpi"),
    ("trunc", "cvt.rzi"),
    ("round", "cvt.rni"),
    ("saturate", "cvt.sat"),
    ("mulhi", "mul.hi"),
    ("mul24", "mul24.lo"),
    ("sext", "szext.s32"),
    ("zext", "szext.u32"),
    ("nan", "NaN"),
    ("ru", "rp"),
    ("rd", "rm"),
    ("h", "f16"),
    ("half", "f16"),
    ("v2f16", "f16x2"),
    ("v2bf16", "bf16x2"),
    ("f", "f32"),
    ("ff", "f32"),
    ("float", "f32"),
    ("d", "f64"),
    ("double", "f64"),
    ("s", "s16"),
    ("us", "u16"),
    ("i", "s32"),
    ("int", "s32"),
    ("ui", "u32"),
    ("uint", "u32"),
    ("ll", "s64"),
    ("ull", "u64"),
];

fn respell(word: &str) -> &str {
    WORDS.iter().find(|(known, _)| *known == word).map_or(word, |(_, ptx)| ptx)
}

/// `nvvm.fma.rz.ftz.f` is `fma.rz.ftz.f32`.
fn respell_operation(name: &str) -> String {
    let words: Vec<&str> = name.split('.').skip(1).collect();
    let mnemonic = words.iter().map(|word| respell(word)).collect::<Vec<_>>().join(".");
    match words[..] {
        ["idp4a", a, b] => format!("dp4a.{a}32.{b}32"),
        ["div", "full", ..] => format!("{mnemonic}.f32"),
        [.., ty] if mnemonic.starts_with("cvt") => format!("{mnemonic}.{}", respell(ty)),
        _ => mnemonic,
    }
}

fn expand(call: &mut CallSite, mnemonic: &str) -> Result<Option<Value>> {
    let result = ptx::expand_call(call.module, call.builder, mnemonic, &call.arguments, call.ty);
    result.map(Some).ok_or_else(|| call.unknown())
}

fn float_type(call: &CallSite) -> String {
    format!("f{}", call.cx().scalar_bits(call.builder.type_of(call.arguments[0])).unwrap_or_default())
}

fn on_floats(call: &mut CallSite, start: &str) -> Result<Option<Value>> {
    expand(call, &format!("{start}.{}", float_type(call)))
}

/// `fadd_rz`, `fmaf_ieee_ru` and their like.
fn rounded(call: &mut CallSite) -> Result<Option<Value>> {
    let (operation, rounding) = call.name.rsplit_once('_').unwrap_or_default();
    let operation = if operation.starts_with("fma") { "fma" } else { &operation[1..] };
    on_floats(call, &format!("{operation}.{}", respell(rounding)))
}

/// `nvvm.f2ui.rz.ftz`, `float2uint_rz` and their like.
fn convert(call: &mut CallSite) -> Result<Option<Value>> {
    let mut words = call.name.trim_start_matches("nvvm.").split(['.', '_']);
    let (from, to) = words.next().and_then(|types| types.split_once('2')).unwrap_or_default();
    let (from, to) = (respell(from), respell(to));
    let agrees = |name, ty| [("f32", TypeId::F32), ("f64", TypeId::F64)].iter().all(|&(a, b)| (name == a) == (ty == b));
    if !agrees(to, call.ty) || !call.arguments.iter().all(|&source| agrees(from, call.builder.type_of(source))) {
        return Err(call.unknown());
    }
    let to_whole = |word: &str| if to.starts_with(['s', 'u']) && word.len() == 2 { "i" } else { "" };
    let modifiers = words.fold(String::new(), |before, word| format!("{before}.{}{}", respell(word), to_whole(word)));
    expand(call, &format!("cvt{modifiers}.{to}.{from}"))
}
