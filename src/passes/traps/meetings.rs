//! The instructions that every work-item of a work-group, or of a sub-group, must execute together.

use spirv::{Op as Opcode, Scope};

use crate::ir::*;

#[derive(Clone, Copy)]
pub struct Meeting {
    pub kind: Kind,
    /// The work-group or the sub-group.
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Barrier,
    /// The first half of a split barrier.
    Arrival,
    /// A reduction, a scan or a vote of the last operand.
    Reduction(Identity),
    /// Of the second operand.
    Broadcast,
    AsyncCopy,
    WaitForCopies,
    /// Of a pipe's packets.
    Reservation,
}

/// The operand that leaves the result of a reduction as it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Identity {
    Zero,
    One,
    Greatest,
    GreatestSigned,
    Least,
}

impl Meeting {
    pub fn of(cx: &Context, inst: &Inst) -> Option<Self> {
        use Identity::*;
        use Opcode::*;
        let Op::Spirv { op: SpirvOp::Core(opcode), .. } = inst.op else { return None };
        let kind = match Opcode::from_u32(opcode.into())? {
            ControlBarrier | ControlBarrierWaitINTEL => Kind::Barrier,
            ControlBarrierArriveINTEL => Kind::Arrival,
            GroupAny | GroupIAdd | GroupFAdd | GroupUMax => Kind::Reduction(Zero),
            GroupBitwiseOrKHR | GroupBitwiseXorKHR | GroupLogicalOrKHR | GroupLogicalXorKHR => Kind::Reduction(Zero),
            GroupAll | GroupIMulKHR | GroupFMulKHR | GroupLogicalAndKHR => Kind::Reduction(One),
            GroupUMin | GroupFMin | GroupBitwiseAndKHR => Kind::Reduction(Greatest),
            GroupSMin => Kind::Reduction(GreatestSigned),
            GroupSMax | GroupFMax => Kind::Reduction(Least),
            GroupBroadcast => Kind::Broadcast,
            GroupAsyncCopy | UntypedGroupAsyncCopyKHR => Kind::AsyncCopy,
            GroupWaitEvents => Kind::WaitForCopies,
            GroupReserveReadPipePackets | GroupReserveWritePipePackets => Kind::Reservation,
            GroupCommitReadPipe | GroupCommitWritePipe => Kind::Reservation,
            _ => return None,
        };
        let scope = match cx.as_int(*inst.operands.first()?).and_then(|scope| Scope::from_u32(scope as u32)) {
            Some(Scope::Invocation) => return None,
            Some(Scope::Subgroup) => Scope::Subgroup,
            _ => Scope::Workgroup,
        };
        Some(Self { kind, scope })
    }
}

impl Identity {
    pub fn of_type(self, cx: &Context, ty: TypeId) -> ConstId {
        let sign = 1u64.unbounded_shl(cx.int_bits(ty).unwrap_or(1) - 1);
        let (int, float) = match self {
            Self::Zero => (0, -0.0),
            Self::One => (1, 1.0),
            Self::Greatest => (u64::MAX, f64::INFINITY),
            Self::GreatestSigned => (sign.wrapping_sub(1), f64::INFINITY),
            Self::Least => (sign, f64::NEG_INFINITY),
        };
        if cx.float_kind(ty).is_some() { cx.float(ty, float) } else { cx.int(ty, int) }
    }
}
