//! Decorations: those that the IR lists, and those that stand for its linkage, attributes and flags.

use smallvec::smallvec;
use spirv::{Capability, Decoration as Kind, FPFastMathMode, LinkageType, Op};

use super::{Id, Words, Writer};
use crate::error::Result;
use crate::grammar::{self, OperandKind, newer, vendor};
use crate::ir::{
    self, AttributeSet, BinaryOp, Decoration, Flags, Inst, Linkage, Module, SpirvOp, Symbol, TypeId, Value,
};
use crate::mapping::availability::is_available;
use crate::mapping::fast_math::{self, fast_math_default, has_float_controls};
use crate::mapping::operations::{PARAMETER_ATTRIBUTES, WRAP_DECORATIONS};
use crate::options::{Options, SpirvVersion};

/// What the options allow of the things that a module can do without.
pub(super) struct OptionalFeatures {
    wrap_decorations: bool,
    /// The flags that `FPFastMathMode` has a bit for.
    fast_math: Flags,
    /// Whether negations, comparisons and extended instructions may have it too. That is not worth SPIR-V 1.6,
    /// which few drivers read, unless the user has named it.
    fast_math_everywhere: bool,
    /// Whether the flags are those of `SPV_KHR_float_controls2`.
    float_controls: bool,
    /// Whether an instruction without flags must say so, since a kernel has some by default.
    pub overrides_default: bool,
    pub poison: bool,
    pub untyped_pointers: bool,
    pub two_memory_masks: bool,
}

const INTEL_FAST_MATH: Flags = Flags::CONTRACT.union(Flags::REASSOCIATE);

impl OptionalFeatures {
    pub fn new(module: &Module, options: &Options) -> Self {
        let float_controls = has_float_controls(options);
        let mut modes = module.functions.iter().flat_map(|(_, function)| &function.execution_modes);
        let has = |capability: Capability| is_available(options, OperandKind::Capability, capability as u32);
        Self {
            wrap_decorations: is_available(options, OperandKind::Decoration, Kind::NoSignedWrap as u32),
            fast_math: if has(Capability::FPFastMathModeINTEL) { Flags::FAST } else { Flags::FAST - INTEL_FAST_MATH },
            fast_math_everywhere: float_controls
                || module.spirv.version >= SpirvVersion::V1_6.word()
                || options.max_version_is_named && options.max_version >= SpirvVersion::V1_6,
            float_controls,
            overrides_default: modes
                .any(|mode| fast_math_default(module.cx, mode).is_some_and(|(_, it)| !it.is_empty())),
            poison: is_available(options, OperandKind::Capability, newer::Capability::PoisonFreezeKHR as u32),
            untyped_pointers: has(Capability::UntypedPointersKHR),
            two_memory_masks: options.max_version >= SpirvVersion::V1_4,
        }
    }
}

/// Whether two decorations say something of the same thing, so that only one may be written.
fn overlaps(a: &Decoration, b: &Decoration) -> bool {
    a.kind == b.kind && (a.kind != Kind::FuncParamAttr as u32 || a.operands == b.operands)
}

/// Whether any parameter of an enumerant is an id.
pub(super) fn takes_ids(kind: OperandKind, value: u32) -> bool {
    grammar::enumerant(kind, value).is_some_and(|known| known.parameters.iter().any(|each| grammar::is_id(each.kind)))
}

impl Writer<'_> {
    pub(super) fn decorate(&mut self, id: Id, decoration: &Decoration) -> Result<()> {
        let mut words: Words = smallvec![id];
        self.push_enumerant(&mut words, OperandKind::Decoration, decoration)?;
        let op = if takes_ids(OperandKind::Decoration, decoration.kind) { Op::DecorateId } else { Op::Decorate };
        self.needs.opcode(op as u32);
        self.sections.decorations.emit(op, &words)
    }

    /// Writes those that the IR lists, after those implied ones that they do not replace.
    pub(super) fn decorate_merged(&mut self, id: Id, implied: &[Decoration], listed: &[Decoration]) -> Result<()> {
        let kept = implied.iter().filter(|implied| !listed.iter().any(|listed| overlaps(implied, listed)));
        kept.chain(listed).try_for_each(|decoration| self.decorate(id, decoration))
    }

    /// Gives an instruction's result an implied decoration, unless the IR lists one of that kind.
    pub(super) fn decorate_result(&mut self, id: Id, inst: &Inst, kind: Kind, literal: Option<u32>) -> Result<()> {
        if inst.decorations().iter().any(|listed| listed.kind == kind as u32) {
            return Ok(());
        }
        let words = [id, kind as u32, literal.unwrap_or_default()];
        self.sections.decorations.emit(Op::Decorate, &words[..2 + usize::from(literal.is_some())])
    }

    pub(super) fn decorate_struct(&mut self, id: Id, ty: TypeId) -> Result<()> {
        if self.cx.is_packed(ty) {
            self.decorate(id, &Decoration::new(Kind::CPacked as u32, &[]))?;
        }
        for (member, decoration) in self.module.spirv.member_decorations.get(&ty).into_iter().flatten() {
            let mut words: Words = smallvec![id, *member];
            self.push_enumerant(&mut words, OperandKind::Decoration, decoration)?;
            self.sections.decorations.emit(Op::MemberDecorate, &words)?;
        }
        Ok(())
    }

    pub(super) fn linkage(&self, name: Option<Symbol>, linkage: Linkage, is_declaration: bool) -> Option<Decoration> {
        let (link_once, weak) = (LinkageType::LinkOnceODR as u32, vendor::LinkageType::WeakAMD as u32);
        let has = |kind| is_available(self.options, OperandKind::LinkageType, kind);
        let kind = match linkage {
            _ if is_declaration => LinkageType::Import as u32,
            Linkage::Internal | Linkage::Private | Linkage::AvailableExternally => return None,
            Linkage::LinkOnceOdr | Linkage::WeakOdr if has(link_once) => link_once,
            Linkage::LinkOnceOdr | Linkage::WeakOdr | Linkage::LinkOnceAny | Linkage::WeakAny if has(weak) => weak,
            _ => LinkageType::Export as u32,
        };
        let name = name.unwrap_or_else(|| self.cx.symbol(""));
        Some(Decoration::new(Kind::LinkageAttributes as u32, &[Value::String(name), Value::Literal(kind)]))
    }

    /// The decorations for the attributes of a parameter or a result.
    pub(super) fn attribute_decorations(&self, attributes: &AttributeSet, ty: TypeId) -> Vec<Decoration> {
        let is_pointer = self.cx.is_pointer(ty);
        let fits = |name: &str| is_pointer != matches!(name, "zeroext" | "signext");
        let present = PARAMETER_ATTRIBUTES.iter().filter(|(name, _)| attributes.has(name) && fits(name));
        let mut found: Vec<(Kind, u32)> = present.map(|&(_, value)| (Kind::FuncParamAttr, value as u32)).collect();
        let align = attributes.int("align").filter(|_| is_pointer).and_then(|bytes| bytes.try_into().ok());
        found.extend(align.map(|bytes| (Kind::Alignment, bytes)));
        found.into_iter().map(|(kind, literal)| Decoration::with_literals(kind as u32, &[literal])).collect()
    }

    /// Flags only permit optimisations, so those that cannot be said are left out.
    pub(super) fn decorate_flags(&mut self, id: Id, inst: &Inst) -> Result<()> {
        use BinaryOp::*;
        match inst.op {
            ir::Op::Binary(Add | Sub | Mul | Shl) if self.optional.wrap_decorations => {
                for (_, kind) in WRAP_DECORATIONS.into_iter().filter(|&(flag, _)| inst.flags.contains(flag)) {
                    self.needs.enumerant(OperandKind::Decoration, kind as u32);
                    self.decorate_result(id, inst, kind, None)?;
                }
                Ok(())
            }
            ir::Op::Binary(FAdd | FSub | FMul | FDiv | FRem) => self.decorate_fast_math(id, inst),
            ir::Op::FNeg | ir::Op::FCmp(_) | ir::Op::Spirv { op: SpirvOp::OpenCl(_), .. }
                if self.optional.fast_math_everywhere =>
            {
                self.decorate_fast_math(id, inst)
            }
            _ => Ok(()),
        }
    }

    fn decorate_fast_math(&mut self, id: Id, inst: &Inst) -> Result<()> {
        if self.optional.float_controls {
            return self.decorate_float_controls(id, inst);
        }
        let flags = inst.flags & self.optional.fast_math;
        let mode = if inst.flags.contains(Flags::FAST) { FPFastMathMode::FAST } else { fast_math::mode(flags) };
        if mode.is_empty() {
            return Ok(());
        }
        if !matches!(inst.op, ir::Op::Binary(_)) {
            self.needs.version(SpirvVersion::V1_6.word(), "FPFastMathMode");
        }
        if mode != FPFastMathMode::FAST && flags.intersects(INTEL_FAST_MATH) {
            self.needs.capability(Capability::FPFastMathModeINTEL as u32);
        }
        self.decorate_result(id, inst, Kind::FPFastMathMode, Some(mode.bits()))
    }

    fn decorate_float_controls(&mut self, id: Id, inst: &Inst) -> Result<()> {
        let mode = fast_math::controlled_mode(inst.flags);
        let has_floats = matches!(inst.op, ir::Op::FCmp(_)) || self.cx.float_kind(inst.ty).is_some();
        if !has_floats || mode.is_empty() && !self.optional.overrides_default {
            return Ok(());
        }
        self.needs.capability(Capability::FloatControls2 as u32);
        self.needs.version(SpirvVersion::V1_2.word(), "FloatControls2");
        self.decorate_result(id, inst, Kind::FPFastMathMode, Some(mode.bits()))
    }
}
