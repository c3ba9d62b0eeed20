//! Compiles a formula in `x` to a SPIR-V kernel that applies it to each float of a buffer.
//!
//! inkwell builds the kernel, one call translates it, and rspirv adds a decoration that records the formula.
//!
//! `cargo run --example formula_compiler -- '(x + 1) * x' apply.spv`

use std::iter::Peekable;
use std::process::ExitCode;
use std::str::Chars;

use inkwell::builder::Builder;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::TargetTriple;
use inkwell::values::FloatValue;
use llvm_spirv_rs::{Options, inkwell_to_rspirv};
use rspirv::binary::Assemble;
use rspirv::spirv::Decoration;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// LLVM's numbers for SPIR's calling conventions, and for its global memory.
const SPIR_FUNC: u32 = 75;
const SPIR_KERNEL: u32 = 76;
const GLOBAL: u16 = 1;

/// Emits the instructions of a formula as it reads it.
struct Parser<'a, 'ctx> {
    text: Peekable<Chars<'a>>,
    builder: &'a Builder<'ctx>,
    x: FloatValue<'ctx>,
}

impl<'ctx> Parser<'_, 'ctx> {
    fn take(&mut self, symbols: &str) -> Option<char> {
        while self.text.next_if_eq(&' ').is_some() {}
        self.text.next_if(|&next| symbols.contains(next))
    }

    fn sum(&mut self) -> Result<FloatValue<'ctx>> {
        let mut value = self.product()?;
        while let Some(operator) = self.take("+-") {
            let emit = if operator == '+' { Builder::build_float_add } else { Builder::build_float_sub };
            value = emit(self.builder, value, self.product()?, "")?;
        }
        Ok(value)
    }

    fn product(&mut self) -> Result<FloatValue<'ctx>> {
        let mut value = self.operand()?;
        while let Some(operator) = self.take("*/") {
            let emit = if operator == '*' { Builder::build_float_mul } else { Builder::build_float_div };
            value = emit(self.builder, value, self.operand()?, "")?;
        }
        Ok(value)
    }

    fn operand(&mut self) -> Result<FloatValue<'ctx>> {
        match self.take("x(") {
            Some('x') => Ok(self.x),
            Some(_) => self.sum().and_then(|value| self.take(")").map(|_| value).ok_or("expected )".into())),
            None => {
                let digits = std::iter::from_fn(|| self.text.next_if(|&next| next.is_ascii_digit() || next == '.'));
                let number = digits.collect::<String>().parse().map_err(|_| "expected x, a number or (")?;
                Ok(self.x.get_type().const_float(number))
            }
        }
    }
}

/// `kernel void apply(global float *data)`
fn build_kernel<'ctx>(context: &'ctx Context, formula: &str) -> Result<Module<'ctx>> {
    let (module, builder) = (context.create_module("formula"), context.create_builder());
    module.set_triple(&TargetTriple::create("spir64-unknown-unknown"));
    let (int, float) = (context.i32_type(), context.f32_type());
    let get_global_id =
        module.add_function("_Z13get_global_idj", context.i64_type().fn_type(&[int.into()], false), None);
    get_global_id.set_call_conventions(SPIR_FUNC);
    let signature = context.void_type().fn_type(&[context.ptr_type(GLOBAL.into()).into()], false);
    let kernel = module.add_function("apply", signature, None);
    kernel.set_call_conventions(SPIR_KERNEL);

    builder.position_at_end(context.append_basic_block(kernel, "entry"));
    let call = builder.build_call(get_global_id, &[int.const_zero().into()], "index")?;
    call.set_call_convention(SPIR_FUNC);
    let index = call.try_as_basic_value().unwrap_basic().into_int_value();
    // SAFETY: one index suits any type of element.
    let element =
        unsafe { builder.build_gep(float, kernel.get_params()[0].into_pointer_value(), &[index], "element")? };
    let x = builder.build_load(float, element, "x")?.into_float_value();
    let mut parser = Parser { text: formula.chars().peekable(), builder: &builder, x };
    builder.build_store(element, parser.sum()?)?;
    builder.build_return(None)?;
    parser.text.next().map_or(Ok(module), |rest| Err(format!("unexpected {rest}").into()))
}

fn compile(formula: &str) -> Result<Vec<u8>> {
    let context = Context::create();
    let mut spirv = inkwell_to_rspirv(&build_kernel(&context, formula)?, &Options::default())?.value;

    let data = spirv.module_ref().functions[0].parameters[0].result_id.ok_or("a parameter without an id")?;
    spirv.decorate_string(data, Decoration::UserSemantic, [formula.into()]);
    // The first version that has this decoration.
    spirv.set_version(1, 4);
    Ok(spirv.module().assemble().into_iter().flat_map(u32::to_le_bytes).collect())
}

fn main() -> ExitCode {
    let done = match &std::env::args().collect::<Vec<_>>()[1..] {
        [formula, output] => compile(formula).and_then(|spirv| Ok(std::fs::write(output, spirv)?)),
        _ => Err("usage: formula_compiler FORMULA OUTPUT".into()),
    };
    done.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
