//! The body of a function: the walk over its instructions, and their results.

use rustc_hash::FxHashMap;
use spirv::{Decoration, FPFastMathMode, Op as Code};

use super::ids::Entry;
use super::scan::FunctionExtent;
use super::{Id, Reader, exactly, split};
use crate::error::{Result, bail};
use crate::grammar::{Class, Instruction, OperandKind, newer, vendor};
use crate::ir::{
    BinaryOp, BlockId, Body, Builder, Context, Flags, Handle, Inst, InstId, LoopHint, MetadataId, Op, SideTable,
    Temporary, TypeId, Value,
};
use crate::spirv::words::RawInstruction;

/// What is known of the function that is being read.
#[derive(Default)]
pub struct Frame<'a> {
    pub body: Body,
    /// `None` between a terminator and the next label.
    pub block: Option<BlockId>,
    /// Given to each new instruction.
    pub location: Option<MetadataId>,
    /// For the next terminator.
    pub loop_hint: Option<LoopHint>,
    /// The phis, whose operands are read when every value and every edge is known.
    pub phis: Vec<(BlockId, InstId, RawInstruction<'a>)>,
    /// For each [`Entry::Lane`]: the pointer to the vector, its type, and the index of the lane.
    pub lanes: Vec<(Value, TypeId, Value)>,
    /// The ids that it has defined.
    pub locals: Vec<Id>,
    /// The flags of the instructions that have no decoration, by float type.
    pub fast_math_defaults: Vec<(TypeId, FPFastMathMode)>,
    /// Of its `OpFunction`; `None` outside functions.
    offset: Option<usize>,
    /// How many instructions there were before the SPIR-V instruction at hand.
    earlier: usize,
    /// The type of each of its results. It is filled only if a value is used before it is defined.
    result_types: FxHashMap<Id, Id>,
    /// For each instruction that stands in for such a value, the value.
    stand_ins: SideTable<InstId, Option<Value>>,
}

impl Frame<'_> {
    /// A function of one block, in which constants are worked out.
    pub fn scratch() -> Self {
        let mut body = Body::default();
        Self { block: Some(body.append_block(None)), body, ..Self::default() }
    }

    /// Appends to the block that is open, or else to the last one.
    #[inline]
    pub fn builder<'cx>(&mut self, cx: &'cx Context) -> Builder<'_, 'cx> {
        let block = self.block.or(self.body.layout.last().copied()).unwrap_or_else(|| self.body.append_block(None));
        Builder { cx, body: &mut self.body, block, location: self.location }
    }
}

impl<'a, 'cx> Reader<'a, 'cx> {
    #[inline]
    pub(super) fn builder(&mut self) -> Builder<'_, 'cx> {
        self.frame.builder(self.cx)
    }

    #[inline]
    pub(super) fn push(&mut self, inst: Inst) -> Value {
        self.builder().insert(inst)
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value) -> TypeId {
        self.frame.body.type_of(self.cx, value)
    }

    /// Names a step of an expansion, for those who read the output.
    pub(super) fn named(&mut self, name: &str, value: Value) -> Value {
        if let Value::Inst(id) = value {
            self.frame.body[id].name = self.cx.name(name);
        }
        value
    }

    pub(super) fn read_bodies(&mut self) -> Result<()> {
        let mut defaults = self.fast_math_defaults()?;
        for index in 0..self.outline.functions.len() {
            let extent = self.outline.functions[index];
            if extent.blocks > 0 && self.module.functions.contains(extent.function) {
                self.read_body(extent, std::mem::take(&mut defaults[extent.function]))
                    .map_err(|error| error.in_function(self.module.function_name(extent.function)))?;
            }
        }
        Ok(())
    }

    fn read_body(&mut self, extent: FunctionExtent, fast_math_defaults: Vec<(TypeId, FPFastMathMode)>) -> Result<()> {
        let mut body = Body::new(&self.module.functions[extent.function].signature(self.cx).params);
        body.insts.reserve(extent.instructions - extent.blocks - extent.lines);
        body.blocks.reserve(extent.blocks);
        let locals = std::mem::take(&mut self.frame.locals);
        self.frame = Frame { body, locals, fast_math_defaults, offset: Some(extent.offset), ..Frame::default() };
        self.debug_begin_function(extent.function);
        for (index, id) in (0..).zip(self.parameter_ids(extent)) {
            self.define_local(id, Entry::Value(Value::Param(index)))?;
        }

        self.instructions_at(extent.offset).skip(1).take(extent.instructions).try_for_each(|raw| {
            self.frame.earlier = self.frame.body.insts.len();
            self.instruction(raw).map_err(|error| raw.locate(error))
        })?;
        self.finish_control_flow()?;

        let Frame { body, stand_ins, .. } = &mut self.frame;
        if !stand_ins.is_empty() {
            body.map_operands(|value| value.as_inst().and_then(|id| stand_ins[id]).unwrap_or(value));
        }
        self.module.functions[extent.function].body = Some(std::mem::take(body));
        self.frame.offset = None;
        self.frame.locals.drain(..).try_for_each(|id| self.ids.set(id, Entry::Unusable))
    }

    #[inline]
    fn instruction(&mut self, raw: RawInstruction<'a>) -> Result<()> {
        use Code::*;
        let code = Code::from_u32(raw.opcode);
        match code {
            Some(Label) => return self.begin_block(exactly::<1>(raw.words)?[0]),
            Some(ExtInst | ExtInstWithForwardRefsKHR) => return self.extended_instruction(raw),
            Some(Line | NoLine) => return self.debug_in_function(raw),
            Some(FunctionParameter) if self.frame.body.layout.is_empty() => {
                return exactly(raw.words).map(|[ty, id]| self.inherit_encoding(ty, id));
            }
            Some(Nop | SelectionMerge | CompositeConstructContinuedINTEL) => return Ok(()),
            _ => self.require_block()?,
        }
        match code {
            Some(code @ (Branch | BranchConditional | Switch | Return | ReturnValue | Unreachable)) => {
                self.terminator(code, raw.words)
            }
            Some(code @ (LoopMerge | LoopControlINTEL)) => self.note_loop(code, raw.words),
            Some(Store) => self.store(raw.words),
            Some(code @ (CopyMemory | CopyMemorySized)) => self.copy_memory(code, raw.words),
            Some(code @ (LifetimeStart | LifetimeStop)) => self.lifetime_marker(code, raw.words),
            _ => self.other_instruction(code.unwrap_or(Nop), raw),
        }
    }

    #[inline]
    fn other_instruction(&mut self, code: Code, raw: RawInstruction<'a>) -> Result<()> {
        let grammar = raw.grammar()?;
        if !grammar.has_result_type() {
            return match grammar.has_result() {
                true => self.declaration_in_function(split::<1>(raw.words)?.0[0], raw),
                false if is_module_only(grammar.class) => {
                    bail!(InvalidModule, "the instruction cannot be inside a function")
                }
                false if grammar.ends_block() => {
                    self.spirv_form(raw.opcode, 0, raw.words)?;
                    self.terminator(Code::Unreachable, &[])
                }
                false => self.spirv_form(raw.opcode, 0, raw.words).map(drop),
            };
        }
        let ([type_id, id], inputs) = split(raw.words)?;
        let ty = self.ty(type_id)?;
        let value = match code {
            Code::Load => self.load(ty, inputs)?,
            Code::Phi => self.phi(ty, raw),
            Code::FunctionCall => self.call(ty, inputs)?,
            Code::FunctionPointerCallINTEL => self.indirect_call(ty, id, inputs)?,
            Code::Variable | Code::UntypedVariableKHR => self.local_variable(code, ty, id, inputs)?,
            Code::CompositeConstruct if self.cx.target_name(ty).is_none() => self.construct(ty, raw, inputs)?,
            Code::Function | Code::FunctionParameter => {
                bail!(InvalidModule, "the instruction cannot be inside a block")
            }
            _ if self.points_to_boolean_lane(code, ty, inputs)? => return self.boolean_lane(code, id, inputs),
            _ => match self.operation(code, type_id, id, inputs)? {
                Some(value) => value,
                None if is_declaration(code, grammar) => return self.declaration_in_function(id, raw),
                None => self.spirv_form(raw.opcode, type_id, inputs)?,
            },
        };
        self.define_result(type_id, id, value)
    }

    fn declaration_in_function(&mut self, id: Id, raw: RawInstruction) -> Result<()> {
        self.ids.define(id, Entry::Pending(raw.offset as u32))?;
        self.resolve(id).map(drop)
    }

    #[inline]
    pub(super) fn require_block(&self) -> Result<()> {
        if self.frame.block.is_none() {
            bail!(InvalidModule, "the instruction is outside a block");
        }
        Ok(())
    }

    #[inline]
    pub(super) fn define_local(&mut self, id: Id, entry: Entry) -> Result<()> {
        self.frame.locals.push(id);
        self.ids.define(id, entry)
    }

    #[inline]
    pub(super) fn inherit_encoding(&mut self, ty: Id, id: Id) {
        if let Some(&encoded) = self.encoded.get(&ty) {
            self.encoded.insert(id, encoded);
        }
    }

    /// Makes `value` the result `id`. If it is a new instruction, it takes the id's name and decorations.
    #[inline]
    pub(super) fn define_result(&mut self, ty: Id, id: Id, value: Value) -> Result<()> {
        let slot = self.ids.get(id);
        if let Entry::Forward(Value::Inst(stand_in)) = slot.entry {
            self.settle(id, stand_in, value)?;
        }
        self.define_local(id, Entry::Value(value))?;
        self.inherit_encoding(ty, id);
        if let Some(new) = value.as_inst().filter(|new| new.index() >= self.frame.earlier) {
            let inst = &mut self.frame.body[new];
            inst.name = slot.name.or(inst.name).filter(|_| inst.ty != TypeId::VOID);
            if !self.frame.fast_math_defaults.is_empty() {
                self.apply_fast_math_defaults(new);
            }
            if slot.last_decoration != 0 {
                self.decorate(id, new)?;
            }
            self.frame.body.insts.review(new);
        }
        Ok(())
    }

    fn decorate(&mut self, id: Id, target: InstId) -> Result<()> {
        use BinaryOp::{Add, Mul, Shl, Sub};
        for (kind, words) in self.raw_decorations(id) {
            let inst = &mut self.frame.body[target];
            let may_wrap = matches!(inst.op, Op::Binary(Add | Sub | Mul | Shl));
            match Decoration::from_u32(kind) {
                Some(Decoration::NoSignedWrap) => inst.flags.set(Flags::NO_SIGNED_WRAP, may_wrap),
                Some(Decoration::NoUnsignedWrap) => inst.flags.set(Flags::NO_UNSIGNED_WRAP, may_wrap),
                Some(Decoration::FPFastMathMode) => {
                    self.set_fast_math(target, FPFastMathMode::from_bits_retain(exactly::<1>(words)?[0]));
                }
                Some(Decoration::Alignment | Decoration::AlignmentId) if matches!(inst.op, Op::Alloca { .. }) => {}
                _ if kind == vendor::Decoration::ArgumentAttributeINTEL as u32 => {}
                _ => {
                    let decoration = self.enumerant(OperandKind::Decoration, kind, words)?;
                    self.frame.body[target].extras_mut().decorations.push(decoration);
                }
            }
        }
        Ok(())
    }

    /// A stand-in for a value that the function defines later. Older translators keep LLVM's order of blocks,
    /// in which a use may come first.
    pub(super) fn forward_reference(&mut self, id: Id) -> Result<Option<Value>> {
        let Some(offset) = self.frame.offset else { return Ok(None) };
        if self.frame.result_types.is_empty() {
            let code = self.instructions_at(offset).take_while(|raw| raw.opcode != Code::FunctionEnd as u32);
            let typed = code.filter(|raw| raw.grammar().is_ok_and(|grammar| grammar.has_result_type()));
            self.frame.result_types =
                typed.filter_map(|raw| raw.words.first_chunk().map(|&[ty, id]| (id, ty))).collect();
        }
        let Some(&ty) = self.frame.result_types.get(&id) else { return Ok(None) };
        let stand_in = Inst::new(Op::Temporary(Temporary::ForwardReference), self.ty(ty)?, &[]);
        let stand_in = self.frame.body.insts.push(stand_in).into();
        self.ids.set(id, Entry::Forward(stand_in))?;
        Ok(Some(stand_in))
    }

    #[cold]
    fn settle(&mut self, id: Id, stand_in: InstId, value: Value) -> Result<()> {
        self.frame.stand_ins[stand_in] = Some(value);
        self.ids.set(id, Entry::Unknown)
    }
}

/// Whether an instruction with a result type means the same wherever it stands.
fn is_declaration(code: Code, grammar: &Instruction) -> bool {
    grammar.class == Class::ConstantCreation
        || grammar.opcode == newer::Op::PoisonKHR as u32
        || matches!(code, Code::Undef | Code::ConstantFunctionPointerINTEL | Code::AsmINTEL)
}

/// Whether the instructions of a class that have no result belong outside functions. `OpLine` is taken earlier.
fn is_module_only(class: Class) -> bool {
    matches!(class, Class::Annotation | Class::Debug | Class::Extension | Class::ModeSetting | Class::TypeDeclaration)
}
