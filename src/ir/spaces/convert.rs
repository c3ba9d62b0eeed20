//! Moving every pointer to the address space that is inferred for it.

use rustc_hash::FxHashMap;

use super::flow::Node;
use super::infer::{infer, is_overloaded};
use super::{Numbering, Role};
use crate::error::Result;
use crate::ir::*;

pub fn retype(module: &mut Module, numbering: Numbering) -> Result<()> {
    let cx = module.cx;
    let (nodes, spaces) = infer(module, numbering);
    for (id, global) in module.globals.iter_mut() {
        global.space = spaces[nodes.globals[id]];
        global.constant |= global.space == AddressSpace::CONSTANT;
    }
    let addresses: FxHashMap<_, _> = module.globals.iter().map(|(id, _)| (id, module.global_address(id))).collect();
    module.map_constants(|id| match cx[id] {
        Constant::Global(global) => {
            Some(addresses.get(&global).copied().unwrap_or_else(|| cx.undef(cx.const_type(id))))
        }
        _ => None,
    });

    let mut generic_conversions = SideTable::<FunctionId, SideTable<InstId, bool>>::default();
    for id in module.functions.ids() {
        if is_overloaded(module, &module.functions[id]) {
            continue;
        }
        let (function, own) = (&mut module.functions[id], &nodes.functions[id]);
        let (old, placed) = (function.signature(cx), |(&ty, &node): (&TypeId, &Node)| in_space(cx, ty, spaces[node]));
        let (result, params) =
            (placed((&old.result, &own.result)), old.params.iter().zip(&own.params).map(placed).collect());
        function.ty = cx.intern_type(Type::Function(Signature { result, params, variadic: old.variadic }));
        let params = function.signature(cx).params.to_vec();
        let Some(body) = &mut function.body else { continue };
        for (conversion, inst) in body.iter().filter(|(_, inst)| inst.op == Op::Cast(CastOp::PtrToInt)) {
            generic_conversions[id][conversion] =
                cx.address_space(body.type_of(cx, inst.operands[0])).map(numbering) == Some(Role::Flat);
        }
        body.params = params;
        body.for_each_mut(|id, inst| {
            inst.ty = own.insts[id].map_or(inst.ty, |node| in_space(cx, inst.ty, spaces[node]))
        });
    }

    let mut declarations = FxHashMap::default();
    for id in module.functions.ids() {
        let mut edges = module.functions[id].body.as_ref().map(|body| edges_to_convert(cx, body)).unwrap_or_default();
        let mut converter = Converter {
            result: module.functions[id].signature(cx).result,
            generic_conversions: &generic_conversions[id],
            declarations: &mut declarations,
        };
        let wanted = |_: &Module, inst: &Inst| !matches!(inst.op, Op::Phi | Op::Binary(_));
        rewrite_function(module, id, wanted, |module, builder, inst| {
            if builder.body[inst].op.is_terminator() {
                convert_edges(builder, edges.remove(&builder.block).unwrap_or_default());
            }
            Ok(converter.inst(module, builder, inst))
        })?;
    }
    declarations.keys().for_each(|&(old, _)| module.functions.remove(old));
    Ok(())
}

fn in_space(cx: &Context, ty: TypeId, space: AddressSpace) -> TypeId {
    match cx[ty] {
        Type::Pointer { pointee, .. } => cx.intern_type(Type::Pointer { space, pointee }),
        _ => ty,
    }
}

/// A pointer as one of the address space of `to`. Any other value stays.
fn convert(builder: &mut Builder, value: Value, to: TypeId) -> Value {
    let (cx, from) = (builder.cx, builder.type_of(value));
    let (Some(old), Some(new)) = (cx.address_space(from), cx.address_space(to)) else { return value };
    let to = in_space(cx, from, new);
    match value.as_const().map(|id| &cx[id]) {
        Some(plain @ (Constant::Null | Constant::Undef | Constant::Poison)) => {
            cx.constant(cx.opaque_pointer(new), plain.clone()).into()
        }
        _ if old == new => value,
        _ => {
            // OpenCL's casts all lead to or from the generic space.
            let generic = builder.cast(CastOp::AddrSpaceCast, value, in_space(cx, from, AddressSpace::GENERIC));
            builder.cast(CastOp::AddrSpaceCast, generic, to)
        }
    }
}

/// A phi of pointers, and the place of one of its values.
type Edge = (InstId, usize);

/// The edges into phis of pointers, by the block that they leave.
fn edges_to_convert(cx: &Context, body: &Body) -> FxHashMap<BlockId, Vec<Edge>> {
    let mut edges = FxHashMap::<BlockId, Vec<Edge>>::default();
    for phi in body.layout.iter().flat_map(|&block| body.phis(block)).filter(|&phi| cx.is_pointer(body[phi].ty)) {
        for (index, (_, source)) in body[phi].incoming().enumerate() {
            edges.entry(source).or_default().push((phi, 2 * index));
        }
    }
    edges
}

fn convert_edges(builder: &mut Builder, edges: Vec<Edge>) {
    // The edges from one block into one phi must have one value.
    for same_phi in edges.chunk_by(|a, b| a.0 == b.0) {
        let (phi, first) = same_phi[0];
        let value = convert(builder, builder.body[phi].operands[first], builder.body[phi].ty);
        same_phi.iter().for_each(|&(_, place)| builder.body[phi].operands[place] = value);
    }
}

/// Casts operands to the spaces that their users have been given.
struct Converter<'a> {
    result: TypeId,
    /// The `ptrtoint`s that promise an address in the flat space.
    generic_conversions: &'a SideTable<InstId, bool>,
    /// For a declaration and a signature, the declaration that has it.
    declarations: &'a mut FxHashMap<(FunctionId, TypeId), FunctionId>,
}

impl Converter<'_> {
    fn inst(&mut self, module: &mut Module, builder: &mut Builder, id: InstId) -> Rewrite {
        let (cx, op, ty) = (builder.cx, builder.body[id].op, builder.body[id].ty);
        let space_of = |builder: &Builder, place: usize| {
            let operand = builder.body[id].operands[place];
            let is_plain = operand.as_const().is_some_and(|id| !matches!(cx[id], Constant::Global(_)));
            cx.address_space(builder.type_of(operand)).filter(|_| !is_plain)
        };
        let pointer = |space| cx.opaque_pointer(space);
        match op {
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) if cx.is_pointer(ty) => {
                return Rewrite::Replace(convert(builder, builder.body[id].operands[0], ty));
            }
            // An address in global memory is the same in the generic space.
            Op::Cast(CastOp::PtrToInt)
                if self.generic_conversions[id]
                    && space_of(builder, 0).is_some_and(|space| space != AddressSpace::GLOBAL) =>
            {
                convert_operands(builder, id, pointer(AddressSpace::GENERIC));
            }
            // OpenCL has no atomics on private memory.
            Op::AtomicRmw { .. }
            | Op::CmpXchg { .. }
            | Op::Load { atomic: Some(_), .. }
            | Op::Store { atomic: Some(_), .. }
                if space_of(builder, matches!(op, Op::Store { .. }).into()) == Some(AddressSpace::PRIVATE) =>
            {
                convert_operands(builder, id, pointer(AddressSpace::GENERIC));
            }
            Op::ICmp(_) if cx.is_pointer(builder.type_of(builder.body[id].operands[0])) => {
                let common = match (space_of(builder, 0), space_of(builder, 1)) {
                    (Some(left), Some(right)) if left != right => AddressSpace::GENERIC,
                    (left, right) => left.or(right).unwrap_or(AddressSpace::GLOBAL),
                };
                convert_operands(builder, id, pointer(common));
            }
            Op::Gep { .. } | Op::Select | Op::Freeze => convert_operands(builder, id, ty),
            Op::Return => convert_operands(builder, id, self.result),
            Op::Call { .. } => self.call(module, builder, id),
            Op::Spirv { op, signature: Some(signature) } => {
                let inst = &builder.body[id];
                let mut actual = [ty].into_iter().chain(inst.operands.iter().map(|&operand| builder.type_of(operand)));
                let follow = |part| {
                    actual.next().and_then(|ty| cx.address_space(ty)).map_or(part, |space| in_space(cx, part, space))
                };
                builder.body[id].op = Op::Spirv { op, signature: Some(cx.map_type_parts(signature, follow)) };
            }
            _ => {}
        }
        Rewrite::Keep
    }

    fn call(&mut self, module: &mut Module, builder: &mut Builder, id: InstId) {
        let cx = module.cx;
        let Some(mut callee) = module.callee(&builder.body[id]) else { return };
        let declared = module.functions[callee].signature(cx);
        if !is_overloaded(module, &module.functions[callee]) {
            for (place, &param) in (1..).zip(&declared.params) {
                builder.body[id].operands[place] = convert(builder, builder.body[id].operands[place], param);
            }
        } else if declared.params.iter().any(|&param| cx.is_pointer(param)) {
            let call = &builder.body[id];
            let params =
                call.arguments()[..declared.params.len()].iter().map(|&value| builder.type_of(value)).collect();
            let ty = cx.intern_type(Type::Function(Signature { result: call.ty, params, variadic: declared.variadic }));
            let overload = || module.functions.push(Function { ty, ..module.functions[callee].clone() });
            callee = *self.declarations.entry((callee, ty)).or_insert_with(overload);
        }
        let (function, call) = (&module.functions[callee], &mut builder.body[id]);
        let Op::Call { attributes: own, .. } = call.op else { return };
        // The alignments of a copy are on its call.
        let attributes = if function.is_declaration() { own } else { function.attributes };
        call.op = Op::Call { signature: function.ty, convention: function.convention, attributes };
        call.operands[0] = module.function_address(callee).into();
    }
}

fn convert_operands(builder: &mut Builder, id: InstId, to: TypeId) {
    for place in 0..builder.body[id].operands.len() {
        builder.body[id].operands[place] = convert(builder, builder.body[id].operands[place], to);
    }
}
