//! Finding the OpenCL address space of every pointer value, across calls.

use super::flow::{Flow, Node};
use crate::ir::*;
use crate::passes::cuda::nvptx;

/// The nodes of a module's pointers.
#[derive(Default)]
pub struct Nodes {
    pub globals: SideTable<GlobalId, Node>,
    pub functions: SideTable<FunctionId, FunctionNodes>,
}

#[derive(Default)]
pub struct FunctionNodes {
    pub result: Node,
    pub params: Vec<Node>,
    pub insts: SideTable<InstId, Option<Node>>,
}

/// Returns the space of each node.
pub fn infer(module: &Module) -> (Nodes, Vec<AddressSpace>) {
    let (cx, mut flow, mut nodes) = (module.cx, Flow::default(), Nodes::default());
    for (id, global) in module.globals.iter() {
        nodes.globals[id] = flow.node();
        let is_constant = global.space == nvptx::CONSTANT || (global.space == nvptx::GENERIC && global.constant);
        flow.originates(nodes.globals[id], if is_constant { AddressSpace::CONSTANT } else { named(global.space) });
    }
    let definitions =
        || module.functions.iter().filter_map(|(id, function)| Some((id, function, function.body.as_ref()?)));
    for (id, function, body) in definitions() {
        let own = &mut nodes.functions[id];
        own.result = flow.node();
        own.params = body.params.iter().map(|_| flow.node()).collect();
        for (inst, _) in body.iter().filter(|(_, inst)| cx.is_pointer(inst.ty)) {
            own.insts[inst] = Some(flow.node());
        }
        for (index, &ty) in body.params.iter().enumerate().filter(|_| function.is_kernel()) {
            let by_value = cx[function.attributes].param(index).has("byval");
            let space = if by_value { AddressSpace::PRIVATE } else { named(cx.address_space(ty).unwrap_or_default()) };
            flow.originates(own.params[index], space);
        }
    }
    for (id, _, body) in definitions() {
        let mut walk = Walk { module, nodes: &nodes, own: &nodes.functions[id], flow: &mut flow };
        body.iter().for_each(|(id, inst)| walk.inst(id, inst));
    }
    (nodes, flow.solve())
}

/// The SPIR space of a variable or a kernel argument in an NVPTX space.
fn named(space: AddressSpace) -> AddressSpace {
    match space {
        nvptx::SHARED => AddressSpace::LOCAL,
        nvptx::LOCAL => AddressSpace::PRIVATE,
        _ => AddressSpace::GLOBAL,
    }
}

struct Walk<'a, 'cx> {
    module: &'a Module<'cx>,
    nodes: &'a Nodes,
    own: &'a FunctionNodes,
    flow: &'a mut Flow,
}

impl Walk<'_, '_> {
    /// Null and undefined pointers have no node: they fit any space.
    fn node(&self, value: Value) -> Option<Node> {
        match value {
            Value::Inst(id) => self.own.insts[id],
            Value::Param(index) => Some(self.own.params[index as usize]),
            Value::Const(id) => match self.module.cx[id] {
                Constant::Global(global) => Some(self.nodes.globals[global]),
                _ => None,
            },
            _ => None,
        }
    }

    fn flow_into(&mut self, values: &[Value], to: Node) {
        for &value in values {
            self.node(value).into_iter().for_each(|from| self.flow.flows(from, to));
        }
    }

    fn escapes(&mut self, value: Value) {
        self.node(value).into_iter().for_each(|node| self.flow.escapes(node));
    }

    fn inst(&mut self, id: InstId, inst: &Inst) {
        let (cx, operands) = (self.module.cx, &inst.operands[..]);
        let callee = self.module.callee(inst).filter(|&callee| !self.module.functions[callee].is_declaration());
        match (inst.op, operands) {
            (Op::Return, _) => self.flow_into(operands, self.own.result),
            (Op::Cast(CastOp::PtrToInt) | Op::AtomicRmw { .. } | Op::CmpXchg { .. }, &[pointer, ..])
            | (Op::Store { .. }, &[_, pointer])
            | (Op::Load { atomic: Some(_), .. }, &[pointer]) => self.escapes(pointer),
            (Op::ICmp(_), &[left, right]) if self.node(left).is_some() && self.node(right).is_some() => {
                let meeting = self.flow.node();
                self.flow_into(operands, meeting);
            }
            (Op::Call { .. }, _) => {
                for (&argument, &param) in
                    inst.arguments().iter().zip(callee.iter().flat_map(|&id| &self.nodes.functions[id].params))
                {
                    self.flow_into(&[argument], param);
                }
            }
            _ => {}
        }

        let (Some(result), Some(space)) = (self.own.insts[id], cx.address_space(inst.ty)) else { return };
        match (inst.op, callee) {
            (_, Some(callee)) => self.flow.flows(self.nodes.functions[callee].result, result),
            (Op::Alloca { .. }, _) => self.flow.originates(result, AddressSpace::PRIVATE),
            (Op::Cast(CastOp::IntToPtr), _) if space == nvptx::GENERIC => {
                self.flow.originates(result, AddressSpace::GENERIC)
            }
            (Op::Cast(CastOp::IntToPtr | CastOp::AddrSpaceCast), _) if space != nvptx::GENERIC => {
                self.escapes(operands[0]);
                self.flow.originates(result, named(space));
            }
            (Op::Gep { .. }, _) => self.flow_into(&operands[..1], result),
            // The intrinsics that give a pointer give their first argument.
            (Op::Call { .. }, _) => self.flow_into(operands.get(1..2).unwrap_or_default(), result),
            (Op::Select, _) => self.flow_into(&operands[1..], result),
            _ => self.flow_into(operands, result),
        }
    }
}
