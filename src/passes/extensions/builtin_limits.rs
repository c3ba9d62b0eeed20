//! Refuses the uses of built-ins that depend on the module or on the options, and so are not rows.

use spirv::{Capability, CooperativeMatrixUse, Scope};

use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::{self, Extension, vendor};
use crate::ir::{self, Context, Module, Type, TypeId};
use crate::mapping::builtins::{Affixes, Slot, variable_named};
use crate::mapping::extensions::float_operations::{FROM_BFLOAT16, TO_BFLOAT16, for_matrices};
use crate::mapping::extensions::{Use, matrix_component};
use crate::mapping::mangling::base_name;
use crate::options::Options;

/// While built-ins are still calls.
pub fn check_declarations(module: &mut Module, options: &Options) -> Result<()> {
    check_thread_queries(module, options)?;
    for (id, function) in module.functions.iter().filter(|(_, function)| function.is_declaration()) {
        let signature = function.signature(module.cx);
        signature.params.iter().chain([&signature.result]).try_for_each(|&ty| check_matrix_type(module.cx, ty))?;
        check_bfloat16_function(module, base_name(module.function_name(id)), signature)?;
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
    let Some(id) = module.globals.ids().into_iter().find(|&id| is_query(id) && !options.allows(EXTENSION)) else {
        return Ok(());
    };
    let error = Error::new(ErrorKind::DeprecatedExtension, EXTENSION.name());
    Err(error.at_text(format!("@{}", module.global_name(id))).with_extension_help(EXTENSION))
}

/// The name of a function of `cl_intel_bfloat16_conversions` gives its types.
fn check_bfloat16_function(module: &Module, name: &str, signature: &ir::Signature) -> Result<()> {
    let cx = module.cx;
    let lanes_in = |pattern| Affixes::parse(pattern, name)?.get(Slot::Lanes);
    let (lanes, scalars) = match (lanes_in(TO_BFLOAT16), lanes_in(FROM_BFLOAT16)) {
        (Some(lanes), _) => (lanes, [TypeId::I16, TypeId::F32]),
        (_, Some(lanes)) => (lanes, [TypeId::F32, TypeId::I16]),
        _ => return Ok(()),
    };
    let expected = scalars.map(|scalar| if lanes == 1 { scalar } else { cx.vector_type(scalar, lanes) });
    let types = [signature.result, signature.params.first().copied().unwrap_or(TypeId::VOID)];
    if types.map(|ty| matrix_component(cx, ty).unwrap_or(ty)) != expected {
        let [result, input] = expected.map(|ty| ir::print::ty(module, ty));
        bail!(InvalidInstruction, "{name}\nThe function must be of {result} and take {input}");
    }
    Ok(())
}

/// Once they are instructions.
pub fn check_instructions(module: &mut Module, options: &Options) -> Result<()> {
    Use::check_each(module, |used| check_instruction(module, options, used))
}

fn check_instruction(module: &Module, options: &Options, used: &Use) -> Result<()> {
    const JOINT_MATRIX: Extension = Extension::SPV_INTEL_joint_matrix;
    if for_matrices(used).is_some() && !options.allows(JOINT_MATRIX) {
        bail!(
            InvalidInstruction,
            "Op{}\nCan be used with cooperative matrices only when {JOINT_MATRIX} is enabled",
            used.name()
        );
    }
    let takes_handle =
        grammar::instruction(used.opcode).is_some_and(|each| each.is_enabled_by(Capability::BindlessImagesINTEL));
    if takes_handle && used.operand_type(0) != module.size_type() {
        bail!(
            InvalidInstruction,
            "Op{}\nParameter value must be a 32-bit scalar in case of Physical32 addressing model or a 64-bit scalar \
             in case of Physical64 addressing model\nType size: {}\nAddressing model: Physical{}",
            used.name(),
            module.layout().bits(used.operand_type(0)),
            module.pointer_bits()
        );
    }
    Ok(())
}
