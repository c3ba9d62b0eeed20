//! `llvm.global_ctors` and `llvm.global_dtors`, which are kernels with an execution mode in SPIR-V.

use spirv::ExecutionMode as Mode;

use crate::error::{Result, bail};
use crate::grammar::Extension;
use crate::ir::*;
use crate::options::{Options, SpirvVersion};

const LISTS: [(&str, Mode); 2] = [("llvm.global_ctors", Mode::Initializer), ("llvm.global_dtors", Mode::Finalizer)];
const DEFAULT_PRIORITY: u32 = 65535;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    for id in module.globals.ids() {
        let Some(&(_, mode)) = LISTS.iter().find(|(name, _)| *name == module.global_name(id)) else { continue };
        // With function pointers, the list can stay a variable.
        if options.allows(Extension::SPV_INTEL_function_pointers) && module.globals[id].space != AddressSpace::PRIVATE {
            continue;
        }
        module.globals.remove(id);
        let mut entries = entries(module, id);
        if !entries.is_empty() && options.max_version < SpirvVersion::V1_1 {
            bail!(RequiresVersion, "Feature requires SPIR-V 1.1 or greater: Initializer/Finalizer Execution Mode");
        }
        let mut kernels: Vec<FunctionId> = entries.iter().map(|&(_, function)| function).collect();
        // SPIR-V runs its initialisers in no order.
        if entries.iter().any(|&(priority, _)| priority != entries[0].0) {
            entries.sort_by_key(|&(priority, _)| priority);
            if mode == Mode::Finalizer {
                entries.reverse();
            }
            kernels = vec![call_in_order(module, &entries)];
        }
        for kernel in kernels {
            if module.functions[kernel].is_declaration() {
                let (list, name) = (module.global_name(id), module.function_name(kernel));
                bail!(InvalidLlvmModule, "@{list} names @{name}, which must be defined to become an entry point");
            }
            let kernel = &mut module.functions[kernel];
            kernel.convention = CallingConvention::SPIR_KERNEL;
            kernel.execution_modes.push(ExecutionMode::new(mode as u32, &[]));
        }
    }
    Ok(())
}

/// The functions of a list, each after its priority.
fn entries(module: &Module, list: GlobalId) -> Vec<(u64, FunctionId)> {
    let cx = module.cx;
    let entry = |entry| match cx[cx.strip_pointer_casts(cx.const_member(entry, 1)?)] {
        Constant::Function(function) => Some((cx.as_int(cx.const_member(entry, 0)?)?, function)),
        _ => None,
    };
    module.globals[list].initializer.into_iter().flat_map(|list| cx[list].parts()).filter_map(entry).collect()
}

/// A new function that calls each of the entries.
fn call_in_order(module: &mut Module, entries: &[(u64, FunctionId)]) -> FunctionId {
    let (cx, mut body) = (module.cx, Body::new(&[]));
    let block = body.append_block(None);
    let mut builder = Builder::new(cx, &mut body, block);
    for &(_, function) in entries {
        builder.call(module, function, &[]);
    }
    builder.ret(None);
    let name = cx.name(&format!("{}.in_order", module.function_name(entries[0].1)));
    let declaration = Function::new(cx, name, cx.function_type(TypeId::VOID, &[]));
    module.functions.push(Function { body: Some(body), linkage: Linkage::Internal, ..declaration })
}

pub fn raise(module: &mut Module) {
    let cx = module.cx;
    let procedure = cx.function_type(TypeId::VOID, &[]);
    let no_data = cx.zero(cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE));
    for (name, mode) in LISTS {
        let mut entries: Vec<ConstId> = Vec::new();
        for id in module.functions.ids() {
            let function = &mut module.functions[id];
            let position = function.execution_modes.iter().position(|each| each.kind == mode as u32);
            if let Some(position) = position.filter(|_| function.ty == procedure) {
                function.execution_modes.remove(position);
                let members = [cx.i32(DEFAULT_PRIORITY), module.function_address(id), no_data];
                let ty = cx.literal_struct(&members.map(|member| cx.const_type(member)));
                entries.push(cx.constant(ty, Constant::Aggregate(members.into())));
            }
        }
        if let Some(&first) = entries.first() {
            let ty = cx.array_type(cx.const_type(first), entries.len() as u64);
            module.globals.push(Global {
                linkage: Linkage::Appending,
                initializer: Some(cx.constant(ty, Constant::Aggregate(entries.into()))),
                ..Global::new(cx.name(name), ty, AddressSpace::PRIVATE)
            });
        }
    }
}
