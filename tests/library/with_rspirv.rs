use llvm_spirv_rs::rspirv::binary::{Assemble, Disassemble};
use llvm_spirv_rs::rspirv::dr::{self, Instruction, Operand};
use llvm_spirv_rs::rspirv::spirv::{self, Decoration, Op};
use llvm_spirv_rs::{Error, ErrorKind, Format, Options, from_llvm, from_rspirv, to_rspirv};

use crate::{options, words};

const LIST: &[u8] = b"
    %node = type { i32, %node addrspace(1)* }
    %twin = type { i32, %node addrspace(1)* }
    define spir_kernel void @second(%node addrspace(1)* %list, %twin addrspace(1)* %out) {
      %link = getelementptr %node, %node addrspace(1)* %list, i64 0, i32 1
      %next = load %node addrspace(1)*, %node addrspace(1)* addrspace(1)* %link
      %slot = getelementptr %twin, %twin addrspace(1)* %out, i64 0, i32 1
      store %node addrspace(1)* %next, %node addrspace(1)* addrspace(1)* %slot
      ret void
    }";
const HEAD: &str = "OpCapability Addresses\nOpCapability Kernel\nOpMemoryModel Physical64 OpenCL\n";

/// The module, once it has been held to our writer's words.
fn module(llvm: &[u8], options: &Options) -> dr::Module {
    let module = to_rspirv(llvm, options).unwrap().value.module();
    assert_eq!(module.assemble(), words(&from_llvm(llvm, Format::Spirv, options).unwrap().bytes));
    module
}

fn refusal(input: &[u8], options: &Options) -> Error {
    to_rspirv(input, options).err().expect("an error")
}

fn all<'a>(section: impl IntoIterator<Item = &'a Instruction>, op: Op) -> Vec<&'a Instruction> {
    section.into_iter().filter(|it| it.class.opcode == op).collect()
}

fn llvm_text(module: &dr::Module) -> String {
    String::from_utf8(from_rspirv(module, Format::LlvmText, &Options::default()).unwrap().bytes).unwrap()
}

#[test]
fn a_recursive_type_has_its_forward_pointer_and_equal_structs_stay_apart() {
    let types = module(LIST, &Options::default()).types_global_values;
    let ([forward], [node, twin]) = (&all(&types, Op::TypeForwardPointer)[..], &all(&types, Op::TypeStruct)[..]) else {
        panic!("{types:?}");
    };
    assert_eq!(forward.operands, [node.operands[1].clone(), spirv::StorageClass::CrossWorkgroup.into()]);
    assert_eq!(node.operands, twin.operands);
}

#[test]
fn annotations_are_typed_decorations() {
    let source = include_bytes!("../../lit-tests/fpga/memory-attributes.ll");
    let module = module(source, &options(&[("spirv-ext", "+SPV_INTEL_fpga_memory_attributes")]));
    let buffer = &module.debug_names.iter().find(|name| name.operands[1] == "buffer".into()).unwrap().operands[0];
    let of_buffer: Vec<_> = module.annotations.iter().filter(|it| it.operands[0] == *buffer).collect();
    let expected: [&[Operand]; 3] = [
        &[Decoration::MemoryALTERA.into(), "MLAB".into()],
        &[Decoration::BankBitsALTERA.into(), 4u32.into(), 5u32.into()],
        &[Decoration::UserSemantic.into(), "{colour:red}".into()],
    ];
    for decoration in expected {
        assert!(of_buffer.iter().any(|it| it.operands[1..] == *decoration), "{decoration:?} in {of_buffer:?}");
    }
}

#[test]
fn literals_have_their_width_and_are_not_ids() {
    let source = b"
        declare spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
        define spir_kernel void @pick(i64 %key, ptr addrspace(1) %data) {
          switch i64 %key, label %other [ i64 4294967298, label %wide ]
        wide:
          %four = call spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64 8589934595, ptr addrspace(1) %data)
          store <4 x float> %four, ptr addrspace(1) %data
          ret void
        other:
          ret void
        }";
    let module = module(source, &Options::default());
    assert_eq!(all(module.all_inst_iter(), Op::Switch)[0].operands[2], Operand::LiteralBit64(1 << 32 | 2));
    assert_eq!(all(&module.types_global_values, Op::Constant)[0].operands, [Operand::LiteralBit64(2 << 32 | 3)]);
    assert_eq!(all(module.all_inst_iter(), Op::ExtInst)[0].operands[4], Operand::LiteralBit32(4));
    assert!(module.disassemble().contains("vloadn"));
}

#[test]
fn what_a_caller_adds_gets_new_ids_and_its_own_section() -> Result<(), dr::Error> {
    let mut builder = to_rspirv(LIST, &Options::default()).unwrap().value;
    let before = builder.module_ref().clone();
    let int = builder.type_int(32, 0);
    let signature = builder.type_function(int, []);
    let answer = builder.constant_bit32(int, 42);
    let function = builder.begin_function(int, None, spirv::FunctionControl::NONE, signature)?;
    builder.begin_block(None)?;
    builder.ret_value(answer)?;
    builder.end_function()?;
    builder.decorate(function, Decoration::LinkageAttributes, ["answer".into(), spirv::LinkageType::Export.into()]);

    assert_eq!(Some(int), all(&before.types_global_values, Op::TypeInt)[0].result_id);
    assert_eq!(signature, before.header.unwrap().bound);
    // The header's bound is stale until the module is taken.
    let text = llvm_text(builder.module_ref());
    assert!(text.contains("spir_func i32 @answer()") && text.contains("ret i32 42") && text.contains("@second("));
    assert_eq!(llvm_text(&builder.module()), text);
    Ok(())
}

#[test]
fn a_module_that_rspirv_alone_has_built_is_read() -> Result<(), dr::Error> {
    let mut builder = dr::Builder::new();
    builder.capability(spirv::Capability::Addresses);
    builder.capability(spirv::Capability::Kernel);
    builder.memory_model(spirv::AddressingModel::Physical64, spirv::MemoryModel::OpenCL);
    let (void, int) = (builder.type_void(), builder.type_int(32, 0));
    let pointer = builder.type_pointer(None, spirv::StorageClass::CrossWorkgroup, int);
    let (signature, seven) = (builder.type_function(void, [pointer]), builder.constant_bit32(int, 7));
    let kernel = builder.begin_function(void, None, spirv::FunctionControl::NONE, signature)?;
    let out = builder.function_parameter(pointer)?;
    builder.begin_block(None)?;
    builder.store(out, seven, None, [])?;
    builder.ret()?;
    builder.end_function()?;
    builder.entry_point(spirv::ExecutionModel::Kernel, kernel, "seven", []);

    assert!(builder.module_ref().header.is_none());
    let text = llvm_text(builder.module_ref());
    assert!(text.contains("spir_kernel void @seven(") && text.contains("store i32 7,"), "{text}");
    Ok(())
}

#[test]
fn each_token_that_rspirv_lacks_is_named() {
    let error = refusal(include_bytes!("../../lit-tests/extensions/sigmoid.ll"), &options(&[("spirv-ext", "+all")]));
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(error.message(), "rspirv does not know Capability SigmoidINTEL, OpFSigmoidINTEL");
}

#[test]
fn auxiliary_data_has_no_place() {
    let source = br#"define void @marked() "colour"="red" { ret void }"#;
    let error = refusal(source, &options(&[("spirv-preserve-auxdata", "true")]));
    assert_eq!(error.message(), "rspirv has no place for an instruction of NonSemantic.AuxData after a function");
}

#[test]
fn a_line_between_functions_is_left_out_with_a_warning() {
    let function = |id| format!("%{id} = OpFunction %void None %type\n%entry{id} = OpLabel\nOpReturn\nOpFunctionEnd\n");
    let types = "%file = OpString \"a.cl\"\n%void = OpTypeVoid\n%type = OpTypeFunction %void\n";
    let source = [HEAD, types, &function("f"), "OpLine %file 1 1\n", &function("g")].concat();
    let built = to_rspirv(source.as_bytes(), &Options::default()).unwrap();
    assert_eq!(built.warnings, ["rspirv has no place for an OpLine between blocks or functions"]);
    assert_eq!(built.value.module().functions.len(), 2);
}

#[test]
fn damaged_spirv_gives_an_error_or_keeps_every_instruction() {
    let whole = words(&from_llvm(LIST, Format::Spirv, &Options::default()).unwrap().bytes);
    let cut = (1..whole.len()).map(|length| whole[..length].to_vec());
    let changed = (1..whole.len()).flat_map(|at| [1, 1 << 16, 1 << 31].map(|bit| (at, bit))).map(|(at, bit)| {
        let mut words = whole.clone();
        words[at] ^= bit;
        words
    });
    let mut refused = 0;
    for damaged in cut.chain(changed) {
        let bytes: Vec<u8> = damaged.iter().flat_map(|word| word.to_le_bytes()).collect();
        match to_rspirv(&bytes, &Options::default()) {
            Ok(built) => assert_eq!(built.value.module().assemble().len(), damaged.len()),
            Err(error) => {
                assert!(matches!(error.kind(), ErrorKind::InvalidModule | ErrorKind::Unsupported), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > whole.len());
}

#[test]
fn what_rspirv_would_assemble_wrongly_is_refused() {
    let refusal = |name: String| {
        let mut builder = to_rspirv(LIST, &Options::default()).unwrap().value;
        builder.name(1, name);
        from_rspirv(&builder.module(), Format::Spirv, &Options::default()).err()
    };
    let longest = 4 * (0xFFFF - 2) - 1;
    assert!(refusal("x".repeat(longest)).is_none());
    let too_long = refusal("x".repeat(longest + 1)).unwrap();
    assert_eq!((too_long.kind(), too_long.instruction()), (ErrorKind::InvalidWordCount, Some("OpName")));
    assert_eq!(refusal("a\0b".to_owned()).unwrap().message(), "a string holds a NUL");
}
