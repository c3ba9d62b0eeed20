//! Instructions.

use super::values::spirv_name;
use super::{Printer, arithmetic_flags, put};
use crate::ir::*;

const FLAG_NAMES: [(Flags, &str); 10] = [
    (Flags::NO_UNSIGNED_WRAP, " nuw"),
    (Flags::NO_SIGNED_WRAP, " nsw"),
    (Flags::EXACT, " exact"),
    (Flags::REASSOCIATE, " reassoc"),
    (Flags::NO_NANS, " nnan"),
    (Flags::NO_INFS, " ninf"),
    (Flags::NO_SIGNED_ZEROS, " nsz"),
    (Flags::RECIPROCAL, " arcp"),
    (Flags::CONTRACT, " contract"),
    (Flags::APPROXIMATE, " afn"),
];

pub fn opcode(op: &Op) -> String {
    let name = match op {
        Op::Binary(op) => op.keyword(),
        Op::Cast(op) => op.keyword(),
        Op::Spirv { op, .. } => return spirv_name(*op),
        Op::Return => "ret",
        Op::Branch | Op::CondBranch => "br",
        Op::ICmp(_) => "icmp",
        Op::FCmp(_) => "fcmp",
        Op::Alloca { .. } => "alloca",
        Op::Load { .. } => "load",
        Op::Store { .. } => "store",
        Op::Gep { .. } => "getelementptr",
        Op::AtomicRmw { .. } => "atomicrmw",
        Op::CmpXchg { .. } => "cmpxchg",
        Op::Fence(_) => "fence",
        Op::Shuffle => "shufflevector",
        Op::Call { .. } | Op::DebugValue { .. } | Op::DebugDeclare { .. } | Op::DebugLabel { .. } => "call",
        Op::Switch => "switch",
        Op::Unreachable => "unreachable",
        Op::Phi => "phi",
        Op::FNeg => "fneg",
        Op::Select => "select",
        Op::Freeze => "freeze",
        Op::VaArg => "va_arg",
        Op::ExtractElement => "extractelement",
        Op::InsertElement => "insertelement",
        Op::ExtractValue => "extractvalue",
        Op::InsertValue => "insertvalue",
        Op::Temporary(_) => "temporary",
    };
    name.to_owned()
}

/// The word that follows an instruction's name and flags, with a space before it.
pub fn qualifier(op: &Op) -> String {
    let word = match op {
        Op::ICmp(predicate) => predicate.keyword(),
        Op::FCmp(predicate) => predicate.keyword(),
        Op::Gep { in_bounds: true, .. } => "inbounds",
        Op::AtomicRmw { op, .. } => op.keyword(),
        _ => return String::new(),
    };
    format!(" {word}")
}

impl Printer<'_, '_> {
    /// An instruction, without its attachments.
    pub(super) fn instruction(&mut self, body: &Body, id: InstId) {
        let inst = &body[id];
        if inst.ty != TypeId::VOID {
            // One that is being rewritten is in no block, and so has no number.
            let name = Some(&self.locals.insts[id][..]).filter(|name| !name.is_empty());
            put!(self, "%{} = ", name.or(inst.name.map(|name| &self.cx[name])).unwrap_or("_"));
        }
        self.text_if(inst.flags.contains(Flags::TAIL), "tail ");
        self.text(&opcode(&inst.op));
        self.text_if(
            matches!(inst.op, Op::Load { atomic: Some(_), .. } | Op::Store { atomic: Some(_), .. }),
            " atomic",
        );
        self.text_if(inst.flags.contains(Flags::WEAK), " weak");
        self.text_if(inst.flags.contains(Flags::VOLATILE) && !matches!(inst.op, Op::Call { .. }), " volatile");
        match arithmetic_flags(self.cx, inst) {
            Flags::FAST => self.text(" fast"),
            flags => FLAG_NAMES.iter().for_each(|&(flag, name)| self.text_if(flags.contains(flag), name)),
        }
        self.text(&qualifier(&inst.op));
        self.text_if(!matches!(inst.op, Op::Unreachable | Op::Fence(_)), " ");
        self.operands(body, inst);
        self.access(body, inst);
    }

    fn operands(&mut self, body: &Body, inst: &Inst) {
        match (inst.op, &inst.operands[..]) {
            (Op::Return, []) => self.text("void"),
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                self.typed(body, left);
                self.text(", ");
                self.value(right);
            }
            (Op::Switch, [selector, default, cases @ ..]) => {
                self.typed_list(body, &[*selector, *default]);
                self.text(" [");
                for case in cases.chunks(2) {
                    self.text("\n    ");
                    self.typed_list(body, case);
                }
                self.text("\n  ]");
            }
            (Op::Phi, edges) => {
                self.ty(inst.ty);
                self.text(" ");
                self.list(edges.chunks(2), |printer, edge| {
                    printer.text("[ ");
                    printer.list(edge, |printer, &value| printer.value(value));
                    printer.text(" ]");
                });
            }
            (Op::Alloca { allocated, .. }, count) => self.type_and_operands(body, allocated, count),
            (Op::Load { .. } | Op::Spirv { .. }, all) => self.type_and_operands(body, inst.ty, all),
            (Op::Call { signature, convention, attributes }, _) => {
                self.call(body, inst, signature, convention, attributes)
            }
            (Op::VaArg, &[list]) => {
                self.typed(body, list);
                self.text(", ");
                self.ty(inst.ty);
            }
            (op, _) if op.is_debug() => self.debug_call(body, inst),
            (op, all) => self.plain_operands(body, &op, inst.ty, all),
        }
    }

    /// The operands of what may also be a constant expression.
    pub(super) fn plain_operands(&mut self, body: &Body, op: &Op, ty: TypeId, operands: &[Value]) {
        match (op, operands) {
            (&Op::Gep { source, .. }, _) => self.type_and_operands(body, source, operands),
            (Op::Cast(_), _) => {
                self.typed_list(body, operands);
                self.text(" to ");
                self.ty(ty);
            }
            (Op::Shuffle, [first, second, lanes @ ..]) => {
                self.typed_list(body, &[*first, *second]);
                put!(self, ", <{} x i32> ", lanes.len());
                if lanes.iter().all(|&lane| lane == Value::Literal(0)) {
                    return self.text("zeroinitializer");
                }
                self.text("<");
                self.list(lanes.iter().filter_map(|lane| lane.as_literal()), |printer, lane| match lane {
                    UNDEFINED_LANE => printer.text("i32 undef"),
                    _ => put!(printer, "i32 {lane}"),
                });
                self.text(">");
            }
            _ => self.typed_list(body, operands),
        }
    }

    fn type_and_operands(&mut self, body: &Body, ty: TypeId, operands: &[Value]) {
        self.ty(ty);
        self.text_if(!operands.is_empty(), ", ");
        self.typed_list(body, operands);
    }

    fn call(&mut self, body: &Body, inst: &Inst, ty: TypeId, convention: CallingConvention, attributes: AttributesId) {
        let (cx, callee) = (self.cx, inst.operands[0]);
        let attributes = &cx[attributes];
        self.convention(convention);
        self.attributes(&attributes.result, "", " ");
        if let Some(space) = cx.address_space(body.type_of(cx, callee)).filter(|&it| self.dialect.names_code_space(it))
        {
            put!(self, "addrspace({}) ", space.0);
        }
        self.ty(if cx.signature(ty).is_some_and(|signature| signature.variadic) { ty } else { inst.ty });
        self.text(" ");
        self.value(callee);
        self.text("(");
        self.list(inst.arguments().iter().enumerate(), |printer, (index, &argument)| {
            printer.ty(body.type_of(cx, argument));
            printer.attributes(attributes.param(index), " ", "");
            printer.text(" ");
            printer.value(argument);
        });
        self.text(")");
        self.attribute_group(&attributes.function);
    }

    pub(super) fn convention(&mut self, convention: CallingConvention) {
        match convention {
            CallingConvention::C => {}
            CallingConvention::SPIR_FUNC => self.text("spir_func "),
            CallingConvention::SPIR_KERNEL => self.text("spir_kernel "),
            CallingConvention::PTX_KERNEL => self.text("ptx_kernel "),
            CallingConvention(8) => self.text("fastcc "),
            CallingConvention(number) => put!(self, "cc{number} "),
        }
    }

    /// The ordering and the alignment of an instruction that touches memory.
    fn access(&mut self, body: &Body, inst: &Inst) {
        let (mut align, atomic, failure) = match inst.op {
            Op::Alloca { align, .. } => (align, None, None),
            Op::Load { align, atomic } | Op::Store { align, atomic } => (align, atomic, None),
            Op::AtomicRmw { align, atomic, .. } => (align, Some(atomic), None),
            Op::CmpXchg { align, atomic, failure } => (align, Some(atomic), Some(failure)),
            Op::Fence(atomic) => (0, Some(atomic), None),
            _ => return,
        };
        if let Some(scope) = atomic.and_then(|atomic| atomic.scope) {
            self.text(" syncscope(");
            self.quoted(&self.cx[scope]);
            self.text(")");
        }
        for ordering in atomic.map(|atomic| atomic.ordering).into_iter().chain(failure) {
            put!(self, " {}", ordering.keyword());
        }
        if align == 0 && atomic.is_some() {
            align = implied_atomic_alignment(self.module, body, inst);
        }
        if align != 0 {
            put!(self, ", align {align}");
        }
        if let (Op::Alloca { .. }, Some(AddressSpace(space @ 1..))) = (inst.op, self.cx.address_space(inst.ty)) {
            put!(self, ", addrspace({space})");
        }
    }
}

/// LLVM insists that an atomic load or store states its alignment.
pub fn implied_atomic_alignment(module: &Module, body: &Body, inst: &Inst) -> u32 {
    match inst.op {
        Op::Load { .. } => module.layout().align(inst.ty) as u32,
        Op::Store { .. } => module.layout().align(body.type_of(module.cx, inst.operands[0])) as u32,
        _ => 0,
    }
}
