//! Carrying out the plans of one function.

use super::parts::{Key, Parts};
use super::plan::{Path, Plan};
use crate::ir::debug::{Field, dwarf, expression};
use crate::ir::*;

pub(super) fn apply<'cx>(module: &mut Module<'cx>, body: &mut Body, parts: &Parts<'cx>, plans: &[Plan]) {
    let (pointers, added, removed) = Default::default();
    let mut edits = Edits { cx: module.cx, body, parts, pointers, added, removed };
    for plan in plans {
        edits.split(plan);
    }
    let described: Vec<_> = edits.body.iter().filter(|(_, inst)| inst.op.is_debug()).map(|(id, _)| id).collect();
    for id in described {
        edits.redescribe(module, id);
    }
    edits.finish();
}

/// New instructions get their handles first and their places last, since a use may be laid out before its definition.
struct Edits<'a, 'cx> {
    cx: &'cx Context,
    body: &'a mut Body,
    parts: &'a Parts<'cx>,
    /// For each old pointer into a split variable, the pointer into each of its parts.
    pointers: SideTable<InstId, Vec<(Key, InstId)>>,
    /// What goes before each old instruction.
    added: SideTable<InstId, Vec<InstId>>,
    removed: SideTable<InstId, bool>,
}

impl Edits<'_, '_> {
    fn split(&mut self, plan: &Plan) {
        self.allocate(plan.variable);
        for (gep, path) in &plan.steps {
            self.pointers[*gep] = self
                .parts
                .keys(path.reached)
                .into_iter()
                .filter_map(|key| Some((key, self.step(*gep, path, key)?)))
                .collect();
            self.removed[*gep] = true;
        }
        for &(cast, key) in &plan.addresses {
            if let Some(part) = self.pointer(self.body[cast].operands[0], key) {
                self.body[cast].operands[0] = part.into();
            }
        }
        for &marker in &plan.lifetime_markers {
            self.split_marker(marker, plan.variable);
        }
        for &(access, most) in &plan.alignments {
            if let Op::Load { align, .. } | Op::Store { align, .. } = &mut self.body[access].op {
                *align = most.min(*align);
            }
        }
    }

    fn add_before(&mut self, old: InstId, new: Inst) -> InstId {
        let id = self.body.insts.push(new);
        self.added[old].push(id);
        id
    }

    fn pointer(&self, old: Value, key: Key) -> Option<InstId> {
        self.pointers[old.as_inst()?].iter().find(|&&(part, _)| part == key).map(|&(_, pointer)| pointer)
    }

    /// A copy of a pointer-valued instruction, for the part with this number.
    fn for_part(&self, old: InstId, number: usize) -> Inst {
        let inst = &self.body[old];
        let name = inst.name.map(|name| self.cx.symbol(&format!("{}.part{number}", &self.cx[name])));
        Inst { name, ty: self.cx.opaque_pointer(self.cx.address_space(inst.ty).unwrap_or_default()), ..inst.clone() }
    }

    fn allocate(&mut self, variable: InstId) {
        let Op::Alloca { allocated, align } = self.body[variable].op else { return };
        for (number, key) in self.parts.keys(allocated).into_iter().enumerate() {
            let op = Op::Alloca { allocated: self.parts.part_type(allocated, key), align };
            let part = self.add_before(variable, Inst { op, ..self.for_part(variable, number) });
            self.pointers[variable].push((key, part));
        }
    }

    /// The pointer that a `getelementptr` gives in the part of this key.
    fn step(&mut self, gep: InstId, path: &Path, key: Key) -> Option<InstId> {
        let old = &self.body[gep].operands;
        let base = self.pointer(old[0], key)?;
        let renumbered = path.fields.iter().filter_map(|&(ty, field)| self.parts.split(ty)?.part(key)?.position(field));
        let operands: Operands = [base.into(), old[1]]
            .into_iter()
            .chain(renumbered.map(|position| self.cx.i32(position).into()))
            .chain(old[2 + path.fields.len()..].iter().copied())
            .collect();
        if operands.len() == 2 {
            return Some(base);
        }
        let op = Op::Gep { source: self.parts.part_type(path.fields.first()?.0, key), in_bounds: false };
        let keys = self.parts.keys(path.reached);
        let mut new = Inst { op, operands, ..self.for_part(gep, keys.iter().position(|&other| other == key)?) };
        if keys.len() == 1 {
            new.name = self.body[gep].name;
        }
        Some(self.add_before(gep, new))
    }

    fn split_marker(&mut self, marker: InstId, variable: InstId) {
        for (_, part) in self.pointers[variable].clone() {
            let mut call = self.body[marker].clone();
            let bytes = self.cx.pointer_to(TypeId::I8, self.cx.address_space(self.body[part].ty).unwrap_or_default());
            let cast = Inst { location: call.location, ..Inst::new(Op::Cast(CastOp::Bitcast), bytes, &[part.into()]) };
            call.operands.pop();
            call.operands.push(self.add_before(marker, cast).into());
            if let ([_, size, _], Op::Alloca { allocated, .. }) = (&mut call.operands[..], self.body[part].op) {
                *size = self.cx.i64(self.parts.layout.size(allocated)).into();
            }
            self.add_before(marker, call);
        }
        self.removed[marker] = true;
    }

    /// Declares the fragments of a source variable that was split. Any other mention of a mixed struct is lost.
    fn redescribe(&mut self, module: &mut Module, id: InstId) {
        let inst = self.body[id].clone();
        let mut mentioned = inst.operands.iter().filter_map(|value| value.as_inst());
        let Some(address) = mentioned.find(|&id| self.pointers[id].len() > 1) else { return };
        let (Op::DebugDeclare { variable, expression }, Op::Alloca { allocated, .. }) =
            (inst.op, self.body[address].op)
        else {
            return self.body[id].operands.clear();
        };
        let start = expression::split_fragment(module.debug_expression(expression)).1.get(1).copied().unwrap_or(0);
        let described = module.debug_node(variable).and_then(|node| node.reference(Field::Type));
        let whole = described.map_or(0, |ty| module.debug_type_size(ty));
        for (key, part) in self.pointers[address].clone() {
            for (offset, size) in self.fragments(allocated, key) {
                // LLVM's verifier wants a proper part of the variable.
                if size > 0 && (whole == 0 || size < whole && start + offset + size <= whole) {
                    let expression =
                        module.md_debug(DebugNode::expression(&[dwarf::op::FRAGMENT, start + offset, size]));
                    let (op, operands) =
                        (Op::DebugDeclare { variable, expression }, Operands::from_slice(&[part.into()]));
                    self.add_before(id, Inst { op, operands, ..inst.clone() });
                }
            }
        }
        self.removed[id] = true;
    }

    /// The offset and the size in bits that each member of a part had, where it was contiguous.
    fn fragments(&self, ty: TypeId, key: Key) -> Vec<(u64, u64)> {
        let parts = self.parts;
        let members = parts.split(ty).and_then(|split| Some(split.part(key)?.members.clone())).unwrap_or_default();
        let fragment = |field| {
            let size = parts.layout.size(parts.part_type(parts.field(ty, field), key));
            Some((parts.old_offset(ty, key, field)?.checked_mul(8)?, size.checked_mul(8)?))
        };
        members.into_iter().filter_map(fragment).collect()
    }

    fn finish(self) {
        let body = self.body;
        for &block in &body.layout {
            let old = std::mem::take(&mut body.blocks[block].insts);
            let with_new = |id: InstId| self.added[id].iter().copied().chain((!self.removed[id]).then_some(id));
            body.blocks[block].insts = old.into_iter().flat_map(with_new).collect();
        }
        body.map_operands(|value| match value.as_inst().map(|id| &self.pointers[id][..]) {
            Some(&[(_, plain)]) => plain.into(),
            _ => value,
        });
    }
}
