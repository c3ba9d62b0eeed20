//! Numbering is done in order, on one thread. Few instructions add to it, and those are found on several.

use crate::ir::*;

/// For each body, in order, the instructions that may mention something that no earlier one does.
pub fn find(module: &Module) -> Vec<Vec<InstId>> {
    module.map_bodies_with(Seen::default, |seen, _, body| {
        let mut found = Vec::new();
        body.iter().filter(|(_, inst)| !seen.has_all_of(module, inst)).for_each(|(id, _)| found.push(id));
        found
    })
}

/// What the instructions that one thread has found so far mention.
#[derive(Default)]
struct Seen {
    types: SideTable<TypeId, bool>,
    constants: SideTable<ConstId, bool>,
    attributes: SideTable<AttributesId, bool>,
    nodes: SideTable<MetadataId, bool>,
}

impl Seen {
    /// False for any instruction that is out of the ordinary.
    #[inline]
    fn has_all_of(&mut self, module: &Module, inst: &Inst) -> bool {
        let has_operation = match inst.op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => see(&mut self.types, ty),
            Op::Call { signature, attributes, .. } => {
                see(&mut self.types, signature) && see(&mut self.attributes, attributes)
            }
            Op::Load { atomic, .. } | Op::Store { atomic, .. } => atomic.is_none(),
            Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Phi => true,
            Op::ExtractElement | Op::InsertElement | Op::Branch | Op::CondBranch | Op::Return => true,
            _ => false,
        };
        let has_location = match inst.location.map(|id| &module.metadata[id]) {
            Some(Metadata::Location(at)) => {
                see(&mut self.nodes, at.scope) && at.inlined_at.is_none_or(|call| see(&mut self.nodes, call))
            }
            _ => true,
        };
        has_operation
            && has_location
            && inst.extras.is_none()
            && see(&mut self.types, inst.ty)
            && inst.operands.iter().all(|&operand| match operand {
                Value::Const(id) => see(&mut self.constants, id),
                other => !matches!(other, Value::Metadata(_)),
            })
    }
}

/// Notes a handle, and says whether that had been done before.
#[inline]
fn see<H: Handle>(seen: &mut SideTable<H, bool>, id: H) -> bool {
    std::mem::replace(&mut seen[id], true)
}
