//! Translates the calls of LLVM's intrinsics. `table` says what becomes of each.

pub mod bits;
mod classes;
mod constrained;
pub mod float;
pub mod hints;
mod integer;
mod masked;
mod matrix;
mod memory;
mod table;
mod vector;

use super::emitter::Emitter;
use super::needs::Needs;
use super::target::Target;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

/// What becomes of the calls of an intrinsic.
#[derive(Clone, Copy)]
enum Rule {
    /// The writer takes them.
    Keep,
    /// They only tell the optimiser or a tool something.
    Drop,
    /// One `OpenCL.std` instruction with the same operands.
    OpenCl(spirv::OpenclStd100Op),
    /// Each lane of the result depends on that lane of the arguments.
    Lanewise(fn(&mut Emitter, &Call) -> Value),
    Expand(fn(&mut Emitter, &Call) -> Value),
    /// The call may also stay, or be refused.
    Try(fn(&mut Emitter, &Call) -> Result<Rewrite>),
}

#[derive(Clone)]
struct Call<'cx> {
    id: InstId,
    intrinsic: Intrinsic,
    /// The callee's symbol.
    name: &'cx str,
    ty: TypeId,
    args: Operands,
    flags: Flags,
    attributes: &'cx Attributes,
}

pub fn callee_needs(callee: &Function) -> Needs {
    match callee.intrinsic.map(|intrinsic| (intrinsic, table::rule(intrinsic))) {
        None | Some((_, Rule::Keep)) => Needs::empty(),
        Some((Intrinsic::Memcpy, _)) => Needs::COPY,
        Some(_) => Needs::INTRINSICS,
    }
}

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let wanted = |op: &Op| matches!(op, Op::Call { .. } | Op::ExtractValue);
    target.rewrite(module, function, wanted, |e, id| {
        let inst = &e.body[id];
        if inst.op == Op::ExtractValue {
            return Ok(constructed_member(e, inst).map_or(Rewrite::Keep, Rewrite::Replace));
        }
        let (Some(callee), Op::Call { attributes, .. }) = (e.module.callee(inst), inst.op) else {
            return Ok(hints::remove_barrier(e, id));
        };
        let name = e.module.function_name(callee);
        let Some(intrinsic) = e.module.functions[callee].intrinsic else { return Ok(Rewrite::Keep) };
        let (args, attributes) = (Operands::from_slice(inst.arguments()), &e.cx[attributes]);
        let call = Call { id, intrinsic, name, ty: inst.ty, args, flags: inst.flags, attributes };
        let first_new = e.body.insts.len();
        let rewrite = table::rule(intrinsic).apply(e, &call)?;
        if let Rewrite::Replace(Value::Inst(result)) = rewrite
            && result.index() >= first_new
        {
            inherit(e.body, result, id);
        }
        Ok(rewrite)
    })
}

/// The member that an `extractvalue` takes out of the results of an intrinsic again.
fn constructed_member(e: &Emitter, extract: &Inst) -> Option<Value> {
    let [results, Value::Literal(index)] = extract.operands[..] else { return None };
    let construct = e.body.definition(results).filter(|inst| inst.op == Op::spirv(spirv::Op::CompositeConstruct))?;
    construct.operands.get(index as usize).copied()
}

/// Gives the instruction that stands for a call the call's decorations, and its fast-math flags if they can apply.
fn inherit(body: &mut Body, result: InstId, call: InstId) {
    if matches!(body[result].op, Op::Spirv { op: SpirvOp::OpenCl(_), .. } | Op::Binary(_)) {
        let fast_math = body[call].flags & Flags::FAST;
        body[result].flags |= fast_math;
    }
    if let Some(extras) = body[call].extras.take() {
        let inherited = body[result].extras_mut();
        inherited.decorations.extend(extras.decorations);
        inherited.memory_access.extend(extras.memory_access);
    }
}

/// Keeps a call that has no translation if the user asks for that.
fn unknown(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    if e.target.options.allows_unknown_intrinsic(call.name) {
        return Ok(Rewrite::Keep);
    }
    let help = format!("pass --spirv-allow-unknown-intrinsics={} to import it as a function", call.name);
    Err(Error::new(ErrorKind::InvalidFunctionCall, call.name).with_help(help))
}

/// Removes the declarations of the intrinsics whose calls are all gone.
pub fn remove_declarations(module: &mut Module, target: &Target) {
    let is_lowered = |&id: &FunctionId| callee_needs(&module.functions[id]) == Needs::INTRINSICS;
    let lowered: Vec<FunctionId> = module.functions.ids().into_iter().filter(is_lowered).collect();
    // Only this option lets such a call stay.
    let may_stay = !lowered.is_empty() && !target.options.unknown_intrinsic_prefixes.is_empty();
    let mut is_called = SideTable::<FunctionId, bool>::default();
    for (_, body) in module.bodies().filter(|_| may_stay) {
        body.calls().filter_map(|(_, inst)| module.callee(inst)).for_each(|callee| is_called[callee] = true);
    }
    lowered.into_iter().filter(|&id| !is_called[id]).for_each(|id| module.functions.remove(id));
}

impl Rule {
    fn apply(self, e: &mut Emitter, call: &Call) -> Result<Rewrite> {
        Ok(Rewrite::Replace(match self {
            Self::Keep => return Ok(Rewrite::Keep),
            Self::Drop if call.ty == TypeId::VOID => return Ok(Rewrite::Remove),
            Self::Drop => e.cx.undef(call.ty).into(),
            Self::OpenCl(op) => call.lanewise(e, |e, call| e.opencl(float::approximation(e, call, op), &call.args)),
            Self::Lanewise(expand) => call.lanewise(e, expand),
            Self::Expand(expand) => expand(e, call),
            Self::Try(expand) => return expand(e, call),
        }))
    }
}

impl Call<'_> {
    /// Expands the call once, or once for each lane if it has a vector that SPIR-V lacks.
    fn lanewise(&self, e: &mut Emitter, expand: impl Fn(&mut Emitter, &Call) -> Value) -> Value {
        let cx = e.cx;
        let results = cx.fields(self.ty).unwrap_or(std::slice::from_ref(&self.ty));
        let mut types = self.args.iter().map(|&arg| e.type_of(arg)).chain(results.iter().copied());
        let Some(count) = types.find(|&ty| e.target.lacks_vector(ty)).and_then(|ty| cx.lanes(ty)) else {
            return expand(e, self);
        };
        let scalars: Vec<TypeId> = results.iter().map(|&ty| cx.scalar(ty)).collect();
        let ty = if let [only] = scalars[..] { only } else { cx.literal_struct(&scalars) };
        let args: Vec<Vec<Value>> = self.args.iter().map(|&arg| e.lanes(arg)).collect();
        let one_lane = |lane: usize| {
            let args = args.iter().map(|lanes| lanes[lane % lanes.len()]).collect();
            expand(e, &Call { ty, args, ..*self })
        };
        let lanes: Vec<Value> = (0..count as usize).map(one_lane).collect();
        if results.len() == 1 {
            return e.compose(self.ty, &lanes);
        }
        let gather = |(field, &vector): (u32, &TypeId)| {
            let members: Vec<Value> = lanes.iter().map(|&lane| e.extract(lane, field)).collect();
            e.compose(vector, &members)
        };
        let fields: Vec<Value> = (0..).zip(results).map(gather).collect();
        e.compose(self.ty, &fields)
    }

    /// An argument that LLVM requires to be a constant.
    fn immediate(&self, e: &Emitter, index: usize) -> u32 {
        e.cx.as_int(self.args[index]).unwrap_or(0) as u32
    }

    /// The alignment of a pointer argument; 0 if none is given.
    fn align(&self, index: usize) -> u32 {
        self.attributes.param(index).int("align").unwrap_or(0) as u32
    }

    /// The text of an argument that is a metadata string.
    fn text<'cx>(&self, e: &Emitter<'_, '_, 'cx>, index: usize) -> Option<&'cx str> {
        match *self.args.get(index)? {
            Value::Metadata(node) => e.module.md_as_string(node),
            _ => None,
        }
    }
}
