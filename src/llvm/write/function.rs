//! The block of a function: its instructions, their names and their attachments.

use super::abbreviations;
use super::constants::shuffle_mask;
use super::module::Writer;
use crate::error::{Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::bitstream::{Abbreviation, Bitstream};
use crate::llvm::bitcode::records::{alloca, block, call, inst as code, metadata};
use crate::llvm::bitcode::tables::{self, alignment, binary_number, signed};

pub struct FunctionWriter<'w, 'm, 'cx> {
    pub writer: &'w Writer<'m, 'cx>,
    pub body: &'m Body,
    pub stream: Bitstream,
    first_param: u64,
    /// By the index of an instruction and of a block.
    inst_numbers: Vec<u32>,
    block_numbers: Vec<u32>,
    /// The number that the instruction being written gets, which its operands are relative to.
    pub next: u64,
    /// The location of the last instruction that had one.
    pub location: Option<Location>,
    pub record: Vec<u64>,
}

impl<'w, 'm, 'cx> FunctionWriter<'w, 'm, 'cx> {
    pub fn new(writer: &'w Writer<'m, 'cx>, body: &'m Body) -> Self {
        let first_param = writer.values.count();
        let next = first_param + body.params.len() as u64;
        let (mut inst_numbers, mut block_numbers) = (vec![0; body.insts.len()], vec![0; body.blocks.len()]);
        for (number, (id, _)) in (next as u32..).zip(body.iter().filter(|(_, inst)| inst.ty != TypeId::VOID)) {
            inst_numbers[id.index()] = number;
        }
        for (number, block) in (0..).zip(&body.layout) {
            block_numbers[block.index()] = number;
        }
        let stream = Bitstream::inside_block();
        Self {
            writer,
            body,
            stream,
            first_param,
            inst_numbers,
            block_numbers,
            next,
            location: None,
            record: Vec::new(),
        }
    }

    /// The block depends on no other function's, so that many can be written at once.
    pub fn write(mut self, id: FunctionId) -> Result<Bitstream> {
        let (module, body) = (self.writer.module, self.body);
        self.stream.enter_block(block::FUNCTION);
        self.stream.record(code::BLOCK_COUNT, &[body.layout.len() as u64]);
        let mut described_values = self.write_described_values().into_iter();
        let mut attachments = vec![(None, &module.functions[id].metadata)];
        for (position, (inst_id, inst)) in (0..).zip(body.iter()) {
            self.record.clear();
            if inst.op.is_debug() {
                self.write_debug_call(&inst.op, inst.operands.first().and_then(|_| described_values.next()));
            } else {
                self.write_instruction(inst).map_err(|error| error.at(module, id, body, inst_id))?;
            }
            if let Some(location) = inst.location {
                self.write_location(location);
            }
            attachments.extend(inst.extras.as_ref().map(|extras| (Some(position), &extras.metadata)));
            self.next += u64::from(inst.ty != TypeId::VOID);
        }
        self.write_names(&module.functions[id]);
        self.write_attachments(attachments);
        self.stream.exit_block();
        Ok(self.stream)
    }

    fn write_names(&mut self, function: &Function) {
        let (cx, body, stream) = (self.writer.cx, self.body, &mut self.stream);
        stream.enter_block(block::VALUE_NAMES);
        let mut write = |layout: &Abbreviation, number: u64, name: Option<Symbol>| {
            if let Some(name) = name {
                stream.abbreviated(layout, &[number], cx[name].as_bytes());
            }
        };
        for (number, param) in (self.first_param..).zip(&function.params) {
            write(&abbreviations::VALUE_NAME, number, param.name);
        }
        for (number, &block) in (0..).zip(&body.layout) {
            write(&abbreviations::BLOCK_NAME, number, body[block].name);
        }
        for (id, inst) in body.iter().filter(|(_, inst)| inst.ty != TypeId::VOID) {
            write(&abbreviations::VALUE_NAME, self.inst_numbers[id.index()].into(), inst.name);
        }
        stream.exit_block();
    }

    /// Takes the position of each instruction that has attachments, or none for the function's own.
    fn write_attachments(&mut self, mut attachments: Vec<(Option<u64>, &Attachments)>) {
        attachments.retain(|(_, attached)| !attached.0.is_empty());
        if attachments.is_empty() {
            return;
        }
        let writer = self.writer;
        self.stream.enter_block(block::METADATA_ATTACHMENTS);
        for (owner, attached) in attachments {
            self.stream.record(metadata::ATTACHMENT, &writer.nodes.attachment(writer.module, owner, attached));
        }
        self.stream.exit_block();
    }

    fn write_instruction(&mut self, inst: &Inst) -> Result<()> {
        let code = match (inst.op, &inst.operands[..]) {
            (Op::Binary(op), &[left, right]) => {
                self.typed(left).untyped(right).push(binary_number(op)).flags(inst);
                return self.emit_like(&abbreviations::BINARY);
            }
            (Op::Cast(op), &[value]) => {
                return self.typed(value).ty(inst.ty).push(op as u64).emit_like(&abbreviations::CAST);
            }
            (Op::Load { align, atomic }, &[pointer]) => {
                self.typed(pointer).ty(inst.ty).access(inst, align, atomic);
                let Some(_) = atomic else { return self.emit_like(&abbreviations::LOAD) };
                code::ATOMIC_LOAD
            }
            (Op::Store { align, atomic }, &[value, pointer]) => {
                self.typed(pointer).typed(value).access(inst, align, atomic);
                let Some(_) = atomic else { return self.emit_like(&abbreviations::STORE) };
                code::ATOMIC_STORE
            }
            (Op::Call { signature, convention, attributes }, _) => self.call(inst, signature, convention, attributes),
            (Op::Alloca { allocated, align }, count) => self.alloca(inst, allocated, align, count.first().copied()),
            _ => match self.computation(inst).or_else(|| self.control(inst)).or_else(|| self.atomic(inst)) {
                Some(code) => code,
                None => bail!(Unsupported, "LLVM has no form for this instruction"),
            },
        };
        self.stream.record(code, &self.record);
        Ok(())
    }

    fn emit_like(&mut self, layout: &Abbreviation) -> Result<()> {
        self.stream.record_like(layout, &self.record);
        Ok(())
    }

    fn computation(&mut self, inst: &Inst) -> Option<u32> {
        let (code, _) = match (inst.op, &inst.operands[..]) {
            (Op::Gep { source, in_bounds }, all) => (code::GEP, self.push(in_bounds.into()).ty(source).all_typed(all)),
            (Op::ICmp(test), &[left, right]) => (code::COMPARE, self.typed(left).untyped(right).push(test as u64)),
            (Op::FCmp(test), &[left, right]) => {
                (code::COMPARE, self.typed(left).untyped(right).push(test as u64).flags(inst))
            }
            (Op::FNeg, &[value]) => (code::NEGATE, self.typed(value).push(0).flags(inst)),
            (Op::Select, &[condition, yes, no]) => {
                (code::SELECT, self.typed(yes).untyped(no).typed(condition).flags(inst))
            }
            (Op::VaArg, &[list]) => {
                let list_type = self.body.type_of(self.writer.cx, list);
                (code::VA_ARG, self.ty(list_type).untyped(list).ty(inst.ty))
            }
            (Op::Freeze, all) => (code::FREEZE, self.all_typed(all)),
            (Op::ExtractElement, all) => (code::EXTRACT_ELEMENT, self.all_typed(all)),
            (Op::InsertElement, &[vector, element, index]) => {
                (code::INSERT_ELEMENT, self.typed(vector).untyped(element).typed(index))
            }
            (Op::Shuffle, &[first, second, ..]) => {
                let mask = shuffle_mask(self.writer.cx, &inst.operands);
                (code::SHUFFLE, self.typed(first).untyped(second).typed(mask.into()))
            }
            (Op::ExtractValue, &[aggregate, ..]) => (code::EXTRACT_VALUE, self.typed(aggregate).literals(inst)),
            (Op::InsertValue, &[aggregate, member, ..]) => {
                (code::INSERT_VALUE, self.typed(aggregate).typed(member).literals(inst))
            }
            _ => return None,
        };
        Some(code)
    }

    fn control(&mut self, inst: &Inst) -> Option<u32> {
        let (code, _) = match (inst.op, &inst.operands[..]) {
            (Op::Return, all) => (code::RETURN, self.all_typed(all)),
            (Op::Branch, &[target]) => (code::BRANCH, self.absolute(target)),
            (Op::CondBranch, &[condition, yes, no]) => {
                (code::BRANCH, self.absolute(yes).absolute(no).untyped(condition))
            }
            (Op::Switch, &[selector, ref targets @ ..]) => {
                let ty = self.type_number(selector);
                (
                    code::SWITCH,
                    targets.iter().fold(self.push(ty).untyped(selector), |this, &value| this.absolute(value)),
                )
            }
            (Op::Unreachable, _) => (code::UNREACHABLE, self),
            (Op::Phi, _) => {
                self.ty(inst.ty);
                for (value, block) in inst.incoming() {
                    let distance = self.next as i64 - self.number(value) as i64;
                    self.push(signed(distance)).absolute(block.into());
                }
                (code::PHI, self.flags(inst))
            }
            _ => return None,
        };
        Some(code)
    }

    fn atomic(&mut self, inst: &Inst) -> Option<u32> {
        let flag = |flag| inst.flags.contains(flag).into();
        let (code, _) = match (inst.op, &inst.operands[..]) {
            (Op::Fence(atomic), _) => (code::FENCE, self.ordering(atomic)),
            (Op::AtomicRmw { op, align, atomic }, &[pointer, value]) => {
                self.typed(pointer).typed(value).push(op as u64).push(flag(Flags::VOLATILE));
                (code::ATOMIC_RMW, self.ordering(atomic).push(alignment(align)))
            }
            (Op::CmpXchg { align, atomic, failure }, &[pointer, expected, new]) => {
                self.typed(pointer).typed(expected).untyped(new).push(flag(Flags::VOLATILE)).ordering(atomic);
                (code::COMPARE_EXCHANGE, self.push(failure as u64).push(flag(Flags::WEAK)).push(alignment(align)))
            }
            _ => return None,
        };
        Some(code)
    }

    fn alloca(&mut self, inst: &Inst, allocated: TypeId, align: u32, count: Option<Value>) -> u32 {
        let cx = self.writer.cx;
        let count = count.unwrap_or_else(|| cx.i32(1).into());
        let count_type = self.type_number(count);
        let marks = alloca::pack_alignment(alignment(align)) | alloca::EXPLICIT_TYPE;
        self.ty(allocated).push(count_type).absolute(count).push(marks);
        self.record.extend(cx.address_space(inst.ty).map(|space| u64::from(space.0)).filter(|&space| space != 0));
        code::ALLOCA
    }

    fn call(&mut self, inst: &Inst, signature: TypeId, convention: CallingConvention, attributes: AttributesId) -> u32 {
        let attributes = self.writer.attributes.known(attributes);
        let fast_math = self.flag_bits(inst);
        let tail = if inst.flags.contains(Flags::TAIL) { call::TAIL } else { 0 };
        let marks = call::EXPLICIT_TYPE | fast_math.map_or(0, |_| call::HAS_FAST_MATH);
        self.push(attributes).push(marks | u64::from(convention.0) << call::CONVENTION_SHIFT | tail);
        self.record.extend(fast_math);
        self.ty(signature).typed(inst.operands[0]);
        let declared = self.writer.cx.signature(signature).map_or(0, |signature| signature.params.len());
        for (index, &argument) in inst.arguments().iter().enumerate() {
            if index < declared {
                self.untyped(argument)
            } else {
                self.typed(argument)
            };
        }
        code::CALL
    }
}

/// The fields of records.
impl FunctionWriter<'_, '_, '_> {
    #[inline]
    pub fn number(&self, value: Value) -> u64 {
        match value {
            Value::Inst(id) => self.inst_numbers[id.index()].into(),
            Value::Param(index) => self.first_param + u64::from(index),
            Value::Const(id) => self.writer.values.known(id),
            Value::Block(id) => self.block_numbers[id.index()].into(),
            Value::Metadata(id) => self.writer.nodes.number(self.writer.module, id),
            Value::Literal(_) | Value::String(_) | Value::Type(_) => 0,
        }
    }

    pub fn type_number(&self, value: Value) -> u64 {
        self.writer.types.known(self.body.type_of(self.writer.cx, value))
    }

    #[inline]
    fn push(&mut self, field: u64) -> &mut Self {
        self.record.push(field);
        self
    }

    fn ty(&mut self, ty: TypeId) -> &mut Self {
        let number = self.writer.types.known(ty);
        self.push(number)
    }

    fn absolute(&mut self, value: Value) -> &mut Self {
        let number = self.number(value);
        self.push(number)
    }

    /// A value whose type the reader can tell.
    #[inline]
    fn untyped(&mut self, value: Value) -> &mut Self {
        let number = self.number(value);
        self.push(distance(self.next, number))
    }

    /// A value, with its type if it is defined later.
    #[inline]
    fn typed(&mut self, value: Value) -> &mut Self {
        let number = self.number(value);
        self.push(distance(self.next, number));
        if number < self.next { self } else { self.ty(self.body.type_of(self.writer.cx, value)) }
    }

    fn all_typed(&mut self, values: &[Value]) -> &mut Self {
        values.iter().fold(self, |this, &value| this.typed(value))
    }

    fn literals(&mut self, inst: &Inst) -> &mut Self {
        self.record.extend(inst.literals().map(u64::from));
        self
    }

    fn access(&mut self, inst: &Inst, mut align: u32, atomic: Option<Atomic>) {
        if atomic.is_some() && align == 0 {
            align = print::implied_atomic_alignment(self.writer.module, self.body, inst);
        }
        self.push(alignment(align)).push(inst.flags.contains(Flags::VOLATILE).into());
        atomic.map(|atomic| self.ordering(atomic));
    }

    fn ordering(&mut self, atomic: Atomic) -> &mut Self {
        let scope = atomic.scope.unwrap_or_else(|| self.writer.cx.symbol(""));
        let scope = self.writer.sync_scopes.known(scope);
        self.push(atomic.ordering as u64).push(scope)
    }

    #[inline]
    fn flags(&mut self, inst: &Inst) -> &mut Self {
        let bits = self.flag_bits(inst);
        self.record.extend(bits);
        self
    }

    #[inline]
    fn flag_bits(&self, inst: &Inst) -> Option<u64> {
        if inst.flags.is_empty() {
            return None;
        }
        let bits = tables::flag_bits(print::arithmetic_flags(self.writer.cx, inst));
        (bits != 0).then_some(bits)
    }
}

/// How far back a value is. One that is defined later wraps around.
#[inline]
pub fn distance(next: u64, number: u64) -> u64 {
    (next as u32).wrapping_sub(number as u32).into()
}
