//! The fast-math flags of instructions: those of their decorations, or else their kernel's defaults.

use spirv::{Capability, ExecutionMode, FPFastMathMode};

use super::Reader;
use crate::error::Result;
use crate::ir::{Flags, FunctionId, InstId, Op, SideTable, TypeId};
use crate::mapping::fast_math;

impl Reader<'_, '_> {
    /// What `FPFastMathDefault` says for each kernel. The functions that it calls may serve others, and get nothing.
    pub(super) fn fast_math_defaults(&mut self) -> Result<SideTable<FunctionId, Vec<(TypeId, FPFastMathMode)>>> {
        let mut defaults = SideTable::<FunctionId, Vec<_>>::default();
        for raw in self.outline.execution_modes.clone() {
            if raw.words.get(1) == Some(&(ExecutionMode::FPFastMathDefault as u32)) {
                let (kernel, mode) = self.execution_mode(raw.words).map_err(|error| raw.locate(error))?;
                let default = fast_math::fast_math_default(self.cx, &mode);
                let is_new = |&(ty, _): &(TypeId, _)| {
                    self.cx.float_kind(ty).is_some() && defaults[kernel].iter().all(|&(known, _)| known != ty)
                };
                let default = default.filter(is_new);
                defaults[kernel].extend(default);
            }
        }
        Ok(defaults)
    }

    pub(super) fn apply_fast_math_defaults(&mut self, id: InstId) {
        let inst = &self.frame.body[id];
        let ty = self.cx.scalar(match inst.op {
            Op::FCmp(_) => self.type_of(inst.operands[0]),
            Op::Call { .. } => return,
            _ => inst.ty,
        });
        if let Some(&(_, mode)) = self.frame.fast_math_defaults.iter().find(|default| default.0 == ty) {
            self.set_fast_math(id, mode);
        }
    }

    pub(super) fn set_fast_math(&mut self, id: InstId, mode: FPFastMathMode) {
        let inst = &mut self.frame.body[id];
        let computes = matches!(inst.op, Op::Binary(_) | Op::FNeg | Op::Spirv { .. } | Op::Call { .. });
        if matches!(inst.op, Op::FCmp(_)) || computes && self.cx.float_kind(inst.ty).is_some() {
            let is_controlled = mode.contains(FPFastMathMode::ALLOW_REASSOC)
                && self.module.spirv.capabilities.contains(&(Capability::FloatControls2 as u32));
            let flags = if is_controlled { fast_math::controlled_flags(mode) } else { fast_math::flags(mode) };
            inst.flags = (inst.flags - Flags::FAST) | flags;
        }
    }
}
