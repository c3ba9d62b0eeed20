//! Images and samplers.

use spirv::Op;

use super::*;

/// The first `cl_channel_order` and the first `cl_channel_type`, from which SPIR-V counts.
const CLK_R: u32 = 0x10B0;
const CLK_SNORM_INT8: u32 = 0x10D0;

const fn size(name: &'static str, extent: Extent) -> Builtin {
    core(name, Op::ImageQuerySizeLod).shape(Shape::ImageSize(extent)).with(Traits::NAMES_RESULT)
}

/// Forward, the shapes pick between the instructions that share a name.
pub const IMAGES: &[Builtin] = &[
    core("__translate_sampler_initializer", Op::ConstantSampler).shape(Shape::SamplerInitializer).returns("sampler_t"),
    core("read_image{texel}", Op::ImageRead).shape(Shape::ReadImage).with(Traits::NAMES_RESULT),
    core("read_image{texel}", Op::ImageSampleExplicitLod).shape(Shape::ReadImage).with(Traits::NAMES_RESULT),
    core("write_image{texel}", Op::ImageWrite).shape(Shape::WriteImage),
    size("get_image_width", Extent::Axis(0)),
    size("get_image_height", Extent::Axis(1)).with(Traits::ALIAS),
    size("get_image_depth", Extent::Axis(2)).with(Traits::ALIAS),
    size("get_image_dim", Extent::AllAxes),
    size("get_image_array_size", Extent::Layers),
    Builtin { op: core("", Op::ImageQuerySize).op, ..size("get_image_dim", Extent::AllAxes) },
    core("get_image_channel_data_type", Op::ImageQueryFormat).shape(Shape::Offset(CLK_SNORM_INT8)),
    core("get_image_channel_order", Op::ImageQueryOrder).shape(Shape::Offset(CLK_R)),
    core("get_image_num_mip_levels", Op::ImageQueryLevels),
    core("get_image_num_samples", Op::ImageQuerySamples),
];
