//! Checks debug information: what each field refers to, and that code stays within its subprogram.

use super::rules::{Rule, Verdict, require};
use super::{Fault, Place};
use crate::ir::debug::dwarf::op;
use crate::ir::debug::{COMPILE_UNITS, DEBUG_ATTACHMENT, Field, Format, Kind, expression};
use crate::ir::*;

/// The subprograms that the local scopes and the locations are in.
pub struct Scopes {
    /// For a location, that of its own scope.
    innermost: Vec<Option<MetadataId>>,
    /// For a location, that of the function which it was inlined into, or else its own.
    outermost: Vec<Option<MetadataId>>,
}

/// Checks all but the instructions. Every handle is known to exist.
pub fn check(module: &Module) -> Result<Scopes, Fault> {
    let innermost = chain_ends(module, |node| match node {
        Metadata::Location(location) => Some(location.scope),
        Metadata::Debug(node) if is_block(node.kind) => node.reference(Field::Scope),
        _ => None,
    });
    let outermost = chain_ends(module, |node| match node {
        Metadata::Location(location) => location.inlined_at,
        _ => None,
    });
    let innermost: Vec<_> =
        innermost.into_iter().map(|end| end.filter(|&id| is(module, id, Kind::Subprogram))).collect();
    let outermost = outermost.into_iter().map(|end| innermost[end?.index()]).collect();
    let scopes = Scopes { innermost, outermost };

    let mut is_listed = SideTable::<MetadataId, bool>::default();
    for &unit in module.named_metadata(COMPILE_UNITS).unwrap_or_default() {
        require(is(module, unit, Kind::CompileUnit), Rule::DebugUnits)?;
        is_listed[unit] = true;
    }
    for (id, metadata) in module.metadata.iter() {
        match metadata {
            Metadata::Location(location) => {
                let is_inlined_well = location.inlined_at.is_none_or(|at| module.debug_location(at).is_some());
                let is_scoped = scopes.innermost[id.index()].and(scopes.outermost[id.index()]).is_some();
                require(is_scoped && is_inlined_well && module.debug_node(location.scope).is_some(), Rule::DebugScope)?;
            }
            Metadata::Debug(node) => {
                check_node(module, node)?;
                require(node.kind != Kind::CompileUnit || is_listed[id], Rule::DebugUnits)?;
                require(!is_block(node.kind) || scopes.innermost[id.index()].is_some(), Rule::DebugScope)?;
            }
            _ => {}
        }
    }
    check_attachments(module)?;
    Ok(scopes)
}

/// For each node, where following `next` from it ends; `None` if it never does.
fn chain_ends(module: &Module, next: impl Fn(&Metadata) -> Option<MetadataId>) -> Vec<Option<MetadataId>> {
    let (mut ends, mut is_seen) = (vec![None; module.metadata.len()], vec![false; module.metadata.len()]);
    let mut path = Vec::new();
    for mut id in module.metadata.ids() {
        let end = loop {
            if std::mem::replace(&mut is_seen[id.index()], true) {
                break ends[id.index()];
            }
            path.push(id);
            let Some(further) = next(&module.metadata[id]) else { break Some(id) };
            id = further;
        };
        path.drain(..).for_each(|passed| ends[passed.index()] = end);
    }
    ends
}

fn is(module: &Module, id: MetadataId, kind: Kind) -> bool {
    module.debug_node(id).is_some_and(|node| node.kind == kind)
}

fn is_block(kind: Kind) -> bool {
    matches!(kind, Kind::LexicalBlock | Kind::LexicalBlockFile)
}

fn check_attachments(module: &Module) -> Result<(), Fault> {
    for (_, global) in module.globals.iter() {
        let mut descriptions = global.metadata.0.iter().filter(|&&(kind, _)| &module.cx[kind] == DEBUG_ATTACHMENT);
        if !descriptions.all(|&(_, id)| is(module, id, Kind::GlobalVariableExpression)) {
            return Err(Fault::from(Rule::DebugAttachment).at(Place::Symbol(global.name)));
        }
    }
    let mut is_taken = SideTable::<MetadataId, bool>::default();
    for (id, function) in module.functions.iter() {
        let Some(subprogram) = function.metadata.get(module.cx, DEBUG_ATTACHMENT) else { continue };
        let node = module.debug_node(subprogram).filter(|node| node.kind == Kind::Subprogram);
        let is_own = function.is_declaration() || !std::mem::replace(&mut is_taken[subprogram], true);
        if !(is_own && node.is_some_and(|node| function.is_declaration() || node.is_subprogram_definition())) {
            return Err(Fault::from(Rule::DebugAttachment).at(Place::Function(id)));
        }
    }
    Ok(())
}

/// What a field may refer to.
#[derive(Clone, Copy)]
enum Target {
    Any,
    Text,
    Node(&'static [Kind]),
    Type,
    Scope,
    /// Any debug node.
    Entity,
    /// A constant, a variable or an expression.
    Bound,
    List(&'static Target),
}

const LOCAL_SCOPE: Target = Target::Node(&[Kind::Subprogram, Kind::LexicalBlock, Kind::LexicalBlockFile]);

fn target(kind: Kind, field: Field) -> Target {
    use Target::{Any, Bound, Entity, List, Node};
    match (kind, field) {
        (Kind::LocalVariable | Kind::Label | Kind::LexicalBlock | Kind::LexicalBlockFile, Field::Scope) => LOCAL_SCOPE,
        (Kind::Subprogram, Field::Type) => Node(&[Kind::SubroutineType]),
        (Kind::Subprogram, Field::Declaration) => Node(&[Kind::Subprogram]),
        (Kind::GlobalVariable, Field::Declaration) => Node(&[Kind::DerivedType]),
        (_, Field::Scope) => Target::Scope,
        (_, Field::File) => Node(&[Kind::File]),
        (_, Field::Unit) => Node(&[Kind::CompileUnit]),
        (_, Field::Type | Field::BaseType | Field::ContainingType | Field::VtableHolder) => Target::Type,
        (_, Field::Variable) => Node(&[Kind::GlobalVariable]),
        (_, Field::Expression) => Node(&[Kind::Expression]),
        (_, Field::Entity) => Entity,
        (_, Field::Types | Field::ThrownTypes) => List(&Target::Type),
        (_, Field::TemplateParams) => List(&Node(&[Kind::TemplateType, Kind::TemplateValue])),
        (_, Field::Enums) => List(&Node(&[Kind::CompositeType])),
        (_, Field::Globals) => List(&Node(&[Kind::GlobalVariableExpression])),
        (_, Field::Imports) => List(&Node(&[Kind::ImportedEntity])),
        (_, Field::Macros | Field::MacroNodes) => List(&Node(&[Kind::Macro, Kind::MacroFile])),
        (_, Field::RetainedNodes | Field::RetainedTypes) => List(&Entity),
        (_, Field::Elements) => List(&Any),
        _ if field.format() == Format::Text => Target::Text,
        _ if field.format() == Format::Bound => Bound,
        _ => Any,
    }
}

fn is_required(kind: Kind, field: Field) -> bool {
    matches!(
        (kind, field),
        (Kind::LocalVariable | Kind::Label | Kind::LexicalBlock | Kind::LexicalBlockFile, Field::Scope)
            | (Kind::CompileUnit, Field::File)
            | (Kind::GlobalVariableExpression, Field::Variable)
    )
}

impl Target {
    fn admits(self, module: &Module, id: MetadataId) -> bool {
        use Kind::*;
        let is_type = |kind| matches!(kind, BasicType | DerivedType | CompositeType | SubroutineType | StringType);
        match (self, &module.metadata[id]) {
            (Self::Any, _) | (Self::Text, Metadata::String(_)) | (Self::Bound, Metadata::Constant(_)) => true,
            (Self::List(member), Metadata::Tuple { operands, .. }) => {
                operands.iter().flatten().all(|&id| member.admits(module, id))
            }
            // A node of a kind that the IR lacks is read as an empty tuple.
            (Self::Type | Self::Scope | Self::Entity, Metadata::Tuple { operands, .. }) => operands.is_empty(),
            (Self::Entity, Metadata::Debug(_)) => true,
            (Self::Node(kinds), Metadata::Debug(node)) => kinds.contains(&node.kind),
            (Self::Type, Metadata::Debug(node)) => is_type(node.kind),
            (Self::Scope, Metadata::Debug(node)) => {
                let is_container =
                    matches!(node.kind, File | CompileUnit | Subprogram | Namespace | Module | CommonBlock);
                is_container || is_block(node.kind) || is_type(node.kind)
            }
            (Self::Bound, Metadata::Debug(node)) => matches!(node.kind, LocalVariable | GlobalVariable | Expression),
            _ => false,
        }
    }
}

fn check_node(module: &Module, node: &DebugNode) -> Result<(), Fault> {
    let schema = node.kind.schema();
    for &field in schema.fields {
        let is_sound = match field.format() {
            Format::Keyword(keywords) => node.number(field) < keywords.len() as u64 || field == Field::NameTableKind,
            format if format.is_reference() => match node.reference(field) {
                Some(id) => target(node.kind, field).admits(module, id),
                None => !is_required(node.kind, field),
            },
            _ => true,
        };
        if !is_sound {
            return Err(Fault::detailed(Rule::DebugField, format!("`{}` of a {}", field.label(), schema.name)));
        }
    }
    Ok(match node.kind {
        Kind::CompileUnit => require(node.distinct, Rule::DebugDefinition),
        Kind::Subprogram if node.is_subprogram_definition() => {
            require(node.distinct && node.reference(Field::Unit).is_some(), Rule::DebugDefinition)
        }
        Kind::Expression => require(is_well_formed(node.elements()), Rule::DebugExpression),
        _ => Ok(()),
    }?)
}

/// Each operation has its arguments, and only a fragment follows `DW_OP_stack_value`.
fn is_well_formed(elements: &[u64]) -> bool {
    let (computation, _) = expression::split_fragment(elements);
    let mut has_ended = false;
    expression::operations(elements).all(|(operation, arguments)| arguments.len() == op::argument_count(operation))
        && expression::operations(computation).all(|(operation, _)| {
            operation != op::FRAGMENT && !std::mem::replace(&mut has_ended, operation == op::STACK_VALUE)
        })
}

impl Scopes {
    /// Checks an instruction of a function that has this `subprogram`.
    #[inline]
    pub fn instruction(&self, module: &Module, stage: Stage, subprogram: Option<MetadataId>, inst: &Inst) -> Verdict {
        let Some(location) = inst.location else {
            let may_be_inlined = |callee: &Function| {
                let may_be_replaced = matches!(callee.linkage, Linkage::WeakAny | Linkage::LinkOnceAny);
                !callee.is_declaration()
                    && !may_be_replaced
                    && callee.metadata.get(module.cx, DEBUG_ATTACHMENT).is_some()
            };
            let callee = module.callee(inst).filter(|_| stage == Stage::Llvm);
            require(!callee.is_some_and(|id| may_be_inlined(&module.functions[id])), Rule::DebugCall)?;
            return require(!inst.op.is_debug(), Rule::DebugRecord);
        };
        let is_within = subprogram.is_none() || self.outermost[location.index()] == subprogram;
        require(is_within && module.debug_location(location).is_some(), Rule::DebugLocation)?;
        let (described, kind) = match inst.op {
            Op::DebugValue { variable, expression } | Op::DebugDeclare { variable, expression } => {
                require(is(module, expression, Kind::Expression), Rule::DebugRecord)?;
                (variable, Kind::LocalVariable)
            }
            Op::DebugLabel { label } => (label, Kind::Label),
            _ => return Ok(()),
        };
        let scope =
            module.debug_node(described).filter(|node| node.kind == kind).and_then(|node| node.reference(Field::Scope));
        require(
            scope.is_some_and(|scope| self.innermost[scope.index()] == self.innermost[location.index()]),
            Rule::DebugRecord,
        )
    }
}
