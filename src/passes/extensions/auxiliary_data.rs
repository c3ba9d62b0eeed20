//! `NonSemantic.AuxData`: the attributes and the metadata of functions and variables, carried as they are.

use crate::error::{Result, bail};
use crate::grammar::ExtInstSet;
use crate::grammar::vendor::AuxDataOp;
use crate::ir::{
    Attachments, Attribute, AttributeSet, ConstId, Constant, Context, Metadata, MetadataId, Module, NonSemantic,
    Symbol, Value,
};
use crate::options::{Options, SpirvVersion};

/// The kinds of metadata that travel by other means.
const CARRIED_OTHERWISE: [&str; 3] = ["dbg", "spirv.Decorations", "spirv.ParameterDecorations"];

/// The attributes of functions that are keywords. Any other name is read as a string attribute.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alwaysinline", "argmemonly", "cold", "convergent", "disable_sanitizer_instrumentation", "hot",
    "inaccessiblemem_or_argmemonly", "inaccessiblememonly", "inlinehint", "minsize", "mustprogress", "naked",
    "nobuiltin", "nocallback", "nocf_check", "noduplicate", "nofree", "noimplicitfloat", "noinline", "nomerge",
    "nonlazybind", "noprofile", "norecurse", "noredzone", "noreturn", "nosanitize_coverage", "nosync", "nounwind",
    "null_pointer_is_valid", "optforfuzzing", "optnone", "optsize", "readnone", "readonly", "returns_twice",
    "safestack", "sanitize_address", "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag", "sanitize_thread",
    "shadowcallstack", "speculatable", "speculative_load_hardening", "ssp", "sspreq", "sspstrong", "strictfp",
    "willreturn", "writeonly",
];

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.preserve_auxdata {
        return Ok(());
    }
    let (cx, mut found) = (module.cx, Vec::new());
    for (id, function) in module.functions.iter() {
        // SPIR-V has no declarations of these.
        if function.intrinsic.is_none() && !function.signature(cx).variadic {
            let kinds = [AuxDataOp::FunctionAttribute, AuxDataOp::FunctionMetadata];
            let attributes = &cx[function.attributes].function;
            found.extend(describe(module, module.function_address(id), kinds, attributes, &function.metadata));
        }
    }
    for (id, global) in module.globals.iter().filter(|(_, global)| cx.name_text(global.section) != "llvm.metadata") {
        let kinds = [AuxDataOp::GlobalVariableAttribute, AuxDataOp::GlobalVariableMetadata];
        found.extend(describe(module, module.global_address(id), kinds, &global.attributes, &global.metadata));
    }
    for outcome in found {
        match outcome {
            Ok(instruction) => module.spirv.non_semantic.push(instruction),
            Err(kind) => module
                .warnings
                .push(format!("!{} is not preserved: it holds more than strings and constants", &cx[kind])),
        }
    }
    if options.max_version >= SpirvVersion::V1_6 && !module.spirv.non_semantic.is_empty() {
        module.spirv.version = SpirvVersion::V1_6.word();
    }
    Ok(())
}

/// An instruction for each attribute and each attachment, or the kind of an attachment that none can hold.
fn describe(
    module: &Module,
    target: ConstId,
    [for_attribute, for_metadata]: [AuxDataOp; 2],
    attributes: &AttributeSet,
    attachments: &Attachments,
) -> Vec<Result<NonSemantic, Symbol>> {
    let (cx, set) = (module.cx, module.cx.symbol(ExtInstSet::AuxData.name()));
    let instruction = |op: AuxDataOp, name: Symbol, values: Vec<Value>| NonSemantic {
        set,
        instruction: op as u32,
        operands: [target.into(), Value::String(name)].into_iter().chain(values).collect(),
    };
    let attributes = attributes.0.iter().map(|&attribute| match attribute {
        Attribute::String(key, value) if cx[value].is_empty() => (key, Vec::new()),
        Attribute::String(key, value) => (key, vec![Value::String(value)]),
        Attribute::Int(keyword, number) => (cx.symbol(&format!("{keyword}({number})")), Vec::new()),
        Attribute::Flag(keyword) | Attribute::Type(keyword, _) => (cx.symbol(keyword), Vec::new()),
    });
    let attachments = attachments.0.iter().filter(|(kind, _)| !CARRIED_OTHERWISE.contains(&&cx[*kind]));
    let attachments = attachments
        .map(|&(kind, node)| flatten(module, node).map(|values| instruction(for_metadata, kind, values)).ok_or(kind));
    attributes.map(|(name, values)| Ok(instruction(for_attribute, name, values))).chain(attachments).collect()
}

fn flatten(module: &Module, node: MetadataId) -> Option<Vec<Value>> {
    let Metadata::Tuple { operands, .. } = &module.metadata[node] else { return None };
    let value = |operand: &Option<MetadataId>| match module.metadata[(*operand)?] {
        Metadata::String(text) => Some(Value::String(text)),
        Metadata::Constant(constant) => Some(constant.into()),
        _ => None,
    };
    operands.iter().map(value).collect()
}

pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    let cx = module.cx;
    for NonSemantic { instruction, operands, .. } in std::mem::take(&mut module.spirv.non_semantic) {
        let [Value::Const(target), Value::String(name), ref values @ ..] = operands[..] else {
            bail!(InvalidModule, "auxiliary data does not start with its target and a name");
        };
        let is = |op: AuxDataOp| instruction == op as u32;
        match cx[cx.strip_pointer_casts(target)] {
            Constant::Function(id) if is(AuxDataOp::FunctionAttribute) => {
                let (attribute, attributes) =
                    (attribute(cx, name, values, KEYWORDS), &mut module.functions[id].attributes);
                *attributes = cx.edit_attributes(*attributes, |list| list.function.add(attribute));
            }
            Constant::Global(id) if is(AuxDataOp::GlobalVariableAttribute) => {
                module.globals[id].attributes.add(attribute(cx, name, values, &[]));
            }
            _ if CARRIED_OTHERWISE.contains(&&cx[name]) => {}
            Constant::Function(id) if is(AuxDataOp::FunctionMetadata) => {
                let node = tuple(module, values)?;
                module.functions[id].metadata.set(cx, &cx[name], node);
            }
            Constant::Global(id) if is(AuxDataOp::GlobalVariableMetadata) => {
                let node = tuple(module, values)?;
                module.globals[id].metadata.set(cx, &cx[name], node);
            }
            _ => {
                module.warnings.push(format!("auxiliary data of kind {instruction} is not understood, and is left out"))
            }
        }
    }
    Ok(())
}

fn attribute(cx: &Context, name: Symbol, values: &[Value], keywords: &[&'static str]) -> Attribute {
    match (values, keywords.iter().find(|keyword| **keyword == &cx[name])) {
        (&[Value::String(value), ..], _) => Attribute::String(name, value),
        (_, Some(keyword)) => Attribute::Flag(keyword),
        (_, None) => Attribute::String(name, cx.symbol("")),
    }
}

fn tuple(module: &mut Module, values: &[Value]) -> Result<MetadataId> {
    let node = |value: &Value| match *value {
        Value::String(text) => Ok(module.metadata.push(Metadata::String(text))),
        Value::Const(constant) => Ok(module.md_constant(constant)),
        _ => bail!(InvalidModule, "auxiliary metadata holds more than strings and constants"),
    };
    let operands = values.iter().map(node).collect::<Result<Vec<_>>>()?;
    Ok(module.md_tuple(&operands))
}
