//! `SPV_INTEL_memory_access_aliasing`: LLVM's `!alias.scope` and `!noalias`, both ways.

use rustc_hash::FxHashMap;
use spirv::{Decoration as D, MemoryAccess};

use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use crate::options::Options;

/// Each kind of metadata is a memory operand of a load or a store, and a decoration of a call.
const KINDS: [(&str, MemoryAccess, D); 2] = [
    ("alias.scope", MemoryAccess::ALIAS_SCOPE_INTEL_MASK, D::AliasScopeINTEL),
    ("noalias", MemoryAccess::NO_ALIAS_INTEL_MASK, D::NoAliasINTEL),
];

const DOMAIN: u32 = spirv::Op::AliasDomainDeclINTEL as u32;
const SCOPE: u32 = spirv::Op::AliasScopeDeclINTEL as u32;
const LIST: u32 = spirv::Op::AliasScopeListDeclINTEL as u32;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows(Extension::SPV_INTEL_memory_access_aliasing) {
        return Ok(());
    }
    for function in module.functions.ids() {
        module.with_body(function, |module, body| {
            body.for_each_mut(|_, inst| {
                for (kind, access, decoration) in KINDS {
                    let Some(list) = inst.metadata(module.cx, kind).and_then(|list| declare_list(module, list)) else {
                        continue;
                    };
                    // Built-ins and intrinsics become instructions that cannot say it.
                    let plain_call =
                        module.callee(inst).is_some_and(|id| id == function || !module.functions[id].is_declaration());
                    match inst.op {
                        Op::Load { atomic: None, .. } | Op::Store { atomic: None, .. } => {
                            inst.extras_mut().memory_access.push(Enumerant::new(access.bits(), &[list.into()]));
                        }
                        _ if plain_call => {
                            inst.extras_mut().decorations.push(Decoration::new(decoration as u32, &[list.into()]))
                        }
                        _ => {}
                    }
                }
            });
        });
    }
    Ok(())
}

/// `None` for a list that is empty, or not as LLVM specifies it.
fn declare_list(module: &Module, list: MetadataId) -> Option<ConstId> {
    let declare = |opcode: u32, node: MetadataId, operands: Box<[Value]>| {
        module.cx.constant(TypeId::VOID, Constant::Spirv { opcode, operands, instance: node.index() as u32 })
    };
    let scope = |&node: &Option<MetadataId>| {
        let domain = declare(DOMAIN, module.md_operand(node?, 1)?, Box::default());
        Some(Value::Const(declare(SCOPE, node?, [domain.into()].into())))
    };
    let scopes: Box<[Value]> = module.md_operands(list).iter().map(scope).collect::<Option<_>>()?;
    (!scopes.is_empty()).then(|| declare(LIST, list, scopes))
}

pub fn raise(module: &mut Module, _options: &Options) -> Result<()> {
    if !module.spirv.capabilities.contains(&(spirv::Capability::MemoryAccessAliasingINTEL as u32)) {
        return Ok(());
    }
    let mut nodes = FxHashMap::default();
    for function in module.functions.ids() {
        module.with_body(function, |module, body| {
            body.for_each_mut(|_, inst| {
                let Some(extras) = &mut inst.extras else { return };
                for (kind, access, decoration) in KINDS {
                    let accesses = extras.memory_access.extract_if(.., |each| each.kind == access.bits());
                    let decorations = extras.decorations.extract_if(.., |each| each.kind == decoration as u32);
                    let list = accesses.chain(decorations).last().and_then(|each| each.operands.first().copied());
                    if let Some(list) = list.and_then(|list| node(module, &mut nodes, list, LIST)) {
                        extras.metadata.set(module.cx, kind, list);
                    }
                }
            });
        });
    }
    Ok(())
}

/// The metadata of a declaration, if it is one of the expected kind.
fn node(
    module: &mut Module,
    nodes: &mut FxHashMap<Value, MetadataId>,
    declaration: Value,
    expected: u32,
) -> Option<MetadataId> {
    let Constant::Spirv { opcode, operands, .. } = &module.cx[declaration.as_const()?] else { return None };
    if *opcode != expected {
        return None;
    }
    if let Some(&known) = nodes.get(&declaration) {
        return Some(known);
    }
    let made = match expected {
        LIST => {
            let scopes: Vec<_> =
                operands.iter().map(|&scope| node(module, nodes, scope, SCOPE)).collect::<Option<_>>()?;
            module.md_tuple(&scopes)
        }
        SCOPE => {
            let domain = node(module, nodes, *operands.first()?, DOMAIN)?;
            module.md_self_referential(&[domain])
        }
        _ => module.md_self_referential(&[]),
    };
    nodes.insert(declaration, made);
    Some(made)
}
