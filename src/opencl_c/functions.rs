//! Functions: their headings, and a statement for each instruction.

use spirv::{Decoration as Decorated, ExecutionMode as Mode};

use super::names::Scope;
use super::types::declaration;
use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

/// The execution modes that are attributes of a kernel.
const KERNEL_ATTRIBUTES: [(Mode, &str); 3] = [
    (Mode::LocalSize, "reqd_work_group_size"),
    (Mode::LocalSizeHint, "work_group_size_hint"),
    (Mode::SubgroupSize, "intel_reqd_sub_group_size"),
];

/// What stands for the values and the blocks of the function that is being written.
#[derive(Default)]
pub struct Locals {
    pub is_kernel: bool,
    pub result: Option<TypeId>,
    pub params: Vec<String>,
    pub insts: SideTable<InstId, String>,
    scope: Scope,
    unnamed: u32,
}

impl<'m> Writer<'m, '_> {
    /// A new identifier in the current function.
    pub fn local_name(&mut self, name: Option<Symbol>) -> String {
        let stem = match self.names.stem(self.cx.name_text(name), "") {
            stem if stem.is_empty() => {
                self.locals.unnamed += 1;
                format!("v{}", self.locals.unnamed)
            }
            stem => stem,
        };
        self.locals.scope.unique(Some(&self.names.scope), stem)
    }

    /// Declares the functions that are called.
    pub fn prototypes(&mut self) -> Result<String> {
        let module = self.module;
        let mut called = SideTable::<FunctionId, bool>::default();
        let code = module.functions.iter().flat_map(|(_, function)| function.body.iter().flat_map(Body::iter));
        code.filter_map(|(_, inst)| module.callee(inst)).for_each(|callee| called[callee] = true);
        let mut text = String::new();
        for (id, _) in module.functions.iter().filter(|&(id, _)| called[id]) {
            if !self.names.functions[id].is_empty() {
                text += &self.heading(id).map_err(|error| error.in_function(module.function_name(id)))?;
                text += ";\n";
            }
        }
        Ok(text)
    }

    /// Starts a function's scope with its parameters.
    fn heading(&mut self, id: FunctionId) -> Result<String> {
        let (cx, function) = (self.cx, &self.module.functions[id]);
        let signature = function.signature(cx);
        if signature.variadic {
            return Err(refusal("a variadic function"));
        }
        self.locals = Locals { is_kernel: function.is_kernel(), result: Some(signature.result), ..Locals::default() };
        let mut params = Vec::new();
        for (index, (param, &ty)) in function.params.iter().zip(&signature.params).enumerate() {
            params.push(self.parameter(param.name, ty, cx[function.attributes].param(index))?);
        }
        for variable in self.variables.reached[id].clone().into_iter().filter(|_| !function.is_kernel()) {
            let ty = self.value_type(cx.const_type(self.module.global_address(variable)))?;
            params.push(declaration(&ty, &self.names.globals[variable]));
        }
        let params = if params.is_empty() { "void".into() } else { params.join(", ") };
        self.check_assignable(signature.result)?;
        let name = declaration(&self.value_type(signature.result)?, &self.names.functions[id]);
        Ok(format!("{}{name}({params})", qualifiers(cx, function)))
    }

    fn parameter(&mut self, name: Option<Symbol>, ty: TypeId, attributes: &AttributeSet) -> Result<String> {
        let name = self.local_name(name);
        if let Some(contents) = attributes.ty("byval") {
            let address = self.coerce(format!("&{name}"), self.cx.pointer_to(contents, AddressSpace::PRIVATE), ty)?;
            self.locals.params.push(address);
            return Ok(declaration(&self.declared_type(contents)?, &name));
        }
        let is_shared_with_host = |space| !matches!(space, AddressSpace::PRIVATE | AddressSpace::GENERIC);
        if self.locals.is_kernel && (ty == TypeId::BOOL || !self.cx.address_space(ty).is_none_or(is_shared_with_host)) {
            return Err(refusal(format!("a kernel argument of type {}", print::ty(self.module, ty))));
        }
        let restrict = if attributes.has("noalias") && self.cx.is_pointer(ty) { "restrict " } else { "" };
        let declared = declaration(&self.value_type(ty)?, &format!("{restrict}{name}"));
        self.locals.params.push(name);
        Ok(declared)
    }

    /// Images and samplers can be passed on, but not chosen at run time.
    pub fn check_assignable(&mut self, ty: TypeId) -> Result<()> {
        match self.cx.target_name(ty) {
            Some(_) if self.stored_type(ty).is_err() => {
                Err(refusal(format!("a computed value of type {}", self.value_type(ty)?)))
            }
            _ => Ok(()),
        }
    }

    pub fn function(&mut self, id: FunctionId, body: &'m Body) -> Result<()> {
        self.body = body;
        let heading = self.heading(id)?;
        self.code += &format!("\n{heading} {{\n");
        if self.locals.is_kernel {
            self.declare_local_variables(id)?;
        }
        self.blocks(id)?;
        self.code += "}\n";
        Ok(())
    }

    /// Declares the variable of an instruction's result, and returns its name.
    pub fn define(&mut self, id: InstId, expression: &str) -> Result<String> {
        let inst = &self.body[id];
        self.check_assignable(inst.ty)?;
        let (ty, name) = (self.value_type(inst.ty)?, self.local_name(inst.name));
        self.line(
            &[&declaration(&ty, &name)[..], if expression.is_empty() { "" } else { " = " }, expression, ";"].concat(),
        );
        self.locals.insts[id].clone_from(&name);
        Ok(name)
    }

    /// Writes an instruction other than a phi or a terminator.
    pub fn statement(&mut self, id: InstId) -> Result<()> {
        let inst = &self.body[id];
        if inst.decorations().iter().any(|decoration| decoration.kind == Decorated::FPRoundingMode as u32) {
            return Err(refusal("arithmetic with a rounding mode"));
        }
        let expression = match (inst.op, &inst.operands[..]) {
            (op, _) if op.is_debug() => return Ok(()),
            (Op::Alloca { allocated, align }, []) => return self.alloca(id, allocated, align),
            (Op::Alloca { .. }, _) => return Err(refusal("a variable-sized alloca")),
            (Op::Load { align, atomic: None }, &[pointer]) => self.load(inst, pointer, align)?,
            (Op::Store { align, atomic: None }, &[value, pointer]) => return self.store(inst, value, pointer, align),
            (Op::InsertValue | Op::InsertElement, _) => return self.insertion(id),
            (Op::Call { .. }, _) => return self.call(id),
            (op, operands) => self.expression(&op, inst.ty, operands)?,
        };
        self.define(id, &expression).map(drop)
    }
}

fn qualifiers(cx: &Context, function: &Function) -> String {
    if !function.is_kernel() {
        let is_own = function.linkage.is_local() || function.linkage == Linkage::AvailableExternally;
        return if is_own && !function.is_declaration() { "static ".into() } else { String::new() };
    }
    let mut text = String::new();
    for mode in &function.execution_modes {
        if let Some((_, name)) = KERNEL_ATTRIBUTES.iter().find(|(kind, _)| *kind as u32 == mode.kind) {
            let number = |&operand: &Value| operand.as_literal().map(u64::from).or_else(|| cx.as_int(operand));
            let numbers: Vec<String> = mode.operands.iter().filter_map(number).map(|size| size.to_string()).collect();
            text += &format!("__attribute__(({name}({})))\n", numbers.join(", "));
        }
    }
    text + "kernel "
}
