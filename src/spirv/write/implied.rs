//! Capabilities that depend on types and operands, of which the grammar says nothing.

use spirv::{AccessQualifier, Capability, GroupOperation, ImageOperands, Op};

use super::Writer;
use crate::error::{Error, ErrorKind, Result};
use crate::grammar::Extension;
use crate::grammar::vendor::Capability as Vendor;
use crate::ir::{self, Body, FloatKind, Inst, SpirvOp, Type, TypeId, Value};
use crate::mapping::opaque_types::Image;

impl Writer<'_> {
    pub(super) fn require_half_type(&mut self) {
        self.needs.capability(Capability::Float16Buffer as u32);
        if self.module.spirv.source_extensions.iter().any(|&extension| &self.cx[extension] == "cl_khr_fp16") {
            self.needs.capability(Capability::Float16 as u32);
        }
    }

    /// `Float16Buffer` allows only pointers to halves, not computing with them.
    #[inline]
    pub(super) fn require_half_arithmetic(&mut self, body: &Body, inst: &Inst) {
        use ir::Op::{Binary, FCmp, FNeg, Spirv};
        if self.has_type(TypeId::F16)
            && matches!(inst.op, Binary(_) | FNeg | FCmp(_) | Spirv { op: SpirvOp::OpenCl(_), .. })
            && inst.operands.first().is_some_and(|&first| self.cx.scalar(body.type_of(self.cx, first)) == TypeId::F16)
        {
            self.needs.capability(Capability::Float16 as u32);
        }
    }

    pub(super) fn require_image_type(&mut self, image: Image) {
        self.needs.capability(Capability::ImageBasic as u32);
        if image.access == AccessQualifier::ReadWrite as u32 {
            self.needs.capability(Capability::ImageReadWrite as u32);
        }
        if image.multisampled != 0 {
            self.needs.capability(Capability::ImageMipmap as u32);
        }
    }

    pub(super) fn require_function_pointers(&mut self) -> Result<()> {
        if !self.has_capability(Capability::FunctionPointersINTEL) {
            let error = Error::new(ErrorKind::FunctionPointers, "function pointers need SPV_INTEL_function_pointers");
            return Err(error.with_extension_help(Extension::SPV_INTEL_function_pointers));
        }
        self.needs.capability(Capability::FunctionPointersINTEL as u32);
        Ok(())
    }

    pub(super) fn require_for_types(&mut self, body: &Body, inst: &Inst, opcode: u32) {
        let Some(op) = Op::from_u32(opcode) else { return };
        let is_in = |first: Op, last: Op| (first as u32..=last as u32).contains(&opcode);
        let literal = |index: usize| match inst.operands.get(index) {
            Some(&Value::Literal(word)) => Some(word),
            operand => self.cx.as_int(*operand?).map(|word| word as u32),
        };
        let has_lod = |index| literal(index).is_some_and(|mask| mask & ImageOperands::LOD.bits() != 0);
        let capability = match op {
            Op::AtomicStore => {
                inst.operands.last().and_then(|&value| self.atomic_capability(op, body.type_of(self.cx, value)))
            }
            Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => self.atomic_capability(op, inst.ty),
            _ if is_in(Op::AtomicLoad, Op::AtomicXor) => self.atomic_capability(op, inst.ty),
            _ if is_in(Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) => {
                let is_clustered = literal(1) == Some(GroupOperation::ClusteredReduce as u32);
                let capability = if is_clustered {
                    Capability::GroupNonUniformClustered
                } else {
                    Capability::GroupNonUniformArithmetic
                };
                Some(capability as u32)
            }
            Op::ImageRead if has_lod(2) => Some(Capability::ImageMipmap as u32),
            Op::ImageWrite if has_lod(3) => Some(Capability::ImageMipmap as u32),
            _ => None,
        };
        capability.into_iter().for_each(|capability| self.needs.capability(capability));
        if capability == Some(Vendor::Int16AtomicsINTEL as u32) {
            self.needs.capability(Vendor::AtomicInt16CompareExchangeINTEL as u32);
        }
    }

    fn atomic_capability(&self, op: Op, ty: TypeId) -> Option<u32> {
        use FloatKind::{BFloat, Double, Half, Single};
        let is_add = op == Op::AtomicFAddEXT;
        let is_min_max = matches!(op, Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
        let only_moves = matches!(op, Op::AtomicLoad | Op::AtomicStore | Op::AtomicExchange);
        let only_swaps = only_moves || matches!(op, Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak);
        let has_16_bits = self.options.allows(Extension::SPV_INTEL_16bit_atomics);
        Some(match self.cx[ty] {
            Type::Float(Half) if is_add => Capability::AtomicFloat16AddEXT as u32,
            Type::Float(Single) if is_add => Capability::AtomicFloat32AddEXT as u32,
            Type::Float(Double) if is_add => Capability::AtomicFloat64AddEXT as u32,
            Type::Float(BFloat) if is_add => Vendor::AtomicBFloat16AddINTEL as u32,
            Type::Float(Half) if is_min_max => Capability::AtomicFloat16MinMaxEXT as u32,
            Type::Float(Single) if is_min_max => Capability::AtomicFloat32MinMaxEXT as u32,
            Type::Float(Double) if is_min_max => Capability::AtomicFloat64MinMaxEXT as u32,
            Type::Float(BFloat) if is_min_max => Vendor::AtomicBFloat16MinMaxINTEL as u32,
            Type::Float(BFloat) if only_moves => Vendor::AtomicBFloat16LoadStoreINTEL as u32,
            Type::Int(16) if has_16_bits && only_swaps => Vendor::AtomicInt16CompareExchangeINTEL as u32,
            Type::Int(16) if has_16_bits => Vendor::Int16AtomicsINTEL as u32,
            Type::Int(64) => Capability::Int64Atomics as u32,
            _ => return None,
        })
    }
}
