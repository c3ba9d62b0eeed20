//! Functions: their headings, and a statement for each instruction.

use spirv::{Decoration as Decorated, FPRoundingMode};

use super::names::Scope;
use super::types::declaration;
use super::variables::{STATIC, linkage_qualifier};
use super::{Writer, kernels, refusal};
use crate::error::Result;
use crate::ir::*;

/// What stands for the values and the blocks of the function that is being written.
#[derive(Default)]
pub struct Locals {
    pub is_kernel: bool,
    pub result: Option<TypeId>,
    pub params: Vec<String>,
    pub insts: SideTable<InstId, String>,
    /// The statements that the body starts with.
    prologue: Vec<String>,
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
        let called = kernels::called_functions(module);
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
        if has_float_modes(cx, function) {
            return Err(refusal("a function with floating-point modes of its own"));
        }
        let (types, mut params) =
            (function.body.as_ref().map_or(&signature.params[..], |body| &body.params), Vec::new());
        for (index, (param, &ty)) in function.params.iter().zip(types).enumerate() {
            params.push(self.parameter(param.name, ty, cx[function.attributes].param(index))?);
        }
        for variable in self.variables.reached[id].clone().into_iter().filter(|_| !function.is_kernel()) {
            let ty = self.value_type(cx.const_type(self.module.global_address(variable)))?;
            params.push(declaration(&ty, &self.names.globals[variable]));
        }
        let params = if params.is_empty() { "void".into() } else { params.join(", ") };
        self.check_assignable(signature.result)?;
        let name = declaration(&self.value_type(signature.result)?, &self.names.functions[id]);
        let qualifiers = match function.linkage {
            _ if function.is_kernel() => &kernels::qualifiers(cx, function)?,
            // Another program would not pass it the variables in local memory.
            _ if !self.variables.reached[id].is_empty() => STATIC,
            Linkage::LinkOnceOdr => STATIC,
            linkage if function.is_declaration() && linkage != Linkage::ExternalWeak => "",
            linkage => linkage_qualifier(linkage),
        };
        Ok(format!("{qualifiers}{name}({params})"))
    }

    fn parameter(&mut self, name: Option<Symbol>, ty: TypeId, attributes: &AttributeSet) -> Result<String> {
        let name = self.local_name(name);
        if let Some(contents) = attributes.ty("byval") {
            return self.by_value_parameter(name, ty, contents, attributes.int("align").unwrap_or(0) as u32);
        }
        let is_shared_with_host = |space| !matches!(space, AddressSpace::PRIVATE | AddressSpace::GENERIC);
        if self.locals.is_kernel
            && (self.cx.scalar(ty) == TypeId::BOOL || !self.cx.address_space(ty).is_none_or(is_shared_with_host))
        {
            return Err(refusal(format!("a kernel argument of type {}", print::ty(self.module, ty))));
        }
        let restrict = if attributes.has("noalias") && self.cx.is_pointer(ty) { "restrict " } else { "" };
        let declared = declaration(&self.value_type(ty)?, &format!("{restrict}{name}"));
        self.locals.params.push(name);
        Ok(declared)
    }

    /// A parameter has only the alignment of its type, so one that needs more is copied to a variable.
    fn by_value_parameter(&mut self, name: String, pointer: TypeId, contents: TypeId, align: u32) -> Result<String> {
        let own = self.cx.pointer_to(contents, AddressSpace::PRIVATE);
        let mut object = name.clone();
        if u64::from(align) > self.layout.align(contents) {
            object = self.local_name(self.cx.name(&name));
            let copy = self.aligned_declaration(contents, &object, align)?;
            self.locals.prologue.push(format!("{copy} = {name};"));
        }
        let address = self.coerce(format!("&{object}"), own, pointer)?;
        self.locals.params.push(address);
        Ok(declaration(&self.declared_type(contents)?, &name))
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
        std::mem::take(&mut self.locals.prologue).iter().for_each(|statement| self.line(statement));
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
        if let Some(conversion) = self.decorated_conversion(inst)? {
            return self.define(id, &conversion).map(drop);
        }
        check_decorations(inst)?;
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

/// Refuses an instruction that must be computed otherwise than OpenCL C's operators and functions are.
fn check_decorations(inst: &Inst) -> Result<()> {
    /// The error that OpenCL allows a division, in units in the last place. Clang asks for just that.
    const DIVISION_ERROR: f32 = 2.5;
    for decoration in inst.decorations() {
        match (Decorated::from_u32(decoration.kind), decoration.literal(0)) {
            (Some(Decorated::FPRoundingMode), Some(mode)) if mode != FPRoundingMode::RTE as u32 => {
                return Err(refusal("arithmetic with a rounding mode"));
            }
            (Some(Decorated::FPMaxErrorDecorationINTEL), Some(bits)) if f32::from_bits(bits) < DIVISION_ERROR => {
                return Err(refusal("arithmetic with a required accuracy"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn has_float_modes(cx: &Context, function: &Function) -> bool {
    use Decorated::*;
    let modes =
        [FunctionRoundingModeINTEL, FunctionDenormModeINTEL, FunctionFloatingPointModeINTEL].map(|kind| kind as u32);
    function.decorations.iter().any(|decoration| modes.contains(&decoration.kind))
        || cx[function.attributes].function.string(cx, "VCFloatControl").is_some_and(|control| control != "0")
}
