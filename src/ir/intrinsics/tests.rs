use super::*;

#[test]
fn every_name_finds_its_own_row() {
    for &intrinsic in Intrinsic::ALL {
        let former = intrinsic.row().former.iter().filter_map(|former| former.name);
        for name in former.chain([intrinsic.name()]) {
            for symbol in [name.to_owned(), format!("{name}.v4f32.p1"), format!("{name}.p0s_struct.Node.3s")] {
                assert_eq!(Intrinsic::of_symbol(&symbol), Some(intrinsic), "{symbol}");
            }
        }
    }
}

#[test]
fn a_longer_name_is_another_intrinsic() {
    assert_eq!(Intrinsic::of_symbol("llvm.memcpy.element.unordered.atomic.p0.p0.i32"), Some(Intrinsic::Unknown));
    assert_eq!(Intrinsic::of_symbol("llvm.sinister.f32"), Some(Intrinsic::Unknown));
    assert_eq!(Intrinsic::of_symbol("llvm.nvvm.read.ptx.sreg.tid.x"), Some(Intrinsic::Nvvm));
    assert_eq!(Intrinsic::of_symbol("llvm_sin"), None);
}

#[test]
fn a_pattern_refers_only_to_types_that_are_overloaded() {
    for &intrinsic in Intrinsic::ALL {
        let former = intrinsic.row().former.iter().filter_map(|former| former.prototype);
        for prototype in former.chain(intrinsic.row().prototype) {
            let patterns = || prototype.results.iter().chain(prototype.params);
            let count = patterns().filter(|each| matches!(each, Pattern::Any(_) | Pattern::Lanewise(_))).count();
            assert!(patterns().all(|each| !matches!(each, Pattern::Same(number) if *number >= count)), "{intrinsic:?}");
        }
    }
}

#[test]
fn a_symbol_ends_with_the_overloaded_types() {
    let cx = &Context::default();
    let (floats, ints) = (cx.vector_type(TypeId::F16, 2), cx.vector_type(TypeId::I32, 2));
    let frexp = cx.function_type(cx.literal_struct(&[floats, ints]), &[floats]);
    assert_eq!(Intrinsic::Frexp.check_signature(cx, frexp), Ok(()));
    assert_eq!(Intrinsic::Frexp.symbol(cx, frexp), "llvm.frexp.v2f16.v2i32");
    assert!(Intrinsic::Modf.check_signature(cx, frexp).is_err());
    assert!(Intrinsic::Fshl.check_signature(cx, cx.function_type(ints, &[ints])).is_err());
}
