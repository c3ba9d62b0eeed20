//! The steps between a reader and a writer, in their order. `--print-after=STEP` shows the module after any of them.
//!
//! No pass runs another. A name is used once in a [`Route`]. A step keeps the [`Stage`] that it finds, unless it is
//! `leaving` another, and a debug build verifies that it has.

mod step;

use crate::error::{ErrorKind, Result, bail};
use crate::grammar::Extension;
use crate::ir::{Module, Stage, debug, spaces, verify};
use crate::llvm::write::lacks_required_pointees;
use crate::options::{BuiltinFormat, Options, SpirvVersion, TargetEnv};
use crate::passes::{
    address_spaces, annotations, bfloat, builtins, c_library, choose, cuda, data_layout, dead_code, extensions, fit,
    indirect_calls, infer_pointees, kernel_parameters, lower, mem2reg, metadata, rust_panics, split_structs, traps,
    variadics, volatile,
};
use step::step;

pub use step::{Step, run};

/// All the steps from one reader to one writer.
pub type Route = &'static [&'static [Step]];

pub const LLVM_TO_SPIRV: Route = &[FROM_LLVM, TRANSFORM, LOWER];
pub const LLVM_TO_LLVM: Route = &[FROM_LLVM, TRANSFORM, FOR_LLVM];
pub const LLVM_TO_REGULAR_LLVM: Route = &[FROM_LLVM, TRANSFORM, LOWER, AS_SPIRV_FRIENDLY, RAISE, FOR_LLVM, FOR_TARGET];
pub const LLVM_TO_OPENCL_C: Route = &[FROM_LLVM, AS_OPENCL_C, TRANSFORM, LOWER, WIDEN_SCOPES, FOR_OPENCL_C];
pub const SPIRV_TO_LLVM: Route = &[FROM_SPIRV, RAISE, CHECK_RAISED, TRANSFORM, FOR_LLVM, FOR_TARGET];
pub const SPIRV_TO_OPENCL_C: Route =
    &[FROM_SPIRV, AS_OPENCL_C, RAISE_CODE, CHECK_RAISED, TRANSFORM, LOWER_AGAIN, FOR_OPENCL_C];

/// From a reader to the linker.
pub const LLVM_TO_UNIT: Route = &[&[READ_LLVM, STRIP_DEBUG, RECOVER_HANDLES.when(|module, _| is_spir(module))]];
pub const SPIRV_TO_UNIT: Route = &[&[READ_SPIRV, STRIP_DEBUG], RAISE, CHECK_RAISED, FORGET_ORIGIN];
pub const SPIRV_TO_FITTED_UNIT: Route = &[&[READ_SPIRV, STRIP_DEBUG, FIT], RAISE, CHECK_RAISED, FORGET_ORIGIN];

/// [`LLVM_TO_LLVM`] for a program that may hold what was SPIR-V.
pub const PROGRAM_TO_LLVM: Route = &[FROM_LINKER, TRANSFORM, FOR_LLVM, FOR_TARGET];

/// One of the routes from LLVM, for a module that comes from the linker instead.
pub fn after_linking(route: Route) -> Vec<&'static [Step]> {
    [FROM_LINKER].into_iter().chain(route[1..].iter().copied()).collect()
}

const FROM_LLVM: &[Step] = &[READ_LLVM, TRIPLE_VERSION, STRIP_DEBUG, CHOOSE, CHECK_REFUSALS];
const FROM_SPIRV: &[Step] = &[READ_SPIRV, STRIP_DEBUG, CHOOSE];
const FROM_LINKER: &[Step] = &[step!("link", |_, _| ()).leaving(Stage::Mixed), TRIPLE_VERSION, CHOOSE, CHECK_REFUSALS];

const READ_LLVM: Step = step!("read", |module, _| verify::llvm_input(module)).leaving(Stage::Llvm);
const READ_SPIRV: Step = step!("read", |module, _| check_spirv_input(module)).leaving(Stage::Mixed);
const TRIPLE_VERSION: Step = step!("triple-version", |module, options| follow_triple(module, options));
const STRIP_DEBUG: Step = step!("strip-debug", |module, _| debug::strip(module)).when(|_, options| options.strip_debug);
const CHOOSE: Step = step!("choose", |module, options| choose::keep_kernels(module, &options.kernels))
    .when(|_, options| !options.kernels.is_empty());
const CHECK_REFUSALS: Step = step!("check-refusals", |module, _| choose::check_refusals(module));
const RECOVER_HANDLES: Step =
    step!("recover-handles", |module, _| infer_pointees::recover_handles(module)).leaving(Stage::Mixed);
const FIT: Step = step!("fit", |module, options| fit::run(module, options)).trusting_input();
const FORGET_ORIGIN: &[Step] = &[step!("forget-origin", |module, _| fit::forget_origin(module))];

/// What the user asks for, whatever the output.
const TRANSFORM: &[Step] = &[
    step!("split-structs", |module, _| split_structs::run(module)).when(|_, options| options.split_structs),
    step!("mem2reg", |module, _| mem2reg::run(module)).when(|_, options| options.mem2reg),
];

/// From LLVM's conventions to what `spirv::write` takes.
const LOWER: &[Step] = &[
    step!("check-triple", |module, _| check_triple(module)),
    step!("kernel-list", |module, _| metadata::attach_kernel_list(module)),
    step!("rust-panics", |module, _| rust_panics::lower(module)),
    step!("dead-code", |module, _| dead_code::remove(module)).when(|module, options| !is_cuda(module, options)),
    step!("c-library", |module, _| c_library::define(module)),
    step!("variadics", |module, _| variadics::lower(module)),
    step!("data-layout", |module, _| data_layout::conform(module)),
    step!("cuda-prune", |module, options| cuda::prune(module, options)).when(is_cuda),
    // Unoptimised code keeps every pointer in memory, where its address space cannot be followed.
    step!("cuda-mem2reg", |module, _| mem2reg::run(module)).when(is_cuda),
    step!("cuda-indirect-calls", |module, _| indirect_calls::make_direct(module)).when(is_cuda),
    step!("cuda", |module, options| cuda::run(module, options)).when(is_cuda).leaving(Stage::Mixed),
    step!("kernel-parameters", |module, _| kernel_parameters::lower(module)).leaving(Stage::Mixed),
    RECOVER_HANDLES,
    step!("lower-annotations", |module, options| annotations::lower(module, options)),
    step!("lower-extensions", |module, options| extensions::lower(module, options)),
    step!("lower-metadata", |module, options| metadata::lower(module, options)),
    step!("lower-builtins", |module, options| builtins::lower(module, options)),
    step!("resolve-aliases", |module, _| lower::resolve_aliases(module)),
    step!("indirect-calls", |module, options| indirect_calls::lower(module, options)),
    step!("flat-pointers", |module, _| spaces::legalize_casts(module)),
    step!("bfloat", |module, _| bfloat::lower(module)).when(|_, options| !options.allows(Extension::SPV_KHR_bfloat16)),
    step!("traps", |module, _| traps::lower(module)),
    step!("lower", |module, options| lower::run(module, options)).leaving(Stage::Lowered),
    step!("forget-undeclarable", |module, options| infer_pointees::forget_undeclarable(module, options)),
    step!("infer-pointees", |module, _| infer_pointees::run(module)).leaving(Stage::ExactPointees),
    // These depend on the final instructions, such as casts and loop headers.
    step!("attach-annotations", |module, _| annotations::attach(module)),
    step!("finish-metadata", |module, options| metadata::finish(module, options)),
    step!("finish-extensions", |module, options| extensions::finish(module, options)),
    step!("no-undefined", |module, _| choose::check_undefined(module)).when(|_, options| options.no_undefined),
    step!("erase-pointees", |module, _| extensions::erase_pointees(module))
        .when(|_, options| options.allows(Extension::SPV_KHR_untyped_pointers))
        .leaving(Stage::Lowered),
];

/// From the SPIR-V forms to LLVM's conventions.
const RAISE: &[Step] = &[
    RAISE_VOLATILE,
    RAISE_EXTENSIONS,
    RAISE_INSTRUCTIONS,
    step!("raise-annotations", |module, options| annotations::raise(module, options)).trusting_input(),
    RAISE_BUILTINS,
    step!("raise-metadata", |module, options| metadata::raise(module, options)),
];

/// [`RAISE`] for OpenCL C, whose writer reads decorations and execution modes as they are.
const RAISE_CODE: &[Step] =
    &[RAISE_VOLATILE, RAISE_EXTENSIONS, RAISE_INSTRUCTIONS, EXPAND_PRODUCTS, WIDEN_SCOPES[0], RAISE_BUILTINS];

const RAISE_VOLATILE: Step = step!("raise-volatile", |module, _| volatile::raise(module)).leaving(Stage::Mixed);
const RAISE_EXTENSIONS: Step =
    step!("raise-extensions", |module, options| extensions::raise(module, options)).trusting_input();
const RAISE_INSTRUCTIONS: Step =
    step!("raise-instructions", |module, options| lower::raise(module, options)).trusting_input();
const EXPAND_PRODUCTS: Step = step!("wide-products", |module, _| lower::expand_wide_products(module));
const RAISE_BUILTINS: Step =
    step!("raise-builtins", |module, options| builtins::raise(module, options)).trusting_input();
const WIDEN_SCOPES: &[Step] = &[step!("widen-scopes", |module, _| builtins::widen_legacy_scopes(module))];

/// Only now have the operands of built-ins become those of ordinary instructions.
const CHECK_RAISED: &[Step] = &[step!("check-raised", |module, _| check_spirv_input(module))];

/// OpenCL C has no intrinsics, so what only one of them can say is lowered again.
const LOWER_AGAIN: &[Step] = &[step!("lower", |module, options| lower::run(module, options)).leaving(Stage::Lowered)];

const FOR_LLVM: &[Step] =
    &[step!("typed-pointers", |module, _| infer_pointees::run(module)).when(lacks_required_pointees)];

/// Last, since every other pass knows the address spaces by SPIR's numbers.
const FOR_TARGET: &[Step] =
    &[step!("address-spaces", |module, options| address_spaces::renumber(module, &options.address_spaces))
        .when(|_, options| !options.address_spaces.is_identity())];

const FOR_OPENCL_C: &[Step] = &[
    step!("opencl-c-instructions", |module, _| lower::raise_ordinary_instructions(module)).leaving(Stage::Mixed),
    step!("opencl-c-helpers", |module, _| fit::hide_helpers(module)),
    step!("opencl-c-products", |module, _| lower::expand_wide_products(module)),
    step!("opencl-c-builtins", |module, options| builtins::raise(module, options)),
];

const AS_SPIRV_FRIENDLY: &[Step] =
    &[step!("spirv-friendly-options", |_, options| options.target_env = TargetEnv::SpirvFriendly)];

const AS_OPENCL_C: &[Step] = &[
    step!("opencl-c-options", |_, options| restrict_to_opencl_c(options)),
    step!("mark-namesakes", |module, _| builtins::mark_namesakes(module)),
];

/// Under these options the passes leave only what OpenCL C 2.0 has a name for.
fn restrict_to_opencl_c(options: &mut Options) {
    options.allow_no_extension();
    options.max_version = SpirvVersion::default();
    options.target_env = TargetEnv::OpenCl2_0;
    options.builtin_format = BuiltinFormat::Function;
    options.address_spaces = Default::default();
    // Unoptimised code keeps even images in variables, which OpenCL C does not allow.
    options.mem2reg = true;
}

fn check_spirv_input(module: &Module) -> Result<()> {
    verify::code(module, Stage::Mixed, ErrorKind::InvalidModule)
}

fn follow_triple(module: &mut Module, options: &mut Options) -> Result<()> {
    *options = metadata::options_for_triple(module, options)?;
    Ok(())
}

fn is_spir(module: &Module) -> bool {
    module.architecture().starts_with("spir")
}

fn is_cuda(module: &Module, _: &Options) -> bool {
    matches!(module.architecture(), "nvptx" | "nvptx64")
}

fn check_triple(module: &mut Module) -> Result<()> {
    match module.architecture() {
        "" => module.triple = "spir64-unknown-unknown".to_owned(),
        "nvptx" | "nvptx64" | "spir" | "spir64" => {}
        other if other.starts_with("spirv") => {}
        _ => bail!(InvalidTargetTriple, "Actual target triple is {}", module.triple),
    }
    Ok(())
}
