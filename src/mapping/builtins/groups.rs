//! Work-group and sub-group functions, with those of the `cl_khr_subgroup_*` extensions.

use spirv::{GroupOperation, Op, Scope};

use super::*;

pub const SCOPE: Operand = Operand::Named(Slot::Scope);
pub const SCAN: Operand = Operand::Named(Slot::Scan);
pub const SUBGROUP: Operand = Operand::Fixed(Scope::Subgroup as u32);
const CLUSTERED: Operand = Operand::Fixed(GroupOperation::ClusteredReduce as u32);

pub const TABLES: [&[Builtin]; 5] = [UNIFORM, UNIFORM_ARITHMETIC, VOTES_AND_BALLOTS, SHUFFLES, NON_UNIFORM_ARITHMETIC];

const UNIFORM: &[Builtin] = &[
    core("{group}_all", Op::GroupAll).operands(&[SCOPE, Operand::Predicate]).with(Traits::BOOLEAN),
    core("{group}_any", Op::GroupAny).operands(&[SCOPE, Operand::Predicate]).with(Traits::BOOLEAN),
    core("{|intel_}{group}_broadcast", Op::GroupBroadcast).shape(Shape::Broadcast).operands(&[SCOPE, BITS, UNSIGNED]),
];

macro_rules! uniform {
    ($($name:literal $class:ident $op:ident,)*) => {
        &[$(core(concat!("{|intel_}{group}_{scan}_", $name), Op::$op).class(Class::$class).operands(&[SCOPE, SCAN, ARG])),*]
    };
}

const UNIFORM_ARITHMETIC: &[Builtin] = uniform! {
    "add" Integer GroupIAdd,
    "add" Float GroupFAdd,
    "min" Signed GroupSMin,
    "min" Unsigned GroupUMin,
    "min" Float GroupFMin,
    "max" Signed GroupSMax,
    "max" Unsigned GroupUMax,
    "max" Float GroupFMax,
};

const fn vote(name: &'static str, op: Op, operands: &'static [Operand]) -> Builtin {
    core(name, op).operands(operands).with(Traits::BOOLEAN)
}

macro_rules! bit_count {
    ($name:literal, $operation:ident) => {
        core($name, Op::GroupNonUniformBallotBitCount).operands(&[
            SUBGROUP,
            Operand::Fixed(GroupOperation::$operation as u32),
            UNSIGNED,
        ])
    };
}

const VOTES_AND_BALLOTS: &[Builtin] = &[
    vote("sub_group_elect", Op::GroupNonUniformElect, &[SUBGROUP]),
    vote("sub_group_non_uniform_all", Op::GroupNonUniformAll, &[SUBGROUP, Operand::Predicate]),
    vote("sub_group_non_uniform_any", Op::GroupNonUniformAny, &[SUBGROUP, Operand::Predicate]),
    vote("sub_group_non_uniform_all_equal", Op::GroupNonUniformAllEqual, &[SUBGROUP, ARG]),
    vote("sub_group_inverse_ballot", Op::GroupNonUniformInverseBallot, &[SUBGROUP, UNSIGNED]),
    vote("sub_group_ballot_bit_extract", Op::GroupNonUniformBallotBitExtract, &[SUBGROUP, UNSIGNED, UNSIGNED]),
    core("sub_group_ballot", Op::GroupNonUniformBallot).operands(&[SUBGROUP, Operand::Predicate]),
    core("sub_group_ballot_find_lsb", Op::GroupNonUniformBallotFindLSB).operands(&[SUBGROUP, UNSIGNED]),
    core("sub_group_ballot_find_msb", Op::GroupNonUniformBallotFindMSB).operands(&[SUBGROUP, UNSIGNED]),
    bit_count!("sub_group_ballot_bit_count", Reduce),
    bit_count!("sub_group_ballot_inclusive_scan", InclusiveScan),
    bit_count!("sub_group_ballot_exclusive_scan", ExclusiveScan),
    core("sub_group_non_uniform_broadcast", Op::GroupNonUniformBroadcast).operands(&[SUBGROUP, BITS, UNSIGNED]),
    core("sub_group_broadcast_first", Op::GroupNonUniformBroadcastFirst).operands(&[SUBGROUP, BITS]),
];

const SHUFFLE: &[Operand] = &[SUBGROUP, ARG, UNSIGNED];

const SHUFFLES: &[Builtin] = &[
    core("sub_group_shuffle", Op::GroupNonUniformShuffle).operands(SHUFFLE),
    core("sub_group_shuffle_xor", Op::GroupNonUniformShuffleXor).operands(SHUFFLE),
    core("sub_group_shuffle_up", Op::GroupNonUniformShuffleUp).operands(SHUFFLE),
    core("sub_group_shuffle_down", Op::GroupNonUniformShuffleDown).operands(SHUFFLE),
];

/// The clustered function and the plain one of each operation, which takes a number or a predicate.
macro_rules! non_uniform {
    ($($value:expr, $traits:expr => { $($name:literal $class:ident $op:ident,)* })*) => {
        &[$($(
            core(concat!("sub_group_clustered_reduce_", $name), Op::$op)
                .class(Class::$class)
                .operands(&[SUBGROUP, CLUSTERED, $value, UNSIGNED])
                .with($traits),
            core(concat!("sub_group_non_uniform_{scan}_", $name), Op::$op)
                .class(Class::$class)
                .operands(&[SUBGROUP, SCAN, $value])
                .with($traits),
        )*)*]
    };
}

const NON_UNIFORM_ARITHMETIC: &[Builtin] = non_uniform! {
    ARG, Traits::empty() => {
        "add" Integer GroupNonUniformIAdd,
        "add" Float GroupNonUniformFAdd,
        "mul" Integer GroupNonUniformIMul,
        "mul" Float GroupNonUniformFMul,
        "min" Signed GroupNonUniformSMin,
        "min" Unsigned GroupNonUniformUMin,
        "min" Float GroupNonUniformFMin,
        "max" Signed GroupNonUniformSMax,
        "max" Unsigned GroupNonUniformUMax,
        "max" Float GroupNonUniformFMax,
        "and" Integer GroupNonUniformBitwiseAnd,
        "or" Integer GroupNonUniformBitwiseOr,
        "xor" Integer GroupNonUniformBitwiseXor,
    }
    Operand::Predicate, Traits::BOOLEAN => {
        "logical_and" Any GroupNonUniformLogicalAnd,
        "logical_or" Any GroupNonUniformLogicalOr,
        "logical_xor" Any GroupNonUniformLogicalXor,
    }
};
