//! The constants that LLVM IR makes with calls: specialisation constants, samplers and matrices.

use rustc_hash::FxHashMap;
use spirv::{Op, SamplerAddressingMode, SamplerFilterMode};

use super::declarations::{Declarations, Effects, Name};
use super::lowering::Lowering;
use crate::error::{Result, bail};
use crate::ir::{self, *};
use crate::mapping::mangling::{Spelling, type_name};
use crate::mapping::opaque_types::SAMPLER;

/// Where the fields of OpenCL C's sampler literal are.
const NORMALIZED: u32 = 1;
const ADDRESSING_SHIFT: u32 = 1;
const ADDRESSING_MASK: u32 = 7;
const FILTER_NEAREST: u32 = 0x10;
const FILTER_LINEAR: u32 = 0x20;

/// The constant that a call of `__spirv_SpecConstant`, or of one of the composites, stands for.
pub fn lower(site: &Lowering, op: Op) -> Result<ConstId> {
    let cx = site.cx;
    if site.args.iter().any(|argument| argument.as_const().is_none()) {
        bail!(InvalidInstruction, "Op{op:?}\nEvery argument must be a constant");
    }
    let constant = match (op, &site.args[..]) {
        (Op::SpecConstant, &[id, Value::Const(default)]) if cx.as_int(id).is_some() => {
            // A Boolean is passed as a byte.
            let default = cx.as_int(default).map_or(default, |value| match site.result {
                TypeId::BOOL => cx.bool(value != 0),
                ty => cx.int(ty, value),
            });
            Constant::Spec { id: cx.as_int(id).map(|id| id as u32), default }
        }
        (Op::SpecConstant, _) => bail!(InvalidInstruction, "OpSpecConstant\nExpected an id and a default value"),
        (_, members) => Constant::Spirv { opcode: op as u32, operands: members.into(), instance: 0 },
    };
    Ok(cx.constant(site.result, constant))
}

/// The sampler of an OpenCL C literal.
pub fn sampler(cx: &Context, literal: u64) -> Option<ConstId> {
    let literal = u32::try_from(literal).ok()?;
    let addressing = SamplerAddressingMode::from_u32(literal >> ADDRESSING_SHIFT & ADDRESSING_MASK)?;
    let filter = if literal & FILTER_LINEAR == 0 { SamplerFilterMode::Nearest } else { SamplerFilterMode::Linear };
    let operands = [addressing as u32, literal & NORMALIZED, filter as u32].map(Value::Literal).into();
    let constant = Constant::Spirv { opcode: Op::ConstantSampler as u32, operands, instance: 0 };
    Some(cx.constant(cx.target_type(SAMPLER, &[], &[]), constant))
}

/// The function and the argument that make a constant, if it is one of these.
fn maker(cx: &Context, id: ConstId) -> Option<(String, Value)> {
    let Constant::Spirv { opcode, operands, .. } = &cx[id] else { return None };
    match (Op::from_u32(*opcode)?, &operands[..]) {
        (Op::ConstantSampler, &[Value::Literal(addressing), Value::Literal(normalized), Value::Literal(filter)]) => {
            let filter = if filter == SamplerFilterMode::Linear as u32 { FILTER_LINEAR } else { FILTER_NEAREST };
            let literal = (addressing & ADDRESSING_MASK) << ADDRESSING_SHIFT | normalized & NORMALIZED | filter;
            Some(("__translate_sampler_initializer".into(), cx.i32(literal).into()))
        }
        (Op::ConstantComposite | Op::SpecConstantComposite, &[component]) => {
            Some((format!("__spirv_ConstantComposite_R{}", type_name(cx, cx.const_type(id), false)), component))
        }
        _ => None,
    }
}

/// Makes each sampler and matrix constant with a call, at the start of the functions that use it.
pub fn raise(module: &mut Module, declarations: &mut Declarations) {
    let cx = module.cx;
    let makers: FxHashMap<ConstId, _> = cx.all_constants().filter_map(|(id, _)| Some((id, maker(cx, id)?))).collect();
    if makers.is_empty() {
        return;
    }
    inline_variables(module, &makers);
    let users = module.map_bodies(|function, body| {
        let operands = body.iter().flat_map(|(_, inst)| &inst.operands).filter_map(|operand| operand.as_const());
        (function, operands.filter(|id| makers.contains_key(id)).collect::<Vec<ConstId>>())
    });
    for (function, used) in users.into_iter().filter(|(_, used)| !used.is_empty()) {
        module.with_body(function, |module, body| {
            let entry = body.entry();
            let allocas =
                body[entry].insts.iter().take_while(|&&id| matches!(body[id].op, ir::Op::Alloca { .. })).count();
            let rest = body[entry].insts.split_off(allocas);
            let mut calls = FxHashMap::default();
            for id in used {
                let (name, argument) = &makers[&id];
                let name = Name { text: cx.symbol(name), mangling: None, effects: Effects::Unknown };
                let mut builder = Builder::new(cx, body, entry);
                let params = [(builder.type_of(*argument), Spelling::empty())];
                let callee = declarations.get(module, name, cx.const_type(id), &params);
                calls.entry(id).or_insert_with(|| builder.call(module, callee, &[*argument]));
            }
            body[entry].insts.extend(rest);
            body.map_operands(|value| value.as_const().and_then(|id| calls.get(&id)).copied().unwrap_or(value));
        });
    }
}

/// No initialiser can be a call. So what is loaded from a constant variable is made on the spot, and the variable is
/// left with the call's argument, as clang leaves a sampler's.
fn inline_variables(module: &mut Module, makers: &FxHashMap<ConstId, (String, Value)>) {
    let cx = module.cx;
    let mut contents = FxHashMap::default();
    for (id, global) in module.globals.iter().filter(|(_, it)| it.constant || it.space == AddressSpace::CONSTANT) {
        contents.extend(global.initializer.filter(|value| makers.contains_key(value)).map(|value| (id, value)));
    }
    if contents.is_empty() {
        return;
    }
    let loaded = |inst: &Inst| match (inst.op, &cx[inst.operands.first()?.as_const()?]) {
        (ir::Op::Load { .. }, Constant::Global(id)) => contents.get(id).filter(|&&it| cx.const_type(it) == inst.ty),
        _ => None,
    };
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let loads: FxHashMap<InstId, ConstId> = body.iter().filter_map(|(id, it)| Some((id, *loaded(it)?))).collect();
        body.map_operands(|value| value.as_inst().and_then(|id| loads.get(&id)).map_or(value, |&id| id.into()));
        body.retain(|id, _| !loads.contains_key(&id));
    }
    let is_used = module.used_globals();
    for (&id, value) in contents.iter().filter(|&(&id, _)| !is_used[id]) {
        if let Value::Const(argument) = makers[value].1 {
            (module.globals[id].ty, module.globals[id].initializer) = (cx.const_type(argument), Some(argument));
        }
    }
}
