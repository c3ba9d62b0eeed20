//! Readies a module that was read from SPIR-V for being linked and written again, perhaps for an older device.
//!
//! Raising and lowering do most of the fitting: what has become an instruction or an intrinsic of LLVM's is written in
//! whatever way the options allow. Here are the instructions that would stay calls, and so still need their extension.

mod atomics;
mod dot_products;

use spirv::Decoration as Kind;

use crate::error::Result;
use crate::grammar::{OperandKind, vendor};
use crate::ir::*;
use crate::mapping::availability::is_available;
use crate::options::Options;

/// How the names start of the functions that translators add for an intrinsic, and export.
const HELPERS: [&str; 3] = ["spirv.llvm_", "llvm_bitreverse_", "llvm_sadd_with_overflow_"];

/// The decorations of extensions that only tune a program, and that raising would turn into demands.
const HINTS: [u32; 10] = [
    Kind::CacheControlLoadINTEL as u32,
    Kind::CacheControlStoreINTEL as u32,
    Kind::BufferLocationALTERA as u32,
    Kind::StallEnableALTERA as u32,
    Kind::StallFreeALTERA as u32,
    Kind::FuseLoopsInFunctionALTERA as u32,
    Kind::InitiationIntervalALTERA as u32,
    Kind::MaxConcurrencyALTERA as u32,
    Kind::PipelineEnableALTERA as u32,
    vendor::Decoration::RuntimeAlignedINTEL as u32,
];

pub fn run(module: &mut Module, options: &Options) -> Result<()> {
    drop_decorations(module, options);
    atomics::replace(module, options)?;
    dot_products::expand(module, options)
}

/// Drops the hints that are not allowed. Linkage goes too: the symbol has it, and linking may change it.
fn drop_decorations(module: &mut Module, options: &Options) {
    let sift = |decorations: &mut Vec<Decoration>| {
        decorations.retain(|&Decoration { kind, .. }| {
            kind != Kind::LinkageAttributes as u32
                && (!HINTS.contains(&kind) || is_available(options, OperandKind::Decoration, kind))
        });
    };
    module.globals.iter_mut().for_each(|(_, global)| sift(&mut global.decorations));
    for (_, function) in module.functions.iter_mut() {
        sift(&mut function.decorations);
        function.params.iter_mut().for_each(|param| sift(&mut param.decorations));
        let Some(body) = &mut function.body else { continue };
        body.for_each_special_mut(|inst| inst.extras.iter_mut().for_each(|extras| sift(&mut extras.decorations)));
    }
}

/// Drops what a raised module says only because it was SPIR-V: its version and capabilities, which are worked out anew,
/// and the names of helpers and constructors, which two modules may both have.
pub fn forget_origin(module: &mut Module) {
    let cx = module.cx;
    module.spirv = SpirvInfo { has_opencl_names: module.spirv.has_opencl_names, ..SpirvInfo::default() };
    hide_helpers(module);
    let lists = module.globals.ids().into_iter().filter(|&id| CONSTRUCTOR_LISTS.contains(&module.global_name(id)));
    for entry in lists.flat_map(|id| module.list_entries(id)).collect::<Vec<_>>() {
        if let Some(id) = cx.const_member(entry, 1).and_then(|address| cx[address].as_function())
            && module.functions[id].is_kernel()
        {
            module.functions[id].linkage = Linkage::Internal;
        }
    }
}

pub fn hide_helpers(module: &mut Module) {
    for id in module.functions.ids() {
        let is_helper = HELPERS.iter().any(|start| module.function_name(id).starts_with(start));
        if is_helper && !module.functions[id].is_declaration() {
            module.functions[id].linkage = Linkage::Internal;
        }
    }
}
