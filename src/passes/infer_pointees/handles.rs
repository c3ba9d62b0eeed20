//! Where input without target types says that a pointer is an image, a sampler, an event or a pipe.

use spirv::AccessQualifier;

use crate::ir::*;
use crate::mapping::builtins::opaque_parameters;
use crate::mapping::mangling::{CType, demangle, parameter_types};
use crate::mapping::opaque_types::{self, ACCESS_NAMES, IMAGE, Image};

pub(super) fn has_pointer_handles(module: &Module) -> bool {
    let cx = module.cx;
    let takes_handle = |function: &Function| {
        let params = &function.signature(cx).params;
        let declared = declared_parameters(module, function);
        params.iter().zip(declared).any(|(&param, declared)| cx.is_pointer(param) && is_target(cx, declared))
    };
    cx.all_types().any(|(ty, _)| target_of_struct(cx, ty).is_some())
        || module.functions.iter().any(|(_, function)| takes_handle(function))
}

/// The target type that a pointer to this type stands for.
pub(super) fn target_of_struct(cx: &Context, ty: TypeId) -> Option<TypeId> {
    opaque_types::from_struct_name(cx, cx.struct_name(ty).filter(|_| cx.fields(ty).is_none())?)
}

/// Whether this names an image without its access, as SPIR 1.2 does in structs and in mangled names.
pub(super) fn is_unqualified_image(name: &str) -> bool {
    (name.starts_with("opencl.image") || name.starts_with("ocl_image"))
        && !name.split('_').any(|word| ACCESS_NAMES.iter().any(|(access, _)| word == *access))
}

/// What a declaration says of the access of images that its name leaves unqualified.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ImageUse {
    Only(AccessQualifier),
    /// Each call may pass any.
    Query,
    /// All calls pass the same.
    Unknown,
}

/// `None` if the function takes no such image.
pub(super) fn image_use(cx: &Context, function: &Function) -> Option<ImageUse> {
    let symbol = cx.name_text(function.name);
    let signature = demangle(symbol).filter(|_| function.is_declaration())?;
    signature.params.iter().find(|param| matches!(param, CType::Named(name) if is_unqualified_image(name)))?;
    Some(match signature.name {
        name if name.starts_with("read_image") => ImageUse::Only(AccessQualifier::ReadOnly),
        name if name.starts_with("write_image") => ImageUse::Only(AccessQualifier::WriteOnly),
        name if name.starts_with("get_image_") => ImageUse::Query,
        _ => ImageUse::Unknown,
    })
}

/// An image type with another access. `None` for any other type.
pub(super) fn with_access(cx: &Context, ty: TypeId, access: AccessQualifier) -> Option<TypeId> {
    let image = Image::of(cx, ty).filter(|_| cx.target_name(ty) == Some(IMAGE))?;
    Some(Image { access: access as u32, ..image }.named(cx, IMAGE))
}

pub(super) fn is_target(cx: &Context, ty: Option<TypeId>) -> bool {
    ty.is_some_and(|ty| cx.target_name(ty).is_some())
}

/// The type of each parameter, as far as a kernel's metadata or a declaration's name gives it.
pub(super) fn declared_parameters(module: &Module, function: &Function) -> Vec<Option<TypeId>> {
    let cx = module.cx;
    if function.is_kernel() {
        return (0..function.params.len()).map(|index| kernel_handle(module, function, index)).collect();
    }
    let params = &function.signature(cx).params;
    if !function.is_declaration() || !params.iter().any(|&param| cx.is_pointer(param)) {
        return Vec::new();
    }
    let symbol = cx.name_text(function.name);
    let mut declared =
        if symbol.starts_with("__") { opaque_parameters(cx, symbol) } else { parameter_types(cx, symbol) };
    if cx[function.attributes].param(0).has("sret") {
        declared.insert(0, None);
    }
    declared
}

fn kernel_handle(module: &Module, kernel: &Function, index: usize) -> Option<TypeId> {
    let cx = module.cx;
    let text = |kind| module.md_string_at(kernel.metadata.get(cx, kind)?, index);
    let stem = match text("kernel_arg_type_qual") {
        Some("pipe") => "pipe",
        _ => text("kernel_arg_base_type").or_else(|| text("kernel_arg_type"))?.strip_suffix("_t")?,
    };
    let name = match ACCESS_NAMES.iter().find(|(_, keyword)| Some(*keyword) == text("kernel_arg_access_qual")) {
        Some((access, _)) => format!("{stem}_{access}_t"),
        None => format!("{stem}_t"),
    };
    opaque_types::from_opencl_name(cx, &name)
}
