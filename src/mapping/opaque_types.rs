//! Images, samplers, events, pipes and matrices: `target("spirv.*")` types, their `OpType*` instructions, their
//! OpenCL names, and the structs that stand for them where LLVM has no target types.

use spirv::{AccessQualifier, Dim, Op};

use crate::ir::{AddressSpace, Constant, Context, Type, TypeId, Value};

pub const IMAGE: &str = "spirv.Image";
pub const SAMPLED_IMAGE: &str = "spirv.SampledImage";
pub const VME_IMAGE: &str = "spirv.VmeImageINTEL";
pub const SAMPLER: &str = "spirv.Sampler";
pub const EVENT: &str = "spirv.Event";
pub const DEVICE_EVENT: &str = "spirv.DeviceEvent";
pub const QUEUE: &str = "spirv.Queue";
pub const RESERVE_ID: &str = "spirv.ReserveId";
pub const PIPE: &str = "spirv.Pipe";

/// How the parameters of a target type become the operands of its instruction.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// The types, then each integer as a literal.
    Literals,
    /// The types, then each integer as the id of a constant.
    Constants,
    /// One operand: the image type that has the same parameters.
    OfImage,
}

struct Row {
    name: &'static str,
    op: Op,
    shape: Shape,
    /// Empty if OpenCL C has no name for it, or several.
    opencl: &'static str,
    /// Of the pointer that stands for it in old LLVM.
    space: AddressSpace,
}

const fn row(name: &'static str, op: Op, shape: Shape) -> Row {
    Row { name, op, shape, opencl: "", space: AddressSpace::GLOBAL }
}

const fn plain(name: &'static str, op: Op, opencl: &'static str) -> Row {
    Row { name, op, shape: Shape::Literals, opencl, space: AddressSpace::PRIVATE }
}

macro_rules! avc {
    ($name:literal, $op:ident, $opencl:literal) => {
        plain(concat!("spirv.Avc", $name, "INTEL"), Op::$op, concat!("intel_sub_group_avc_", $opencl, "_t"))
    };
}

#[rustfmt::skip]
static ROWS: &[Row] = &[
    row(IMAGE, Op::TypeImage, Shape::Literals),
    row(SAMPLED_IMAGE, Op::TypeSampledImage, Shape::OfImage),
    row(VME_IMAGE, Op::TypeVmeImageINTEL, Shape::OfImage),
    row(PIPE, Op::TypePipe, Shape::Literals),
    row("spirv.PipeStorage", Op::TypePipeStorage, Shape::Literals),
    row("spirv.NamedBarrier", Op::TypeNamedBarrier, Shape::Literals),
    row("spirv.BufferSurfaceINTEL", Op::TypeBufferSurfaceINTEL, Shape::Literals),
    row("spirv.TaskSequenceINTEL", Op::TypeTaskSequenceALTERA, Shape::Literals),
    row("spirv.CooperativeMatrixKHR", Op::TypeCooperativeMatrixKHR, Shape::Constants),
    Row { space: AddressSpace::CONSTANT, ..plain(SAMPLER, Op::TypeSampler, "sampler_t") },
    plain(EVENT, Op::TypeEvent, "event_t"),
    plain(DEVICE_EVENT, Op::TypeDeviceEvent, "clk_event_t"),
    plain(QUEUE, Op::TypeQueue, "queue_t"),
    plain(RESERVE_ID, Op::TypeReserveId, "reserve_id_t"),
    avc!("McePayload", TypeAvcMcePayloadINTEL, "mce_payload"),
    avc!("ImePayload", TypeAvcImePayloadINTEL, "ime_payload"),
    avc!("RefPayload", TypeAvcRefPayloadINTEL, "ref_payload"),
    avc!("SicPayload", TypeAvcSicPayloadINTEL, "sic_payload"),
    avc!("MceResult", TypeAvcMceResultINTEL, "mce_result"),
    avc!("ImeResult", TypeAvcImeResultINTEL, "ime_result"),
    avc!("RefResult", TypeAvcRefResultINTEL, "ref_result"),
    avc!("SicResult", TypeAvcSicResultINTEL, "sic_result"),
    avc!("ImeResultSingleReferenceStreamout", TypeAvcImeResultSingleReferenceStreamoutINTEL, "ime_result_single_reference_streamout"),
    avc!("ImeResultDualReferenceStreamout", TypeAvcImeResultDualReferenceStreamoutINTEL, "ime_result_dual_reference_streamout"),
    avc!("ImeSingleReferenceStreamin", TypeAvcImeSingleReferenceStreaminINTEL, "ime_single_reference_streamin"),
    avc!("ImeDualReferenceStreamin", TypeAvcImeDualReferenceStreaminINTEL, "ime_dual_reference_streamin"),
];

/// By `AccessQualifier`: the part of a type's name, and OpenCL C's keyword.
pub const ACCESS_NAMES: [(&str, &str); 3] = [("ro", "read_only"), ("wo", "write_only"), ("rw", "read_write")];

/// The types that the name of a `spirv.*` struct can spell.
const ELEMENT_NAMES: [(&str, TypeId); 10] = [
    ("void", TypeId::VOID),
    ("char", TypeId::I8),
    ("short", TypeId::I16),
    ("int", TypeId::I32),
    ("uint", TypeId::I32),
    ("long", TypeId::I64),
    ("ulong", TypeId::I64),
    ("half", TypeId::F16),
    ("float", TypeId::F32),
    ("double", TypeId::F64),
];

const DIMENSION_NAMES: [(&str, Dim); 4] =
    [("image1d_buffer", Dim::DimBuffer), ("image1d", Dim::Dim1D), ("image2d", Dim::Dim2D), ("image3d", Dim::Dim3D)];

fn parts(cx: &Context, ty: TypeId) -> Option<(&'static Row, &[TypeId], &[u32])> {
    let Type::Target { name, types, ints } = &cx[ty] else { return None };
    Some((ROWS.iter().find(|row| row.name == &cx[*name])?, types, ints))
}

/// The opcode that declares a target type, and its operands after the result.
pub fn to_instruction(cx: &Context, ty: TypeId) -> Option<(u32, Vec<Value>)> {
    let (row, types, ints) = parts(cx, ty)?;
    let type_operands = types.iter().map(|&ty| Value::Type(ty));
    let operands = match row.shape {
        Shape::Literals => type_operands.chain(ints.iter().map(|&int| Value::Literal(int))).collect(),
        Shape::Constants => type_operands.chain(ints.iter().map(|&int| cx.i32(int).into())).collect(),
        Shape::OfImage => vec![Value::Type(cx.target_type(IMAGE, types, ints))],
    };
    Some((row.op as u32, operands))
}

/// The inverse of [`to_instruction`]. `None` if the opcode declares no such type, or the operands do not fit it.
pub fn from_instruction(cx: &Context, opcode: u32, operands: &[Value]) -> Option<TypeId> {
    let row = ROWS.iter().find(|row| row.op as u32 == opcode)?;
    let (mut types, mut ints) = (Vec::new(), Vec::new());
    for &operand in operands {
        match operand {
            Value::Type(image) if row.shape == Shape::OfImage => {
                return Some(Image::of(cx, image)?.named(cx, row.name));
            }
            Value::Type(ty) => types.push(ty),
            Value::Literal(int) => ints.push(int),
            Value::Const(id) => {
                let id = if let Constant::Spec { default, .. } = cx[id] { default } else { id };
                ints.push(cx.as_int(id)?.try_into().ok()?);
            }
            _ => return None,
        }
    }
    if row.name == IMAGE && ints.len() + 1 == Image::INTS {
        ints.push(AccessQualifier::ReadOnly as u32);
    }
    Some(cx.target_type(row.name, &types, &ints))
}

/// The parameters of an image type, with SPIR-V's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Image {
    pub element: TypeId,
    pub dim: u32,
    pub depth: u32,
    pub arrayed: u32,
    pub multisampled: u32,
    pub sampled: u32,
    pub format: u32,
    pub access: u32,
}

impl Image {
    const INTS: usize = 7;

    /// Of an image, a sampled image or a VME image.
    pub fn of(cx: &Context, ty: TypeId) -> Option<Self> {
        match parts(cx, ty)? {
            (_, &[element], &[dim, depth, arrayed, multisampled, sampled, format, access]) => {
                Some(Self { element, dim, depth, arrayed, multisampled, sampled, format, access })
            }
            _ => None,
        }
    }

    /// The type with these parameters: [`IMAGE`], [`SAMPLED_IMAGE`] or [`VME_IMAGE`].
    pub fn named(self, cx: &Context, name: &str) -> TypeId {
        let ints = [self.dim, self.depth, self.arrayed, self.multisampled, self.sampled, self.format, self.access];
        cx.target_type(name, &[self.element], &ints)
    }

    /// As in `image2d_array_depth`.
    pub fn stem(self) -> Option<String> {
        let (dimension, _) = DIMENSION_NAMES.iter().find(|(_, dim)| *dim as u32 == self.dim)?;
        let part = |value, text| if value == 1 { text } else { "" };
        let (array, msaa) = (part(self.arrayed, "_array"), part(self.multisampled, "_msaa"));
        Some([*dimension, array, msaa, part(self.depth, "_depth")].concat())
    }

    /// The inverse of [`Self::stem`]. SPIR 1.2's mangled names leave its underscores out.
    pub fn from_stem(stem: &str, access: u32) -> Option<Self> {
        let stem = stem.replace('_', "");
        let &(_, dim) = DIMENSION_NAMES.iter().find(|(name, _)| stem.starts_with(&name.replace('_', "")))?;
        let [depth, arrayed, multisampled] = ["depth", "array", "msaa"].map(|part| stem.contains(part).into());
        let (element, dim) = (TypeId::VOID, dim as u32);
        let image = Self { element, dim, depth, arrayed, multisampled, sampled: 0, format: 0, access };
        (image.stem()?.replace('_', "") == stem).then_some(image)
    }
}

/// The `AccessQualifier` of an image or a pipe.
pub fn access(cx: &Context, ty: TypeId) -> Option<u32> {
    match parts(cx, ty)? {
        (row, _, &[access]) if row.name == PIPE => Some(access),
        _ => Some(Image::of(cx, ty)?.access),
    }
}

/// Clang's name for the type, with any access in it: `image2d_ro_t`, `pipe_wo_t`, `sampler_t`.
pub fn opencl_name(cx: &Context, ty: TypeId) -> Option<String> {
    let (row, ..) = parts(cx, ty)?;
    let stem = match row.name {
        IMAGE => Image::of(cx, ty)?.stem()?,
        PIPE => "pipe".to_owned(),
        _ => return (!row.opencl.is_empty()).then(|| row.opencl.to_owned()),
    };
    Some(format!("{stem}_{}_t", ACCESS_NAMES.get(access(cx, ty)? as usize)?.0))
}

/// The inverse of [`opencl_name`]. An image or a pipe without an access is read-only.
pub fn from_opencl_name(cx: &Context, name: &str) -> Option<TypeId> {
    let stem = name.strip_suffix("_t")?;
    if let Some(row) = ROWS.iter().find(|row| row.opencl == name) {
        return Some(cx.target_type(row.name, &[], &[]));
    }
    let qualified = stem
        .rsplit_once('_')
        .and_then(|(stem, last)| Some((stem, ACCESS_NAMES.iter().position(|(short, _)| *short == last)? as u32)));
    match qualified.unwrap_or((stem, AccessQualifier::ReadOnly as u32)) {
        ("pipe", access) => Some(cx.target_type(PIPE, &[], &[access])),
        (stem, access) => Some(Image::from_stem(stem, access)?.named(cx, IMAGE)),
    }
}

/// The address space of the pointer that stands for a target type in old LLVM, and in mangled names.
pub fn address_space(cx: &Context, ty: TypeId) -> Option<AddressSpace> {
    Some(parts(cx, ty)?.0.space)
}

/// The struct of SPIR-V-friendly IR that stands for a target type: `spirv.Image._void_1_0_0_0_0_0_0`.
pub fn spirv_struct_name(cx: &Context, ty: TypeId) -> Option<String> {
    let (row, types, ints) = parts(cx, ty)?;
    let mut name = row.name.to_owned();
    if types.len() + ints.len() > 0 {
        name.push('.');
    }
    for element in types {
        name += &format!("_{}", ELEMENT_NAMES.iter().find(|(_, ty)| ty == element)?.0);
    }
    name.extend(ints.iter().map(|int| format!("_{int}")));
    Some(name)
}

/// The target type that a pointer to the opaque struct of this name, `opencl.*` or `spirv.*`, stands for.
pub fn from_struct_name(cx: &Context, name: &str) -> Option<TypeId> {
    // Linking adds a further `.N` to the name.
    let mut pieces = name.split('.');
    let (family, base) = (pieces.next()?, pieces.next()?);
    if family == "opencl" {
        return from_opencl_name(cx, base);
    }
    let row = ROWS.iter().find(|row| row.name.split_once('.') == Some((family, base)))?;
    let (mut types, mut ints) = (Vec::new(), Vec::new());
    for parameter in pieces.next().unwrap_or_default().split('_').skip(1) {
        match parameter.parse() {
            Ok(int) => ints.push(int),
            Err(_) => types.push(ELEMENT_NAMES.iter().find(|(name, _)| *name == parameter)?.1),
        }
    }
    Some(cx.target_type(row.name, &types, &ints))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_leads_back_to_its_type() {
        let cx = &Context::default();
        let varied = ["image1d_buffer_wo_t", "image2d_array_msaa_depth_rw_t", "image3d_ro_t", "pipe_wo_t"];
        for name in ROWS.iter().map(|row| row.opencl).filter(|name| !name.is_empty()).chain(varied) {
            let ty = from_struct_name(cx, &format!("opencl.{name}.7")).unwrap();
            assert_eq!(opencl_name(cx, ty).unwrap(), name);
            assert_eq!(from_struct_name(cx, &spirv_struct_name(cx, ty).unwrap()), Some(ty));
            let (opcode, operands) = to_instruction(cx, ty).unwrap();
            assert_eq!(from_instruction(cx, opcode, &operands), Some(ty));
        }
    }

    #[test]
    fn image_names_give_their_parameters() {
        let cx = &Context::default();
        let ty = from_opencl_name(cx, "image2d_array_wo_t").unwrap();
        assert_eq!(ty, cx.target_type(IMAGE, &[TypeId::VOID], &[1, 0, 1, 0, 0, 0, 1]));
        assert_eq!(from_opencl_name(cx, "image2d_of_mine_t"), None);
    }
}
