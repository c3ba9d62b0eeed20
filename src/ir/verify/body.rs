//! The one walk over the instructions of a function.

use super::control_flow::{self, Flow};
use super::operations::Operation;
use super::rules::{Rule, Verdict, require};
use super::{Fault, Place, Verifier};
use crate::ir::*;

struct Walk<'v, 'cx> {
    verifier: &'v Verifier<'v, 'cx>,
    body: &'v Body,
    result: TypeId,
    flow: Flow<'v>,
    /// Of the operands of the current instruction.
    types: Vec<TypeId>,
    /// What an intrinsic has said of the call that broke [`Rule::IntrinsicCall`].
    detail: Option<String>,
}

impl Verifier<'_, '_> {
    /// Gives the first fault, or else the first one in the debug information.
    pub(super) fn body(&self, function: FunctionId, body: &Body) -> Result<Option<Fault>, Fault> {
        let flow = Flow::new(body).map_err(|rule| Fault::from(rule).at(Place::Function(function)))?;
        let owner = &self.module.functions[function];
        let result = owner.signature(self.cx).result;
        let mut walk = Walk { verifier: self, body, result, flow, types: Vec::new(), detail: None };
        let subprogram = owner.metadata.get(self.cx, debug::DEBUG_ATTACHMENT);
        let (mut position, mut debug_fault, mut variables_may_follow) = (0, None, true);
        for &block in &body.layout {
            let (insts, mut phis_may_follow) = (&body[block].insts, true);
            for (index, &id) in insts.iter().enumerate() {
                let (inst, place) = (&body[id], Place::Instruction(function, id));
                phis_may_follow &= matches!(inst.op, Op::Phi);
                let checked = walk.instruction(inst, (block, position), phis_may_follow).and_then(|()| {
                    require(!inst.op.is_terminator() || index + 1 == insts.len(), Rule::Terminator)?;
                    if self.stage >= Stage::Lowered {
                        lowered(self.cx, inst, &mut variables_may_follow)
                    } else {
                        Ok(())
                    }
                });
                if let Err(rule) = checked {
                    return Err(Fault { rule, detail: walk.detail, place });
                }
                if let Some(scopes) = &self.scopes
                    && (subprogram.is_some() || inst.location.is_some() || inst.op.is_debug())
                    && let Err(rule) = scopes.instruction(self.module, self.stage, subprogram, inst)
                {
                    debug_fault.get_or_insert(Fault::from(rule).at(place));
                }
                position += 1;
            }
        }
        Ok(debug_fault)
    }
}

fn lowered(cx: &Context, inst: &Inst, variables_may_follow: &mut bool) -> Verdict {
    *variables_may_follow &= inst.is_variable();
    match inst.op {
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => Err(Rule::NotLowered),
        Op::Load { atomic, .. } | Op::Store { atomic, .. } => require(atomic.is_none(), Rule::NotLowered),
        Op::Alloca { .. } => {
            let is_specialised = |&count: &Value| count.as_const().is_some() && cx.as_int(count).is_none();
            require(*variables_may_follow && inst.operands.iter().all(is_specialised), Rule::VariablePlace)
        }
        _ => require(*variables_may_follow || !inst.is_variable(), Rule::VariablePlace),
    }
}

impl Walk<'_, '_> {
    #[inline(always)]
    fn instruction(&mut self, inst: &Inst, place: control_flow::Place, phis_may_follow: bool) -> Verdict {
        let verifier = self.verifier;
        // Whatever does not exist is reported first, since only then can the instruction be printed.
        self.types.clear();
        let mut uses = Ok(());
        for (index, &operand) in inst.operands.iter().enumerate() {
            let (ty, verdict) = self.operand(inst, index, operand, place)?;
            self.types.push(ty);
            uses = uses.and(verdict);
        }
        if inst.location.is_some() || inst.extras.is_some() || inst.op.is_debug() {
            self.references(inst)?;
        }
        if inst.op.is_debug() {
            // These are no uses, so a symbol may be gone and a pointee stale. Only input can be malformed.
            if verifier.stage == Stage::Llvm {
                uses.or_else(|rule| require(matches!(rule, Rule::RemovedSymbol | Rule::CalleeOnly), rule))?;
            }
            let are_values = self.types.iter().all(|&ty| verifier.types.facts(ty).is_value);
            return require(are_values && inst.ty == TypeId::VOID, Rule::Operands);
        }
        verifier.types.operation(Operation {
            op: &inst.op,
            ty: inst.ty,
            operands: &inst.operands,
            types: &self.types,
        })?;
        uses?;
        match inst.op {
            Op::Phi => {
                require(phis_may_follow, Rule::PhiPlace).and_then(|()| self.flow.phi(place.0, inst, verifier.stage))
            }
            Op::Call { signature, attributes, .. } => self.call(inst, signature, attributes),
            Op::Return => {
                let fits = match self.types[..] {
                    [returned] => self.result != TypeId::VOID && verifier.types.same(returned, self.result),
                    _ => self.result == TypeId::VOID,
                };
                require(fits, Rule::Return)
            }
            Op::Spirv { .. } => require(verifier.stage != Stage::Llvm, Rule::SpirvForm),
            _ => Ok(()),
        }
    }

    /// The type of an operand that exists, and whether it may be used here.
    #[inline(always)]
    fn operand(
        &self,
        user: &Inst,
        index: usize,
        operand: Value,
        place: control_flow::Place,
    ) -> Result<(TypeId, Verdict), Rule> {
        let verifier = self.verifier;
        Ok(match operand {
            Value::Inst(id) => {
                let definition = self.flow.place(id)?;
                let verdict = if matches!(user.op, Op::Phi) || user.op.is_debug() {
                    Ok(())
                } else if self.flow.reaches(definition, place) {
                    require(verifier.stage < Stage::Lowered || definition.1 < place.1, Rule::BlockOrder)
                } else {
                    Err(Rule::Dominance)
                };
                (self.body[id].ty, verdict)
            }
            Value::Const(id) => {
                let constant = *verifier.constants.get(id.index()).ok_or(Rule::Handle)?;
                require(constant.verdict != Err(Rule::Handle), Rule::Handle)?;
                let is_callee = index == 0 && matches!(user.op, Op::Call { .. } | Op::Spirv { .. });
                (constant.ty, if is_callee { constant.verdict } else { constant.as_value() })
            }
            Value::Param(index) => (*self.body.params.get(index as usize).ok_or(Rule::Handle)?, Ok(())),
            Value::Block(block) => {
                require(self.flow.has_block(block), Rule::Handle).map(|()| (TypeId::LABEL, Ok(())))?
            }
            Value::Metadata(id) => verifier.has_metadata(id).map(|()| (TypeId::METADATA, Ok(())))?,
            Value::Literal(_) | Value::String(_) | Value::Type(_) => (TypeId::VOID, Ok(())),
        })
    }

    /// The metadata and the blocks that an instruction names outside its operands.
    fn references(&self, inst: &Inst) -> Verdict {
        let verifier = self.verifier;
        inst.location.map_or(Ok(()), |location| verifier.has_metadata(location))?;
        match inst.op {
            Op::DebugValue { variable, expression } | Op::DebugDeclare { variable, expression } => {
                verifier.has_metadata(variable).and(verifier.has_metadata(expression))?;
            }
            Op::DebugLabel { label } => verifier.has_metadata(label)?,
            _ => {}
        }
        let Some(extras) = &inst.extras else { return Ok(()) };
        let structure = extras.loop_hint.as_ref().and_then(|hint| hint.structure);
        require(
            structure.is_none_or(|(merge, latch)| self.flow.has_block(merge) && self.flow.has_block(latch)),
            Rule::Handle,
        )?;
        verifier.attachments(&extras.metadata)
    }

    fn call(&mut self, inst: &Inst, signature: TypeId, attributes: AttributesId) -> Verdict {
        let Verifier { module, cx, ref types, .. } = *self.verifier;
        let called = cx.signature(signature).ok_or(Rule::Call)?;
        let arguments = &self.types[1..];
        let callee = module.callee(inst).map(|id| &module.functions[id]);
        let intrinsic = callee.and_then(|callee| callee.intrinsic);
        // An intrinsic that is declared without pointees takes any pointer.
        let same = |a, b| types.same(a, b) || intrinsic.is_some() && cx.same_shape(a, b);
        let may_pass = |ty| match ty {
            TypeId::TOKEN | TypeId::METADATA => intrinsic.is_some(),
            _ => types.facts(ty).is_value,
        };
        let counted =
            arguments.len() == called.params.len() || called.variadic && arguments.len() > called.params.len();
        let fits = counted
            && same(inst.ty, called.result)
            && (inst.ty == TypeId::VOID || may_pass(inst.ty))
            && arguments.iter().all(|&argument| may_pass(argument))
            && arguments.iter().zip(&called.params).all(|(&argument, &param)| same(argument, param));
        require(fits, Rule::Call)?;
        if let Some(Constant::Asm(asm)) = inst.operands[0].as_const().map(|id| &cx[id]) {
            require(cx.same_shape(asm.signature, signature), Rule::Call)?;
        } else if intrinsic.is_none() {
            types.points_to(self.types[0], signature)?;
        }
        self.verifier.attributes[attributes.index()].check(types, inst.ty, arguments)?;
        let Some((callee, intrinsic)) = callee.zip(intrinsic) else { return Ok(()) };
        require(cx.same_shape(callee.ty, signature), Rule::Call)?;
        self.detail = intrinsic.check_call(cx, self.body, inst).err();
        require(self.detail.is_none(), Rule::IntrinsicCall)
    }
}
