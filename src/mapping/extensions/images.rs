//! The optional kinds of image, and `SPV_EXT_image_raw10_raw12`.

use spirv::{AccessQualifier, Capability, ImageChannelDataType, ImageOperands, Op};

use super::{Family, Need, TypeRule, Use, UseRule};
use crate::grammar::Extension;
use crate::ir::{self, BinaryOp};
use crate::mapping::opaque_types::Image;

pub const FAMILY: Family = Family {
    uses: &[
        UseRule { on: |each| each.is(Op::ImageRead), needs: |read| for_level_of_detail(read.number(2)?) },
        UseRule { on: |each| each.is(Op::ImageWrite), needs: |write| for_level_of_detail(write.number(3)?) },
        UseRule { on: |each| each.is(Op::IEqual) || each.is(Op::INotEqual) || each.is(Op::Switch), needs: for_raw_formats },
    ],
    types: &[
        TypeRule { capability: Capability::ImageBasic as u32, applies: |cx, ty| Image::of(cx, ty).is_some() },
        TypeRule {
            capability: Capability::ImageReadWrite as u32,
            applies: |cx, ty| Image::of(cx, ty).is_some_and(|image| image.access == AccessQualifier::ReadWrite as u32),
        },
        TypeRule {
            capability: Capability::ImageMipmap as u32,
            applies: |cx, ty| Image::of(cx, ty).is_some_and(|image| image.multisampled != 0),
        },
    ],
    ..Family::EMPTY
};

fn for_level_of_detail(operands: u64) -> Option<Need> {
    let has_level = ImageOperands::from_bits_retain(operands as u32).contains(ImageOperands::LOD);
    has_level.then_some(Need::Capability(Capability::ImageMipmap as u32))
}

/// The extension adds only two results of `OpImageQueryFormat`, so a module uses it by testing for them. OpenCL C
/// numbers the formats from another origin, which is added first.
fn for_raw_formats(test: &Use) -> Option<Need> {
    let (cx, body, operands) = (test.cx, test.body, &test.inst.operands);
    let origin = operands.iter().find_map(|&operand| {
        let sum = body.definition(operand).filter(|sum| sum.op == ir::Op::Binary(BinaryOp::Add))?;
        body.definition(sum.operands[0]).filter(|query| query.op == ir::Op::spirv(Op::ImageQueryFormat))?;
        cx.as_int(sum.operands[1])
    })?;
    let raw = [ImageChannelDataType::UnsignedIntRaw10EXT, ImageChannelDataType::UnsignedIntRaw12EXT];
    let mut formats = operands.iter().filter_map(|&operand| cx.as_int(operand)?.checked_sub(origin));
    let reason = "The data type of an image is compared with a RAW10 or RAW12 one.";
    (formats.any(|format| raw.iter().any(|&each| each as u64 == format)))
        .then_some(Need::Extension(Extension::SPV_EXT_image_raw10_raw12, reason))
}
