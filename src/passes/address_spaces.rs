//! Renumbers the address spaces, for a target whose own are not SPIR's. Several may become one.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::options::AddressSpaceMap;

const CAST: Op = Op::Cast(CastOp::AddrSpaceCast);

pub fn renumber(module: &mut Module, map: &AddressSpaceMap) {
    let moved = |space: AddressSpace| AddressSpace(map.get(space.0));
    move_pointers(module, moved);
    for (_, global) in module.globals.iter_mut() {
        global.space = moved(global.space);
    }
    for (_, function) in module.functions.iter_mut() {
        let is_ordinary = function.space == AddressSpace::PRIVATE;
        function.space = if is_ordinary { AddressSpace(map.program()) } else { moved(function.space) };
    }
    let originals = merge_declarations(module);
    mend_constants(module, &originals);
    mend_instructions(module);

    let spaces = [('A', map.get(0)), ('P', map.program()), ('G', map.get(AddressSpace::GLOBAL.0))];
    let kept = module.data_layout.split('-').filter(|part| !part.is_empty() && !part.starts_with(['A', 'P', 'G']));
    let added = spaces.into_iter().filter(|&(_, space)| space != 0).map(|(letter, space)| format!("{letter}{space}"));
    module.data_layout = kept.map(str::to_owned).chain(added).collect::<Vec<_>>().join("-");
}

fn move_pointers(module: &mut Module, moved: impl Fn(AddressSpace) -> AddressSpace) {
    let (cx, mut mapped) = (module.cx, SideTable::<TypeId, Option<TypeId>>::default());
    // A type is made after its parts, unless it is a named struct, which keeps its identity.
    for ty in cx.all_types().map(|(ty, _)| ty).collect::<Vec<_>>() {
        let new = cx.map_type_parts(ty, |part| mapped[part].unwrap_or(part));
        mapped[ty] = Some(match cx[new] {
            Type::Pointer { space, pointee } => cx.intern_type(Type::Pointer { space: moved(space), pointee }),
            _ => new,
        });
    }
    TypeMap::new(cx, |ty| mapped[ty]).module(module);
}

/// Overloads that differed only in their address spaces are now one. Gives the one that stays for each other.
fn merge_declarations(module: &mut Module) -> SideTable<FunctionId, Option<FunctionId>> {
    let (cx, mut by_name, mut originals) = (module.cx, FxHashMap::default(), SideTable::default());
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        if let Some(intrinsic) = function.intrinsic.filter(|intrinsic| intrinsic.form().is_some()) {
            function.name = cx.name(&intrinsic.symbol(cx, function.ty));
        }
        let Some(name) = function.name.filter(|_| function.is_declaration()) else { continue };
        let (original, ty) = *by_name.entry(name).or_insert((id, function.ty));
        if original != id && cx.same_shape(ty, function.ty) {
            originals[id] = Some(original);
            module.functions.remove(id);
        }
    }
    originals
}

fn mend_constants(module: &mut Module, originals: &SideTable<FunctionId, Option<FunctionId>>) {
    let (cx, mut addresses) = (module.cx, SideTable::<FunctionId, Option<ConstId>>::default());
    module.functions.ids().into_iter().for_each(|id| addresses[id] = Some(module.function_address(id)));
    let address_of = |function| addresses[originals[function].unwrap_or(function)];
    module.map_constants(|id| mend_constant(cx, id, &address_of));
    // Metadata names a function, and holds no pointer.
    for (_, node) in module.metadata.iter_mut() {
        if let Metadata::Constant(id) = node {
            *id = cast_function(cx, (*id).into()).unwrap_or(*id);
        }
    }
}

/// A function need not be where pointers to it point, and a cast may have lost its purpose.
fn mend_constant(cx: &Context, id: ConstId, address_of: &impl Fn(FunctionId) -> Option<ConstId>) -> Option<ConstId> {
    let ty = cx.const_type(id);
    let source = match &cx[id] {
        &Constant::Function(function) => address_of(function)?,
        Constant::Expr { op: CAST, operands } => {
            cx.map_constant(operands[0].as_const()?, &mut |part| mend_constant(cx, part, address_of))
        }
        // Inline assembly is always in the first address space.
        Constant::Asm(asm) => {
            return Some(cx.constant(cx.pointer_to(asm.signature, Default::default()), cx[id].clone()));
        }
        _ => return None,
    };
    let op = match cx.address_space(cx.const_type(source)) == cx.address_space(ty) {
        true if cx.const_type(source) == ty => return Some(source),
        true if cx[source].as_function().is_some() => return Some(cx.constant(ty, cx[source].clone())),
        true => Op::Cast(CastOp::Bitcast),
        false => CAST,
    };
    Some(cx.constant(ty, Constant::Expr { op, operands: [source.into()].into() }))
}

/// The function that a constant casts to another address space.
fn cast_function(cx: &Context, value: Value) -> Option<ConstId> {
    let Constant::Expr { op: CAST, operands } = &cx[value.as_const()?] else { return None };
    operands[0].as_const().filter(|&source| cx[source].as_function().is_some())
}

fn mend_instructions(module: &mut Module) {
    let cx = module.cx;
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let stays = |cast: &Inst| cx.address_space(body.type_of(cx, cast.operands[0])) == cx.address_space(cast.ty);
        let idle: Vec<InstId> = body.iter().filter(|(_, it)| it.op == CAST && stays(it)).map(|(id, _)| id).collect();
        idle.into_iter().for_each(|id| body[id].op = Op::Cast(CastOp::Bitcast));
        body.for_each_special_mut(|inst| {
            if let Op::Call { .. } = inst.op
                && let Some(callee) = cast_function(cx, inst.operands[0])
            {
                inst.operands[0] = callee.into();
            }
        });
    }
}
