//! Functions, their blocks, and the ids of what is in them.

use std::ops::Range;

use smallvec::smallvec;
use spirv::{FunctionControl, Op, SourceLanguage};

use super::requirements::Place;
use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::ir::{self, BlockId, Body, ConstId, Function, FunctionId, Inst, InstId, LoopHint, SideTable, Value};
use crate::mapping::availability::is_available;
use crate::mapping::operations::FUNCTION_CONTROLS;

#[derive(Default)]
pub(super) struct Functions {
    /// A function's parameters have the ids that follow its own.
    pub ids: SideTable<FunctionId, Id>,
    /// The addresses of variables and functions that each function uses.
    pub addresses: SideTable<FunctionId, Vec<ConstId>>,
    /// The id of the last function whose `addresses` got this constant.
    last_user: SideTable<ConstId, Id>,
    pub is_called: SideTable<FunctionId, bool>,
    /// Declarations that have an id and no words yet.
    imported: Vec<FunctionId>,
    /// Whether it is a definition, its id, and its place in the code section.
    written: Vec<(bool, Id, Range<usize>)>,
}

impl Functions {
    /// Declarations, then definitions, each in the order of their first mention.
    pub fn ranges_in_order(&mut self) -> impl Iterator<Item = Range<usize>> {
        self.written.sort_by_key(|&(is_definition, id, _)| (is_definition, id));
        self.written.drain(..).map(|(.., range)| range)
    }
}

/// The ids of the function that is being written.
#[derive(Default)]
pub(super) struct Locals {
    function: Id,
    addresses: Vec<ConstId>,
    blocks: SideTable<BlockId, Id>,
    results: SideTable<InstId, Id>,
    /// The casts from an array to its first element, which must wait until all variables are written.
    pub array_casts: Vec<[Id; 3]>,
}

impl Writer<'_> {
    /// Intrinsics and variadic functions are declared only if they are used.
    pub(super) fn declare_imported_functions(&mut self) -> Result<()> {
        for (id, function) in self.module.functions.iter().filter(|(_, function)| function.is_declaration()) {
            if function.intrinsic.is_none() && !function.signature(self.cx).variadic {
                self.needs.place = Place::Function(id);
                self.function_id(id)?;
            }
        }
        self.needs.place = Place::Module;
        Ok(())
    }

    pub(super) fn write_definitions(&mut self) -> Result<()> {
        for (id, function) in self.module.functions.iter() {
            if let Some(body) = &function.body {
                self.write_definition(id, body)?;
            }
        }
        for function in std::mem::take(&mut self.functions.imported) {
            self.needs.place = Place::Function(function);
            self.write_function(function, self.functions.ids[function], false, |_| Ok(()))?;
        }
        Ok(())
    }

    pub(super) fn function_id(&mut self, function_id: FunctionId) -> Result<Id> {
        if self.functions.ids[function_id] == 0 {
            let function = &self.module.functions[function_id];
            let id = self.declare_function(function, !is_entry_point(function) || self.exports_kernel(function))?;
            self.functions.ids[function_id] = id;
            if function.is_declaration() {
                self.functions.imported.push(function_id);
            }
        }
        Ok(self.functions.ids[function_id])
    }

    /// Whether other modules may call a kernel under its own name. SYCL, whose source is OpenCL C++, cannot.
    pub(super) fn exports_kernel(&self, kernel: &Function) -> bool {
        let is_sycl =
            self.module.spirv.source.is_some_and(|(language, _)| language == SourceLanguage::OpenCL_CPP as u32);
        !is_sycl && !kernel.linkage.is_local() && !self.kernels_with_twins.contains(self.cx.name_text(kernel.name))
    }

    /// Gives ids, names and decorations to a function and its parameters.
    pub(super) fn declare_function(&mut self, function: &Function, has_linkage: bool) -> Result<Id> {
        let (attributes, signature) = (&self.cx[function.attributes], function.signature(self.cx));
        self.type_id(function.ty)?;
        let id = self.bound;
        self.bound += 1 + function.params.len() as Id;

        let mut implied = Vec::new();
        if has_linkage {
            self.name(id, function.name);
            implied.extend(self.linkage(function.name, function.linkage, function.is_declaration()));
        }
        if !self.cx.is_pointer(signature.result) {
            implied.extend(self.attribute_decorations(&attributes.result, signature.result));
        }
        self.decorate_merged(id, &implied, &function.decorations)?;
        for (index, (param, &ty)) in function.params.iter().zip(&signature.params).enumerate() {
            let param_id = id + 1 + index as Id;
            self.name(param_id, param.name);
            self.decorate_merged(
                param_id,
                &self.attribute_decorations(attributes.param(index), ty),
                &param.decorations,
            )?;
        }
        Ok(id)
    }

    /// Writes a function under the id from [`Self::declare_function`], around what `write_blocks` writes.
    pub(super) fn write_function(
        &mut self,
        function: FunctionId,
        id: Id,
        is_definition: bool,
        write_blocks: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let function = &self.module.functions[function];
        let (signature, start) = (function.signature(self.cx), self.sections.code.0.len());
        let head = [self.type_id(signature.result)?, id, self.function_control(function), self.type_id(function.ty)?];
        self.sections.code.emit(Op::Function, &head)?;
        for (&ty, param_id) in signature.params.iter().zip(id + 1..) {
            let ty = self.type_id(ty)?;
            self.sections.code.emit(Op::FunctionParameter, &[ty, param_id])?;
        }
        write_blocks(self)?;
        self.sections.code.emit(Op::FunctionEnd, &[])?;
        self.functions.written.push((is_definition, id, start..self.sections.code.0.len()));
        Ok(())
    }

    fn function_control(&mut self, function: &Function) -> u32 {
        let attributes = &self.cx[function.attributes].function;
        let allowed = |bit: FunctionControl| is_available(self.options, OperandKind::FunctionControl, bit.bits());
        let present = FUNCTION_CONTROLS.iter().filter(|&&(name, bit)| attributes.has(name) && allowed(bit));
        let control = present.map(|&(_, bit)| bit).collect::<FunctionControl>().bits();
        self.needs.enumerant(OperandKind::FunctionControl, control);
        control
    }

    fn write_definition(&mut self, function: FunctionId, body: &Body) -> Result<()> {
        self.needs.place = Place::Function(function);
        self.locals.function = self.function_id(function)?;
        self.locals.addresses.clear();
        self.locals.results.clear();
        self.locals.blocks.clear();
        for &block in &body.layout {
            self.locals.blocks[block] = self.fresh_id();
            self.name(self.locals.blocks[block], body[block].name);
        }
        self.write_function(function, self.locals.function, true, |writer| {
            writer.debug_begin_function(function)?;
            body.layout.iter().try_for_each(|&block| writer.write_block(function, body, block))
        })?;
        self.functions.addresses[function] = self.locals.addresses.clone();
        Ok(())
    }

    fn write_block(&mut self, function: FunctionId, body: &Body, block: BlockId) -> Result<()> {
        self.sections.code.emit(Op::Label, &[self.locals.blocks[block]])?;
        self.debug_begin_block(block);
        let insts = match *body[block].insts {
            [.., last, _] if matches!(body[last].op, ir::Op::Spirv { op, .. } if op.ends_block()) => {
                &body[block].insts[..body[block].insts.len() - 1]
            }
            _ => &body[block].insts,
        };
        let mut insts = insts.iter().copied();
        if block != body.entry() {
            return insts.try_for_each(|id| self.write_instruction(function, body, id));
        }
        // Lowering has gathered the variables here, but later passes may put casts of parameters before them.
        let is_variable = |&id: &InstId| body[id].is_variable();
        let (mut variables, mut others) = (insts.clone().filter(is_variable), insts.filter(|id| !is_variable(id)));
        variables.try_for_each(|id| self.write_instruction(function, body, id))?;
        self.locals.array_casts.drain(..).try_for_each(|words| self.sections.code.emit(Op::Bitcast, &words))?;
        others.try_for_each(|id| self.write_instruction(function, body, id))
    }

    #[inline]
    fn write_instruction(&mut self, function: FunctionId, body: &Body, id: InstId) -> Result<()> {
        self.needs.place = Place::Inst(function, id);
        self.debug_before(body, id)?;
        if body[id].op.is_debug() { Ok(()) } else { self.write_annotated(body, id, &body[id]) }
    }

    /// An instruction, with its name, its decorations and whatever else the IR has attached to it.
    fn write_annotated(&mut self, body: &Body, id: InstId, inst: &Inst) -> Result<()> {
        if let Some(hint) = inst.extras.as_ref().and_then(|extras| extras.loop_hint.as_ref()) {
            self.write_loop_hint(hint)?;
        }
        let result = match inst.op {
            ir::Op::Spirv { op, .. } => self.write_generic(body, id, inst, op)?,
            ir::Op::Call { .. } => self.write_call(body, id, inst)?,
            ir::Op::Alloca { allocated, align } => self.write_alloca(body, id, allocated, align)?,
            _ => self.write_operation(body, id, inst)?,
        };
        if result == 0 {
            return Ok(());
        }
        self.name(result, inst.name);
        if !inst.flags.is_empty() || self.optional.overrides_default {
            self.decorate_flags(result, inst)?;
        }
        inst.decorations().iter().try_for_each(|decoration| self.decorate(result, decoration))
    }

    fn write_loop_hint(&mut self, hint: &LoopHint) -> Result<()> {
        let (op, mut words): (Op, Words) = match hint.structure {
            Some((merge, latch)) => {
                (Op::LoopMerge, smallvec![self.value_id(merge.into())?, self.value_id(latch.into())?])
            }
            None => (Op::LoopControlINTEL, Words::new()),
        };
        self.push_enumerant(&mut words, OperandKind::LoopControl, &hint.control)?;
        self.needs.opcode(op as u32);
        self.sections.code.emit(op, &words)
    }

    /// The id of an instruction's result, which a phi may ask for before the instruction is written.
    #[inline]
    pub(super) fn result_id(&mut self, inst: InstId) -> Id {
        if self.locals.results[inst] == 0 {
            self.locals.results[inst] = self.fresh_id();
        }
        self.locals.results[inst]
    }

    #[inline]
    pub(super) fn value_id(&mut self, value: Value) -> Result<Id> {
        match value {
            Value::Inst(inst) => Ok(self.result_id(inst)),
            Value::Param(index) => Ok(self.locals.function + 1 + index),
            Value::Const(constant) => {
                let id = self.const_id(constant)?;
                if self.constants.known[constant].has_address {
                    self.note_address(constant);
                }
                Ok(id)
            }
            Value::Block(block) if self.locals.blocks[block] != 0 => Ok(self.locals.blocks[block]),
            Value::Block(_) => bail!(InvalidLlvmModule, "an operand is a block that the function does not have"),
            Value::Literal(word) => self.const_id(self.cx.i32(word)),
            Value::String(text) => self.string_id(text),
            Value::Type(ty) => self.type_id(ty),
            Value::Metadata(_) => bail!(InvalidInstruction, "SPIR-V has no metadata operands"),
        }
    }

    /// Remembers a use for the interfaces of the entry points.
    pub(super) fn note_address(&mut self, constant: ConstId) {
        let user = self.locals.function;
        if std::mem::replace(&mut self.functions.last_user[constant], user) != user {
            self.locals.addresses.push(constant);
        }
    }
}

pub(super) fn is_entry_point(function: &Function) -> bool {
    function.is_kernel() && !function.is_declaration()
}

/// Since release 21, clang exports the body of each kernel as a function, and calls that in its place.
pub(super) fn kernels_with_twins<'cx>(module: &ir::Module<'cx>) -> rustc_hash::FxHashSet<&'cx str> {
    let exported = module.bodies().filter(|&(id, _)| !module.functions[id].linkage.is_local());
    exported.filter_map(|(id, _)| module.function_name(id).strip_prefix("__clang_ocl_kern_imp_")).collect()
}
