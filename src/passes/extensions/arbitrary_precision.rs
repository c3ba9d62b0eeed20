//! Fixed-point and floating-point operations of any precision, whose functions FPGA compilers know as
//! `intel_arbitrary_fixed_sqrt.i5.i13` and so on.

use spirv::Capability;

use crate::error::{Error, Result};
use crate::grammar::{self, Extension, Instruction};
use crate::ir::*;
use crate::mapping::mangling::demangle;
use crate::options::Options;
use crate::passes::rewrite_module;

struct Kind {
    capability: Capability,
    extension: Extension,
    /// How the names of its instructions start, and those of their functions.
    instruction_prefix: &'static str,
    function_prefix: &'static str,
}

const KINDS: [Kind; 2] = [
    Kind {
        capability: Capability::ArbitraryPrecisionFixedPointALTERA,
        extension: Extension::SPV_INTEL_arbitrary_precision_fixed_point,
        instruction_prefix: "Fixed",
        function_prefix: "intel_arbitrary_fixed_",
    },
    Kind {
        capability: Capability::ArbitraryPrecisionFloatingPointALTERA,
        extension: Extension::SPV_INTEL_arbitrary_precision_floating_point,
        instruction_prefix: "ArbitraryFloat",
        function_prefix: "intel_arbitrary_float_",
    },
];

/// A result that is wider is returned through a pointer.
const WIDEST_RETURNED: u32 = 64;

fn kind_of(instruction: &Instruction) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| instruction.requires.capabilities == [kind.capability as u32])
}

/// The name of an instruction's function, without its types.
fn function_stem(instruction: &Instruction) -> Option<String> {
    let kind = kind_of(instruction)?;
    let operation = instruction.name.strip_prefix(kind.instruction_prefix)?.strip_suffix("INTEL")?;
    Some(
        kind.function_prefix.to_owned()
            + &operation.replace("FromInt", "_from_int").replace("ToInt", "_to_int").to_lowercase(),
    )
}

/// The position of the literal that says whether an integer is signed, which the function takes as an `i1`.
fn sign_position(opcode: u32) -> Option<usize> {
    match spirv::Op::from_u32(opcode)? {
        spirv::Op::ArbitraryFloatCastFromIntALTERA | spirv::Op::ArbitraryFloatCastToIntALTERA => Some(2),
        spirv::Op::ArbitraryFloatPowNINTEL => Some(3),
        _ => grammar::instruction(opcode)?.name.starts_with(KINDS[0].instruction_prefix).then_some(1),
    }
}

/// Gives the functions their `__spirv_*` names, from which `builtins::lower` makes the instructions.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    for id in module.functions.ids() {
        let name = module.function_name(id);
        let Some(instruction) = instruction_of(name).filter(|_| module.functions[id].is_declaration()) else {
            continue;
        };
        if let Some(kind) = kind_of(instruction).filter(|kind| !options.allows(kind.extension)) {
            return Err(Error::requires_extension(kind.extension, "").at_text(format!("the declaration of @{name}")));
        }
        module.functions[id].name = module.cx.name(&format!("__spirv_{}", instruction.name));
    }
    Ok(())
}

fn instruction_of(function: &str) -> Option<&'static Instruction> {
    if function.starts_with("intel_arbitrary_") {
        let stem = function.split('.').next();
        return grammar::instructions().find(|instruction| function_stem(instruction).as_deref() == stem);
    }
    let name = function.contains("__spirv_").then(|| demangle(function))??.name;
    grammar::instruction_named(name.strip_prefix("__spirv_")?).filter(|instruction| kind_of(instruction).is_some())
}

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    if !KINDS.iter().any(|kind| module.spirv.capabilities.contains(&(kind.capability as u32))) {
        return Ok(());
    }
    let is_core = |_: &Module, inst: &Inst| matches!(inst.op, Op::Spirv { op: SpirvOp::Core(_), .. });
    rewrite_module(module, is_core, |module, builder, id| {
        Ok(call(module, builder, id).map_or(Rewrite::Keep, Rewrite::Replace))
    })
}

fn call(module: &mut Module, builder: &mut Builder, id: InstId) -> Option<Value> {
    let (cx, inst) = (builder.cx, &builder.body[id]);
    let Op::Spirv { op: SpirvOp::Core(opcode), .. } = inst.op else { return None };
    let (result, mut name) = (inst.ty, function_stem(grammar::instruction(opcode.into())?)?);
    let values = inst.operands.iter().filter(|operand| operand.as_literal().is_none());
    for ty in std::iter::once(result).chain(values.map(|&value| builder.type_of(value))) {
        name += &format!(".i{}", cx.int_bits(ty).filter(|_| cx.lanes(ty).is_none())?);
    }
    let argument = |(position, &operand): (usize, &Value)| match operand {
        Value::Literal(word) if sign_position(opcode.into()) == Some(position) => cx.bool(word != 0).into(),
        Value::Literal(word) => cx.i32(word).into(),
        value => value,
    };
    let mut arguments: Vec<Value> = inst.operands.iter().enumerate().map(argument).collect();
    if cx.int_bits(result)? <= WIDEST_RETURNED {
        return Some(call_plainly(module, builder, &name, result, &arguments, AttributesId::default()));
    }
    let variable = builder.alloca(result, 0);
    arguments.insert(0, builder.cast(CastOp::AddrSpaceCast, variable, cx.pointer_to(result, AddressSpace::GENERIC)));
    let attributes =
        cx.edit_attributes(AttributesId::default(), |all| all.param_mut(0).add(Attribute::Type("sret", result)));
    call_plainly(module, builder, &name, TypeId::VOID, &arguments, attributes);
    Some(builder.load(result, variable, 0))
}

/// Unlike other built-ins, these have the C calling convention.
fn call_plainly(
    module: &mut Module,
    builder: &mut Builder,
    name: &str,
    result: TypeId,
    arguments: &[Value],
    attributes: AttributesId,
) -> Value {
    let params: Vec<TypeId> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let callee = module.declare(name, module.cx.function_type(result, &params), attributes);
    module.functions[callee].convention = CallingConvention::C;
    builder.call(module, callee, arguments)
}
