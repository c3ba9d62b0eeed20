//! `SPV_INTEL_device_side_avc_motion_estimation`.
//!
//! Overloads of one name differ in their number of arguments. The common (`mce`) functions also take the payloads
//! and the results of each phase (`ime`, `ref` and `sic`), which are then converted.

use spirv::{Capability, Op};

use super::{Family, Need, UseRule, TypeRule};
use crate::mapping::builtins::{Builtin, SIGNED, Shape, UNSIGNED, core};

const INTRA: Capability = Capability::SubgroupAvcMotionEstimationIntraINTEL;
const CHROMA: Capability = Capability::SubgroupAvcMotionEstimationChromaINTEL;

pub const FAMILY: Family = Family {
    builtins: BUILTINS,
    // The grammar lists two capabilities for these instructions, and here that means both.
    uses: &[
        UseRule { on: |each| each.is_enabled_by(INTRA), needs: |_| Some(Need::Capability(INTRA as u32)) },
        UseRule { on: |each| each.is_enabled_by(CHROMA), needs: |_| Some(Need::Capability(CHROMA as u32)) },
        UseRule {
            on: |each| each.is_enabled_by(INTRA) || each.is_enabled_by(CHROMA),
            needs: |_| Some(Need::Capability(Capability::SubgroupAvcMotionEstimationINTEL as u32)),
        },
    ],
    types: &[TypeRule {
        capability: Capability::Groups as u32,
        applies: |cx, ty| {
            cx.target_name(ty).is_some_and(|name| name.starts_with("spirv.Avc"))
        },
    }],
    ..Family::EMPTY
};

/// Integers are unsigned, but for the leading operands that a row lists.
macro_rules! builtins {
    ($($name:literal $op:ident $([$($operand:ident),*])?,)*) => {
        &[$(
            core(concat!("intel_sub_group_avc_", $name), Op::$op)
                .shape(Shape::MotionEstimation)
                $(.operands(&[$($operand),*]))?
        ),*]
    };
}

const BUILTINS: &[Builtin] = builtins! {
    "mce_get_default_inter_base_multi_reference_penalty" SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL,
    "{mce|ime|ref|sic}_set_inter_base_multi_reference_penalty" SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL,
    "mce_get_default_inter_shape_penalty" SubgroupAvcMceGetDefaultInterShapePenaltyINTEL,
    "{mce|ime|ref|sic}_set_inter_shape_penalty" SubgroupAvcMceSetInterShapePenaltyINTEL,
    "mce_get_default_inter_direction_penalty" SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL,
    "{mce|ime|ref|sic}_set_inter_direction_penalty" SubgroupAvcMceSetInterDirectionPenaltyINTEL,
    "mce_get_default_intra_luma_shape_penalty" SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL,
    "mce_get_default_inter_motion_vector_cost_table" SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL,
    "mce_get_default_high_penalty_cost_table" SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL,
    "mce_get_default_medium_penalty_cost_table" SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL,
    "mce_get_default_low_penalty_cost_table" SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL,
    "{mce|ime|ref|sic}_set_motion_vector_cost_function" SubgroupAvcMceSetMotionVectorCostFunctionINTEL,
    "mce_get_default_intra_luma_mode_penalty" SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL,
    "mce_get_default_non_dc_luma_intra_penalty" SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL,
    "mce_get_default_intra_chroma_mode_base_penalty" SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL,
    "{mce|ime|ref|sic}_set_ac_only_haar" SubgroupAvcMceSetAcOnlyHaarINTEL,
    "{mce|ime|ref|sic}_set_source_interlaced_field_polarity" SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL,
    "{mce|ime|ref|sic}_set_single_reference_interlaced_field_polarity"
        SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL,
    "{mce|ime|ref|sic}_set_dual_reference_interlaced_field_polarities"
        SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL,
    "mce_convert_to_ime_payload" SubgroupAvcMceConvertToImePayloadINTEL,
    "mce_convert_to_ime_result" SubgroupAvcMceConvertToImeResultINTEL,
    "mce_convert_to_ref_payload" SubgroupAvcMceConvertToRefPayloadINTEL,
    "mce_convert_to_ref_result" SubgroupAvcMceConvertToRefResultINTEL,
    "mce_convert_to_sic_payload" SubgroupAvcMceConvertToSicPayloadINTEL,
    "mce_convert_to_sic_result" SubgroupAvcMceConvertToSicResultINTEL,
    "{mce|ime|ref|sic}_get_motion_vectors" SubgroupAvcMceGetMotionVectorsINTEL,
    "{mce|ime|ref|sic}_get_inter_distortions" SubgroupAvcMceGetInterDistortionsINTEL,
    "{mce|ime|ref|sic}_get_best_inter_distortion" SubgroupAvcMceGetBestInterDistortionsINTEL,
    "{mce|ime|ref|sic}_get_inter_major_shape" SubgroupAvcMceGetInterMajorShapeINTEL,
    "{mce|ime|ref|sic}_get_inter_minor_shapes" SubgroupAvcMceGetInterMinorShapeINTEL,
    "{mce|ime|ref|sic}_get_inter_directions" SubgroupAvcMceGetInterDirectionsINTEL,
    "{mce|ime|ref|sic}_get_inter_motion_vector_count" SubgroupAvcMceGetInterMotionVectorCountINTEL,
    "{mce|ime|ref|sic}_get_inter_reference_ids" SubgroupAvcMceGetInterReferenceIdsINTEL,
    "{mce|ime|ref|sic}_get_inter_reference_interlaced_field_polarities"
        SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL,
    "ime_initialize" SubgroupAvcImeInitializeINTEL,
    "ime_set_single_reference" SubgroupAvcImeSetSingleReferenceINTEL [SIGNED],
    "ime_set_dual_reference" SubgroupAvcImeSetDualReferenceINTEL [SIGNED, SIGNED],
    "ime_ref_window_size" SubgroupAvcImeRefWindowSizeINTEL [UNSIGNED, SIGNED],
    "ime_adjust_ref_offset" SubgroupAvcImeAdjustRefOffsetINTEL [SIGNED],
    "ime_convert_to_mce_payload" SubgroupAvcImeConvertToMcePayloadINTEL,
    "ime_set_max_motion_vector_count" SubgroupAvcImeSetMaxMotionVectorCountINTEL,
    "ime_set_unidirectional_mix_disable" SubgroupAvcImeSetUnidirectionalMixDisableINTEL,
    "ime_set_early_search_termination_threshold" SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL,
    "ime_set_weighted_sad" SubgroupAvcImeSetWeightedSadINTEL,
    "ime_evaluate_with_single_reference" SubgroupAvcImeEvaluateWithSingleReferenceINTEL,
    "ime_evaluate_with_dual_reference" SubgroupAvcImeEvaluateWithDualReferenceINTEL,
    "ime_evaluate_with_single_reference_streamin" SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL,
    "ime_evaluate_with_dual_reference_streamin" SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL,
    "ime_evaluate_with_single_reference_streamout" SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL,
    "ime_evaluate_with_dual_reference_streamout" SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL,
    "ime_evaluate_with_single_reference_streaminout" SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL,
    "ime_evaluate_with_dual_reference_streaminout" SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL,
    "ime_convert_to_mce_result" SubgroupAvcImeConvertToMceResultINTEL,
    "ime_get_single_reference_streamin" SubgroupAvcImeGetSingleReferenceStreaminINTEL,
    "ime_get_dual_reference_streamin" SubgroupAvcImeGetDualReferenceStreaminINTEL,
    "ime_strip_single_reference_streamout" SubgroupAvcImeStripSingleReferenceStreamoutINTEL,
    "ime_strip_dual_reference_streamout" SubgroupAvcImeStripDualReferenceStreamoutINTEL,
    "ime_get_streamout_major_shape_motion_vectors"
        SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL,
    "ime_get_streamout_major_shape_distortions" SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL,
    "ime_get_streamout_major_shape_reference_ids" SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL,
    "ime_get_streamout_major_shape_motion_vectors" SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL,
    "ime_get_streamout_major_shape_distortions" SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL,
    "ime_get_streamout_major_shape_reference_ids" SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL,
    "ime_get_border_reached" SubgroupAvcImeGetBorderReachedINTEL,
    "ime_get_truncated_search_indication" SubgroupAvcImeGetTruncatedSearchIndicationINTEL,
    "ime_get_unidirectional_early_search_termination" SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL,
    "ime_get_weighting_pattern_minimum_motion_vector" SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL,
    "ime_get_weighting_pattern_minimum_distortion" SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL,
    "fme_initialize" SubgroupAvcFmeInitializeINTEL,
    "bme_initialize" SubgroupAvcBmeInitializeINTEL,
    "ref_convert_to_mce_payload" SubgroupAvcRefConvertToMcePayloadINTEL,
    "ref_set_bidirectional_mix_disable" SubgroupAvcRefSetBidirectionalMixDisableINTEL,
    "ref_set_bilinear_filter_enable" SubgroupAvcRefSetBilinearFilterEnableINTEL,
    "ref_evaluate_with_single_reference" SubgroupAvcRefEvaluateWithSingleReferenceINTEL,
    "ref_evaluate_with_dual_reference" SubgroupAvcRefEvaluateWithDualReferenceINTEL,
    "ref_evaluate_with_multi_reference" SubgroupAvcRefEvaluateWithMultiReferenceINTEL,
    "ref_evaluate_with_multi_reference" SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL,
    "ref_convert_to_mce_result" SubgroupAvcRefConvertToMceResultINTEL,
    "sic_initialize" SubgroupAvcSicInitializeINTEL,
    "sic_configure_skc" SubgroupAvcSicConfigureSkcINTEL,
    "sic_configure_ipe" SubgroupAvcSicConfigureIpeLumaINTEL,
    "sic_configure_ipe" SubgroupAvcSicConfigureIpeLumaChromaINTEL,
    "sic_get_motion_vector_mask" SubgroupAvcSicGetMotionVectorMaskINTEL,
    "sic_convert_to_mce_payload" SubgroupAvcSicConvertToMcePayloadINTEL,
    "sic_set_intra_luma_shape_penalty" SubgroupAvcSicSetIntraLumaShapePenaltyINTEL,
    "sic_set_intra_luma_mode_cost_function" SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL,
    "sic_set_intra_chroma_mode_cost_function" SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL,
    "sic_set_skc_bilinear_filter_enable" SubgroupAvcSicSetBilinearFilterEnableINTEL,
    "sic_set_skc_forward_transform_enable" SubgroupAvcSicSetSkcForwardTransformEnableINTEL,
    "sic_set_block_based_raw_skip_sad" SubgroupAvcSicSetBlockBasedRawSkipSadINTEL,
    "sic_evaluate_ipe" SubgroupAvcSicEvaluateIpeINTEL,
    "sic_evaluate_with_single_reference" SubgroupAvcSicEvaluateWithSingleReferenceINTEL,
    "sic_evaluate_with_dual_reference" SubgroupAvcSicEvaluateWithDualReferenceINTEL,
    "sic_evaluate_with_multi_reference" SubgroupAvcSicEvaluateWithMultiReferenceINTEL,
    "sic_evaluate_with_multi_reference" SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL,
    "sic_convert_to_mce_result" SubgroupAvcSicConvertToMceResultINTEL,
    "sic_get_ipe_luma_shape" SubgroupAvcSicGetIpeLumaShapeINTEL,
    "sic_get_best_ipe_luma_distortion" SubgroupAvcSicGetBestIpeLumaDistortionINTEL,
    "sic_get_best_ipe_chroma_distortion" SubgroupAvcSicGetBestIpeChromaDistortionINTEL,
    "sic_get_packed_ipe_luma_modes" SubgroupAvcSicGetPackedIpeLumaModesINTEL,
    "sic_get_ipe_chroma_mode" SubgroupAvcSicGetIpeChromaModeINTEL,
    "sic_get_packed_skc_luma_count_threshold" SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL,
    "sic_get_packed_skc_luma_sum_threshold" SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL,
    "sic_get_inter_raw_sads" SubgroupAvcSicGetInterRawSadsINTEL,
};
