//! Holds a module to the rules of its [`Stage`], so that passes and writers can rely on what they are given.
//!
//! `rules` lists them. They are those of LLVM's verifier, for what the IR holds, but that metadata which is only a hint
//! (`!tbaa`, `!range`) may have any contents. The module may be anything that is within [`limits`](super::limits).
//!
//! Types, constants, attribute lists and debug scopes are judged once each, into flat tables. One walk over each body,
//! on several threads, then only looks things up.

mod attributes;
mod body;
mod constants;
mod control_flow;
mod debug_info;
mod metadata;
mod operations;
mod rules;
mod symbols;
#[cfg(test)]
mod tests;
mod types;

pub use attributes::attribute_suits;
pub use types::is_sized;

use super::{Body, Context, Inst, Module, Stage, debug};
use crate::error::{Error, ErrorKind, Result};
use rules::Rule;

/// Checks every rule of a stage. `kind` says whose fault a broken one is.
pub fn module(module: &Module, stage: Stage, kind: ErrorKind) -> Result<()> {
    let found = check(module, stage, Extent::All).and_then(|debug_fault| debug_fault.map_or(Ok(()), Err));
    found.map_err(|fault| fault.into_error(module, kind))
}

/// [`module`], without the debug information.
pub fn code(module: &Module, stage: Stage, kind: ErrorKind) -> Result<()> {
    check(module, stage, Extent::Code).map(drop).map_err(|fault| fault.into_error(module, kind))
}

/// Checks what was read from LLVM IR. Debug information that is broken, or of no known version, is removed with a
/// warning, as LLVM does.
pub fn llvm_input(module: &mut Module) -> Result<()> {
    let kind = ErrorKind::InvalidLlvmModule;
    let debug_fault = check(module, Stage::Llvm, Extent::All).map_err(|fault| fault.into_error(module, kind))?;
    let warning = match debug_fault {
        _ if debug::lacks_version(module) => {
            "ignoring debug information without a valid \"Debug Info Version\" module flag".to_owned()
        }
        Some(fault) => format!("ignoring invalid debug information: {}", fault.message()),
        None => return Ok(()),
    };
    debug::strip(module);
    module.warnings.push(warning);
    Ok(())
}

/// Checks the types of one pure instruction, which need be in no module yet.
pub fn instruction(cx: &Context, body: &Body, inst: &Inst, kind: ErrorKind) -> Result<()> {
    let types: Vec<_> = inst.operands.iter().map(|&operand| body.type_of(cx, operand)).collect();
    let operation = operations::Operation { op: &inst.op, ty: inst.ty, operands: &inst.operands, types: &types };
    types::Types::on_demand(cx).operation(operation).map_err(|rule| Error::new(kind, rule.complaint()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Code,
    All,
}

/// What is known of a module before its bodies are walked.
struct Verifier<'m, 'cx> {
    module: &'m Module<'cx>,
    cx: &'cx Context,
    stage: Stage,
    types: types::Types<'cx>,
    constants: Vec<constants::Facts>,
    attributes: Vec<attributes::Facts>,
    /// `None` if debug information is not to be checked.
    scopes: Option<debug_info::Scopes>,
}

/// Gives the first fault, or else the first one in the debug information.
fn check(module: &Module, stage: Stage, extent: Extent) -> Result<Option<Fault>, Fault> {
    let cx = module.cx;
    let types = types::Types::new(cx, stage)?;
    let constants = constants::judge(module, stage, &types);
    let mut verifier =
        Verifier { module, cx, stage, types, constants, attributes: attributes::judge(cx), scopes: None };
    verifier.symbols()?;
    let mut debug_fault = None;
    if extent == Extent::All {
        verifier.metadata()?;
        match debug_info::check(module) {
            Ok(scopes) => verifier.scopes = Some(scopes),
            Err(fault) => debug_fault = Some(fault),
        }
    }
    for found in module.map_bodies(|id, body| verifier.body(id, body)) {
        debug_fault = debug_fault.or(found?);
    }
    Ok(debug_fault)
}

/// A broken rule.
#[derive(Debug)]
struct Fault {
    rule: Rule,
    detail: Option<String>,
    place: Place,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Module,
    Symbol(Option<super::Symbol>),
    Function(super::FunctionId),
    Instruction(super::FunctionId, super::InstId),
}

impl From<Rule> for Fault {
    fn from(rule: Rule) -> Self {
        Self { rule, detail: None, place: Place::Module }
    }
}

impl Fault {
    fn detailed(rule: Rule, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..rule.into() }
    }

    fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    fn message(&self) -> String {
        let complaint = self.rule.complaint();
        self.detail.as_ref().map_or(complaint.to_owned(), |detail| format!("{complaint}: {detail}"))
    }

    fn into_error(self, module: &Module, kind: ErrorKind) -> Error {
        let error = Error::new(kind, self.message());
        match self.place {
            Place::Module => error,
            Place::Symbol(name) => error.at_text(format!("@{}", module.cx.name_text(name))),
            Place::Function(id) => error.in_function(module.function_name(id)),
            Place::Instruction(id, inst) => match &module.functions[id].body {
                // An instruction that refers to nothing, or lacks its callee or its pointer, has no text.
                Some(body) if self.rule != Rule::Handle && !lacks_operands(&body[inst], self.rule) => {
                    error.at(module, id, body, inst)
                }
                _ => error.in_function(module.function_name(id)),
            },
        }
    }
}

fn lacks_operands(inst: &Inst, rule: Rule) -> bool {
    inst.operands.is_empty() && matches!(rule, Rule::Operands | Rule::Call)
}
