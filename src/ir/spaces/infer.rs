//! Finding the OpenCL address space of every pointer value, across calls.

use super::flow::{Flow, Node};
use super::{Numbering, Role};
use crate::ir::*;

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
pub fn infer(module: &Module, numbering: Numbering) -> (Nodes, Vec<AddressSpace>) {
    let (cx, mut flow, mut nodes) = (module.cx, Flow::default(), Nodes::default());
    for (id, global) in module.globals.iter() {
        nodes.globals[id] = flow.node();
        let space = match numbering(global.space) {
            Role::Flat if global.constant => AddressSpace::CONSTANT,
            Role::Flat => AddressSpace::GLOBAL,
            Role::Constant => AddressSpace::CONSTANT,
            Role::Fixed(space) => space,
        };
        flow.originates(nodes.globals[id], space);
    }
    let role = |ty| cx.address_space(ty).map(numbering);
    let node = |flow: &mut Flow, ty| {
        let node = flow.node();
        if let Some(Role::Fixed(space)) = role(ty) {
            flow.originates(node, space);
        }
        node
    };
    for (id, function) in module.functions.iter().filter(|(_, function)| !is_overloaded(module, function)) {
        let (own, signature) = (&mut nodes.functions[id], function.signature(cx));
        own.result = node(&mut flow, signature.result);
        own.params = signature.params.iter().map(|&ty| node(&mut flow, ty)).collect();
        for (inst, made) in function.body.iter().flat_map(Body::iter).filter(|(_, inst)| cx.is_pointer(inst.ty)) {
            own.insts[inst] = Some(node(&mut flow, made.ty));
        }
        // What another module or the host gives.
        let from_outside =
            |role: Role| if role == Role::Constant { AddressSpace::CONSTANT } else { role.of_any_pointer() };
        if function.is_declaration() {
            role(signature.result).into_iter().for_each(|role| flow.originates(own.result, from_outside(role)));
        }
        for (index, &ty) in signature.params.iter().enumerate().filter(|_| module.is_exported(id)) {
            let attributes = cx[function.attributes].param(index);
            let space = match role(ty) {
                Some(Role::Flat) if attributes.has("byval") => AddressSpace::PRIVATE,
                Some(_) if attributes.has("byval") && function.is_kernel() => AddressSpace::PRIVATE,
                Some(Role::Flat) if function.is_kernel() => AddressSpace::GLOBAL,
                Some(Role::Flat) if function.is_declaration() => continue,
                Some(role) => from_outside(role),
                None => continue,
            };
            flow.originates(own.params[index], space);
        }
    }
    for (id, body) in module.bodies() {
        let mut walk = Walk { module, numbering, nodes: &nodes, own: &nodes.functions[id], flow: &mut flow };
        body.iter().for_each(|(id, inst)| walk.inst(id, inst));
    }
    (nodes, flow.solve())
}

/// Intrinsics have an overload for each space. So have the built-ins, which are all that CUDA code declares.
pub fn is_overloaded(module: &Module, function: &Function) -> bool {
    function.is_declaration() && (function.intrinsic.is_some() || module.architecture() == "nvptx64")
}

struct Walk<'a, 'cx> {
    module: &'a Module<'cx>,
    numbering: Numbering,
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
        let callee =
            self.module.callee(inst).filter(|&callee| !is_overloaded(self.module, &self.module.functions[callee]));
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
        let role = (self.numbering)(space);
        match (inst.op, callee) {
            (_, Some(callee)) => self.flow.flows(self.nodes.functions[callee].result, result),
            _ if inst.is_variable() => self.flow.originates(result, AddressSpace::PRIVATE),
            (Op::Cast(CastOp::AddrSpaceCast), _) if role == Role::Flat => self.flow_into(operands, result),
            (Op::Cast(CastOp::IntToPtr | CastOp::AddrSpaceCast), _) => {
                self.escapes(operands[0]);
                self.flow.originates(result, role.of_any_pointer());
            }
            // Built-ins have SPIR's numbers.
            (Op::Spirv { op, .. }, _) if op != spirv::Op::CopyObject.into() => self.flow.originates(result, space),
            (Op::Gep { .. }, _) => self.flow_into(&operands[..1], result),
            // The intrinsics that give a pointer give their first argument.
            (Op::Call { .. }, _) => self.flow_into(operands.get(1..2).unwrap_or_default(), result),
            (Op::Select, _) => self.flow_into(&operands[1..], result),
            _ => self.flow_into(operands, result),
        }
    }
}
