//! Hints that SPIR-V allows only on some objects, or on some only from a later version. The grammar says neither.

use spirv::{Decoration as Kind, Op as Opcode};

use crate::ir::{AddressSpace, BinaryOp, Decoration, Inst, Module, Op, Special, SpirvOp};
use crate::options::{Options, SpirvVersion};

/// What is decorated.
#[derive(Clone, Copy)]
enum Holder {
    PrivateVariable,
    Instruction(Op),
    Other,
}

impl Holder {
    fn of(inst: &Inst) -> Self {
        if inst.is_variable() { Self::PrivateVariable } else { Self::Instruction(inst.op) }
    }

    /// The first version in which it may have a decoration, if any.
    fn first_version(self, decoration: &Decoration) -> Option<SpirvVersion> {
        use BinaryOp::*;
        let is = |op: SpirvOp, opcodes: &[Opcode]| opcodes.iter().any(|&opcode| op == opcode.into());
        let is_allowed = match (Kind::from_u32(decoration.kind), self) {
            (Some(Kind::NonWritable), Self::PrivateVariable) => return Some(SpirvVersion::V1_4),
            (Some(Kind::FPFastMathMode), Self::Instruction(op)) => match op {
                Op::Binary(FAdd | FSub | FMul | FDiv | FRem) => true,
                Op::Spirv { op, .. }
                    if is(
                        op,
                        &[Opcode::FAdd, Opcode::FSub, Opcode::FMul, Opcode::FDiv, Opcode::FRem, Opcode::FMod],
                    ) =>
                {
                    true
                }
                Op::FNeg | Op::FCmp(_) | Op::Spirv { op: SpirvOp::OpenCl(_), .. } => return Some(SpirvVersion::V1_6),
                _ => false,
            },
            (Some(Kind::NoSignedWrap | Kind::NoUnsignedWrap), Self::Instruction(op)) => match op {
                Op::Spirv { op, .. } => is(op, &[Opcode::IAdd, Opcode::ISub, Opcode::IMul, Opcode::ShiftLeftLogical]),
                op => matches!(op, Op::Binary(Add | Sub | Mul | Shl)),
            },
            (Some(Kind::NonWritable | Kind::FPFastMathMode | Kind::NoSignedWrap | Kind::NoUnsignedWrap), _) => false,
            _ => true,
        };
        is_allowed.then_some(SpirvVersion::V1_0)
    }
}

/// Leaves out each hint that may not stand where it does, and raises the version for the others.
pub fn drop_misplaced_hints(module: &mut Module, options: &Options) {
    // No hint is worth a version that drivers do not read.
    let greatest = module.spirv.version.max(options.max_version.min(SpirvVersion::V1_4).word());
    let version = &mut module.spirv.version;
    let mut sift = |holder: Holder, decorations: &mut Vec<Decoration>| {
        decorations.retain(|decoration| {
            let first = holder.first_version(decoration).map(SpirvVersion::word).filter(|&first| first <= greatest);
            first.inspect(|&first| *version = first.max(*version)).is_some()
        });
    };
    for (_, global) in module.globals.iter_mut() {
        let holder = if global.space == AddressSpace::PRIVATE { Holder::PrivateVariable } else { Holder::Other };
        sift(holder, &mut global.decorations);
    }
    for (_, function) in module.functions.iter_mut() {
        sift(Holder::Other, &mut function.decorations);
        function.params.iter_mut().for_each(|param| sift(Holder::Other, &mut param.decorations));
        let Some(body) = &mut function.body else { continue };
        body.edit_special(Special::EXTRAS, |inst| {
            let holder = Holder::of(inst);
            if let Some(extras) = &mut inst.extras {
                sift(holder, &mut extras.decorations);
            }
        });
    }
}
