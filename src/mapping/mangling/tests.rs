//! Tests of the mangler and the demangler. The symbols are clang's.

use super::*;

fn params(symbol: &str) -> Vec<CType> {
    demangle(symbol).expect("a mangled name").params
}

#[test]
fn clangs_symbols_survive_a_round_trip() {
    for symbol in [
        "_Z12get_work_dimv",
        "_Z5fractDv2_fPU3AS1S_",
        "_Z6vload4mPU3AS2KDh",
        "_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_fS1_S1_",
        "_Z17wait_group_eventsiPU3AS49ocl_event",
        "_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope",
        "_Z1fU13block_pointerFvPU3AS3vzEPS0_",
        "_Z1fDB13_DU7_S_PA4_i",
        "_Z1f1a1b1c1d1e1f1g1h1i1j1k1l1mSA_SB_S9_",
    ] {
        let signature = demangle(symbol).expect(symbol);
        assert_eq!(mangle(signature.name, &signature.params), symbol);
    }
}

#[test]
fn a_substitution_keeps_its_qualifiers() {
    let global_const = Qualifiers { space: 1, is_const: true, is_volatile: false };
    let pointer = CType::pointer(global_const, CType::UINT);
    assert_eq!(params("_Z1fPU3AS1KjRS_S0_"), vec![pointer; 3]);
    assert_eq!(params("_Z1fPU8CLglobalKj"), params("_Z1fPU3AS1Kj"));
}

#[test]
fn template_parameters_are_resolved() {
    let signature = demangle("_Z20__spirv_GroupShuffleIDv2_jET_N5__spv5Scope4FlagES1_m").unwrap();
    let uint2 = CType::Vector(2, Rc::new(CType::UINT));
    assert_eq!(signature.name, "__spirv_GroupShuffle");
    assert_eq!(signature.result.as_ref(), Some(&uint2));
    assert_eq!(signature.params, [CType::named("Flag"), uint2, CType::Int { bits: 64, signed: false }]);
}

#[test]
fn scopes_and_suffixes_are_not_part_of_the_name() {
    let signature = demangle("_ZN2cl7__spirv4fabsEf.1").unwrap();
    assert_eq!(
        (signature.scope, signature.name, signature.params),
        (vec!["cl", "__spirv"], "fabs", vec![CType::Float])
    );
    assert_eq!(base_name("_Z3sinf"), "sin");
    assert_eq!(base_name("printf"), "printf");
}

#[test]
fn damaged_names_are_refused_or_cut_short() {
    for symbol in ["", "_Z", "_Z9abc", "_Z99999999999999999999999a", "_Z1é", "_ZN"] {
        assert_eq!(demangle(symbol), None, "{symbol}");
    }
    assert_eq!(params("_Z1fiS5_j"), [CType::INT]);
    assert_eq!(params(&format!("_Z1f{}i", "P".repeat(100_000))), []);
    assert_eq!(params(&format!("_Z1f{}", "Pi".repeat(100_000))).len(), 256);
}

#[test]
fn opaque_types_are_spelt_in_both_dialects() {
    let cx = &crate::ir::Context::default();
    let opencl = "_Z1f20ocl_image2d_array_wo11ocl_samplerPU3AS412ocl_clkevent";
    let friendly = "_Z1fPU3AS133__spirv_Image__void_1_0_1_0_0_0_1PU3AS215__spirv_SamplerPU3AS4P19__spirv_DeviceEvent";
    let types = parameter_types(cx, opencl);
    assert_eq!(parameter_types(cx, friendly), types);
    for (family, symbol) in [(NameFamily::OpenCl, opencl), (NameFamily::Friendly, friendly)] {
        let params: Vec<_> =
            types.iter().map(|ty| CType::from_ir(cx, ty.unwrap(), Spelling::empty(), family)).collect();
        assert_eq!(mangle("f", &params), symbol);
    }
}
