//! Where the addresses of private constants go.

use rustc_hash::FxHashSet;

use super::{Callers, is_copied, is_inner};
use crate::error::{Error, ErrorKind};
use crate::ir::*;

pub struct Escapes {
    /// The constants whose addresses may be compared or outlive a call, with those that they point to and those that point to them.
    pub outliving: Vec<GlobalId>,
    /// How each function is seen to give such an address to its caller.
    pub handed_out: SideTable<FunctionId, Option<Exit>>,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub constant: GlobalId,
    inst: InstId,
}

impl Exit {
    pub fn refusal(self, module: &Module, function: FunctionId) -> Error {
        let message = format!(
            "The address of @{} leaves the function, and SPIR-V has no global variables in address space 0.",
            module.global_name(self.constant)
        );
        let error = Error::new(ErrorKind::InvalidInstruction, message).with_help("put it in address space 1 or 2");
        match &module.functions[function].body {
            Some(body) => error.at(module, function, body, self.inst),
            None => error,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    /// The addresses in a value go somewhere.
    Passed(Value),
    /// What a pointer leads to goes somewhere.
    Read(Value),
}

struct Search<'a, 'cx> {
    module: &'a Module<'cx>,
    /// The private constants that each one's initialiser names.
    targets: SideTable<GlobalId, Vec<GlobalId>>,
    handed_out: SideTable<FunctionId, Option<Exit>>,
}

impl Escapes {
    /// Whether these functions, or those that they call, would need the pool.
    pub fn would_share(module: &Module, functions: &[FunctionId]) -> bool {
        let CallGraph { callees, .. } = CallGraph::new(module);
        let (mut callers, mut work) = (Callers::default(), functions.to_vec());
        while let Some(id) = work.pop() {
            if callers[id].is_empty() {
                callers[id].push(id);
                work.extend(&callees[id]);
            }
        }
        !Self::find(module, &callers).outliving.is_empty()
    }

    pub fn find(module: &Module, callers: &Callers) -> Self {
        let mut search = Search { module, targets: SideTable::default(), handed_out: SideTable::default() };
        for (id, global) in module.globals.iter().filter(|(_, global)| is_copied(module.cx, global)) {
            let contents = Vec::from_iter(global.initializer.map(|contents| Use::Passed(contents.into())));
            search.targets[id] = search.sources(&Body::default(), contents, &mut FxHashSet::default());
        }
        let outliving = search.outliving(callers);
        let mut work = module.functions.ids();
        while let Some(id) = work.pop() {
            if search.handed_out[id].is_none()
                && let Some(exit) = search.exit(&module.functions[id])
            {
                search.handed_out[id] = Some(exit);
                work.extend(&callers[id]);
            }
        }
        Self { outliving, handed_out: search.handed_out }
    }
}

impl Search<'_, '_> {
    fn outliving(&self, callers: &Callers) -> Vec<GlobalId> {
        let module = self.module;
        let mut work = Vec::new();
        // The constants in which an address becomes a number, which is not followed any further.
        let mut has_number = SideTable::<ConstId, bool>::default();
        for (id, constant) in module.cx.all_constants() {
            has_number[id] = matches!(constant, Constant::Expr { op: Op::Cast(CastOp::PtrToInt) | Op::ICmp(_), .. })
                || constant.parts().any(|part| has_number[part]);
        }
        let inner = module.functions.iter().filter(|&(id, _)| is_inner(module, callers, id));
        for body in inner.filter_map(|(_, function)| function.body.as_ref()) {
            let code = || body.iter().map(|(_, inst)| inst).filter(|inst| !inst.op.is_debug());
            let numbers = code()
                .flat_map(|inst| &inst.operands)
                .filter(|operand| operand.as_const().is_some_and(|id| has_number[id]));
            let uses = code().flat_map(|inst| self.uses(inst)).chain(numbers.copied().map(Use::Passed)).collect();
            work.extend(self.sources(body, uses, &mut FxHashSet::default()));
        }
        let mut holders = SideTable::<GlobalId, Vec<GlobalId>>::default();
        for (id, _) in module.globals.iter() {
            self.targets[id].iter().for_each(|&target| holders[target].push(id));
        }
        let mut is_reached = SideTable::<GlobalId, bool>::default();
        while let Some(id) = work.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                work.extend(self.targets[id].iter().chain(&holders[id]));
            }
        }
        module.globals.ids().into_iter().filter(|&id| is_reached[id]).collect()
    }

    /// Errs on the side of passing, which only moves a constant into the pool.
    fn uses<'i>(&self, inst: &'i Inst) -> impl Iterator<Item = Use> + use<'i> {
        let cx = self.module.cx;
        let (passed, read): (&[Value], &[Value]) = match inst.op {
            Op::Cast(CastOp::PtrToInt) | Op::ICmp(_) => (&inst.operands, &[]),
            op if op.is_pure() => (&[], &[]),
            Op::Load { .. } => (&[], &inst.operands),
            Op::Spirv { .. } if !cx.is_pointer(inst.ty) => (&[], &inst.operands),
            _ if self.copies_memory(inst) => (&[], inst.arguments()),
            _ => (&inst.operands, &[]),
        };
        passed.iter().copied().map(Use::Passed).chain(read.iter().copied().map(Use::Read))
    }

    fn copies_memory(&self, inst: &Inst) -> bool {
        self.module.called_intrinsic(inst).is_some_and(Intrinsic::copies_bytes)
    }

    /// Errs on the side of none, since a function that other modules call is refused for it.
    fn exit(&self, function: &Function) -> Option<Exit> {
        let body = function.body.as_ref().filter(|_| !function.is_kernel())?;
        let mut seen = FxHashSet::default();
        body.iter().find_map(|(id, inst)| {
            let leaving = match (inst.op, &inst.operands[..]) {
                (Op::Return, &[value]) => Use::Passed(value),
                (Op::Store { .. }, &[value, pointer]) if !is_local(body, pointer) => Use::Passed(value),
                (Op::Call { .. }, &[_, to, from, ..]) if self.copies_memory(inst) && !is_local(body, to) => {
                    Use::Read(from)
                }
                (Op::Call { attributes, .. }, &[_, result, ..])
                    if self.module.cx[attributes].param(0).has("sret") && !is_local(body, result) =>
                {
                    return Some(Exit { inst: id, ..self.handed_out[self.module.callee(inst)?]? });
                }
                _ => return None,
            };
            Some(Exit { constant: *self.sources(body, vec![leaving], &mut seen).first()?, inst: id })
        })
    }

    /// The private constants whose addresses these uses can reach, other than by way of those already `seen`.
    fn sources(&self, body: &Body, mut work: Vec<Use>, seen: &mut FxHashSet<Use>) -> Vec<GlobalId> {
        let (module, cx) = (self.module, self.module.cx);
        let mut found = Vec::new();
        while let Some(next) = work.pop() {
            let (value, likewise): (Value, fn(Value) -> Use) = match next {
                Use::Passed(value) => (value, Use::Passed),
                Use::Read(value) => (value, Use::Read),
            };
            match value {
                _ if !seen.insert(next) => {}
                Value::Const(id) => match (&cx[id], next) {
                    (&Constant::Global(id), Use::Read(_)) => found.extend(&self.targets[id]),
                    (&Constant::Global(id), _) => found.extend(is_copied(cx, &module.globals[id]).then_some(id)),
                    (constant, _) => work.extend(constant.parts().map(|part| likewise(part.into()))),
                },
                Value::Inst(id) if cx.scalar_bits(body[id].ty).is_none() || keeps_address(body[id].op) => {
                    let inst = &body[id];
                    let earlier = if matches!(inst.op, Op::Load { .. }) { Use::Read } else { likewise };
                    let callee = module.callee(inst);
                    // What a function of the module returns is known, as far as it is its own.
                    if callee.is_none_or(|callee| module.functions[callee].is_declaration()) {
                        work.extend(inst.operands.iter().copied().map(earlier));
                    }
                    let exit = callee.and_then(|callee| self.handed_out[callee]).filter(|_| next == Use::Passed(value));
                    found.extend(exit.map(|exit| exit.constant));
                }
                _ => {}
            }
        }
        found
    }
}

/// Whether an integer that this gives is still an address if an operand is one.
fn keeps_address(op: Op) -> bool {
    matches!(op, Op::Cast(CastOp::PtrToInt) | Op::Binary(BinaryOp::Add))
}

/// Whether a pointer leads into a variable of the function.
fn is_local(body: &Body, pointer: Value) -> bool {
    let step = |inst: &&Inst| match inst.op {
        Op::Gep { .. } | Op::Cast(_) => body.definition(inst.operands[0]),
        _ => None,
    };
    // Bounded, since an unreachable instruction may use itself.
    std::iter::successors(body.definition(pointer), step).take(body.insts.len()).any(Inst::is_variable)
}
