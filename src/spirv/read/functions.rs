//! The declarations of functions, and calls of them.

use spirv::{Decoration, FunctionControl, Op as Code};

use super::scan::FunctionExtent;
use super::{Id, Reader, exactly, split};
use crate::error::{Result, bail};
use crate::grammar::vendor;
use crate::ir::{
    Attribute, AttributeSet, Attributes, CallingConvention, Function, Inst, Intrinsic, Linkage, Op, Operands, Param,
    TypeId, Value, verify,
};
use crate::mapping::operations;
use crate::spirv::words::RawInstruction;

impl<'a> Reader<'a, '_> {
    pub(super) fn declare_functions(&mut self) -> Result<()> {
        for index in 0..self.outline.functions.len() {
            let extent = self.outline.functions[index];
            if self.module.functions.contains(extent.function) {
                let raw = self.instruction_at(extent.offset)?;
                self.module.functions[extent.function] =
                    self.declare(extent, raw).map_err(|error| raw.locate(error))?;
            }
        }
        Ok(())
    }

    /// The ids of a function's parameters.
    pub(super) fn parameter_ids(&self, extent: FunctionExtent) -> impl Iterator<Item = Id> + use<'a> {
        let is_end = |raw: &RawInstruction| matches!(Code::from_u32(raw.opcode), Some(Code::Label | Code::FunctionEnd));
        let head = self.instructions_at(extent.offset).take_while(move |raw| !is_end(raw));
        head.filter(|raw| raw.opcode == Code::FunctionParameter as u32).filter_map(|raw| raw.words.get(1).copied())
    }

    fn declare(&mut self, extent: FunctionExtent, raw: RawInstruction) -> Result<Function> {
        let [_, id, control, type_id] = exactly(raw.words)?;
        let (cx, ty) = (self.cx, self.ty(type_id)?);
        let signature = cx.signature(ty).ok_or_else(|| self.wrong_kind(type_id, "a function type"))?;
        let mut function = Function::new(cx, self.linked_name(id)?, ty);
        let mut attributes = Attributes { result: self.value_attributes(id, signature.result)?, ..Default::default() };

        let parameters: Vec<Id> = self.parameter_ids(extent).collect();
        if parameters.len() != signature.params.len() && (extent.blocks > 0 || !parameters.is_empty()) {
            bail!(
                InvalidModule,
                "the function has {} parameters, and its type {}",
                parameters.len(),
                signature.params.len()
            );
        }
        for ((&id, &ty), param) in parameters.iter().zip(&signature.params).zip(&mut function.params) {
            *param = Param { name: self.ids.get(id).name, decorations: self.decorations(id)? };
            attributes.params.push(self.value_attributes(id, ty)?);
        }

        function.linkage = match self.linkage(id)? {
            _ if extent.blocks == 0 => Linkage::External,
            None => Linkage::Internal,
            Some((_, linkage)) => linkage,
        };
        if function.convention == CallingConvention::SPIR_FUNC {
            attributes.function = function_attributes(FunctionControl::from_bits_retain(control));
        }
        // Only a function whose address is taken moves to the address space of code.
        function.space = match self.decoration(id, Decoration::ReferencedIndirectlyINTEL) {
            Some(_) => self.function_space(),
            None => self.module.functions[extent.function].space,
        };
        function.attributes = cx.intern_attributes(attributes);
        function.decorations = self.decorations(id)?;
        Ok(function)
    }

    /// The attributes that the decorations of a parameter or of a function's result stand for.
    fn value_attributes(&mut self, id: Id, ty: TypeId) -> Result<AttributeSet> {
        let mut set = AttributeSet::default();
        if self.ids.get(id).last_decoration == 0 {
            return Ok(set);
        }
        for (_, words) in self.raw_decorations(id).filter(|&(kind, _)| kind == Decoration::FuncParamAttr as u32) {
            self.add_attribute(&mut set, exactly::<1>(words)?[0], ty)?;
        }
        if self.cx.is_pointer(ty) {
            let align = self.alignment(id)?.into();
            set.0.extend((align > 0).then_some(Attribute::Int("align", align)));
        }
        Ok(set)
    }

    /// Older producers give images the hints of pointers. Such hints are left out.
    fn add_attribute(&self, set: &mut AttributeSet, number: u32, ty: TypeId) -> Result<()> {
        let name = operations::PARAMETER_ATTRIBUTES.iter().find(|row| row.1 as u32 == number).map(|row| row.0);
        match (name, self.cx.pointee(ty)) {
            (Some(name @ ("byval" | "sret")), Some(pointee)) => set.add(Attribute::Type(name, pointee)),
            (Some(name @ ("byval" | "sret")), None) => {
                bail!(InvalidModule, "a {name} parameter is not a typed pointer")
            }
            (Some(name), _) if verify::attribute_suits(self.cx, name, ty) => set.add(Attribute::Flag(name)),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn call(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let callee = self.function(split::<1>(inputs)?.0[0])?;
        let mut operands = Operands::with_capacity(inputs.len());
        operands.push((*self.called[callee].get_or_insert_with(|| self.module.function_address(callee))).into());
        for &id in &inputs[1..] {
            operands.push(self.value(id)?);
        }
        let Function { ty: signature, convention, attributes, .. } = self.module.functions[callee];
        Ok(self.push(Inst { operands, ..Inst::new(Op::Call { signature, convention, attributes }, ty, &[]) }))
    }

    pub(super) fn indirect_call(&mut self, ty: TypeId, id: Id, inputs: &[u32]) -> Result<Value> {
        split::<1>(inputs)?;
        let operands = inputs.iter().map(|&id| self.value(id)).collect::<Result<Operands>>()?;
        let params: Vec<TypeId> = operands[1..].iter().map(|&argument| self.type_of(argument)).collect();
        let mut attributes = Attributes::default();
        for (kind, words) in self.raw_decorations(id) {
            if kind == vendor::Decoration::ArgumentAttributeINTEL as u32 {
                let [index, number] = exactly(words)?;
                let Some(&ty) = params.get(index as usize) else {
                    bail!(InvalidModule, "the call has no argument {index}")
                };
                self.add_attribute(attributes.param_mut(index as usize), number, ty)?;
            }
        }
        let (signature, attributes) = (self.cx.function_type(ty, &params), self.cx.intern_attributes(attributes));
        let op = Op::Call { signature, convention: CallingConvention::SPIR_FUNC, attributes };
        Ok(self.push(Inst { operands, ..Inst::new(op, ty, &[]) }))
    }

    pub(super) fn call_intrinsic(&mut self, intrinsic: Intrinsic, ty: TypeId, arguments: &[Value]) -> Value {
        self.frame.builder(self.cx).call_intrinsic(&mut self.module, intrinsic, ty, arguments)
    }
}

fn function_attributes(mut control: FunctionControl) -> AttributeSet {
    // LLVM demands `noinline` beside `optnone`, and forbids `alwaysinline` beside either.
    if control.intersects(FunctionControl::OPT_NONE_EXT | FunctionControl::DONT_INLINE) {
        control = (control - FunctionControl::INLINE) | FunctionControl::DONT_INLINE;
    }
    let names = operations::FUNCTION_CONTROLS.iter().filter(|row| control.contains(row.1)).map(|row| row.0);
    AttributeSet(names.chain(["nounwind"]).map(Attribute::Flag).collect())
}
