//! Calls of OpenCL's built-ins. A mangled name says which overload is meant, and so how to cast each argument.

use super::constants::string_literal;
use super::reserved::is_builtin;
use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;
use crate::mapping::builtins::NAMESAKE;
use crate::mapping::mangling::{CType, base_name, demangle};
use crate::mapping::memory_model::{FENCE_FLAGS, Named, ORDERS, SCOPES};

/// For each field of a sampler: its mask, a value of it, and that value's name.
const SAMPLER_FIELDS: [(u64, u64, &str); 9] = [
    (0x1, 0, "CLK_NORMALIZED_COORDS_FALSE"),
    (0x1, 1, "CLK_NORMALIZED_COORDS_TRUE"),
    (0xe, 0, "CLK_ADDRESS_NONE"),
    (0xe, 2, "CLK_ADDRESS_CLAMP_TO_EDGE"),
    (0xe, 4, "CLK_ADDRESS_CLAMP"),
    (0xe, 6, "CLK_ADDRESS_REPEAT"),
    (0xe, 8, "CLK_ADDRESS_MIRRORED_REPEAT"),
    (0x20, 0, "CLK_FILTER_NEAREST"),
    (0x20, 0x20, "CLK_FILTER_LINEAR"),
];

/// Whether a declaration is one that the compiler provides, rather than another program.
pub fn is_provided(module: &Module, id: FunctionId) -> bool {
    let symbol = module.function_name(id);
    let name = base_name(symbol);
    let is_namesake = module.cx[module.functions[id].attributes].function.string(module.cx, NAMESAKE).is_some();
    module.functions[id].is_declaration()
        && (module.functions[id].intrinsic.is_some()
            || name.starts_with("__")
            || symbol == "printf"
            || (name != symbol && is_builtin(name) && is_in_every_header(name) && !is_namesake))
}

/// The other built-ins are declared only by the compilers that have them, so they are imported by their symbols.
fn is_in_every_header(builtin: &str) -> bool {
    let is_uniform_arithmetic =
        builtin.starts_with("work_group_") && ["_mul", "_and", "_or", "_xor"].iter().any(|end| builtin.ends_with(end));
    !builtin.starts_with("intel_") && !is_uniform_arithmetic
}

impl Writer<'_, '_> {
    /// The expression for a call of what the compiler provides, unless it needs none or is written already.
    pub fn provided_call(&mut self, id: InstId, callee: FunctionId) -> Result<Option<String>> {
        let (inst, symbol) = (&self.body[id], self.module.function_name(callee));
        let intrinsic = self.module.functions[callee].intrinsic;
        match (symbol, inst.arguments()) {
            _ if intrinsic.is_some_and(Intrinsic::is_lifetime_marker) => {}
            _ if intrinsic == Some(Intrinsic::Memcpy) => self.copy(inst)?,
            ("__translate_sampler_initializer", &[bits]) => self.sampler(id, bits)?,
            ("printf", arguments) => {
                let arguments: Result<Vec<_>> = arguments.iter().map(|&argument| self.printed(argument)).collect();
                return Ok(Some(format!("printf({})", arguments?.join(", "))));
            }
            ("__to_global" | "__to_local" | "__to_private", &[pointer]) => {
                let generic = self.value_as(pointer, self.cx.opaque_pointer(AddressSpace::GENERIC))?;
                return Ok(Some(format!(
                    "({}){}({generic})",
                    self.value_type(inst.ty)?,
                    symbol.trim_start_matches('_')
                )));
            }
            _ => return self.overloaded_call(inst, symbol).map(Some),
        }
        Ok(None)
    }

    fn sampler(&mut self, id: InstId, bits: Value) -> Result<()> {
        let bits = self.cx.as_int(bits).ok_or_else(|| refusal("a sampler that is not constant"))?;
        let fields: Vec<_> =
            SAMPLER_FIELDS.iter().filter(|(mask, value, _)| bits & mask == *value).map(|row| row.2).collect();
        let name = self.local_name(self.body[id].name.or(self.cx.name("sampler")));
        self.line(&format!("const sampler_t {name} = {};", fields.join(" | ")));
        self.locals.insts[id] = name;
        Ok(())
    }

    fn printed(&mut self, argument: Value) -> Result<String> {
        let is_constant = self.cx.address_space(self.type_of(argument)) == Some(AddressSpace::CONSTANT);
        match argument.as_const().filter(|_| is_constant).and_then(|pointer| self.module.pointed_string(pointer)) {
            Some(text) => Ok(string_literal(&text)),
            None => self.value(argument),
        }
    }

    fn overloaded_call(&mut self, inst: &Inst, symbol: &str) -> Result<String> {
        let signature = demangle(symbol)
            .filter(|signature| !signature.name.starts_with("__") && signature.params.len() == inst.arguments().len())
            .ok_or_else(|| refusal(format!("a call of {}", base_name(symbol))))?;
        let mut arguments = Vec::new();
        for (&argument, param) in inst.arguments().iter().zip(&signature.params) {
            arguments.push(self.argument(argument, param)?);
        }
        if (signature.name.ends_with("barrier") || signature.name.ends_with("_fence"))
            && let Some(flags @ 1..8) = inst.arguments().first().and_then(|&flags| self.cx.as_int(flags))
        {
            arguments[0] = FENCE_FLAGS
                .iter()
                .filter(|flag| flags as u32 & flag.opencl != 0)
                .map(|flag| flag.name)
                .collect::<Vec<_>>()
                .join(" | ");
        }
        self.unsigned(format!("{}({})", signature.name, arguments.join(", ")), inst.ty)
    }

    fn argument(&mut self, argument: Value, param: &CType) -> Result<String> {
        let enumerator = |this: &mut Self, kind: &str, names: &[Named]| match names
            .iter()
            .find(|constant| this.cx.as_int(argument) == Some(constant.opencl.into()))
        {
            Some(constant) => Ok(constant.name.to_owned()),
            None => Ok(format!("({kind}){}", this.value(argument)?)),
        };
        match param {
            CType::Named(kind) if &**kind == "memory_order" => enumerator(self, kind, &ORDERS),
            CType::Named(kind) if &**kind == "memory_scope" => enumerator(self, kind, &SCOPES),
            CType::Pointer(_, pointee) => {
                let pointee = self.mangled_type(pointee)?;
                self.pointer_to(argument, &pointee)
            }
            _ if matches!(param.innermost(), CType::Int { signed: true, .. }) => self.signed(argument),
            _ => self.value(argument),
        }
    }

    fn mangled_type(&mut self, ty: &CType) -> Result<String> {
        let Some(own) = ty.to_ir(self.cx) else { return Ok("void".into()) };
        match ty {
            CType::Atomic(_) if matches!(own, TypeId::I8 | TypeId::I16) => {
                Err(refusal("an atomic instruction on an integer of less than 32 bits"))
            }
            CType::Atomic(value) => {
                if self.cx.scalar_bits(own) == Some(64) {
                    self.extensions.extend(["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]);
                }
                Ok(format!("atomic_{}", self.number_type(own, value.is_unsigned())?))
            }
            _ if matches!(ty.innermost(), CType::Int { signed: true, .. }) => self.number_type(own, false),
            _ => Ok(self.stored_type(own)?.to_string()),
        }
    }
}
