//! `SPV_INTEL_fp_max_error`: the error that an operation may have, in units in the last place.

use crate::error::{Error, Result, bail};
use crate::grammar::Extension;
use crate::ir::{Attribute, Constant, Decoration, Inst, Module, Op, Rewrite};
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
        let inst = &mut builder.body[id];
        let bits = match demanded(module, inst).map(|text| (text, text.parse::<f32>())) {
            Some(_) if !allowed => return Err(Error::requires_extension(EXTENSION, "")),
            Some((text, Err(_))) => bail!(InvalidLlvmModule, "the accuracy {text:?} is not a number"),
            Some((_, Ok(error))) => Some(error.to_bits()),
            None => permitted(module, inst),
        };
        inst.extras_mut().decorations.push(Decoration::with_literals(MAX_ERROR, bits.as_slice()));
        Ok(Rewrite::Keep)
    })
}

fn demanded<'cx>(module: &Module<'cx>, inst: &Inst) -> Option<&'cx str> {
    match inst.op {
        Op::Call { attributes, .. } => module.cx[attributes].function.string(module.cx, DEMANDED),
        _ => module.md_string_at(inst.metadata(module.cx, DEMANDED)?, 0),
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
