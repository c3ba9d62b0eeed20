//! The decoration `Volatile`. SPIR-V says it of memory, and LLVM of each access.
//!
//! The address of a decorated parameter, variable or member is followed through arithmetic, calls and memory, and
//! each access that it may reach becomes volatile. To reach too many costs only speed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::*;

/// What may hold a volatile address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    /// What every decorated address comes from.
    Source,
    /// A parameter or an instruction.
    Local(FunctionId, Value),
    Constant(ConstId),
    Result(FunctionId),
    /// The contents of a private variable.
    Variable(FunctionId, InstId),
    /// The contents of all other memory.
    Memory,
}

impl Holder {
    fn of(function: FunctionId, value: Value) -> Self {
        value.as_const().map_or(Self::Local(function, value), Self::Constant)
    }
}

pub fn raise(module: &mut Module) {
    if !is_used(module) {
        return;
    }
    let mut flow = Flow { module, edges: FxHashMap::default() };
    flow.add_module_scope();
    module.bodies().for_each(|(id, body)| flow.add_function(id, body));
    let reached = flow.reached();
    for function in module.functions.ids() {
        module.with_body(function, |module, body| mark_accesses(module, function, body, &reached));
    }
}

fn is_volatile(decoration: &Decoration) -> bool {
    decoration.kind == spirv::Decoration::Volatile as u32
}

fn is_used(module: &Module) -> bool {
    let of_members = module.spirv.member_decorations.values().flatten().map(|(_, decoration)| decoration);
    let of_globals = module.globals.iter().flat_map(|(_, global)| &global.decorations);
    let params = module.functions.iter().flat_map(|(_, function)| &function.params);
    let of_code = module.bodies().flat_map(|(_, body)| body.with_extras()).flat_map(|(_, inst)| inst.decorations());
    of_members.chain(of_globals).chain(params.flat_map(|param| &param.decorations)).chain(of_code).any(is_volatile)
}

fn volatile_members(module: &Module, ty: TypeId) -> impl Iterator<Item = u64> {
    let decorations = module.spirv.member_decorations.get(&ty).into_iter().flatten();
    decorations.filter(|(_, decoration)| is_volatile(decoration)).map(|&(member, _)| member.into())
}

/// Whether an operation indexes a volatile member.
fn enters_volatile_member(module: &Module, op: Op, operands: &[Value]) -> bool {
    let Op::Gep { source: mut ty, .. } = op else { return false };
    operands.iter().skip(2).any(|&index| {
        let (outer, index) = (ty, module.cx.as_int(index).unwrap_or(0));
        ty = module.cx.member(outer, index).unwrap_or(outer);
        volatile_members(module, outer).any(|member| member == index)
    })
}

struct Flow<'m, 'cx> {
    module: &'m Module<'cx>,
    /// Where the contents of each holder may go.
    edges: FxHashMap<Holder, Vec<Holder>>,
}

impl Flow<'_, '_> {
    fn add(&mut self, from: Holder, to: Holder) {
        self.edges.entry(from).or_default().push(to);
    }

    fn add_module_scope(&mut self) {
        let module = self.module;
        for (id, constant) in module.cx.all_constants() {
            let is_source = match constant {
                &Constant::Global(global) => {
                    let global = &module.globals[global];
                    // A built-in variable is read by a call.
                    global.space != AddressSpace::INPUT && global.decorations.iter().any(is_volatile)
                }
                Constant::Expr { op, operands } => enters_volatile_member(module, *op, operands),
                _ => false,
            };
            let sources = constant.parts().map(Holder::Constant).chain(is_source.then_some(Holder::Source));
            sources.for_each(|source| self.add(source, Holder::Constant(id)));
        }
        for contents in module.globals.iter().filter_map(|(_, global)| global.initializer) {
            self.add(Holder::Constant(contents), Holder::Memory);
        }
    }

    fn add_function(&mut self, function: FunctionId, body: &Body) {
        let (module, holder) = (self.module, |value| Holder::of(function, value));
        for (index, param) in (0..).zip(&module.functions[function].params) {
            if param.decorations.iter().any(is_volatile) {
                self.add(Holder::Source, holder(Value::Param(index)));
            }
        }
        let contents = |pointer: Value| match pointer {
            Value::Inst(id) if body[id].is_variable() => Holder::Variable(function, id),
            _ => Holder::Memory,
        };
        for (id, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
            let result = holder(id.into());
            if inst.decorations().iter().any(is_volatile) || enters_volatile_member(module, inst.op, &inst.operands) {
                self.add(Holder::Source, result);
            }
            let mut passed_on = &inst.operands[..];
            match (inst.op, passed_on) {
                (Op::Load { .. }, &[pointer]) => {
                    passed_on = &[];
                    // Other memory holds so much that a number from there is taken to be no address.
                    if contents(pointer) != Holder::Memory || module.cx.scalar_bits(inst.ty).is_none() {
                        self.add(contents(pointer), result);
                    }
                }
                (Op::Store { .. }, &[value, pointer]) => {
                    passed_on = &passed_on[..1];
                    self.add(holder(value), contents(pointer));
                }
                (Op::Return, &[value]) => self.add(holder(value), Holder::Result(function)),
                (Op::Call { .. }, _) => {
                    if let Some(callee) = module.callee(inst) {
                        for (index, &argument) in (0..).zip(inst.arguments()) {
                            self.add(holder(argument), Holder::Local(callee, Value::Param(index)));
                        }
                        self.add(Holder::Result(callee), result);
                    }
                }
                (Op::ICmp(_), _) => {}
                (Op::Gep { .. }, &[pointer, ..]) => self.add(holder(pointer), result),
                _ if module.cx.is_pointer(inst.ty) || inst.op.is_pure() => {
                    passed_on.iter().for_each(|&operand| self.add(holder(operand), result));
                }
                _ => {}
            }
            // A variable whose address goes anywhere may be reached through any pointer.
            for variable in passed_on.iter().map(|&operand| contents(operand)).filter(|&each| each != Holder::Memory) {
                self.add(variable, Holder::Memory);
                self.add(Holder::Memory, variable);
            }
        }
    }

    fn reached(mut self) -> FxHashSet<Holder> {
        let (mut reached, mut work) = (FxHashSet::default(), vec![Holder::Source]);
        while let Some(holder) = work.pop() {
            if reached.insert(holder) {
                work.extend(self.edges.remove(&holder).unwrap_or_default());
            }
        }
        reached
    }
}

fn mark_accesses(module: &Module, function: FunctionId, body: &mut Body, reached: &FxHashSet<Holder>) {
    let cx = module.cx;
    for id in body.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let is_affected = |&pointer: &Value| {
            let pointee = cx.pointee(body.type_of(cx, pointer));
            reached.contains(&Holder::of(function, pointer))
                || pointee.is_some_and(|ty| volatile_members(module, ty).next().is_some())
        };
        let is_copy = |inst| module.called_intrinsic(inst) == Some(Intrinsic::Memcpy);
        match (body[id].op, &body[id].operands[..]) {
            (Op::Load { .. } | Op::Store { .. }, [.., pointer]) if is_affected(pointer) => {
                body[id].flags |= Flags::VOLATILE
            }
            (_, [_, target, source, _, _]) if is_copy(&body[id]) && (is_affected(target) || is_affected(source)) => {
                body[id].operands[4] = cx.bool(true).into()
            }
            _ => {}
        }
    }
}
