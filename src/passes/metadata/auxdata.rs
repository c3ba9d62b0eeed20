//! `NonSemantic.AuxData`, which carries the attributes and the metadata of functions and variables as they are.

use super::friendly::value_node;
use crate::ir::{
    Attachments, Attribute, AttributeSet, ConstId, Constant, Context, Metadata, Module, NonSemantic, Symbol, Value,
};
use crate::options::{Options, SpirvVersion};
use crate::spirv::grammar::ExtInstSet;
use crate::spirv::grammar::vendor::AuxDataOp;

/// The instructions for the attributes and for the metadata of one kind of owner.
type Instructions = (u32, u32);
const OF_FUNCTION: Instructions = (AuxDataOp::FunctionAttribute as u32, AuxDataOp::FunctionMetadata as u32);
const OF_GLOBAL: Instructions = (AuxDataOp::GlobalVariableAttribute as u32, AuxDataOp::GlobalVariableMetadata as u32);

/// The names that come back as LLVM's own attributes. The set spells them like attributes that are strings.
#[rustfmt::skip]
const FLAGS: [&str; 30] = [
    "alwaysinline", "argmemonly", "cold", "convergent", "hot", "inaccessiblemem_or_argmemonly", "inaccessiblememonly",
    "inlinehint", "minsize", "mustprogress", "nobuiltin", "nocallback", "noduplicate", "nofree", "noimplicitfloat",
    "noinline", "nomerge", "norecurse", "noreturn", "nosync", "nounwind", "optnone", "optsize", "readnone", "readonly",
    "returns_twice", "speculatable", "strictfp", "willreturn", "writeonly",
];

pub fn lower(module: &mut Module, options: &Options) {
    if !options.preserve_auxdata {
        return;
    }
    let mut found = Vec::new();
    for (id, function) in module.functions.iter().filter(|&(id, _)| !module.function_name(id).starts_with("llvm.")) {
        let attributes = &module.cx[function.attributes].function;
        found.extend(instructions(module, module.function_address(id), OF_FUNCTION, attributes, &function.metadata));
    }
    for (id, global) in
        module.globals.iter().filter(|(_, global)| module.cx.name_text(global.section) != "llvm.metadata")
    {
        found.extend(instructions(module, module.global_address(id), OF_GLOBAL, &global.attributes, &global.metadata));
    }
    if !found.is_empty() && options.max_version >= SpirvVersion::V1_6 {
        module.spirv.version = SpirvVersion::V1_6.word();
    }
    module.spirv.non_semantic.extend(found);
}

/// The set has no form for attributes with a number or a type, nor for metadata that holds other nodes.
fn instructions(
    module: &Module,
    owner: ConstId,
    (for_attribute, for_metadata): Instructions,
    attributes: &AttributeSet,
    metadata: &Attachments,
) -> Vec<NonSemantic> {
    let cx = module.cx;
    let of_attributes = attributes.0.iter().filter_map(|attribute| match *attribute {
        Attribute::Flag(name) => Some((for_attribute, cx.symbol(name), Vec::new())),
        Attribute::String(key, value) if cx[value].is_empty() => Some((for_attribute, key, Vec::new())),
        Attribute::String(key, value) => Some((for_attribute, key, vec![Value::String(value)])),
        Attribute::Int(..) | Attribute::Type(..) => None,
    });
    let of_metadata = metadata.0.iter().filter_map(|&(key, node)| {
        let Metadata::Tuple { operands, .. } = &module.metadata[node] else { return None };
        let values = operands.iter().map(|operand| match module.metadata[(*operand)?] {
            Metadata::String(text) => Some(Value::String(text)),
            Metadata::Constant(constant) => Some(constant.into()),
            _ => None,
        });
        Some((for_metadata, key, values.collect::<Option<_>>()?))
    });
    let set = cx.symbol(ExtInstSet::AuxData.name());
    let instruction = |(instruction, key, values): (u32, Symbol, Vec<Value>)| {
        let operands = [owner.into(), Value::String(key)].into_iter().chain(values).collect();
        NonSemantic { set, instruction, operands }
    };
    of_attributes.chain(of_metadata).map(instruction).collect()
}

pub fn raise(module: &mut Module, options: &Options) {
    let cx = module.cx;
    for NonSemantic { set, instruction, operands } in std::mem::take(&mut module.spirv.non_semantic) {
        let &[Value::Const(owner), Value::String(key), ref values @ ..] = &operands[..] else { continue };
        if !options.preserve_auxdata || &cx[set] != ExtInstSet::AuxData.name() || &cx[key] == "dbg" {
            continue;
        }
        let owner = &cx[cx.strip_pointer_casts(owner)];
        if instruction == OF_FUNCTION.0 || instruction == OF_GLOBAL.0 {
            let attribute = attribute(cx, key, values.first().copied());
            match *owner {
                Constant::Function(id) => {
                    let function = &mut module.functions[id];
                    function.attributes = cx.edit_attributes(function.attributes, |all| all.function.add(attribute));
                }
                Constant::Global(id) => module.globals[id].attributes.add(attribute),
                _ => {}
            }
        } else {
            let nodes: Vec<_> = values.iter().filter_map(|&value| value_node(module, value)).collect();
            let node = module.md_tuple(&nodes);
            match *owner {
                Constant::Function(id) => module.functions[id].metadata.set(cx, &cx[key], node),
                Constant::Global(id) => module.globals[id].metadata.set(cx, &cx[key], node),
                _ => {}
            }
        }
    }
}

fn attribute(cx: &Context, key: Symbol, value: Option<Value>) -> Attribute {
    match value {
        Some(Value::String(value)) => Attribute::String(key, value),
        _ => FLAGS
            .into_iter()
            .find(|flag| *flag == &cx[key])
            .map_or(Attribute::String(key, cx.symbol("")), Attribute::Flag),
    }
}
