//! `SPV_KHR_uniform_group_instructions`, `SPV_KHR_subgroup_rotate`, `SPV_INTEL_split_barrier` and
//! `SPV_KHR_shader_clock`: further functions that take a scope.

use spirv::{MemorySemantics, Op, Capability, GroupOperation};

use super::{Family, Need, Use, UseRule};
use crate::options::{SpirvVersion};
use crate::mapping::builtins::*;
use crate::mapping::mangling::Spelling;

const DELTA: Operand = Operand::Argument(Spelling::FRIENDLY_UNSIGNED);

const fn arithmetic(name: &'static str, op: Op, class: Class) -> Builtin {
    core(name, op).class(class).operands(&[SCOPE, SCAN, ARG])
}

const fn logical(name: &'static str, op: Op) -> Builtin {
    core(name, op).operands(&[SCOPE, SCAN, Operand::Predicate]).with(Traits::BOOLEAN)
}

pub const FAMILY: Family = Family {
    builtins: &[
        arithmetic("{group}_{scan}_mul", Op::GroupIMulKHR, Class::Integer),
        arithmetic("{group}_{scan}_mul", Op::GroupFMulKHR, Class::Float),
        arithmetic("{group}_{scan}_{bitwise_|}and", Op::GroupBitwiseAndKHR, Class::Integer),
        arithmetic("{group}_{scan}_{bitwise_|}or", Op::GroupBitwiseOrKHR, Class::Integer),
        arithmetic("{group}_{scan}_{bitwise_|}xor", Op::GroupBitwiseXorKHR, Class::Integer),
        logical("{group}_{scan}_logical_and", Op::GroupLogicalAndKHR),
        logical("{group}_{scan}_logical_or", Op::GroupLogicalOrKHR),
        logical("{group}_{scan}_logical_xor", Op::GroupLogicalXorKHR),
        core("sub_group_clustered_rotate", Op::GroupNonUniformRotateKHR).operands(&[SUBGROUP, ARG, DELTA, UNSIGNED]),
        core("sub_group_rotate", Op::GroupNonUniformRotateKHR).operands(&[SUBGROUP, ARG, DELTA]),
        core("intel_work_group_barrier_arrive", Op::ControlBarrierArriveINTEL)
            .shape(Shape::Barrier(MemorySemantics::RELEASE)),
        core("intel_work_group_barrier_wait", Op::ControlBarrierWaitINTEL)
            .shape(Shape::Barrier(MemorySemantics::ACQUIRE)),
        core("clock_read{hilo?}_{scope}", Op::ReadClockKHR)
            .operands(&[SCOPE])
            .with(Traits::NAMES_RESULT.union(Traits::UNSIGNED_RESULT)),
    ],
    uses: &[
        UseRule { on: |each| each.is_enabled_by(Capability::GroupNonUniformClustered), needs: for_clusters },
        // Earlier versions broadcast only from a constant lane.
        UseRule {
            on: |each| each.is(Op::GroupNonUniformBroadcast) || each.is(Op::GroupNonUniformQuadBroadcast),
            needs: |broadcast| broadcast.operand(2)?.as_const().is_none().then_some(Need::Version(SpirvVersion::V1_5)),
        },
    ],
    ..Family::EMPTY
};

/// The grammar lets either capability enable a non-uniform reduction, but each is for its own operations.
fn for_clusters(reduction: &Use) -> Option<Need> {
    let is_clustered = reduction.number(1)? == GroupOperation::ClusteredReduce as u64;
    let capability = if is_clustered { Capability::GroupNonUniformClustered } else { Capability::GroupNonUniformArithmetic };
    Some(Need::Capability(capability as u32))
}
