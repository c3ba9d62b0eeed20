//! Keeps the numbers that stand for functions inside the module.
//!
//! A module with a kernel is taken for a whole program: what would let numbers in or out loses its export. Anything
//! else that is seen to let them through is refused. A pointer that comes in unseen is no number of ours, and traps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::functions_in;
use super::{Site, is_discardable, is_list, refusal};
use crate::error::Result;
use crate::ir::*;

/// A value of a function.
type Place = (FunctionId, Value);

/// Follows values back to where they come from.
struct Tracer<'a, 'cx> {
    module: &'a Module<'cx>,
    layout: Layout<'cx>,
    calls: SideTable<FunctionId, Vec<(FunctionId, &'a Inst)>>,
    /// What is written into each variable: the range of its bytes, and the value or the source of the copy.
    writes: FxHashMap<Variable, Vec<(std::ops::Range<u64>, Place)>>,
    /// The functions that only this module's calls give arguments to.
    is_inner: SideTable<FunctionId, bool>,
}

/// A local variable's function, and the address.
type Variable = (Option<FunctionId>, Value);

pub fn check(module: &Module, sites: &[Site]) -> Result<()> {
    let (cx, tracer) = (module.cx, Tracer::new(module, sites));
    let mut seen = FxHashSet::default();
    for site in sites {
        let Some(body) = &module.functions[site.caller].body else { continue };
        let mut outside = None;
        tracer.trace((site.caller, body[site.call].operands[0]), true, &mut seen, |place| {
            outside = outside.take().or_else(|| tracer.outside(place));
        });
        if let Some(origin) = outside {
            let cause = format!("the pointer of an indirect call may come from outside the module, through {origin}");
            return Err(refusal(cause).at(module, site.caller, body, site.call));
        }
    }

    let mut seen = FxHashSet::default();
    for (id, body) in module.bodies() {
        for (_, inst) in body.iter() {
            let is_import = |callee: FunctionId| {
                module.functions[callee].is_declaration() && module.functions[callee].intrinsic.is_none()
            };
            let leaving = match inst.op {
                Op::Call { .. } if module.callee(inst).is_some_and(is_import) => inst.arguments(),
                Op::Return if !tracer.is_inner[id] => &inst.operands,
                _ => continue,
            };
            let mut given = None;
            for &value in leaving {
                tracer.trace((id, value), false, &mut seen, |(_, source)| {
                    given = given.or(source.as_const().and_then(|id| cx[cx.strip_pointer_casts(id)].as_function()));
                });
            }
            if let Some(given) = given {
                let cause = format!("the address of @{} leaves the module", module.function_name(given));
                return Err(refusal(cause).in_function(module.function_name(id)));
            }
        }
    }
    Ok(())
}

impl<'a, 'cx> Tracer<'a, 'cx> {
    fn new(module: &'a Module<'cx>, sites: &[Site]) -> Self {
        let (cx, layout) = (module.cx, module.layout());
        let mut tracer = Self {
            module,
            layout,
            calls: SideTable::default(),
            writes: FxHashMap::default(),
            is_inner: SideTable::default(),
        };
        for (id, body) in module.bodies() {
            for (_, inst) in body.iter() {
                let (target, source, length) = match (inst.op, &inst.operands[..]) {
                    (Op::Store { .. }, &[value, target]) => {
                        (target, value, tracer.layout.store_size(body.type_of(cx, value)))
                    }
                    (_, &[_, target, source, length, ..])
                        if module.called_intrinsic(inst).is_some_and(Intrinsic::copies_bytes) =>
                    {
                        (target, source, cx.as_int(length).unwrap_or(0))
                    }
                    _ => {
                        module.callee(inst).into_iter().for_each(|callee| tracer.calls[callee].push((id, inst)));
                        continue;
                    }
                };
                let (variable, start) = tracer.variable(id, body, target);
                tracer.writes.entry(variable).or_default().push((start..start.saturating_add(length), (id, source)));
            }
        }
        let has_kernel = has_kernel(module);
        sites.iter().flat_map(|site| &site.callees).for_each(|&callee| tracer.is_inner[callee] = has_kernel);
        for (id, function) in module.functions.iter() {
            let is_called = has_kernel && !tracer.calls[id].is_empty() || tracer.is_inner[id];
            tracer.is_inner[id] = !function.is_kernel() && (is_called || is_discardable(function.linkage));
        }
        tracer
    }

    fn variable(&self, function: FunctionId, body: &Body, pointer: Value) -> (Variable, u64) {
        let (base, offset) = self.layout.split_address(body, pointer);
        ((base.as_const().is_none().then_some(function), base), offset)
    }

    /// Visits what a value may be and, `through_addresses`, what it may be loaded through.
    fn trace(&self, start: Place, through_addresses: bool, seen: &mut FxHashSet<Place>, mut visit: impl FnMut(Place)) {
        let (module, mut work) = (self.module, vec![start]);
        while let Some(place @ (function, value)) = work.pop() {
            let Some(body) = module.functions[function].body.as_ref().filter(|_| seen.insert(place)) else { continue };
            visit(place);
            if let Value::Param(index) = value {
                let passed =
                    |&(caller, call): &(FunctionId, &Inst)| Some((caller, *call.arguments().get(index as usize)?));
                work.extend(self.calls[function].iter().filter_map(passed));
            }
            let Some(inst) = body.definition(value) else { continue };
            let sources = match inst.op {
                Op::Cast(_) | Op::Freeze | Op::Gep { .. } | Op::ExtractValue => &inst.operands[..1],
                Op::Select => &inst.operands[1..],
                Op::Phi => &inst.operands[..],
                Op::Load { .. } => {
                    let (variable, offset) = self.variable(function, body, inst.operands[0]);
                    let writes = self.writes.get(&variable).into_iter().flatten();
                    work.extend(writes.filter(|(bytes, _)| bytes.contains(&offset)).map(|&(_, source)| source));
                    &inst.operands[..usize::from(through_addresses)]
                }
                _ => &[],
            };
            work.extend(sources.iter().map(|&source| (function, source)));
            if let Some(callee) = module.callee(inst) {
                let returns =
                    module.functions[callee].body.iter().flat_map(Body::iter).filter(|(_, inst)| inst.op == Op::Return);
                work.extend(returns.flat_map(|(_, inst)| &inst.operands).map(|&result| (callee, result)));
            }
        }
    }

    /// How a value comes into the module, if it does.
    fn outside(&self, (function, value): Place) -> Option<String> {
        let (module, body) = (self.module, self.module.functions[function].body.as_ref()?);
        match self.layout.split_address(body, value).0 {
            Value::Param(index) if !self.is_inner[function] => {
                Some(format!("parameter {index} of @{}", module.function_name(function)))
            }
            Value::Const(id) => {
                let Constant::Global(id) = module.cx[id] else { return None };
                let variable = &module.globals[id];
                let is_shared = !variable.constant && !variable.linkage.is_local() && !has_kernel(module);
                (variable.initializer.is_none() || is_shared)
                    .then(|| format!("the variable @{}", module.global_name(id)))
            }
            other => {
                let callee = module.callee(body.definition(other)?)?;
                let is_import =
                    module.functions[callee].is_declaration() && module.functions[callee].intrinsic.is_none();
                is_import.then(|| format!("the result of @{}", module.function_name(callee)))
            }
        }
    }
}

fn has_kernel(module: &Module) -> bool {
    module.bodies().any(|(id, _)| module.functions[id].is_kernel())
}

/// For the [`holders`], and the functions that may be given a pointer to call.
pub fn stop_exporting(module: &mut Module, choosers: &[FunctionId], holders: &[GlobalId]) -> Result<()> {
    let (cx, is_program) = (module.cx, has_kernel(module));
    let mut lost = Vec::new();
    for &id in holders {
        let (name, linkage) = (module.global_name(id), &mut module.globals[id].linkage);
        if !is_discardable(*linkage) {
            if !is_program {
                return Err(refusal(format!("the address of a function leaves the module in @{name}")));
            }
            lost.push(name);
        }
        *linkage = Linkage::Internal;
    }
    let mut is_chooser = SideTable::<FunctionId, bool>::default();
    choosers.iter().for_each(|&id| is_chooser[id] = true);
    let chooses = CallGraph::new(module).reaching(|id| is_chooser[id]);
    for (_, function) in module.functions.iter_mut().filter(|(id, function)| chooses[*id] && !function.is_kernel()) {
        let takes_pointers = function.signature(cx).params.iter().any(|&ty| cx.scalar_bits(ty).is_none());
        if is_discardable(function.linkage) || is_program && takes_pointers {
            lost.extend((!is_discardable(function.linkage)).then(|| cx.name_text(function.name)));
            function.linkage = Linkage::Internal;
        }
    }
    if let [first, others @ ..] = &lost[..] {
        let subject =
            if others.is_empty() { format!("@{first} is") } else { format!("@{first} and {} more are", others.len()) };
        module.warnings.push(format!(
            "{subject} not exported: without their extension, function pointers hold only within the module"
        ));
    }
    Ok(())
}

/// The variables whose initialisers hold the address of a function.
pub fn holders(module: &Module) -> Vec<GlobalId> {
    let (cx, variables) = (module.cx, module.globals.iter());
    let holds =
        |global: &Global| !is_list(cx, global) && global.initializer.is_some_and(|id| !functions_in(cx, id).is_empty());
    variables.filter(|(_, global)| holds(global)).map(|(id, _)| id).collect()
}
