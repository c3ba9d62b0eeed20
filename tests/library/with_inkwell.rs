use llvm_spirv_rs::inkwell::context::Context;
use llvm_spirv_rs::inkwell::module::Module;
use llvm_spirv_rs::inkwell::values::{AnyValue, InstructionOpcode};
use llvm_spirv_rs::rspirv::binary::Assemble;
use llvm_spirv_rs::{ErrorKind, Format, Options, from_inkwell, from_llvm, from_spirv, inkwell_to_rspirv, to_inkwell};

use crate::words;

const SPIR_KERNEL: u32 = 76;

/// A kernel that stores 42, and lacks its `ret` unless it is finished.
fn answer(context: &Context, is_finished: bool) -> Module<'_> {
    let (module, builder) = (context.create_module("answer"), context.create_builder());
    let signature = context.void_type().fn_type(&[context.ptr_type(1.into()).into()], false);
    let kernel = module.add_function("answer", signature, None);
    kernel.set_call_conventions(SPIR_KERNEL);
    builder.position_at_end(context.append_basic_block(kernel, "entry"));
    let out = kernel.get_first_param().unwrap().into_pointer_value();
    builder.build_store(out, context.i32_type().const_int(42, false)).unwrap();
    if is_finished {
        builder.build_return(None).unwrap();
    }
    module
}

#[test]
fn a_module_is_translated_as_its_text_is_and_stays_as_it_was() {
    let (context, options) = (Context::create(), Options::default());
    let module = answer(&context, true);
    let text = module.to_string();
    let expected = from_llvm(text.as_bytes(), Format::Spirv, &options).unwrap().bytes;
    assert_eq!(from_inkwell(&module, Format::Spirv, &options).unwrap().bytes, expected);
    assert_eq!(inkwell_to_rspirv(&module, &options).unwrap().value.module().assemble(), words(&expected));
    assert_eq!(module.to_string(), text);
}

#[test]
fn spirv_comes_back_as_a_module_of_the_callers_context() {
    let (context, options) = (Context::create(), Options::default());
    let spirv = from_inkwell(&answer(&context, true), Format::Spirv, &options).unwrap().bytes;
    let module = to_inkwell(&spirv, &context, &options).unwrap().value;
    assert_eq!(module.get_context(), context);
    let kernel = module.get_function("answer").unwrap();
    assert_eq!(kernel.get_call_conventions(), SPIR_KERNEL);
    let store = kernel.get_first_basic_block().unwrap().get_first_instruction().unwrap();
    assert_eq!(store.get_opcode(), InstructionOpcode::Store);
    assert!(store.print_to_string().to_string().contains("store i32 42, ptr addrspace(1)"));
}

#[test]
fn a_broken_module_gets_the_verifiers_complaint() {
    let context = Context::create();
    let error = from_inkwell(&answer(&context, false), Format::Spirv, &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidLlvmModule);
    assert!(error.message().contains("'answer' does not have terminator"), "{error}");
}

#[test]
fn an_import_that_llvm_rejects_is_an_error_even_with_debug_information() {
    let source = br#"
        declare i32 @placeholder(float)
        define spir_kernel void @ask() !dbg !3 {
          %wrong = call i32 @placeholder(float 1.0)
          ret void
        }
        !llvm.module.flags = !{!0}
        !llvm.dbg.cu = !{!1}
        !0 = !{i32 2, !"Debug Info Version", i32 3}
        !1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
        !2 = !DIFile(filename: "ask.cl", directory: "/")
        !3 = distinct !DISubprogram(name: "ask", file: !2, type: !DISubroutineType(types: !{null}), unit: !1,
                                    spFlags: DISPFlagDefinition)"#;
    let options = Options::default();
    let assembly = String::from_utf8(from_llvm(source, Format::SpirvAssembly, &options).unwrap().bytes).unwrap();
    let importing = assembly.replace("placeholder", "llvm.amdgcn.workitem.id.x");
    assert!(from_spirv(importing.as_bytes(), Format::LlvmBitcode, &options).is_ok());
    let error = to_inkwell(importing.as_bytes(), &Context::create(), &options).unwrap_err();
    assert!(error.message().contains("llvm.amdgcn.workitem.id.x"), "{error}");
}
