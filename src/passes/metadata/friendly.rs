//! The metadata of SPIR-V-friendly IR that lists decorations and execution modes by their numbers.

use spirv::{Decoration as Kind, ExecutionMode};

use super::rows::{for_each_extras, operands};
use crate::error::{Result, bail};
use crate::grammar::{self, OperandKind, OperandQuantifier};
use crate::ir::{Attachments, Constant, Decoration, Enumerant, FunctionId, Metadata, MetadataId, Module, Type, Value};
use crate::mapping::availability::lacks_extension;
use crate::mapping::execution_modes::is_dispensable;
use crate::options::{Options, TargetEnv};
use crate::passes::add_decorations;

const DECORATIONS: &str = "spirv.Decorations";
const PARAMETER_DECORATIONS: &str = "spirv.ParameterDecorations";
const EXECUTION_MODES: &str = "spirv.ExecutionMode";

/// The decorations that the reader has also said in LLVM's own terms.
const TRANSCRIBED: [Kind; 7] = [
    Kind::LinkageAttributes,
    Kind::Constant,
    Kind::BuiltIn,
    Kind::FuncParamAttr,
    Kind::Volatile,
    Kind::Alignment,
    Kind::AlignmentId,
];

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    for id in module.globals.ids() {
        let list = module.globals[id].metadata.take(module.cx, DECORATIONS);
        let found = decorations(module, list).map_err(|error| error.at_text(format!("@{}", module.global_name(id))))?;
        add_decorations(&mut module.globals[id].decorations, found);
    }
    for id in module.functions.ids() {
        lower_function(module, id).map_err(|error| error.in_function(module.function_name(id)))?;
    }
    let mut outcome = Ok(());
    for_each_extras(module, |module, function, extras| {
        match decorations(module, extras.metadata.take(module.cx, DECORATIONS)) {
            Ok(found) => add_decorations(&mut extras.decorations, found),
            Err(error) => outcome = Err(error.in_function(module.function_name(function))),
        }
    });
    outcome?;
    let modes = std::mem::take(module.named_metadata_mut(EXECUTION_MODES));
    module.named_metadata.retain(|named| &module.cx[named.name] != EXECUTION_MODES);
    modes.into_iter().try_for_each(|mode| lower_execution_mode(module, options, mode))
}

fn lower_function(module: &mut Module, id: FunctionId) -> Result<()> {
    let list = module.functions[id].metadata.take(module.cx, DECORATIONS);
    let found = decorations(module, list)?;
    add_decorations(&mut module.functions[id].decorations, found);
    let Some(lists) = module.functions[id].metadata.take(module.cx, PARAMETER_DECORATIONS) else { return Ok(()) };
    for index in 0..module.functions[id].params.len() {
        let found = decorations(module, module.md_operand(lists, index))?;
        add_decorations(&mut module.functions[id].params[index].decorations, found);
    }
    Ok(())
}

fn decorations(module: &Module, list: Option<MetadataId>) -> Result<Vec<Decoration>> {
    let nodes = list.iter().flat_map(|&list| module.md_operands(list)).flatten();
    nodes.map(|&node| enumerant(module, OperandKind::Decoration, &operands(module, node))).collect()
}

/// From `i32 number, operand...`. Front ends give a value to some tokens that take none; that is left out.
fn enumerant(module: &Module, kind: OperandKind, nodes: &[MetadataId]) -> Result<Enumerant> {
    let number = nodes.first().and_then(|&first| module.md_as_int(first));
    let Some(known) = number.and_then(|number| grammar::enumerant(kind, number.try_into().ok()?)) else {
        bail!(InvalidLlvmModule, "a node of spirv.* metadata does not start with the number of a known {kind:?}")
    };
    let repeats = known.parameters.last().is_some_and(|last| last.quantifier == OperandQuantifier::ZeroOrMore);
    let count = if repeats { nodes.len() } else { known.parameters.len() };
    let mut values = Vec::new();
    for (index, &node) in nodes[1..].iter().take(count).enumerate() {
        let wanted = known.parameters[index.min(known.parameters.len() - 1)].kind;
        match operand(module, wanted, node) {
            Some(value) => values.push(value),
            None => bail!(InvalidLlvmModule, "operand {} of the {kind:?} {} is no {wanted:?}", index + 1, known.name),
        }
    }
    Ok(Enumerant::new(known.value, &values))
}

pub(super) fn operand(module: &Module, kind: OperandKind, node: MetadataId) -> Option<Value> {
    match module.metadata[node] {
        Metadata::String(text) if kind == OperandKind::LiteralString => Some(Value::String(text)),
        Metadata::String(name) => Some(Value::Literal(grammar::enumerant_named(kind, &module.cx[name])?.value)),
        Metadata::Constant(constant) => match module.cx[constant] {
            _ if grammar::is_id(kind) => Some(constant.into()),
            Constant::Int(bits) | Constant::Float(bits) => Some(Value::Literal(bits as u32)),
            _ => None,
        },
        _ => Some(module.md_as_constant(module.md_operand(node, 0)?).filter(|_| grammar::is_id(kind))?.into()),
    }
}

fn lower_execution_mode(module: &mut Module, options: &Options, node: MetadataId) -> Result<()> {
    // The optimiser leaves `null` for a function that it has removed.
    let Some(target) = module.md_operand(node, 0) else { return Ok(()) };
    let target = module.md_as_constant(target).map(|address| &module.cx[module.cx.strip_pointer_casts(address)]);
    let Some(&Constant::Function(function)) = target else {
        bail!(InvalidLlvmModule, "a node of !{EXECUTION_MODES} does not start with a function")
    };
    let name = module.function_name(function);
    let mode = enumerant(module, OperandKind::ExecutionMode, &operands(module, node)[1..]);
    let mut mode = mode.map_err(|error| error.in_function(name))?;
    if mode.kind == ExecutionMode::FPFastMathDefault as u32 {
        // Metadata cannot hold a type, so a constant stands for its own.
        let ty = mode.operands.first().and_then(|first| Some(module.cx.const_type(first.as_const()?)));
        match ty.filter(|&ty| matches!(module.cx[ty], Type::Float(_))) {
            Some(ty) => mode.operands[0] = Value::Type(ty),
            None => bail!(InvalidLlvmModule, "the FPFastMathDefault of @{name} does not start with a float"),
        }
    }
    // The writer asks for the extension of any other.
    if is_dispensable(mode.kind) && lacks_extension(options, OperandKind::ExecutionMode, mode.kind) {
        let mode = grammar::enumerant(OperandKind::ExecutionMode, mode.kind).map_or("", |known| known.name);
        module.warnings.push(format!("execution mode {mode} of @{name} is left out: its extension is not allowed"));
    } else {
        module.functions[function].execution_modes.push(mode);
    }
    Ok(())
}

pub fn raise(module: &mut Module, options: &Options) {
    let is_friendly = options.target_env == TargetEnv::SpirvFriendly;
    for id in module.globals.ids() {
        let decorations = std::mem::take(&mut module.globals[id].decorations);
        if any_needs_metadata(&decorations) || is_friendly && !decorations.is_empty() {
            let list = decoration_list(module, decorations);
            module.globals[id].metadata.set(module.cx, DECORATIONS, list);
        }
    }
    for id in module.functions.ids() {
        raise_function(module, id, is_friendly);
    }
    for_each_extras(module, |module, _, extras| {
        attach_decorations(module, std::mem::take(&mut extras.decorations), &mut extras.metadata);
    });
}

fn needs_metadata(decoration: &Decoration) -> bool {
    TRANSCRIBED.iter().all(|&kind| kind as u32 != decoration.kind)
}

fn any_needs_metadata(decorations: &[Decoration]) -> bool {
    decorations.iter().any(needs_metadata)
}

fn attach_decorations(module: &mut Module, decorations: Vec<Decoration>, metadata: &mut Attachments) {
    if !decorations.is_empty() {
        metadata.set(module.cx, DECORATIONS, decoration_list(module, decorations));
    }
}

fn raise_function(module: &mut Module, id: FunctionId, is_friendly: bool) {
    let function = &mut module.functions[id];
    let mut metadata = std::mem::take(&mut function.metadata);
    let own: Vec<Decoration> = function.decorations.drain(..).filter(needs_metadata).collect();
    let modes = std::mem::take(&mut function.execution_modes);
    let lists_all = is_friendly && function.is_kernel();
    let is_wanted =
        |decorations: &[Decoration]| any_needs_metadata(decorations) || lists_all && !decorations.is_empty();
    let lists: Vec<Vec<Decoration>> =
        function.params.iter_mut().map(|param| std::mem::take(&mut param.decorations)).collect();

    attach_decorations(module, own, &mut metadata);
    if lists.iter().any(|list| is_wanted(list)) {
        let lists: Vec<MetadataId> = lists.into_iter().map(|list| decoration_list(module, list)).collect();
        metadata.set(module.cx, PARAMETER_DECORATIONS, module.md_tuple(&lists));
    }
    module.functions[id].metadata = metadata;
    for mode in modes.iter().filter(|mode| mode.kind != ExecutionMode::ContractionOff as u32) {
        let mut nodes = vec![module.md_constant(module.function_address(id))];
        nodes.extend(super::registers::raise_mode(module, mode).unwrap_or_else(|| enumerant_nodes(module, mode)));
        let node = module.md_tuple(&nodes);
        module.named_metadata_mut(EXECUTION_MODES).push(node);
    }
}

fn decoration_list(module: &mut Module, mut decorations: Vec<Decoration>) -> MetadataId {
    decorations.sort_by_key(|decoration| decoration.kind);
    let mut node = |decoration| {
        let nodes = enumerant_nodes(module, decoration);
        module.md_tuple(&nodes)
    };
    let nodes: Vec<MetadataId> = decorations.iter().map(&mut node).collect();
    module.md_tuple(&nodes)
}

fn enumerant_nodes(module: &mut Module, enumerant: &Enumerant) -> Vec<MetadataId> {
    let values = std::iter::once(Value::Literal(enumerant.kind)).chain(enumerant.operands.iter().copied());
    values.filter_map(|value| value_node(module, value)).collect()
}

/// `None` for what metadata cannot hold.
pub(super) fn value_node(module: &mut Module, value: Value) -> Option<MetadataId> {
    match value {
        Value::Literal(word) => Some(module.md_i32(word)),
        Value::String(text) => Some(module.metadata.push(Metadata::String(text))),
        Value::Const(constant) if !matches!(module.cx[constant], Constant::Spirv { .. }) => {
            Some(module.md_constant(constant))
        }
        Value::Type(ty) if module.cx.float_kind(ty).is_some() => Some(module.md_constant(module.cx.poison(ty))),
        _ => None,
    }
}
