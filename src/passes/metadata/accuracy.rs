//! `SPV_INTEL_fp_max_error`: the error that an operation may have, in units in the last place.

use crate::error::{Error, Result, bail};
use crate::grammar::Extension;
use crate::ir::{Attribute, Builder, Constant, Decoration, Inst, Module, Op, Rewrite};
use crate::mapping::accuracy::promised_error;
use crate::mapping::mangling::demangle;
use crate::options::Options;
use crate::passes::rewrite_module;

const EXTENSION: Extension = Extension::SPV_INTEL_fp_max_error;
const MAX_ERROR: u32 = spirv::Decoration::FPMaxErrorDecorationINTEL as u32;
/// An attribute of a call, and metadata of any other instruction. It is a demand, while `!fpmath` is a permission.
const DEMANDED: &str = "fpbuiltin-max-error";

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let allowed = options.allows(EXTENSION);
    // The key is interned only if the module has it somewhere.
    if !allowed && !module.cx.has_symbol(DEMANDED) {
        return Ok(());
    }
    let wanted =
        |module: &Module, inst: &Inst| demanded(module, inst).is_some() || allowed && permitted(module, inst).is_some();
    rewrite_module(module, wanted, |module, builder, id| {
        let inst = &builder.body[id];
        let bits = match demanded(module, inst).map(|text| (text, text.parse::<f32>())) {
            Some((text, Err(_))) => bail!(InvalidLlvmModule, "the accuracy {text:?} is not a number"),
            Some((_, Ok(error))) if allowed => Some(error.to_bits()),
            Some((_, Ok(error))) if promised(module, builder, inst).is_some_and(|promised| promised <= error) => {
                return Ok(Rewrite::Keep);
            }
            Some(_) => return Err(Error::requires_extension(EXTENSION, "OpenCL does not promise this accuracy")),
            None => permitted(module, inst),
        };
        builder.body[id].extras_mut().decorations.push(Decoration::with_literals(MAX_ERROR, bits.as_slice()));
        Ok(Rewrite::Keep)
    })
}

fn demanded<'cx>(module: &Module<'cx>, inst: &Inst) -> Option<&'cx str> {
    match inst.op {
        Op::Call { attributes, .. } => module.cx[attributes].function.string(module.cx, DEMANDED),
        _ => module.md_string_at(inst.metadata(module.cx, DEMANDED)?, 0),
    }
}

/// The greatest error that OpenCL allows the instruction anyway.
fn promised(module: &Module, builder: &Builder, inst: &Inst) -> Option<f32> {
    let kind = inst.operands.iter().find_map(|&operand| module.cx.float_kind(builder.type_of(operand)))?;
    promised_error(operation_name(module, inst)?, kind)
}

fn operation_name<'cx>(module: &Module<'cx>, inst: &Inst) -> Option<&'cx str> {
    if let Op::Binary(op) = inst.op {
        return Some(op.keyword());
    }
    let callee = module.callee(inst).filter(|&callee| module.functions[callee].is_declaration())?;
    let symbol = module.function_name(callee);
    match symbol.strip_prefix("llvm.") {
        Some(intrinsic) => intrinsic.trim_start_matches("fpbuiltin.").split('.').next(),
        None => Some(demangle(symbol).map_or(symbol, |signature| signature.name).trim_start_matches("__spirv_ocl_")),
    }
}

/// The bits of the `float` in `!fpmath`.
fn permitted(module: &Module, inst: &Inst) -> Option<u32> {
    match module.cx[module.md_as_constant(module.md_operand(inst.metadata(module.cx, "fpmath")?, 0)?)?] {
        Constant::Float(bits) => Some(bits as u32),
        _ => None,
    }
}

pub fn raise(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    if !module.spirv.capabilities.contains(&(spirv::Capability::FPMaxErrorINTEL as u32)) {
        return Ok(());
    }
    rewrite_module(
        module,
        |_, inst| !inst.decorations().is_empty(),
        |module, builder, id| {
            let inst = &mut builder.body[id];
            let found = inst.extras_mut().decorations.extract_if(.., |each| each.kind == MAX_ERROR).last();
            let Some(bits) = found.and_then(|found| found.literal(0)) else { return Ok(Rewrite::Keep) };
            let text = format!("{:.6}", f32::from_bits(bits));
            if let Op::Call { attributes, .. } = &mut inst.op {
                let demand = Attribute::String(cx.symbol(DEMANDED), cx.symbol(&text));
                *attributes = cx.edit_attributes(*attributes, |all| all.function.add(demand));
            } else {
                let text = module.md_string(&text);
                inst.extras_mut().metadata.set(cx, DEMANDED, module.md_tuple(&[text]));
            }
            Ok(Rewrite::Keep)
        },
    )
}
