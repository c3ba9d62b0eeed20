//! The names of LLVM's overloaded intrinsics.

use super::{Context, FloatKind, Type, TypeId};

impl Context {
    /// `stem`, then a suffix for each of some scalar, pointer or vector types: `llvm.copysign.v2f16`.
    pub fn intrinsic_name(&self, stem: &str, overloads: &[TypeId]) -> String {
        overloads.iter().fold(stem.to_owned(), |name, &ty| {
            let lanes = self.lanes(ty).map(|lanes| format!("v{lanes}")).unwrap_or_default();
            match self[self.scalar(ty)] {
                Type::Pointer { space, .. } => format!("{name}.{lanes}p{}", space.0),
                Type::Float(FloatKind::BFloat) => format!("{name}.{lanes}bf16"),
                Type::Float(kind) => format!("{name}.{lanes}f{}", kind.bits()),
                _ => format!("{name}.{lanes}i{}", self.int_bits(ty).unwrap_or(0)),
            }
        })
    }
}
