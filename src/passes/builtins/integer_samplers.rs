//! SPIR 1.2 passes a sampler as an `i32`. This gives each such value the sampler type.

use super::constants;
use crate::ir::*;
use crate::mapping::mangling::parameter_types;
use crate::mapping::opaque_types::SAMPLER;

pub fn retype(module: &mut Module) {
    let cx = module.cx;
    let mut changed = false;
    for id in module.functions.ids() {
        let symbol = module.function_name(id);
        if !symbol.contains("11ocl_sampler") {
            continue;
        }
        for (index, declared) in parameter_types(cx, symbol).into_iter().enumerate() {
            if let Some(sampler) = declared.filter(|&ty| cx.target_name(ty) == Some(SAMPLER)) {
                changed |= retype_parameter(cx, &mut module.functions[id], index, sampler);
            }
        }
    }
    // Each round follows the samplers one call or one variable further back.
    while std::mem::take(&mut changed) {
        let sampler = cx.target_type(SAMPLER, &[], &[]);
        for id in module.functions.ids() {
            changed |= module.with_body(id, |module, body| follow(module, body, sampler)).unwrap_or(false);
            let params = module.functions[id].body.as_ref().map_or_else(Vec::new, |body| body.params.clone());
            for index in (0..params.len()).filter(|&index| params[index] == sampler) {
                retype_parameter(cx, &mut module.functions[id], index, sampler);
            }
        }
    }
}

/// Says whether the parameter was an integer.
fn retype_parameter(cx: &Context, function: &mut Function, index: usize, sampler: TypeId) -> bool {
    let mut signature = function.signature(cx).clone();
    let Some(param @ &mut TypeId::I32) = signature.params.get_mut(index) else { return false };
    *param = sampler;
    function.ty = cx.intern_type(Type::Function(signature));
    if let Some(body) = &mut function.body {
        body.params[index] = sampler;
    }
    true
}

/// Retypes the integers that are passed or stored as samplers, and says whether there were any.
fn follow(module: &Module, body: &mut Body, sampler: TypeId) -> bool {
    let cx = module.cx;
    let mut uses = Vec::new();
    for (id, inst) in body.iter() {
        if let Some(callee) = module.callee(inst) {
            let params = (1..inst.operands.len()).zip(&module.functions[callee].signature(cx).params);
            uses.extend(params.filter(|&(_, &ty)| ty == sampler).map(|(operand, _)| (id, operand)));
        } else if let (Op::Store { .. }, [_, variable]) = (inst.op, &inst.operands[..])
            && matches!(body.definition(*variable), Some(Inst { op: Op::Alloca { allocated, .. }, .. }) if *allocated == sampler)
        {
            uses.push((id, 0));
        }
    }
    let mut changed = false;
    for (id, operand) in uses {
        let value = body[id].operands[operand];
        if body.type_of(cx, value) == TypeId::I32
            && let Some(retyped) = retype_value(module, body, value, sampler)
        {
            (body[id].operands[operand], changed) = (retyped, true);
        }
        if let (Some(callee), Op::Call { signature, .. }) = (module.callee(&body[id]), &mut body[id].op) {
            *signature = module.functions[callee].ty;
            body[id].operands[0] = module.function_address(callee).into();
        }
    }
    changed
}

fn retype_value(module: &Module, body: &mut Body, value: Value, sampler: TypeId) -> Option<Value> {
    let cx = module.cx;
    let literal = |constant: ConstId| constants::sampler(cx, cx.as_int(constant)?).map(Value::Const);
    let load = match value {
        Value::Const(constant) => return literal(constant),
        Value::Param(index) => {
            body.params[index as usize] = sampler;
            return Some(value);
        }
        _ => value.as_inst().filter(|&id| matches!(body[id].op, Op::Load { .. }))?,
    };
    match body[load].operands[0] {
        Value::Const(address) => {
            let Constant::Global(global) = cx[cx.strip_pointer_casts(address)] else { return None };
            literal(module.globals[global].initializer?)
        }
        variable => {
            let variable = &mut body[variable.as_inst()?];
            let Op::Alloca { allocated, .. } = &mut variable.op else { return None };
            (*allocated, variable.ty) = (sampler, cx.pointer_to(sampler, AddressSpace::PRIVATE));
            body[load].ty = sampler;
            Some(value)
        }
    }
}
