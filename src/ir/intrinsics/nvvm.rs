//! What LLVM has replaced among NVVM's intrinsics. Older clang and libdevice still write them.
//!
//! The current intrinsics are one family, [`Intrinsic::Nvvm`], whose members are rows of the CUDA pass.

use super::{Intrinsic, names};
use crate::ir::*;

/// What a call has become.
#[derive(Clone, Copy)]
enum Now {
    /// A call of this intrinsic with the same arguments.
    Call(Intrinsic),
    /// The same, with a last argument that says that no operand gives poison.
    TotalCall(Intrinsic),
    /// A call of this member of the family, with the same arguments.
    Renamed(&'static str),
    /// The same, overloaded on its result.
    Overloaded(&'static str),
    /// Barrier number 0.
    Barrier,
    /// Barrier number 0, with this reduction of a predicate.
    Reduction(&'static str),
    Rotation(Intrinsic),
    SwappedWords,
    FromHalfBits,
    Cast(CastOp),
    /// A load from global memory, given its alignment.
    Load,
    /// A sequentially consistent update.
    Update(RmwOp),
    /// A relaxed update, in the scope that the name's next word gives.
    ScopedUpdate(RmwOp),
    ScopedCompareAndSwap,
}

/// By the name after `llvm.nvvm.`, without its types. With the number of arguments.
fn replacement(name: &str) -> Option<(usize, Now)> {
    use Now::*;
    Some(match name {
        "abs.i" | "abs.ll" => (1, TotalCall(Intrinsic::Abs)),
        "clz.i" | "clz.ll" => (1, TotalCall(Intrinsic::Ctlz)),
        "popc.i" | "popc.ll" => (1, Call(Intrinsic::Ctpop)),
        "brev32" | "brev64" => (1, Call(Intrinsic::BitReverse)),
        "max.s" | "max.i" | "max.ll" => (2, Call(Intrinsic::Smax)),
        "min.s" | "min.i" | "min.ll" => (2, Call(Intrinsic::Smin)),
        "max.us" | "max.ui" | "max.ull" => (2, Call(Intrinsic::Umax)),
        "min.us" | "min.ui" | "min.ull" => (2, Call(Intrinsic::Umin)),
        "rotate.b32" | "rotate.b64" => (2, Rotation(Intrinsic::Fshl)),
        "rotate.right.b64" => (2, Rotation(Intrinsic::Fshr)),
        "swap.lo.hi.b64" => (1, SwappedWords),
        "h2f" => (1, FromHalfBits),
        "bitcast.f2i" | "bitcast.i2f" | "bitcast.d2ll" | "bitcast.ll2d" => (1, Cast(CastOp::Bitcast)),
        "fabs.f" | "fabs.d" => (1, Overloaded("fabs")),
        "fabs.ftz.f" => (1, Overloaded("fabs.ftz")),
        "ex2.approx.f" | "ex2.approx.d" | "ex2.approx.f16x2" => (1, Overloaded("ex2.approx")),
        "ex2.approx.ftz.f" => (1, Overloaded("ex2.approx.ftz")),
        "ptr.gen.to.global"
        | "ptr.gen.to.shared"
        | "ptr.gen.to.constant"
        | "ptr.gen.to.local"
        | "ptr.gen.to.param"
        | "ptr.global.to.gen"
        | "ptr.shared.to.gen"
        | "ptr.constant.to.gen"
        | "ptr.local.to.gen"
        | "ptr.param.to.gen" => (1, Cast(CastOp::AddrSpaceCast)),
        "ldg.global.i" | "ldg.global.f" | "ldg.global.p" => (2, Load),
        "barrier0" => (0, Barrier),
        "barrier.n" | "bar.sync" => (1, Renamed(ALIGNED_BARRIER)),
        "barrier" => (2, Renamed("barrier.cta.sync.aligned.count")),
        "barrier.sync" => (1, Renamed("barrier.cta.sync.all")),
        "barrier.sync.cnt" => (2, Renamed("barrier.cta.sync.count")),
        "barrier0.popc" => (1, Reduction(COUNTING_BARRIER)),
        "barrier0.and" => (1, Reduction("barrier.cta.red.and.aligned.all")),
        "barrier0.or" => (1, Reduction("barrier.cta.red.or.aligned.all")),
        "atomic.load.add.f32" | "atomic.load.add.f64" => (2, Update(RmwOp::FAdd)),
        "atomic.load.inc.32" => (2, Update(RmwOp::UIncWrap)),
        "atomic.load.dec.32" => (2, Update(RmwOp::UDecWrap)),
        _ => match name.strip_suffix(".cta").or(name.strip_suffix(".sys"))? {
            "atomic.add.gen.f" => (2, ScopedUpdate(RmwOp::FAdd)),
            "atomic.add.gen.i" => (2, ScopedUpdate(RmwOp::Add)),
            "atomic.and.gen.i" => (2, ScopedUpdate(RmwOp::And)),
            "atomic.or.gen.i" => (2, ScopedUpdate(RmwOp::Or)),
            "atomic.xor.gen.i" => (2, ScopedUpdate(RmwOp::Xor)),
            "atomic.max.gen.i" => (2, ScopedUpdate(RmwOp::Max)),
            "atomic.min.gen.i" => (2, ScopedUpdate(RmwOp::Min)),
            "atomic.inc.gen.i" => (2, ScopedUpdate(RmwOp::UIncWrap)),
            "atomic.dec.gen.i" => (2, ScopedUpdate(RmwOp::UDecWrap)),
            "atomic.exch.gen.i" => (2, ScopedUpdate(RmwOp::Xchg)),
            "atomic.cas.gen.i" => (3, ScopedCompareAndSwap),
            _ => return None,
        },
    })
}

const ALIGNED_BARRIER: &str = "barrier.cta.sync.aligned.all";
const COUNTING_BARRIER: &str = "barrier.cta.red.popc.aligned.all";

pub(super) fn upgrade(module: &mut Module) {
    let mut replaced = SideTable::<FunctionId, Option<(usize, Now)>>::default();
    for (id, _) in module.functions.iter().filter(|(_, function)| function.intrinsic == Some(Intrinsic::Nvvm)) {
        if let Some(row) = names::stems(Intrinsic::Nvvm.member(module.function_name(id))).find_map(replacement) {
            replaced[id] = Some(row);
        }
    }
    if replaced.is_empty() {
        return;
    }
    let is_old = |module: &Module, inst: &Inst| {
        module.callee(inst).and_then(|id| replaced[id]).is_some_and(|(count, _)| count == inst.arguments().len())
    };
    module.rewrite_calls(is_old, |module, builder, id, callee| {
        let (call, symbol) = (builder.body[id].clone(), module.function_name(callee));
        replaced[callee].map_or(Rewrite::Keep, |(_, now)| Rewrite::Replace(now.emit(module, builder, &call, symbol)))
    });
    let is_used = module.used_functions();
    for id in module.functions.ids().into_iter().filter(|&id| replaced[id].is_some() && !is_used[id]) {
        module.functions.remove(id);
    }
}

impl Now {
    fn emit(self, module: &mut Module, builder: &mut Builder, call: &Inst, symbol: &str) -> Value {
        let (cx, ty, arguments) = (builder.cx, call.ty, call.arguments());
        let member = |name: &str| format!("{}.{name}", Intrinsic::Nvvm.name());
        let size = cx.scalar_bits(ty).map_or(0, |bits| bits / 8);
        let relaxed = || Atomic {
            ordering: Ordering::Monotonic,
            scope: symbol.split('.').any(|word| word == "cta").then(|| cx.symbol("block")),
        };
        match self {
            // The counts of a 64-bit integer's bits had 32 bits.
            Self::Call(intrinsic) | Self::TotalCall(intrinsic) => {
                let mut arguments = arguments.to_vec();
                arguments.extend(matches!(self, Self::TotalCall(_)).then_some(Value::Const(cx.bool(false))));
                let result = builder.call_intrinsic(module, intrinsic, builder.type_of(arguments[0]), &arguments);
                builder.resize_int(result, ty, false)
            }
            Self::Renamed(name) => builder.call_named(module, &member(name), ty, arguments),
            Self::Overloaded(name) => {
                builder.call_named(module, &cx.overloaded_name(&member(name), &[ty]), ty, arguments)
            }
            Self::Barrier => builder.call_named(module, &member(ALIGNED_BARRIER), ty, &[cx.i32(0).into()]),
            Self::Reduction(name) => {
                let predicate = builder.icmp(IntPredicate::Ne, arguments[0], cx.i32(0));
                let reduced = if name == COUNTING_BARRIER { TypeId::I32 } else { TypeId::BOOL };
                let result = builder.call_named(module, &member(name), reduced, &[cx.i32(0).into(), predicate]);
                builder.resize_int(result, ty, false)
            }
            Self::Rotation(shift) => {
                let amount = builder.resize_int(arguments[1], ty, false);
                builder.call_intrinsic(module, shift, ty, &[arguments[0], arguments[0], amount])
            }
            Self::SwappedWords => {
                builder.call_intrinsic(module, Intrinsic::Fshl, ty, &[arguments[0], arguments[0], cx.i64(32).into()])
            }
            Self::FromHalfBits => {
                let half = builder.cast(CastOp::Bitcast, arguments[0], TypeId::F16);
                builder.cast(CastOp::FpExt, half, ty)
            }
            Self::Cast(CastOp::AddrSpaceCast) => builder.cast_pointer(arguments[0], ty),
            Self::Cast(op) => builder.cast(op, arguments[0], ty),
            Self::Load => {
                let global = builder.cast_pointer(arguments[0], cx.pointer_to(ty, AddressSpace::GLOBAL));
                builder.load(ty, global, cx.as_int(arguments[1]).unwrap_or(1) as u32)
            }
            Self::Update(op) => {
                let atomic = Atomic { ordering: Ordering::SeqCst, scope: None };
                builder.emit(Op::AtomicRmw { op, align: size, atomic }, ty, arguments)
            }
            Self::ScopedUpdate(op) => builder.emit(Op::AtomicRmw { op, align: size, atomic: relaxed() }, ty, arguments),
            Self::ScopedCompareAndSwap => {
                let op = Op::CmpXchg { align: size, atomic: relaxed(), failure: Ordering::Monotonic };
                let outcome = builder.emit(op, cx.literal_struct(&[ty, TypeId::BOOL]), arguments);
                builder.extract(outcome, 0)
            }
        }
    }
}
