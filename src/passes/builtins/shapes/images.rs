//! Reading and writing images.

use spirv::{ImageOperands as Mask, Op};

use super::{Arguments, Lowering, Raising, Values};
use crate::ir::{self, Builder, Context, SpirvOp, TypeId, Value};
use crate::mapping::builtins::{Affixes, Builtin};
use crate::mapping::mangling::Spelling;
use crate::mapping::opaque_types::{Image, SAMPLED_IMAGE, SAMPLER};
use crate::options::SpirvVersion;
use crate::passes::builtins::constants;

const CHANNELS: u32 = 4;
const EXTENSIONS: Mask = Mask::SIGN_EXTEND.union(Mask::ZERO_EXTEND);

/// Where an instruction that moves a texel has its mask of image operands.
fn mask_position(op: SpirvOp) -> Option<usize> {
    [(Op::ImageRead, 2), (Op::ImageSampleExplicitLod, 2), (Op::ImageWrite, 3)]
        .into_iter()
        .find_map(|(known, position)| (op == known.into()).then_some(position))
}

fn mask(cx: &Context, op: SpirvOp, operands: &[Value]) -> Mask {
    let bits = mask_position(op).and_then(|position| cx.as_int(*operands.get(position)?));
    Mask::from_bits_retain(bits.unwrap_or(0) as u32)
}

pub fn is_zero_extended(cx: &Context, op: SpirvOp, operands: &[Value]) -> bool {
    mask(cx, op, operands).contains(Mask::ZERO_EXTEND)
}

/// Adds the sign of an integer texel to the image operands, from the version that can say it.
pub fn note_signedness(site: &Lowering, op: SpirvOp, operands: &mut Values, unsigned_result: bool) {
    let Some(position) = mask_position(op).filter(|&position| position <= operands.len()) else { return };
    let (texel, unsigned) = match op == Op::ImageWrite.into() {
        true => (site.type_of(operands[position - 1]), unsigned_result || site.callee.is_unsigned(position - 1)),
        false => (site.result, unsigned_result),
    };
    let mask = mask(site.cx, op, operands);
    if site.cx.int_bits(texel).is_none() || mask.intersects(EXTENSIONS) || site.options.max_version < SpirvVersion::V1_4
    {
        return;
    }
    let mask = site.cx.i32((mask | if unsigned { Mask::ZERO_EXTEND } else { Mask::SIGN_EXTEND }).bits()).into();
    match operands.get_mut(position) {
        Some(old) => *old = mask,
        None => operands.push(mask),
    }
}

pub fn lower_sampler(site: &mut Lowering, args: &[Value]) -> Option<Value> {
    constants::sampler(site.cx, site.cx.as_int(*args.first()?)?).map(Value::Const)
}

/// Joins an image and a sampler into a value of the named type.
pub fn join(builder: &mut Builder, op: Op, name: &str, image: Value, sampler: Value) -> Option<Value> {
    let ty = Image::of(builder.cx, builder.type_of(image))?.named(builder.cx, name);
    Some(builder.spirv(op, ty, &[image, sampler]))
}

/// The inverse of [`join`].
pub fn split(builder: &Builder, op: Op, joined: Value) -> Option<(Value, Value)> {
    let inst = builder.body.definition(joined)?;
    match (inst.op, &inst.operands[..]) {
        (ir::Op::Spirv { op: found, .. }, &[image, sampler]) if found == op.into() => Some((image, sampler)),
        _ => None,
    }
}

fn image_operands(cx: &Context, mask: Mask, values: &[Value]) -> Values {
    let mask = (!values.is_empty()).then(|| cx.i32(mask.bits()).into());
    mask.into_iter().chain(values.iter().copied()).collect()
}

pub fn lower_read(site: &mut Lowering, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let (cx, result) = (site.cx, site.result);
    let (op, ty, mut operands, rest) = match *args {
        [image, sampler, coordinate, ref rest @ ..] if cx.target_name(site.type_of(sampler)) == Some(SAMPLER) => {
            let rest = match rest {
                [] => image_operands(cx, Mask::LOD, &[cx.zero(TypeId::F32).into()]),
                [_] => image_operands(cx, Mask::LOD, rest),
                [_, _] => image_operands(cx, Mask::GRAD, rest),
                _ => return None,
            };
            let sampled = join(site, Op::SampledImage, SAMPLED_IMAGE, image, sampler)?;
            // Even a depth image is sampled into all channels.
            let ty = cx.vector_type(cx.scalar(result), CHANNELS);
            (Op::ImageSampleExplicitLod, ty, Values::from_slice(&[sampled, coordinate]), rest)
        }
        [image, coordinate, ref rest @ ..] if rest.len() <= 1 => {
            let mask = if Image::of(cx, site.type_of(image))?.multisampled == 1 { Mask::SAMPLE } else { Mask::LOD };
            (Op::ImageRead, result, Values::from_slice(&[image, coordinate]), image_operands(cx, mask, rest))
        }
        _ => return None,
    };
    operands.extend(rest);
    note_signedness(site, op.into(), &mut operands, affixes.is_unsigned());
    let texel = site.instruction(op, ty, &operands);
    Some(if ty == result { texel } else { site.extract(texel, 0) })
}

pub fn lower_write(site: &mut Lowering, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let &[image, coordinate, ref level @ .., texel] = args else { return None };
    Image::of(site.cx, site.type_of(image)).filter(|_| level.len() <= 1)?;
    let mut operands = Values::from_slice(&[image, coordinate, texel]);
    operands.extend(image_operands(site.cx, Mask::LOD, level));
    note_signedness(site, Op::ImageWrite.into(), &mut operands, affixes.is_unsigned());
    Some(site.instruction(Op::ImageWrite, TypeId::VOID, &operands))
}

/// The image operands that become arguments, if OpenCL C has a function that takes them.
fn extra_arguments<'a>(site: &Raising, operands: &'a [Value], allowed: Mask) -> Option<&'a [Value]> {
    let mask = mask(site.cx, site.op, operands) - EXTENSIONS - Mask::NONTEMPORAL;
    let values = operands.get(mask_position(site.op)? + 1..).unwrap_or_default();
    match values {
        _ if !allowed.contains(mask) || mask.bits().count_ones() > 1 => None,
        [Value::Const(level)]
            if mask == Mask::LOD && site.op == Op::ImageSampleExplicitLod.into() && site.cx.is_zero(*level) =>
        {
            Some(&[])
        }
        _ => Some(values),
    }
}

/// The type in which OpenCL C passes a texel of this image, if it has the scalars of `ty`.
fn texel_type(cx: &Context, image: TypeId, ty: TypeId) -> Option<TypeId> {
    let is_depth = Image::of(cx, image)?.depth == 1;
    match cx.lanes(ty) {
        None | Some(CHANNELS) if is_depth => Some(cx.scalar(ty)),
        Some(CHANNELS) => Some(ty),
        _ => None,
    }
}

pub fn raise_read(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (&[source, coordinate], _) = operands.split_first_chunk()?;
    let (cx, result) = (site.cx, site.result);
    let (image, sampler, allowed) = match site.op == Op::ImageRead.into() {
        true => (source, None, Mask::LOD | Mask::SAMPLE),
        false => split(site, Op::SampledImage, source)
            .map(|(image, sampler)| (image, Some(sampler), Mask::LOD | Mask::GRAD))?,
    };
    let (extra, ty) = (extra_arguments(site, operands, allowed)?, texel_type(cx, site.type_of(image), result)?);
    let name = site.name(row, Affixes::of_type(cx, ty, is_zero_extended(cx, site.op, operands)))?;
    let values = [image].into_iter().chain(sampler).chain([coordinate]).chain(extra.iter().copied());
    let arguments: Arguments = values.map(|value| (value, Spelling::empty())).collect();
    let texel = site.call_opencl(name, ty, &arguments)?;
    Some(if ty == result { texel } else { site.insert_member(cx.zero(result).into(), texel, 0) })
}

pub fn raise_write(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (&[image, coordinate, texel], _) = operands.split_first_chunk()?;
    let (cx, ty) = (site.cx, site.type_of(texel));
    let level =
        extra_arguments(site, operands, Mask::LOD).filter(|_| texel_type(cx, site.type_of(image), ty) == Some(ty))?;
    let unsigned = is_zero_extended(cx, site.op, operands);
    let name = site.name(row, Affixes::of_type(cx, ty, unsigned))?;
    let mut arguments: Arguments =
        [image, coordinate].iter().chain(level).map(|&value| (value, Spelling::empty())).collect();
    arguments.push((texel, if unsigned { Spelling::UNSIGNED } else { Spelling::empty() }));
    site.call_opencl(name, TypeId::VOID, &arguments)
}
