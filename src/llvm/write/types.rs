//! The table of types, which grows as records mention them.

use super::numbering::Numbering;
use crate::error::{Result, bail};
use crate::ir::print::Dialect;
use crate::ir::{Context, FloatKind, Type, TypeId};
use crate::llvm::bitcode::bitstream::Bitstream;
use crate::llvm::bitcode::records::{block, ty as code};

pub struct Types<'a> {
    cx: &'a Context,
    dialect: &'a Dialect,
    numbering: Numbering<TypeId>,
}

impl<'a> Types<'a> {
    pub fn new(cx: &'a Context, dialect: &'a Dialect) -> Self {
        Self { cx, dialect, numbering: Numbering::default() }
    }

    #[inline]
    pub fn number(&mut self, ty: TypeId) -> u64 {
        self.numbering.get(ty).unwrap_or_else(|| self.add(ty))
    }

    #[inline]
    pub fn known(&self, ty: TypeId) -> u64 {
        self.numbering.known(ty)
    }

    fn add(&mut self, root: TypeId) -> u64 {
        let (cx, dialect) = (self.cx, self.dialect);
        self.numbering.add_after_parts(root, |ty, parts| {
            parts.extend(dialect.parts(cx, ty));
            matches!(cx[ty], Type::Struct(_))
        });
        self.numbering.add(root)
    }

    pub fn write(&self, stream: &mut Bitstream) -> Result<()> {
        stream.enter_block(block::TYPES);
        stream.record(code::COUNT, &[self.numbering.order.len() as u64]);
        for &ty in &self.numbering.order {
            let ty = self.dialect.stand_in(ty);
            if let Some(name) = self.cx.struct_name(ty).or_else(|| self.cx.target_name(ty)) {
                stream.record_with_text(code::NAME, &[], name.as_bytes());
            }
            let (code, operands) = self.record(ty)?;
            stream.record(code, &operands);
        }
        stream.exit_block();
        Ok(())
    }

    fn record(&self, ty: TypeId) -> Result<(u32, Vec<u64>)> {
        let with_parts = |before: &[u64], after: &[u32]| {
            let parts = self.dialect.parts(self.cx, ty).filter_map(|part| self.numbering.get(part));
            before.iter().copied().chain(parts).chain(after.iter().copied().map(u64::from)).collect()
        };
        let packed = self.cx.is_packed(ty).into();
        Ok(match &self.cx[ty] {
            Type::Void => (code::VOID, vec![]),
            Type::Label => (code::LABEL, vec![]),
            Type::Metadata => (code::METADATA, vec![]),
            Type::Token => (code::TOKEN, vec![]),
            Type::Int(bits) => (code::INTEGER, vec![(*bits).into()]),
            Type::Float(FloatKind::Half) => (code::HALF, vec![]),
            Type::Float(FloatKind::BFloat) => (code::BFLOAT, vec![]),
            Type::Float(FloatKind::Single) => (code::FLOAT, vec![]),
            Type::Float(FloatKind::Double) => (code::DOUBLE, vec![]),
            Type::Float(FloatKind::Encoded { bits, encoding }) => {
                bail!(Unsupported, "LLVM has no {bits}-bit float type of encoding {encoding}")
            }
            Type::Pointer { space, .. } if self.dialect.typed_pointers => {
                (code::TYPED_POINTER, with_parts(&[], &[space.0]))
            }
            Type::Pointer { space, .. } => (code::OPAQUE_POINTER, vec![space.0.into()]),
            Type::Vector { lanes, .. } => (code::VECTOR, with_parts(&[(*lanes).into()], &[])),
            Type::Array { length, .. } => (code::ARRAY, with_parts(&[*length], &[])),
            Type::LiteralStruct { .. } => (code::LITERAL_STRUCT, with_parts(&[packed], &[])),
            Type::Struct(id) if self.cx[*id].fields.is_none() => (code::OPAQUE_STRUCT, vec![0]),
            Type::Struct(_) => (code::NAMED_STRUCT, with_parts(&[packed], &[])),
            Type::Function(signature) => (code::FUNCTION, with_parts(&[signature.variadic.into()], &[])),
            Type::Target { types, ints, .. } => (code::TARGET, with_parts(&[types.len() as u64], ints)),
        })
    }
}
