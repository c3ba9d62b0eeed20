//! Merges private constants into one, whose address each function that needs it gets from its caller.

use super::{Callers, is_inner};
use crate::ir::*;
use crate::passes::lower::target::Target;

/// Gives, for each function that now only makes a copy of the pool, the one that has its body.
pub fn share(module: &mut Module, target: &mut Target, constants: &[GlobalId], callers: &Callers) -> MovedBodies {
    let mut moved = MovedBodies::default();
    if constants.is_empty() {
        return moved;
    }
    let pool = merge(module, target, constants);
    let receivers = receivers(module, pool, callers);
    for &id in &receivers {
        let (params, body) =
            (module.functions[id].signature(module.cx).params.len(), module.move_body_and_add(id, "constants"));
        target.lent_copies[body] = Some((pool, Value::Param(params as u32)));
        moved[id] = Some(body);
    }
    module.redirect_calls(&moved, Some(module.global_address(pool).into()));
    moved
}

fn merge(module: &mut Module, target: &Target, constants: &[GlobalId]) -> GlobalId {
    let cx = module.cx;
    let mut offsets = SideTable::<GlobalId, Option<u64>>::default();
    let (mut members, mut size, mut pool_align) = (Vec::new(), 0u64, 1);
    for &id in constants {
        let global = &module.globals[id];
        let align = target.align_or_natural(global.align, global.ty);
        let padding = size.wrapping_neg() % u64::from(align);
        members.extend((padding > 0).then(|| cx.zero(cx.array_type(TypeId::I8, padding))));
        members.extend(global.initializer.filter(|_| target.layout.size(global.ty) > 0));
        let offset = size.saturating_add(padding);
        offsets[id] = Some(offset);
        (size, pool_align) = (offset.saturating_add(target.layout.size(global.ty)), pool_align.max(align));
    }
    let fields = members.iter().map(|&member| cx.const_type(member)).collect();
    let ty = cx.intern_type(Type::LiteralStruct { fields, packed: true });
    let pool = module.globals.push(Global {
        linkage: Linkage::Private,
        initializer: Some(cx.constant(ty, Constant::Aggregate(members.into()))),
        constant: true,
        align: pool_align,
        ..Global::new(cx.name("constants"), ty, AddressSpace::PRIVATE)
    });
    let (start, size_type) = (module.global_address(pool), module.size_type());
    module.map_constants(|id| {
        let Constant::Global(global) = cx[id] else { return None };
        let operands = [start.into(), cx.int(size_type, offsets[global]?).into()].into();
        let op = Op::Gep { source: TypeId::I8, in_bounds: true };
        Some(cx.constant(cx.opaque_pointer(AddressSpace::PRIVATE), Constant::Expr { op, operands }))
    });
    pool
}

/// The functions that name the pool or call one that needs it, and that can get it from their callers.
fn receivers(module: &Module, pool: GlobalId, callers: &Callers) -> Vec<FunctionId> {
    let mut names_pool = SideTable::<ConstId, bool>::default();
    for (id, constant) in module.cx.all_constants() {
        names_pool[id] = *constant == Constant::Global(pool) || constant.parts().any(|part| names_pool[part]);
    }
    let uses_pool = |&id: &FunctionId| {
        let code = module.functions[id].body.iter().flat_map(Body::iter).filter(|(_, inst)| !inst.op.is_debug());
        code.flat_map(|(_, inst)| &inst.operands).any(|operand| operand.as_const().is_some_and(|id| names_pool[id]))
    };
    let mut work: Vec<FunctionId> = module.functions.ids().into_iter().filter(uses_pool).collect();
    let mut receives = SideTable::<FunctionId, bool>::default();
    while let Some(id) = work.pop() {
        if is_inner(module, callers, id) && !std::mem::replace(&mut receives[id], true) {
            work.extend(&callers[id]);
        }
    }
    module.functions.ids().into_iter().filter(|&id| receives[id]).collect()
}
