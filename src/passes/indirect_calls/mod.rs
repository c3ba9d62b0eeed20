//! Calls through pointers, on a device that has no function pointers.
//!
//! The address of a function becomes a small number, and an indirect call a `switch` among the functions that it may
//! reach: those whose address is taken, that have its signature, and that `tables` does not rule out. Any other number
//! traps. The numbers mean nothing to another module, so `boundary` keeps them inside this one.

mod boundary;
mod native;
mod tables;

use rustc_hash::FxHashMap;

use crate::error::{Error, ErrorKind, Result};
use crate::grammar::Extension;
use crate::ir::*;
use crate::options::Options;
use tables::Addresses;

/// The numbers are as aligned as functions are, since C++ marks a pointer to a virtual member in its lowest bit.
const NUMBER_STEP: u64 = 16;

/// An indirect call, with the functions that it may reach.
struct Site {
    caller: FunctionId,
    call: InstId,
    callees: Vec<FunctionId>,
}

/// Leaves the pointers to the extension if that is allowed. Address spaces are inferred only across direct calls.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !has_function_pointers(module) {
        Ok(())
    } else if options.allows(Extension::SPV_INTEL_function_pointers) && spaces::implied_numbering(module).is_none() {
        native::convert_casts(module)
    } else {
        replace(module)
    }
}

/// [`lower`], whatever is allowed.
pub fn make_direct(module: &mut Module) -> Result<()> {
    if has_function_pointers(module) { replace(module) } else { Ok(()) }
}

/// A quick test. An address that is neither in a table nor ever called is left for the writer to refuse.
fn has_function_pointers(module: &Module) -> bool {
    let cx = module.cx;
    cx.all_constants().any(|(_, constant)| constant.parts().any(|part| cx[part].as_function().is_some()))
        || module.bodies().any(|(_, body)| body.calls().any(|(_, inst)| is_indirect(cx, inst)))
}

fn is_indirect(cx: &Context, inst: &Inst) -> bool {
    let is_named = |id| matches!(cx[cx.strip_pointer_casts(id)], Constant::Function(_) | Constant::Asm(_));
    matches!(inst.op, Op::Call { .. }) && !inst.operands[0].as_const().is_some_and(is_named)
}

/// Where the operands start in which a function is an address. Those before name it, as a callee or a kernel to enqueue.
fn first_address(cx: &Context, inst: &Inst) -> usize {
    match inst.op {
        Op::Call { .. } => usize::from(!is_indirect(cx, inst)),
        Op::Spirv { .. } => inst.operands.len(),
        _ => 0,
    }
}

/// LLVM's own lists, such as `llvm.used`, name functions too.
fn is_list(cx: &Context, global: &Global) -> bool {
    cx.name_text(global.name).starts_with("llvm.")
}

fn refusal(cause: String) -> Error {
    Error::new(ErrorKind::FunctionPointers, cause).with_extension_help(Extension::SPV_INTEL_function_pointers)
}

fn replace(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let has_call = module.bodies().any(|(_, body)| body.calls().any(|(_, inst)| is_indirect(cx, inst)));
    module.name_callees(&[]);
    for id in module.functions.ids().into_iter().filter(|_| has_call) {
        // Unoptimised code keeps every pointer in memory, where it cannot be followed.
        module.with_body(id, |module, body| module.promote_variables(body));
    }
    let addresses = Addresses::find(module);
    if !has_call && addresses.taken.is_empty() {
        return Ok(());
    }
    let sites = keep_what_is_called(module, &addresses);
    boundary::check(module, &sites)?;

    let mut numbers = SideTable::<FunctionId, u64>::default();
    (1..).zip(&addresses.taken).for_each(|(count, &id)| numbers[id] = count * NUMBER_STEP);
    let choosers = call_choosers(module, &sites, &numbers);
    let holders = boundary::holders(module);
    replace_addresses(module, &numbers);
    check_not_recursive(module, &sites, &choosers)?;
    boundary::stop_exporting(module, &choosers, &holders)
}

/// Removes the functions that no call reaches, such as most of a virtual table's, and gives the indirect calls of the others.
fn keep_what_is_called(module: &mut Module, addresses: &Addresses) -> Vec<Site> {
    let (cx, mut sites, mut is_called) = (module.cx, Vec::new(), SideTable::<FunctionId, bool>::default());
    let mut work: Vec<FunctionId> = module.bodies().map(|(id, _)| id).collect();
    work.retain(|&id| module.functions[id].is_kernel() || !is_discardable(module.functions[id].linkage));
    for (_, list) in module.globals.iter().filter(|(_, global)| is_list(cx, global)) {
        work.extend(list.initializer.into_iter().flat_map(|entries| tables::functions_in(cx, entries)));
    }
    while let Some(caller) = work.pop() {
        let is_new = !std::mem::replace(&mut is_called[caller], true);
        let Some(body) = module.functions[caller].body.as_ref().filter(|_| is_new) else { continue };
        for (call, inst) in body.special() {
            let named = inst.operands[..first_address(cx, inst)].iter().filter_map(|operand| operand.as_const());
            work.extend(named.filter_map(|id| cx[cx.strip_pointer_casts(id)].as_function()));
            if is_indirect(cx, inst) {
                let callees = addresses.callees(module, body, inst);
                work.extend(&callees);
                sites.push(Site { caller, call, callees });
            }
        }
    }
    module.functions.ids().into_iter().filter(|&id| !is_called[id]).for_each(|id| module.functions.remove(id));
    sites
}

/// Whether any other module that needs such a symbol has its own.
fn is_discardable(linkage: Linkage) -> bool {
    linkage.is_local() || matches!(linkage, Linkage::LinkOnceOdr | Linkage::LinkOnceAny | Linkage::AvailableExternally)
}

/// Makes each site call a function that chooses the callee, and gives that for each.
fn call_choosers(module: &mut Module, sites: &[Site], numbers: &SideTable<FunctionId, u64>) -> Vec<FunctionId> {
    let (cx, mut known) = (module.cx, FxHashMap::default());
    let mut casts = SideTable::<FunctionId, Vec<Value>>::default();
    let redirect = |site: &Site| {
        module.with_body(site.caller, |module, body| {
            let Op::Call { signature, attributes, .. } = body[site.call].op else { return None };
            let pointer = body.strip_pointer_casts(cx, body[site.call].operands[0]);
            let pointer_type = cx.without_pointee(body.type_of(cx, pointer));
            let chooser = *known
                .entry((signature, pointer_type, site.callees.clone()))
                .or_insert_with(|| chooser(module, cx.signature(signature), pointer_type, &site.callees, numbers));
            let call = &mut body[site.call];
            casts[site.caller].push(std::mem::replace(&mut call.operands[0], module.function_address(chooser).into()));
            call.operands.push(pointer);
            let Function { ty: signature, convention, .. } = module.functions[chooser];
            let attributes = cx.edit_attributes(attributes, |list| list.params.clear());
            (call.op, call.extras) = (Op::Call { signature, convention, attributes }, None);
            Some(chooser)
        })?
    };
    let choosers = sites.iter().filter_map(redirect).collect();
    for id in module.functions.ids() {
        module.with_body(id, |_, body| body.remove_unused(casts[id].iter().copied()));
    }
    choosers
}

/// A function of this signature and one more parameter, the pointer.
fn chooser(
    module: &mut Module,
    signature: Option<&Signature>,
    pointer_type: TypeId,
    callees: &[FunctionId],
    numbers: &SideTable<FunctionId, u64>,
) -> FunctionId {
    let cx = module.cx;
    let (result, params) = signature.map_or((TypeId::VOID, &[][..]), |signature| (signature.result, &signature.params));
    let mut body = Body::new(&[params, &[pointer_type]].concat());
    let arguments: Vec<Value> = (0..params.len() as u32).map(Value::Param).collect();
    let entry = body.append_block(cx.name("entry"));
    let mut builder = Builder::new(cx, &mut body, entry);
    // A cast to the generic space may set the high bits of an address.
    let number = builder.cast(CastOp::PtrToInt, Value::Param(params.len() as u32), TypeId::I32);
    let unknown = builder.new_block("unknown");
    let mut cases = vec![number, unknown.into()];
    for &callee in callees {
        builder.block = builder.new_block("known");
        cases.extend([Value::from(cx.int(TypeId::I32, numbers[callee])), builder.block.into()]);
        let value = builder.call(module, callee, &arguments);
        builder.ret((result != TypeId::VOID).then_some(value));
    }
    builder.block = unknown;
    builder.call_intrinsic(module, Intrinsic::Trap, TypeId::VOID, &[]);
    builder.emit(Op::Unreachable, TypeId::VOID, &[]);
    builder.block = entry;
    builder.emit(Op::Switch, TypeId::VOID, &cases);

    let attributes =
        cx.edit_attributes(AttributesId::default(), |list| list.function.add(Attribute::Flag("convergent")));
    let declaration = Function::new(cx, module.chooser_name(), cx.function_type(result, &body.params));
    module.functions.push(Function { linkage: Linkage::Internal, attributes, body: Some(body), ..declaration })
}

fn replace_addresses(module: &mut Module, numbers: &SideTable<FunctionId, u64>) {
    let (cx, size_type) = (module.cx, module.size_type());
    let number = |id: ConstId| Some(numbers[cx[cx.strip_pointer_casts(id)].as_function()?]);
    let mut replace = |id: ConstId| match &cx[id] {
        Constant::Expr { op: Op::Cast(CastOp::PtrToInt), operands } => {
            Some(cx.int(cx.const_type(id), number(operands[0].as_const()?)?))
        }
        _ => {
            let operands = [cx.int(size_type, number(id)?).into()].into();
            Some(cx.constant(
                cx.without_pointee(cx.const_type(id)),
                Constant::Expr { op: Op::Cast(CastOp::IntToPtr), operands },
            ))
        }
    };
    let mut known = SideTable::<ConstId, Option<ConstId>>::default();
    let mut map = |id: ConstId| *known[id].get_or_insert_with(|| cx.map_constant(id, &mut replace));
    for (_, global) in module.globals.iter_mut().filter(|(_, global)| !is_list(cx, global)) {
        global.initializer = global.initializer.map(&mut map);
    }
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.for_each_mut(|_, inst| {
            let first = first_address(cx, inst);
            for operand in &mut inst.operands[first..] {
                *operand = operand.as_const().map_or(*operand, |id| map(id).into());
            }
        });
    }
    // In the types of old IR.
    TypeMap::new(cx, |ty| cx.signature(cx.pointee(ty)?).map(|_| cx.without_pointee(ty))).module(module);
}

fn check_not_recursive(module: &Module, sites: &[Site], choosers: &[FunctionId]) -> Result<()> {
    let calls = CallGraph::new(module);
    let mut is_checked = SideTable::<FunctionId, bool>::default();
    for (site, &chooser) in sites.iter().zip(choosers).filter(|_| calls.recursive.is_some()) {
        if !std::mem::replace(&mut is_checked[chooser], true) {
            let leads_back = calls.reaching(|id| id == chooser);
            if let Some(&callee) = site.callees.iter().find(|&&callee| leads_back[callee]) {
                let name = module.function_name(callee);
                let cause = format!(
                    "an indirect call may reach @{name}, which makes such a call itself, and OpenCL has no recursion"
                );
                return Err(refusal(cause).in_function(module.function_name(site.caller)));
            }
        }
    }
    Ok(())
}
