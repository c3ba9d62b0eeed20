use super::prepare;

fn prepared(text: &str) -> String {
    let text = String::from_utf8(prepare(text.as_bytes()).unwrap().text.into_owned()).unwrap();
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn respells_each_row() {
    for (other, own) in [
        ("cc: DW_CC_LLVM_OpenCLKernel,", "cc: DW_CC_LLVM_DeviceKernel,"),
        ("call fast spir_kernel void @k()", "call fast spir_func void @k()"),
        ("i32 0, inrange i32 1", "i32 0, i32 1"),
        ("ptr dead_on_return(4) %a, ptr dead_on_return %b", "ptr %a, ptr dead_on_return %b"),
        ("uitofp nnan contract nneg i32 %a to float", "uitofp nneg i32 %a to float"),
        ("memory(read, target_mem: none)", "memory(read, target_mem0: none, target_mem1: none)"),
        ("denormal_fpenv(float: preservesign|ieee)", r#""denormal-fp-math-f32"="preserve-sign,ieee""#),
        ("bitcast <2 x b64> %a to <2 x ptr>", "inttoptr <2 x i64> %a to <2 x ptr>"),
        ("bitcast b64 bitcast (ptr @a to b64) to double", "bitcast i64 ptrtoint (ptr @a to i64) to double"),
        ("!DIBasicType(file: !1, line: 2, size: 8,\nscope: !3)", "!DIBasicType( size: 8 \n )"),
        ("fadd float 1.000000e-01, f0x7FA00000", "fadd float 0x3FB99999A0000000, 0x7FF4000000000000"),
        ("float 7.038531e-26", "float 0x3AB5C87FA0000000"),
        ("phi half [ 9.997550e-02, %a ], [ f0x3C01, %b ]", "phi half [ 0x3FB9980000000000, %a ], [ 0xH3C01, %b ]"),
        ("double -nan(0x5), double +inf", "double 0xFFF8000000000005, double 0x7FF0000000000000"),
        ("float -0x1.8p+3", "float 0xC028000000000000"),
    ] {
        assert_eq!(prepared(other), own);
    }
}

#[test]
fn leaves_names_strings_and_own_spellings_alone() {
    for text in [
        r#"b8: %b8 = call @flatten("noipa b8", c"float 0.1") comdat($b8) !b8 !flatten ; b8 float 0.1"#,
        "float 1.500000e+00, double 1.000000e-01, float 0x3FB99999A0000000, float 1.0e+50, i32 -1",
        "!DIDerivedType(file: !1, line: 2) getelementptr inrange(0, 8) (i8, ptr @a)",
    ] {
        assert_eq!(prepared(text), text);
    }
}

#[test]
fn cut_text_keeps_its_lines() {
    let text =
        "define void @f() denormal_fpenv(\nieee) {\nstore b8 and (b8 1,\nb8 mul (b8 2, b8 3)), float +nan(0x1)\n}";
    for cut in (0..text.len()).map(|length| &text[..length]) {
        assert_eq!(prepared(cut).matches('\n').count(), cut.matches('\n').count());
    }
}
