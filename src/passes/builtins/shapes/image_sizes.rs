//! The size of an image: one vector in SPIR-V, of the axes and then the layers, and several functions in OpenCL C.

use spirv::{Dim, Op};

use super::{Lowering, Raising};
use crate::ir::{TypeId, Value};
use crate::mapping::builtins::{self, Affixes, Extent, Shape};
use crate::mapping::mangling::Spelling;
use crate::mapping::opaque_types::Image;

fn axes(image: Image) -> Option<u32> {
    match Dim::from_u32(image.dim)? {
        Dim::Dim1D | Dim::DimBuffer => Some(1),
        Dim::Dim2D => Some(2),
        Dim::Dim3D => Some(3),
        _ => None,
    }
}

pub fn lower(site: &mut Lowering, extent: Extent, args: &[Value]) -> Option<Value> {
    let (&[handle], cx, result) = (args, site.cx, site.result) else { return None };
    let image = Image::of(cx, site.type_of(handle))?;
    let axes = axes(image)?;
    let (count, element) = (axes + u32::from(image.arrayed == 1), cx.scalar(result));
    let ty = if count == 1 { element } else { cx.vector_type(element, count) };
    let size = if image.dim == Dim::DimBuffer as u32 || image.multisampled == 1 {
        site.instruction(Op::ImageQuerySize, ty, args)
    } else {
        site.instruction(Op::ImageQuerySizeLod, ty, &[handle, cx.i32(0).into()])
    };
    Some(match extent {
        _ if ty == result => size,
        Extent::Axis(axis) => site.extract(size, axis),
        Extent::Layers => site.extract(size, axes),
        // Three axes are padded with a zero.
        Extent::AllAxes => site.shuffle(size, cx.zero(ty).into(), 0..cx.lanes(result)?),
    })
}

pub fn raise(site: &mut Raising, operands: &[Value]) -> Option<Value> {
    let (cx, result) = (site.cx, site.result);
    let (&handle, level) = operands.split_first()?;
    let image = Image::of(cx, site.type_of(handle))?;
    let (axes, element) = (axes(image)?, cx.scalar(result));
    let fits = cx.int_bits(result).is_some() && cx.lanes(result).unwrap_or(1) == axes + u32::from(image.arrayed == 1);
    if !fits || level.iter().any(|&level| cx.as_int(level) != Some(0)) {
        return None;
    }
    let mut members = if axes == 1 {
        vec![query(site, Extent::Axis(0), TypeId::I32, handle)?]
    } else {
        let all = query(site, Extent::AllAxes, cx.vector_type(TypeId::I32, axes.next_power_of_two()), handle)?;
        if site.type_of(all) == result {
            return Some(all);
        }
        (0..axes).map(|axis| site.extract(all, axis)).collect()
    };
    if image.arrayed == 1 {
        members.push(query(site, Extent::Layers, site.module.size_type(), handle)?);
    }
    for member in &mut members {
        *member = site.resize_int(*member, element, false);
    }
    Some(if element == result { members[0] } else { site.compose(result, &members) })
}

fn query(site: &mut Raising, extent: Extent, ty: TypeId, image: Value) -> Option<Value> {
    let row = builtins::IMAGES.iter().find(|row| row.shape == Shape::ImageSize(extent))?;
    let name = site.name(row, Affixes::default())?;
    site.call_opencl(name, ty, &[(image, Spelling::empty())])
}
