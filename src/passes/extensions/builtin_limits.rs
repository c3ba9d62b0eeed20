//! Refuses the uses of built-ins that depend on the module or on the options, and so are not rows.

use spirv::{CooperativeMatrixUse, Op, Scope};

use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::{self, Extension, vendor};
use crate::ir::{self, Context, Module, Type, TypeId};
use crate::mapping::builtins::{Affixes, Slot, variable_named};
use crate::mapping::extensions::float_operations::{FROM_BFLOAT16, OF_MATRICES, TO_BFLOAT16};
use crate::mapping::extensions::{Operation, matrix_component};
use crate::mapping::mangling::base_name;
use crate::options::Options;

/// While built-ins are still calls.
pub fn check_declarations(module: &mut Module, options: &Options) -> Result<()> {
    check_thread_queries(module, options)?;
    for (id, function) in module.functions.iter().filter(|(_, function)| function.is_declaration()) {
        let signature = function.signature(module.cx);
        signature.params.iter().chain([&signature.result]).try_for_each(|&ty| check_matrix_type(module.cx, ty))?;
        check_bfloat16_function(module.cx, base_name(module.function_name(id)), signature)?;
    }
    Ok(())
}

fn check_matrix_type(cx: &Context, ty: TypeId) -> Result<()> {
    let (Type::Target { ints, .. }, Some(_)) = (&cx[ty], matrix_component(cx, ty)) else { return Ok(()) };
    let fault = match **ints {
        [scope, ..] if scope > Scope::Invocation as u32 => "Unsupported Scope parameter",
        [_, _, _, usage] if CooperativeMatrixUse::from_u32(usage).is_some() => return Ok(()),
        _ => "Incorrect Use parameter, should be MatrixA, MatrixB or Accumulator",
    };
    bail!(InvalidInstruction, "OpTypeCooperativeMatrixKHR\n{fault}")
}

fn check_thread_queries(module: &Module, options: &Options) -> Result<()> {
    const EXTENSION: Extension = Extension::SPV_INTEL_hw_thread_queries;
    let queries = [vendor::BuiltIn::SubDeviceIDINTEL as u32, vendor::BuiltIn::GlobalHWThreadIDINTEL as u32];
    let is_query = |id| variable_named(module.global_name(id)).is_some_and(|builtin| queries.contains(&builtin));
    let Some((id, global)) = module.globals.iter().find(|&(id, _)| is_query(id) && !options.allows(EXTENSION)) else {
        return Ok(());
    };
    let (name, space, ty) = (module.global_name(id), global.space.0, ir::print::ty(module, global.ty));
    let message = format!(
        "{EXTENSION}\nPlease report to https://github.com/intel/llvm in case if you see this error.\n\
         Ref LLVM Value:\n@{name} = external addrspace({space}) global {ty}"
    );
    Err(Error::new(ErrorKind::DeprecatedExtension, message).with_extension_help(EXTENSION))
}

/// The name of a function of `cl_intel_bfloat16_conversions` gives its types.
fn check_bfloat16_function(cx: &Context, name: &str, signature: &ir::Signature) -> Result<()> {
    let lanes_in = |pattern| Affixes::parse(pattern, name)?.get(Slot::Lanes);
    let (lanes, [prefix, suffix], scalars) = match (lanes_in(TO_BFLOAT16), lanes_in(FROM_BFLOAT16)) {
        (Some(lanes), _) => (lanes, ["ConvertBFloat16", "AsUShort"], [(TypeId::I16, "i16"), (TypeId::F32, "float")]),
        (_, Some(lanes)) => (lanes, ["ConvertAsBFloat16", "Float"], [(TypeId::F32, "float"), (TypeId::I16, "i16")]),
        _ => return Ok(()),
    };
    let types = [signature.result, signature.params.first().copied().unwrap_or(TypeId::VOID)];
    let scalars_fit = types.map(|ty| matrix_component(cx, ty).unwrap_or(cx.scalar(ty))) == scalars.map(|(ty, _)| ty);
    let lanes_fit = types.iter().all(|&ty| cx.lanes(ty).unwrap_or(1) == lanes);
    let [(_, result), (_, input)] = scalars;
    let message = match lanes {
        _ if scalars_fit && lanes_fit => return Ok(()),
        1 => format!("Op{prefix}{suffix} must be of {result} and take {input}"),
        _ => {
            let n = if scalars_fit { lanes.to_string() } else { "N".into() };
            format!("Op{prefix}{n}{suffix}{n} must be of <{n} x {result}> and take <{n} x {input}>")
        }
    };
    bail!(InvalidInstruction, "{name}\n{message}")
}

/// Once they are instructions.
pub fn check_instructions(module: &mut Module, options: &Options) -> Result<()> {
    Operation::check_each(module, |operation| check_instruction(module, options, operation))
}

fn check_instruction(module: &Module, options: &Options, operation: &Operation) -> Result<()> {
    const JOINT_MATRIX: Extension = Extension::SPV_INTEL_joint_matrix;
    let opcode = operation.opcode;

    if OF_MATRICES.iter().any(|rule| rule.opcodes.contains(&opcode) && (rule.applies)(operation))
        && !options.allows(JOINT_MATRIX)
    {
        bail!(
            InvalidInstruction,
            "Op{}\nCan be used with cooperative matrices only when {JOINT_MATRIX} is enabled",
            operation.name()
        );
    }
    let takes_handle =
        (Op::ConvertHandleToImageINTEL as u32..=Op::ConvertHandleToSampledImageINTEL as u32).contains(&opcode);
    if takes_handle && operation.operand_type(0) != module.size_type() {
        bail!(
            InvalidInstruction,
            "Op{}\nParameter value must be a 32-bit scalar in case of Physical32 addressing model or a 64-bit scalar \
             in case of Physical64 addressing model\nType size: {}\nAddressing model: Physical{}",
            operation.name(),
            module.layout().bits(operation.operand_type(0)),
            module.pointer_bits()
        );
    }
    if opcode == vendor::Op::SubgroupScaledMatrixMultiplyAccumulateINTEL as u32 {
        let flags = operation.inst.operands.last().and_then(|last| last.as_literal()).unwrap_or(0);
        let known = grammar::bits(flags)
            .filter_map(|bit| grammar::enumerant(grammar::OperandKind::MatrixMultiplyAccumulateOperands, bit));
        for extension in
            known.flat_map(|flag| flag.requires.known_extensions()).filter(|&extension| !options.allows(extension))
        {
            if let Some((_, bits)) = extension.name().rsplit_once("_float") {
                return Err(Error::requires_extension(
                    extension,
                    &format!("{} with FP{bits} operand flags", operation.name()),
                ));
            }
        }
    }
    Ok(())
}
