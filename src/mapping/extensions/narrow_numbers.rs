//! The 8- and 4-bit types: `SPV_EXT_float8`, `SPV_EXT_ocp_microscaling_types`, `SPV_INTEL_float4`,
//! `SPV_INTEL_int4`, and the conversions of `SPV_INTEL_fp_conversions`.
//!
//! LLVM has no such floats. It holds them in integers, and names the formats in the function that converts them,
//! as in `__builtin_spirv_ClampConvertFP16ToE4M3INTEL`.

use spirv::{Capability, FPEncoding, Op};

use super::{Family, TypeRule, matrix_component};
use crate::ir::{Context, FloatKind, SpirvOp, Type, TypeId};
use crate::mapping::builtins::{self, Builtin, Traits};
use crate::grammar::vendor;

pub const FAMILY: Family = Family {
    builtins: &[
        between_llvm_types(vendor::Op::ClampConvertFToFINTEL),
        between_llvm_types(vendor::Op::ClampConvertFToSINTEL),
        between_llvm_types(vendor::Op::StochasticRoundFToFINTEL),
        between_llvm_types(vendor::Op::ClampStochasticRoundFToFINTEL),
        between_llvm_types(vendor::Op::ClampStochasticRoundFToSINTEL),
    ],
    types: &[
        TypeRule {
            capability: Capability::Float8CooperativeMatrixEXT as u32,
            applies: |cx, ty| is_matrix_of(cx, ty, &[E4M3, E5M2]),
        },
        TypeRule {
            capability: vendor::Capability::Float4E2M1CooperativeMatrixINTEL as u32,
            applies: |cx, ty| is_matrix_of(cx, ty, &[E2M1, E2M1_INTEL]),
        },
        TypeRule {
            capability: Capability::Int4CooperativeMatrixINTEL as u32,
            applies: |cx, ty| is_matrix_of(cx, ty, &[INT4]),
        },
    ],
    ..Family::EMPTY
};

/// Between types that LLVM has, these are `__spirv_*` functions.
const fn between_llvm_types(op: vendor::Op) -> Builtin {
    builtins::row("", SpirvOp::Core(op as u16)).with(Traits::NAMES_RESULT)
}

const fn encoded(bits: u8, encoding: u32) -> Type {
    Type::Float(FloatKind::Encoded { bits, encoding })
}

const E4M3: Type = encoded(8, FPEncoding::Float8E4M3EXT as u32);
const E5M2: Type = encoded(8, FPEncoding::Float8E5M2EXT as u32);
const E2M1: Type = encoded(4, vendor::FPEncoding::Float4E2M1EXT as u32);
const E2M1_INTEL: Type = encoded(4, vendor::FPEncoding::Float4E2M1INTEL as u32);
const INT4: Type = Type::Int(4);

/// The first row of a name is the one that it means, unless Intel's encoding is asked for.
static FORMATS: [(&str, Type); 9] = [
    ("E4M3", E4M3),
    ("E5M2", E5M2),
    ("E2M1", E2M1),
    ("E2M1", E2M1_INTEL),
    ("Int4", INT4),
    ("FP16", Type::Float(FloatKind::Half)),
    ("BF16", Type::Float(FloatKind::BFloat)),
    ("FP32", Type::Float(FloatKind::Single)),
    ("FP64", Type::Float(FloatKind::Double)),
];

const PREFIX: &str = "__builtin_spirv_";

/// What is converted to what.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    FloatToFloat,
    FloatToInt,
    IntToFloat,
}

/// One kind of conversion.
pub struct Row {
    verb: &'static str,
    direction: Direction,
    pub opcode: u32,
    /// Whether the instruction has the decoration `SaturatedToLargestFloat8NormalConversionEXT`.
    pub saturated: bool,
}

const fn row(verb: &'static str, direction: Direction, opcode: u32, saturated: bool) -> Row {
    Row { verb, direction, opcode, saturated }
}

/// Of two rows with one verb and direction, the second is only read.
#[rustfmt::skip]
static ROWS: [Row; 10] = [
    row("Convert", Direction::FloatToFloat, Op::FConvert as u32, false),
    row("Convert", Direction::FloatToInt, Op::ConvertFToS as u32, false),
    row("Convert", Direction::IntToFloat, Op::ConvertSToF as u32, false),
    row("ClampConvert", Direction::FloatToFloat, Op::FConvert as u32, true),
    row("ClampConvert", Direction::FloatToFloat, vendor::Op::ClampConvertFToFINTEL as u32, false),
    row("ClampConvert", Direction::FloatToInt, vendor::Op::ClampConvertFToSINTEL as u32, false),
    row("StochasticRound", Direction::FloatToFloat, vendor::Op::StochasticRoundFToFINTEL as u32, false),
    row("ClampStochasticRound", Direction::FloatToFloat, vendor::Op::StochasticRoundFToFINTEL as u32, true),
    row("ClampStochasticRound", Direction::FloatToFloat, vendor::Op::ClampStochasticRoundFToFINTEL as u32, false),
    row("ClampStochasticRound", Direction::FloatToInt, vendor::Op::ClampStochasticRoundFToSINTEL as u32, false),
];

/// A conversion between two scalar types, of which one at least is narrow.
#[derive(Clone, Copy)]
pub struct Conversion {
    pub row: &'static Row,
    pub from: TypeId,
    pub to: TypeId,
}

impl Conversion {
    /// What a function's unmangled name asks for. A name for `SPV_INTEL_fp_conversions` fits either encoding of
    /// E2M1, and `intel_encoding` settles which.
    pub fn named(cx: &Context, name: &str, intel_encoding: bool) -> Option<Self> {
        let name = name.strip_prefix(PREFIX)?;
        let (stem, is_intel) = name
            .strip_suffix("EXT")
            .map(|stem| (stem, false))
            .or(name.strip_suffix("INTEL").map(|stem| (stem, true)))?;
        ROWS.iter().find_map(|row| {
            let (from, to) = stem.strip_prefix(row.verb)?.split_once("To")?;
            let is_intel = is_intel && (intel_encoding || row.verb == "Convert");
            let format = |name: &str| {
                let (_, ty) = FORMATS.iter().find(|(known, ty)| *known == name && !(is_intel && *ty == E2M1))?;
                Some(cx.intern_type(ty.clone()))
            };
            Self::new(cx, row, format(from)?, format(to)?)
        })
    }

    pub fn of_instruction(cx: &Context, opcode: u32, saturated: bool, from: TypeId, to: TypeId) -> Option<Self> {
        Self::new(cx, ROWS.iter().find(|row| (row.opcode, row.saturated) == (opcode, saturated))?, from, to)
    }

    fn new(cx: &Context, row: &'static Row, from: TypeId, to: TypeId) -> Option<Self> {
        let direction = match (cx.float_kind(from), cx.float_kind(to)) {
            (Some(_), Some(_)) => Direction::FloatToFloat,
            (Some(_), None) => Direction::FloatToInt,
            (None, Some(_)) => Direction::IntToFloat,
            (None, None) => return None,
        };
        (direction == row.direction && (is_narrow(&cx[from]) || is_narrow(&cx[to]))).then_some(Self { row, from, to })
    }

    /// The unmangled name of the function.
    pub fn name(self, cx: &Context) -> Option<String> {
        let format = |ty: TypeId| FORMATS.iter().find(|(_, known)| *known == cx[ty]).map(|(name, _)| name);
        let is_intel =
            self.row.verb != "Convert" || [self.from, self.to].iter().any(|&ty| [INT4, E2M1_INTEL].contains(&cx[ty]));
        let vendor = if is_intel { "INTEL" } else { "EXT" };
        Some(format!("{PREFIX}{}{}To{}{vendor}", self.row.verb, format(self.from)?, format(self.to)?))
    }
}

pub fn is_narrow(ty: &Type) -> bool {
    matches!(ty, Type::Float(FloatKind::Encoded { .. })) || *ty == INT4
}

fn is_matrix_of(cx: &Context, ty: TypeId, components: &[Type]) -> bool {
    matrix_component(cx, ty).is_some_and(|component| components.contains(&cx[component]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_conversion_has_a_name_that_means_it() {
        let cx = &Context::default();
        let types = FORMATS.clone().map(|(_, ty)| cx.intern_type(ty));
        let pairs = types.iter().flat_map(|&from| types.map(|to| (from, to))).filter(|(from, to)| from != to);
        let mut count = 0;
        for (row, (from, to)) in pairs.flat_map(|pair| ROWS.iter().map(move |row| (row, pair))) {
            let Some(conversion) = Conversion::of_instruction(cx, row.opcode, row.saturated, from, to) else {
                continue;
            };
            let has = |format| [from, to].iter().any(|&ty| cx[ty] == format);
            // One name cannot tell of both encodings, and that of `Convert` to or from Int4 means Intel's.
            if !(has(E2M1) && (has(E2M1_INTEL) || has(INT4))) {
                let back = Conversion::named(cx, &conversion.name(cx).unwrap(), has(E2M1_INTEL)).unwrap();
                assert_eq!((back.row.verb, back.from, back.to), (row.verb, from, to));
                count += 1;
            }
        }
        assert!(count > 200, "{count}");
    }
}
