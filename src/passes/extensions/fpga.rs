//! The FPGA family's function metadata that is not one key for one decoration.

use spirv::{Decoration as Kind, FunctionParameterAttribute};

use crate::error::Result;
use crate::grammar::{Extension, vendor};
use crate::ir::{Decoration, Module};
use crate::options::Options;

/// The operands of `MathOpDSPModeINTEL`. The second key is left out when it is 0.
const DSP_KEYS: [&str; 2] = ["prefer_dsp", "propagate_dsp_preference"];

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows(Extension::SPV_INTEL_fpga_dsp_control) {
        return Ok(());
    }
    for id in module.functions.ids() {
        let value = |key| Some(module.md_int_at(module.functions[id].metadata.get(module.cx, key)?, 0)? as u32);
        if let [Some(mode), propagate] = DSP_KEYS.map(value) {
            let decoration =
                Decoration::with_literals(Kind::MathOpDSPModeALTERA as u32, &[mode, propagate.unwrap_or(0)]);
            module.functions[id].decorations.push(decoration);
        }
    }
    Ok(())
}

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        for decoration in function.params.iter_mut().flat_map(|param| &mut param.decorations) {
            // The registry made this a parameter attribute, while drivers still expect a decoration.
            if decoration.kind == Kind::FuncParamAttr as u32
                && decoration.literal(0) == Some(FunctionParameterAttribute::RuntimeAlignedALTERA as u32)
            {
                *decoration = Decoration::with_literals(vendor::Decoration::RuntimeAlignedINTEL as u32, &[1]);
            }
        }
        let dsp = function.decorations.extract_if(.., |each| each.kind == Kind::MathOpDSPModeALTERA as u32).last();
        let Some(dsp) = dsp else { continue };
        for (key, value) in
            DSP_KEYS.into_iter().zip([dsp.literal(0), dsp.literal(1).filter(|&propagate| propagate != 0)])
        {
            if let Some(value) = value {
                let node = module.md_i32_tuple(&[value]);
                module.functions[id].metadata.set(module.cx, key, node);
            }
        }
    }
    Ok(())
}
