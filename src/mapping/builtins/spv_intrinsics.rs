//! The `llvm.spv.*` intrinsics that a kernel can use. clang writes them for its `__builtin_spirv_*` functions.

use spirv::{BuiltIn, GroupOperation, MemorySemantics, Op, OpenclStd100Op as Std, Scope};

/// What a call of one of them is.
#[derive(Clone, Copy)]
pub enum SpvIntrinsic {
    /// It reads a variable, or one dimension of it.
    Variable(BuiltIn),
    /// An instruction, whose operands are these words and then the arguments.
    Core(Op, &'static [u32]),
    /// The same, with one opcode for integers and one for floats.
    Reduction(Op, Op),
    OpenCl(Std),
}

const WORKGROUP: u32 = Scope::Workgroup as u32;
const SUBGROUP: &[u32] = &[Scope::Subgroup as u32];
const ALL_MEMORY: u32 = MemorySemantics::SEQUENTIALLY_CONSISTENT.bits()
    | MemorySemantics::WORKGROUP_MEMORY.bits()
    | MemorySemantics::CROSS_WORKGROUP_MEMORY.bits();

impl SpvIntrinsic {
    /// The first operands of a [`Self::Reduction`].
    pub const REDUCE: &[u32] = &[Scope::Subgroup as u32, GroupOperation::Reduce as u32];

    /// `member` is what follows `llvm.spv.`, with the types at its end.
    pub fn named(member: &str) -> Option<Self> {
        use SpvIntrinsic::*;
        let words: Vec<&str> = member.split('.').take_while(|word| word.chars().all(char::is_alphabetic)).collect();
        Some(match words.join(".").as_str() {
            "thread.id" => Variable(BuiltIn::GlobalInvocationId),
            "thread.id.in.group" => Variable(BuiltIn::LocalInvocationId),
            "flattened.thread.id.in.group" => Variable(BuiltIn::LocalInvocationIndex),
            "group.id" => Variable(BuiltIn::WorkgroupId),
            "workgroup.size" => Variable(BuiltIn::WorkgroupSize),
            "num.workgroups" => Variable(BuiltIn::NumWorkgroups),
            "global.size" => Variable(BuiltIn::GlobalSize),
            "global.offset" => Variable(BuiltIn::GlobalOffset),
            "subgroup.size" | "wave.get.lane.count" => Variable(BuiltIn::SubgroupSize),
            "subgroup.max.size" => Variable(BuiltIn::SubgroupMaxSize),
            "num.subgroups" => Variable(BuiltIn::NumSubgroups),
            "subgroup.id" => Variable(BuiltIn::SubgroupId),
            "subgroup.local.invocation.id" => Variable(BuiltIn::SubgroupLocalInvocationId),
            "generic.cast.to.ptr.explicit" => Core(Op::GenericCastToPtrExplicit, &[]),
            "group.memory.barrier.with.group.sync" => Core(Op::ControlBarrier, &[WORKGROUP, WORKGROUP, ALL_MEMORY]),
            "wave.ballot" | "subgroup.ballot" => Core(Op::GroupNonUniformBallot, SUBGROUP),
            "wave.readlane" => Core(Op::GroupNonUniformShuffle, SUBGROUP),
            "wave.all" => Core(Op::GroupNonUniformAll, SUBGROUP),
            "wave.any" => Core(Op::GroupNonUniformAny, SUBGROUP),
            "wave.is.first.lane" => Core(Op::GroupNonUniformElect, SUBGROUP),
            "wave.reduce.sum" => Reduction(Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd),
            "wave.reduce.min" => Reduction(Op::GroupNonUniformSMin, Op::GroupNonUniformFMin),
            "wave.reduce.max" => Reduction(Op::GroupNonUniformSMax, Op::GroupNonUniformFMax),
            "wave.reduce.umin" => Reduction(Op::GroupNonUniformUMin, Op::GroupNonUniformFMin),
            "wave.reduce.umax" => Reduction(Op::GroupNonUniformUMax, Op::GroupNonUniformFMax),
            "isinf" => Core(Op::IsInf, &[]),
            "isnan" => Core(Op::IsNan, &[]),
            "fdot" => Core(Op::Dot, &[]),
            "cross" => OpenCl(Std::cross),
            "degrees" => OpenCl(Std::degrees),
            "distance" => OpenCl(Std::distance),
            "length" => OpenCl(Std::length),
            "lerp" => OpenCl(Std::mix),
            "normalize" => OpenCl(Std::normalize),
            "radians" => OpenCl(Std::radians),
            "rsqrt" => OpenCl(Std::rsqrt),
            "smoothstep" => OpenCl(Std::smoothstep),
            "step" => OpenCl(Std::step),
            "nclamp" => OpenCl(Std::fclamp),
            "sclamp" => OpenCl(Std::s_clamp),
            "uclamp" => OpenCl(Std::u_clamp),
            _ => return None,
        })
    }
}
