//! PTX's fundamental types, as the modifiers of an instruction name them.

use crate::ir::{Context, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float,
    BFloat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PtxType {
    pub kind: Kind,
    /// The width of one lane.
    pub bits: u32,
    /// 2 for a packed type such as `f16x2`, and otherwise 1.
    pub lanes: u32,
}

impl PtxType {
    pub const PREDICATE: Self = Self::scalar(Kind::Predicate, 1);
    pub const U32: Self = Self::scalar(Kind::Unsigned, 32);
    pub const F32: Self = Self::scalar(Kind::Float, 32);
    pub const F64: Self = Self::scalar(Kind::Float, 64);

    const fn scalar(kind: Kind, bits: u32) -> Self {
        Self { kind, bits, lanes: 1 }
    }

    pub fn parse(word: &str) -> Option<Self> {
        let (lane, lanes) = word.strip_suffix("16x2").map_or((word, 1), |_| (&word[..word.len() - 2], 2));
        let (kind, bits) = match lane.split_at(lane.find(|c: char| c.is_ascii_digit()).unwrap_or(lane.len())) {
            ("pred", "") => (Kind::Predicate, "1"),
            ("b", bits @ ("8" | "16" | "32" | "64")) => (Kind::Bits, bits),
            ("u", bits @ ("8" | "16" | "32" | "64")) => (Kind::Unsigned, bits),
            ("s", bits @ ("8" | "16" | "32" | "64")) => (Kind::Signed, bits),
            ("f", bits @ ("16" | "32" | "64")) => (Kind::Float, bits),
            ("bf", bits @ "16") => (Kind::BFloat, bits),
            _ => return None,
        };
        Some(Self { kind, bits: bits.parse().ok()?, lanes })
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BFloat)
    }

    /// Whether its lanes are `f16` or `bf16`.
    pub fn is_narrow_float(self) -> bool {
        self.is_float() && self.bits == 16
    }

    pub fn width(self) -> u32 {
        self.bits * self.lanes
    }

    pub fn doubled(self) -> Self {
        Self { bits: 2 * self.bits, ..self }
    }

    /// The type of its values in the IR. Narrow floats are integers there, so that a device needs no extension.
    pub fn storage(self, cx: &Context) -> TypeId {
        match self {
            Self::F32 => TypeId::F32,
            Self::F64 => TypeId::F64,
            _ => cx.int_type(self.width()),
        }
    }
}
