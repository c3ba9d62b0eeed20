//! `RegisterAllocMode`: an execution mode with `SPV_INTEL_maximum_registers`, and an annotation without it.

use spirv::{Decoration as Kind, ExecutionMode as Mode};

use super::friendly::{operand, value_node};
use crate::grammar::{self, Extension, OperandKind};
use crate::ir::{Decoration, ExecutionMode, Metadata, MetadataId, Module, Value};
use crate::options::Options;

/// By the number in the metadata: automatic, the small register file, the large one.
const THREADS_PER_UNIT: [u32; 3] = [0, 8, 4];

pub fn lower(module: &mut Module, options: &Options) {
    for id in module.functions.ids() {
        let node = module.functions[id].metadata.get(module.cx, "RegisterAllocMode");
        let Some(setting) = node.and_then(|node| module.md_operand(node, 0)) else { continue };
        if options.allows(Extension::SPV_INTEL_maximum_registers) {
            let (mode, kind) = match module.metadata[setting] {
                Metadata::String(_) => (Mode::NamedMaximumRegistersINTEL, OperandKind::NamedMaximumNumberOfRegisters),
                Metadata::Constant(_) => (Mode::MaximumRegistersINTEL, OperandKind::LiteralInteger),
                _ => (Mode::MaximumRegistersIdINTEL, OperandKind::IdRef),
            };
            let mode = operand(module, kind, setting).map(|value| ExecutionMode::new(mode as u32, &[value]));
            module.functions[id].execution_modes.extend(mode);
        } else if let Some(threads) = module.md_as_int(setting).and_then(|index| THREADS_PER_UNIT.get(index as usize)) {
            let text = Value::String(module.cx.symbol(&format!("num-thread-per-eu {threads}")));
            module.functions[id].decorations.push(Decoration::new(Kind::UserSemantic as u32, &[text]));
        }
    }
}

/// The operands in `spirv.ExecutionMode` of the two modes that spell theirs as `RegisterAllocMode` does.
pub(super) fn raise_mode(module: &mut Module, mode: &ExecutionMode) -> Option<Vec<MetadataId>> {
    let setting = match Mode::from_u32(mode.kind)? {
        Mode::NamedMaximumRegistersINTEL => {
            module.md_string(grammar::enumerant(OperandKind::NamedMaximumNumberOfRegisters, mode.literal(0)?)?.name)
        }
        Mode::MaximumRegistersIdINTEL => {
            let count = value_node(module, *mode.operands.first()?)?;
            module.md_tuple(&[count])
        }
        _ => return None,
    };
    Some(vec![module.md_i32(mode.kind), setting])
}
