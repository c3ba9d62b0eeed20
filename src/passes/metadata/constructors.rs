//! `llvm.global_ctors` and `llvm.global_dtors`, which are kernels with an execution mode in SPIR-V.

use spirv::ExecutionMode as Mode;

use crate::error::{Result, bail};
use crate::ir::{AddressSpace, CallingConvention, ConstId, Constant, ExecutionMode, Global, Linkage, Module, TypeId};
use crate::options::{Options, SpirvVersion};

const LISTS: [(&str, Mode); 2] = [("llvm.global_ctors", Mode::Initializer), ("llvm.global_dtors", Mode::Finalizer)];
const DEFAULT_PRIORITY: u32 = 65535;

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    let cx = module.cx;
    for id in module.globals.ids() {
        let Some(&(_, mode)) = LISTS.iter().find(|(name, _)| *name == module.global_name(id)) else { continue };
        // With function pointers, the list can stay a variable.
        if options.allows("SPV_INTEL_function_pointers") && module.globals[id].space != AddressSpace::PRIVATE {
            continue;
        }
        module.globals.remove(id);
        let entries = module.globals[id].initializer.into_iter().flat_map(|list| cx[list].parts());
        for address in entries.filter_map(|entry| cx.const_member(entry, 1)) {
            let Constant::Function(function) = cx[cx.strip_pointer_casts(address)] else { continue };
            if options.max_version < SpirvVersion::V1_1 {
                bail!(RequiresVersion, "Feature requires SPIR-V 1.1 or greater: Initializer/Finalizer Execution Mode");
            }
            if module.functions[function].is_declaration() {
                let (list, name) = (module.global_name(id), module.function_name(function));
                bail!(InvalidLlvmModule, "@{list} names @{name}, which must be defined to become an entry point");
            }
            let function = &mut module.functions[function];
            function.convention = CallingConvention::SPIR_KERNEL;
            function.execution_modes.push(ExecutionMode::new(mode as u32, &[]));
        }
    }
    Ok(())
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
                let ty = cx.tuple_type(&members.map(|member| cx.const_type(member)));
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
