//! Tokens that the Khronos translator uses and the SPIR-V registry lacks.
//!
//! Each table also defines an enum in the manner of the `spirv` crate, as in
//! `vendor::Op::FSigmoidINTEL as u32`.

use spirv::Capability::{
    BlockingPipesALTERA, FPGALoopControlsALTERA, LoopFuseALTERA, RuntimeAlignedAttributeALTERA, VectorComputeINTEL,
};

use self::Capability::*;
use super::rows::{many, one, optional, token};
use super::{Class, Enumerant, ExtInst, Extension, Instruction, LogicalOperand, OperandKind as Kind, Requirements};

const TYPE: LogicalOperand = one(Kind::IdResultType);
const RESULT: LogicalOperand = one(Kind::IdResult);
const ID: LogicalOperand = one(Kind::IdRef);
const OPTIONAL_ID: LogicalOperand = optional(Kind::IdRef);
const LITERAL: LogicalOperand = one(Kind::LiteralInteger);
const MEMORY_ACCESS: LogicalOperand = optional(Kind::MemoryAccess);
const IDS: &[LogicalOperand] = &[many(Kind::IdRef)];

/// The enumerants in an operand that only these tables know.
pub fn unregistered(kind: Kind, value: u32) -> impl Iterator<Item = &'static Enumerant> {
    enumerants(kind).iter().filter(move |token| {
        super::generated::enumeration(kind).is_some_and(|registered| {
            let is_present = if registered.is_mask { value & token.value != 0 } else { value == token.value };
            is_present && registered.enumerants.iter().all(|known| known.value != token.value)
        })
    })
}

/// Rows of `name = opcode, enabling capability, [operands]`.
macro_rules! instructions {
    ($($name:ident = $opcode:literal, $capability:ident, $operands:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op { $($name = $opcode),* }

        pub(super) static INSTRUCTIONS: &[Instruction] = &[$(Instruction {
            opcode: Op::$name as u32,
            name: stringify!($name),
            standard_name: stringify!($name),
            class: Class::Other,
            operands: &$operands,
            requires: Requirements {
                capabilities: &[$capability as u32],
                extensions: &[],
                version: None,
            },
        }),*];
    };
}

/// For each operand kind, rows of `name = value`, then `in extension` and `if capability` for
/// what enables it, then `[parameters]`.
macro_rules! enumerants {
    ($($kind:ident {
        $($name:ident = $value:literal $(in $($extension:ident)|+)? $(if $capability:ident)?
            $([$($parameter:expr),*])?,)*
    })*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $kind { $($name = $value),* }
        )*

        pub(super) fn enumerants(kind: Kind) -> &'static [Enumerant] {
            match kind {
                $(Kind::$kind => const { &[$(
                    token($kind::$name as u32, stringify!($name))
                        $(.extensions(const { &[$(Extension::$extension.name()),+] }))?
                        $(.capabilities(&[$capability as u32]))?
                        $(.parameters(const { &[$($parameter),*] }))?
                ),*] },)*
                _ => &[],
            }
        }
    };
}

const fn on_ids(number: u32, name: &'static str) -> ExtInst {
    ExtInst { number, name, operands: IDS }
}

/// An extended instruction set, in which every operand is an id.
macro_rules! ext_insts {
    ($table:ident: $set:ident { $($name:ident = $number:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $set { $($name = $number),* }

        pub(super) static $table: &[ExtInst] =
            &[$(on_ids($set::$name as u32, stringify!($name))),*];
    };
}

instructions! {
    // The registry takes the pipe and the pointer of these two for a result.
    ReadPipeBlockingINTEL = 5946, BlockingPipesALTERA, [ID, ID, ID, ID];
    WritePipeBlockingINTEL = 5947, BlockingPipesALTERA, [ID, ID, ID, ID];
    TypeTokenINTEL = 6113, TokenTypeINTEL, [RESULT];
    FSigmoidINTEL = 6168, SigmoidINTEL, [TYPE, RESULT, ID];
    CooperativeMatrixLoadCheckedINTEL = 6193, CooperativeMatrixCheckedInstructionsINTEL,
        [TYPE, RESULT, ID, ID, ID, ID, ID, ID, OPTIONAL_ID, MEMORY_ACCESS];
    CooperativeMatrixStoreCheckedINTEL = 6194, CooperativeMatrixCheckedInstructionsINTEL,
        [ID, ID, ID, ID, ID, ID, ID, OPTIONAL_ID, MEMORY_ACCESS];
    CooperativeMatrixConstructCheckedINTEL = 6195, CooperativeMatrixCheckedInstructionsINTEL,
        [TYPE, RESULT, ID, ID, ID, ID, ID];
    ClampConvertFToFINTEL = 6216, FloatConversionsFtoFINTEL, [TYPE, RESULT, ID];
    StochasticRoundFToFINTEL = 6217, FloatConversionsFtoFINTEL,
        [TYPE, RESULT, ID, ID, OPTIONAL_ID];
    ClampStochasticRoundFToFINTEL = 6218, FloatConversionsFtoFINTEL,
        [TYPE, RESULT, ID, ID, OPTIONAL_ID];
    ClampStochasticRoundFToSINTEL = 6219, FloatConversionsFtoSINTEL,
        [TYPE, RESULT, ID, ID, OPTIONAL_ID];
    CooperativeMatrixLoadOffsetINTEL = 6239, CooperativeMatrixOffsetInstructionsINTEL,
        [TYPE, RESULT, ID, ID, ID, ID, ID, MEMORY_ACCESS];
    CooperativeMatrixStoreOffsetINTEL = 6240, CooperativeMatrixOffsetInstructionsINTEL,
        [ID, ID, ID, ID, ID, ID, MEMORY_ACCESS];
    PredicatedLoadINTEL = 6258, PredicatedIOINTEL, [TYPE, RESULT, ID, ID, ID, MEMORY_ACCESS];
    PredicatedStoreINTEL = 6259, PredicatedIOINTEL, [ID, ID, ID, MEMORY_ACCESS];
    SubgroupScaledMatrixMultiplyAccumulateINTEL = 6264, SubgroupScaledMatrixMultiplyAccumulateINTEL,
        [TYPE, RESULT, ID, ID, ID, ID, ID, ID, optional(Kind::MatrixMultiplyAccumulateOperands)];
    ClampConvertFToSINTEL = 6424, FloatConversionsFtoSINTEL, [TYPE, RESULT, ID];
    JointMatrixGetElementCoordINTEL = 6440, CooperativeMatrixInvocationInstructionsINTEL,
        [TYPE, RESULT, ID, ID];
    CooperativeMatrixApplyFunctionINTEL = 6448, CooperativeMatrixInvocationInstructionsINTEL,
        [TYPE, RESULT, ID, ID];
    CooperativeMatrixPrefetchINTEL = 6449, CooperativeMatrixPrefetchINTEL,
        [ID, ID, ID, LITERAL, ID, OPTIONAL_ID, MEMORY_ACCESS];
}

enumerants! {
    Capability {
        Float4EXT = 4229 in SPV_EXT_ocp_microscaling_types,
        WeakLinkageAMD = 5181 in SPV_AMD_weak_linkage,
        TokenTypeINTEL = 6112 in SPV_INTEL_token_type,
        HWThreadQueryINTEL = 6134 in SPV_INTEL_hw_thread_queries,
        // Registered, but without the extension's first name.
        ArithmeticFenceEXT = 6144 in SPV_EXT_arithmetic_fence | SPV_INTEL_arithmetic_fence,
        GlobalVariableDecorationsINTEL = 6146 in SPV_INTEL_global_variable_decorations,
        SigmoidINTEL = 6167 in SPV_INTEL_sigmoid,
        DeviceBarrierINTEL = 6185 in SPV_INTEL_device_barrier,
        CooperativeMatrixCheckedInstructionsINTEL = 6192 in SPV_INTEL_joint_matrix,
        Float4E2M1INTEL = 6212 in SPV_INTEL_float4,
        Float4E2M1CooperativeMatrixINTEL = 6213 in SPV_INTEL_float4 | SPV_EXT_ocp_microscaling_types,
        FloatConversionsFtoFINTEL = 6215 in SPV_INTEL_fp_conversions,
        FloatConversionsFtoSINTEL = 6216 in SPV_INTEL_fp_conversions,
        BFloat16ArithmeticINTEL = 6226 in SPV_INTEL_bfloat16_arithmetic,
        CooperativeMatrixOffsetInstructionsINTEL = 6238 in SPV_INTEL_joint_matrix,
        AtomicBFloat16AddINTEL = 6255 in SPV_INTEL_16bit_atomics,
        AtomicBFloat16MinMaxINTEL = 6256 in SPV_INTEL_16bit_atomics,
        PredicatedIOINTEL = 6257 in SPV_INTEL_predicated_io,
        AtomicInt16CompareExchangeINTEL = 6260 in SPV_INTEL_16bit_atomics,
        Int16AtomicsINTEL = 6261 in SPV_INTEL_16bit_atomics if AtomicInt16CompareExchangeINTEL,
        AtomicBFloat16LoadStoreINTEL = 6262 in SPV_INTEL_16bit_atomics,
        SubgroupScaledMatrixMultiplyAccumulateINTEL = 6263
            in SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate,
        RoundedDivideSqrtINTEL = 6265 in SPV_INTEL_rounded_divide_sqrt,
        CooperativeMatrixPrefetchINTEL = 6411 in SPV_INTEL_joint_matrix,
        CooperativeMatrixInvocationInstructionsINTEL = 6435 in SPV_INTEL_joint_matrix,
        CooperativeMatrixTF32ComponentTypeINTEL = 6436 in SPV_INTEL_joint_matrix,
        CooperativeMatrixBFloat16ComponentTypeINTEL = 6437 in SPV_INTEL_joint_matrix,
        SubgroupRequirementsINTEL = 6445 in SPV_INTEL_subgroup_requirements,
    }
    BuiltIn {
        SubDeviceIDINTEL = 6135 if HWThreadQueryINTEL,
        GlobalHWThreadIDINTEL = 6136 if HWThreadQueryINTEL,
        DeviceBarrierValidINTEL = 6186 if DeviceBarrierINTEL,
    }
    Decoration {
        FuseLoopsInFunctionINTEL = 5907 if LoopFuseALTERA [LITERAL, LITERAL],
        RuntimeAlignedINTEL = 5940 if RuntimeAlignedAttributeALTERA [LITERAL],
        // A pointer's has the number of indirections, which the registry lacks.
        SingleElementVectorINTEL = 6085 if VectorComputeINTEL [optional(Kind::LiteralInteger)],
        // The registry has these three names too, for their successors.
        HostAccessINTEL = 6147 if GlobalVariableDecorationsINTEL [LITERAL, one(Kind::LiteralString)],
        InitModeINTEL = 6148 if GlobalVariableDecorationsINTEL [LITERAL],
        ImplementInCSRINTEL = 6149 if GlobalVariableDecorationsINTEL [LITERAL],
        ArgumentAttributeINTEL = 6409 in SPV_INTEL_function_pointers
            [LITERAL, one(Kind::FunctionParameterAttribute)],
    }
    ExecutionMode {
        NamedSubgroupSizeINTEL = 6446 if SubgroupRequirementsINTEL [LITERAL],
    }
    CooperativeMatrixOperands {
        MatrixAAndBTF32ComponentsINTEL = 0x20 if CooperativeMatrixTF32ComponentTypeINTEL,
        MatrixAAndBBFloat16ComponentsINTEL = 0x40 if CooperativeMatrixBFloat16ComponentTypeINTEL,
        MatrixCBFloat16ComponentsINTEL = 0x80 if CooperativeMatrixBFloat16ComponentTypeINTEL,
        MatrixResultBFloat16ComponentsINTEL = 0x100 if CooperativeMatrixBFloat16ComponentTypeINTEL,
    }
    LinkageType {
        WeakAMD = 3 if WeakLinkageAMD,
    }
    FPEncoding {
        Float4E2M1EXT = 4225 if Float4EXT,
        Float4E2M1INTEL = 6214 if Float4E2M1INTEL,
    }
    // The registry gives each of these two a single literal.
    LoopControl {
        DependencyArrayINTEL = 0x40000 if FPGALoopControlsALTERA [LITERAL, many(Kind::PairIdRefLiteralInteger)],
        LoopCountINTEL = 0x1000000 if FPGALoopControlsALTERA [LITERAL, LITERAL, LITERAL, LITERAL, LITERAL, LITERAL],
    }
    MatrixMultiplyAccumulateOperands {
        MatrixAPackedFloat8E4M3INTEL = 0x4000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
        MatrixBPackedFloat8E4M3INTEL = 0x8000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
        MatrixAPackedFloat8E5M2INTEL = 0x10000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
        MatrixBPackedFloat8E5M2INTEL = 0x20000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
        MatrixAPackedFloat4E2M1INTEL = 0x40000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float4,
        MatrixBPackedFloat4E2M1INTEL = 0x80000 in SPV_INTEL_subgroup_matrix_multiply_accumulate_float4,
        ScaleAFloat8E8M0INTEL = 0x100000 if SubgroupScaledMatrixMultiplyAccumulateINTEL,
        ScaleBFloat8E8M0INTEL = 0x200000 if SubgroupScaledMatrixMultiplyAccumulateINTEL,
    }
    SourceLanguage {
        Pred = 14,
    }
}

ext_insts! {
    AUX_DATA: AuxDataOp {
        FunctionMetadata = 0,
        FunctionAttribute = 1,
        GlobalVariableMetadata = 2,
        GlobalVariableAttribute = 3,
    }
}

pub(super) static SHADER_DEBUG_INFO_200: &[ExtInst] = &[
    on_ids(200, "DebugModule"),
    on_ids(201, "DebugTypeSubrange"),
    on_ids(202, "DebugTypeArrayDynamic"),
    on_ids(203, "DebugTypeString"),
];

pub fn is_predicated_access(opcode: u32) -> bool {
    opcode == Op::PredicatedLoadINTEL as u32 || opcode == Op::PredicatedStoreINTEL as u32
}
