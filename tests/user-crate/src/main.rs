//! Builds a function with its own inkwell, takes it to SPIR-V and back, and runs the result with LLVM's JIT.

use inkwell::OptimizationLevel;
use inkwell::context::Context;
use llvm_spirv_rs::{ErrorKind, Format, Options, from_inkwell, from_llvm, to_inkwell};

const RELEASE: u32 = if cfg!(feature = "llvm14") { 14 } else { 22 };

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let context = Context::create();
    let (module, builder, int) = (context.create_module("square"), context.create_builder(), context.i32_type());
    let function = module.add_function("square", int.fn_type(&[int.into()], false), None);
    builder.position_at_end(context.append_basic_block(function, "entry"));
    let x = function.get_params()[0].into_int_value();
    builder.build_return(Some(&builder.build_int_mul(x, x, "")?))?;

    let mut options = Options::default();
    options.llvm_version = Some(RELEASE);
    let spirv = from_inkwell(&module, Format::Spirv, &options)?.bytes;
    let back = to_inkwell(&spirv, &context, &options)?.value;

    back.set_triple(&inkwell::targets::TargetMachine::get_default_triple());
    back.set_data_layout(&module.get_data_layout());
    back.get_functions().for_each(|function| function.set_call_conventions(0));
    let engine = back.create_jit_execution_engine(OptimizationLevel::None)?;
    // SAFETY: this is the type that the function was built with.
    let square = unsafe { engine.get_function::<unsafe extern "C" fn(i32) -> i32>("square")?.call(12) };

    let text = from_llvm(module.to_string().as_bytes(), Format::Spirv, &options);
    assert_eq!(
        text.map(|it| it.bytes).map_err(|it| it.kind()),
        if RELEASE == 22 { Ok(spirv) } else { Err(ErrorKind::UnreadableIr) }
    );
    println!("LLVM {RELEASE}: {square}");
    Ok(())
}
