//! What a module says of itself: its language, memory model, extensions and version.

use std::collections::BTreeSet;

use spirv::{AddressingModel, Capability, ExecutionMode, MemoryModel, SourceLanguage};

use super::rows::operands;
use crate::error::{Result, bail};
use crate::ir::{MetadataId, Module, TypeId};
use crate::options::{Options, SpirvVersion};

const SOURCE: &str = "spirv.Source";
const MEMORY_MODEL: &str = "spirv.MemoryModel";
const OPENCL_VERSION: &str = "opencl.ocl.version";
const CXX_VERSION: &str = "opencl.cxx.version";
const USED_EXTENSIONS: &str = "opencl.used.extensions";
const USED_FEATURES: &str = "opencl.used.optional.core.features";

const FEATURES: [(&str, Capability); 2] = [("cl_doubles", Capability::Float64), ("cl_images", Capability::ImageBasic)];

/// `OpSource` gives version 1.2 as 102000.
const MAJOR: u32 = 100_000;
const MINOR: u32 = 1000;
/// The only version of OpenCL whose language is C++.
const OPENCL_CXX: u32 = 2 * MAJOR + MINOR;

/// The options for a module whose triple may name the version to write, as `spirv64v1.2` does.
pub fn options_for_triple(module: &mut Module, options: &Options) -> Result<Options> {
    use SpirvVersion::*;
    let mut options = options.clone();
    let Some((_, minor)) = module.architecture().split_once("v1.") else { return Ok(options) };
    let versions = [V1_0, V1_1, V1_2, V1_3, V1_4, V1_5, V1_6];
    let Some(&version) = minor.parse().ok().and_then(|minor: usize| versions.get(minor)) else {
        bail!(InvalidTargetTriple, "Actual target triple is {}", module.triple)
    };
    if version > options.max_version {
        bail!(TripleMaxVersionIncompatible, "The triple is {}", module.triple);
    }
    (options.max_version, module.spirv.version) = (version, version.word());
    Ok(options)
}

fn nodes<'m>(module: &'m Module, name: &str) -> impl Iterator<Item = MetadataId> + use<'m> {
    module.named_metadata(name).unwrap_or_default().iter().copied()
}

fn pairs<'m>(module: &'m Module, name: &str) -> impl Iterator<Item = (u32, u32)> + use<'m> {
    nodes(module, name).filter_map(|node| Some((module.md_int_at(node, 0)? as u32, module.md_int_at(node, 1)? as u32)))
}

fn strings<'cx>(module: &Module<'cx>, name: &str) -> BTreeSet<&'cx str> {
    let leaves = nodes(module, name).flat_map(|node| operands(module, node));
    leaves.filter_map(|leaf| module.md_as_string(leaf)).flat_map(str::split_whitespace).collect()
}

/// Linked modules each bring a version, of which the highest counts.
fn version(module: &Module, name: &str) -> Option<u32> {
    let encode = |(major, minor): (u32, u32)| major.saturating_mul(MAJOR).saturating_add(minor.saturating_mul(MINOR));
    pairs(module, name).map(encode).max()
}

fn language(module: &Module) -> Option<(u32, u32)> {
    let (language, version) = match (version(module, CXX_VERSION), version(module, OPENCL_VERSION)) {
        (Some(version), _) => (SourceLanguage::CPP_for_OpenCL, version),
        (None, Some(OPENCL_CXX)) => (SourceLanguage::OpenCL_CPP, OPENCL_CXX),
        (None, version) => (SourceLanguage::OpenCL_C, version?),
    };
    Some((language as u32, version))
}

pub fn lower(module: &mut Module) {
    let cx = module.cx;
    let source = pairs(module, SOURCE).next().or_else(|| language(module));
    let memory_model = pairs(module, MEMORY_MODEL).next().map(|(_, model)| model);
    let mut used = &strings(module, USED_EXTENSIONS) | &strings(module, USED_FEATURES);
    let mut capabilities: Vec<u32> =
        FEATURES.iter().filter(|(name, _)| used.remove(name)).map(|&(_, capability)| capability as u32).collect();
    capabilities.extend(nodes(module, "spirv.Capability").filter_map(|node| Some(module.md_int_at(node, 0)? as u32)));
    used.extend(strings(module, "spirv.SourceExtension"));
    let extensions = strings(module, "spirv.Extension");

    let info = &mut module.spirv;
    (info.source, info.memory_model) = (source.or(info.source), memory_model);
    info.capabilities.extend(capabilities);
    info.source_extensions.extend(used.into_iter().map(|name| cx.symbol(name)));
    info.extensions.extend(extensions.into_iter().map(|name| cx.symbol(name)));
}

fn set(module: &mut Module, name: &str, node: MetadataId) {
    *module.named_metadata_mut(name) = vec![node];
}

fn set_pair(module: &mut Module, name: &str, (first, second): (u32, u32)) {
    let node = module.md_i32_tuple(&[first, second]);
    set(module, name, node);
}

fn set_strings(module: &mut Module, name: &str, strings: BTreeSet<&str>) {
    let leaves: Vec<MetadataId> = strings.into_iter().map(|text| module.md_string(text)).collect();
    let node = module.md_tuple(&leaves);
    set(module, name, node);
}

pub fn raise(module: &mut Module) {
    let cx = module.cx;
    let addressing =
        if module.pointer_bits() == 32 { AddressingModel::Physical32 } else { AddressingModel::Physical64 };
    set_pair(
        module,
        MEMORY_MODEL,
        (addressing as u32, module.spirv.memory_model.unwrap_or(MemoryModel::OpenCL as u32)),
    );
    let modes = module.functions.iter().flat_map(|(_, function)| &function.execution_modes);
    let limits_fusing = [ExecutionMode::ContractionOff as u32, ExecutionMode::FPFastMathDefault as u32];
    if modes.into_iter().all(|mode| !limits_fusing.contains(&mode.kind)) {
        module.named_metadata_mut("opencl.enable.FP_CONTRACT");
    }
    raise_language(module);

    let extensions = module.spirv.source_extensions.iter().map(|&name| &cx[name]).collect();
    set_strings(module, USED_EXTENSIONS, extensions);
    let features = FEATURES.iter().filter(|&&(_, capability)| module.spirv.capabilities.contains(&(capability as u32)));
    set_strings(module, USED_FEATURES, features.map(|&(name, _)| name).collect());
    if let Some(generator) = module.spirv.generator {
        let halves =
            [generator >> u16::BITS, generator].map(|half| module.md_constant(cx.int(TypeId::I16, half.into())));
        let node = module.md_tuple(&halves);
        set(module, "spirv.Generator", node);
    }
}

fn raise_language(module: &mut Module) {
    let (language, version) = module.spirv.source.unwrap_or((SourceLanguage::Unknown as u32, 0));
    let own = (version / MAJOR, version % MAJOR / MINOR);
    let is_cxx = language == SourceLanguage::CPP_for_OpenCL as u32;
    // C++ for OpenCL 1.0 extends OpenCL C 2.0, and later versions extend 3.0.
    let opencl = match own {
        (1, _) if is_cxx => (2, 0),
        _ if is_cxx => (3, 0),
        _ => own,
    };
    set_pair(module, SOURCE, (language, version));
    set_pair(module, "opencl.spir.version", if opencl > (1, 2) { (2, 0) } else { (1, 2) });
    if is_cxx {
        set_pair(module, CXX_VERSION, own);
    }
    if is_cxx || language == SourceLanguage::OpenCL_C as u32 {
        set_pair(module, OPENCL_VERSION, opencl);
    }
}
