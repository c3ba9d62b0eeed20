//! What a host must know of each kernel in order to launch it.

use serde::Serialize;
use spirv::{AccessQualifier, ExecutionMode as Mode};

use crate::ir::*;
use crate::mapping::opaque_types;

/// An entry point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Kernel {
    pub name: String,
    pub arguments: Vec<Argument>,
    /// The size that its work-groups must have.
    pub work_group_size: Option<[u64; 3]>,
    /// The size that they are likely to have.
    pub work_group_size_hint: Option<[u64; 3]>,
    /// The size that its sub-groups must have.
    pub sub_group_size: Option<u64>,
    /// The bytes of local memory that its variables take, besides what the host gives to arguments.
    pub local_memory: u64,
}

/// A parameter of a [`Kernel`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Argument {
    /// `None` if the module does not name it.
    pub name: Option<String>,
    pub kind: ArgumentKind,
    /// The type of the value, or of a pointer's target, as LLVM spells it. A target's type may be only a guess.
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    /// Where the value is, or what a pointer points into.
    pub address_space: Space,
    /// In bytes, of what is passed: the value, the pointer or the handle.
    pub size: u64,
    /// Likewise.
    pub alignment: u64,
    /// What the kernel may do with the memory. `None` for what is not memory.
    pub access: Option<Access>,
}

/// How a host sets an [`Argument`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ArgumentKind {
    /// The bytes of a scalar, a vector or a struct.
    Value,
    /// A buffer, or a pointer to shared memory.
    Buffer,
    /// Only a size, for memory that each work-group gets.
    Local,
    Image,
    Sampler,
    Pipe,
    /// A queue on the device.
    Queue,
    /// A handle of another kind.
    Opaque,
}

/// An address space of OpenCL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Space {
    Private,
    Global,
    Constant,
    Local,
    Generic,
}

/// What a kernel may do with a buffer, an image or a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// Of a module as the SPIR-V reader gives it. Constructors and destructors are not for the host to launch.
pub(crate) fn describe(module: &Module) -> Vec<Kernel> {
    let layout = module.layout();
    let mut locals = module.globals.ids();
    locals.retain(|&id| module.globals[id].space == AddressSpace::LOCAL);
    let kernels = module.functions.iter().filter(|(_, function)| {
        function.is_kernel() && [Mode::Initializer, Mode::Finalizer].iter().all(|&it| mode(function, it).is_none())
    });
    let describe = |(id, function): (FunctionId, &Function)| {
        let numbers = |kinds: &[Mode]| -> Option<Vec<u64>> {
            let operands = kinds.iter().find_map(|&kind| mode(function, kind))?;
            operands.iter().map(|&it| it.as_literal().map(u64::from).or(module.cx.as_int(it))).collect()
        };
        Kernel {
            name: module.function_name(id).to_owned(),
            arguments: (0..function.params.len()).map(|index| argument(module, &layout, function, index)).collect(),
            work_group_size: numbers(&[Mode::LocalSize, Mode::LocalSizeId]).and_then(|it| it.try_into().ok()),
            work_group_size_hint: numbers(&[Mode::LocalSizeHint, Mode::LocalSizeHintId])
                .and_then(|it| it.try_into().ok()),
            sub_group_size: numbers(&[Mode::SubgroupSize]).and_then(|it| it.first().copied()),
            local_memory: local_memory(module, &layout, &locals, id),
        }
    };
    kernels.map(describe).collect()
}

fn mode(function: &Function, kind: Mode) -> Option<&[Value]> {
    function.execution_modes.iter().find(|mode| mode.kind == kind as u32).map(|mode| &mode.operands[..])
}

/// The variables that the kernel reaches, each at its alignment after the last.
fn local_memory(module: &Module, layout: &Layout, locals: &[GlobalId], kernel: FunctionId) -> u64 {
    if locals.is_empty() {
        return 0;
    }
    let reached = module.reach(vec![module.function_address(kernel)]);
    locals.iter().filter(|&&id| reached.globals[id]).fold(0, |end: u64, &id| {
        let Global { ty, align, .. } = module.globals[id];
        let start = end.checked_next_multiple_of(layout.align(ty).max(align.into())).unwrap_or(end);
        start.saturating_add(layout.size(ty))
    })
}

fn argument(module: &Module, layout: &Layout, kernel: &Function, index: usize) -> Argument {
    let (cx, attributes) = (module.cx, module.cx[kernel.attributes].param(index));
    let ty = attributes.ty("byval").unwrap_or(kernel.signature(cx).params[index]);
    let (kind, address_space, access) = match cx[ty] {
        Type::Pointer { space, .. } => pointer(space, attributes),
        Type::Target { name, .. } => handle(&cx[name], opaque_types::access(cx, ty)),
        _ => (ArgumentKind::Value, Space::Private, None),
    };
    Argument {
        name: kernel.params[index].name.map(|name| cx[name].to_owned()),
        kind,
        type_name: if cx.is_pointer(ty) { cx.pointee(ty) } else { Some(ty) }.map(|ty| print::ty(module, ty)),
        address_space,
        size: layout.size(ty),
        alignment: layout.align(ty),
        access,
    }
}

fn pointer(space: AddressSpace, attributes: &AttributeSet) -> (ArgumentKind, Space, Option<Access>) {
    let (kind, space) = match space {
        AddressSpace::PRIVATE => (ArgumentKind::Buffer, Space::Private),
        AddressSpace::CONSTANT => (ArgumentKind::Buffer, Space::Constant),
        AddressSpace::LOCAL => (ArgumentKind::Local, Space::Local),
        AddressSpace::GENERIC => (ArgumentKind::Buffer, Space::Generic),
        _ => (ArgumentKind::Buffer, Space::Global),
    };
    let is_read_only = space == Space::Constant || attributes.has("readonly") || attributes.has("readnone");
    (kind, space, Some(if is_read_only { Access::ReadOnly } else { Access::ReadWrite }))
}

fn handle(name: &str, access: Option<u32>) -> (ArgumentKind, Space, Option<Access>) {
    let access = access.and_then(AccessQualifier::from_u32).map(|access| match access {
        AccessQualifier::ReadOnly => Access::ReadOnly,
        AccessQualifier::WriteOnly => Access::WriteOnly,
        AccessQualifier::ReadWrite => Access::ReadWrite,
    });
    match name {
        opaque_types::IMAGE => (ArgumentKind::Image, Space::Global, access),
        opaque_types::PIPE => (ArgumentKind::Pipe, Space::Global, access),
        opaque_types::SAMPLER => (ArgumentKind::Sampler, Space::Private, None),
        opaque_types::QUEUE => (ArgumentKind::Queue, Space::Private, None),
        _ => (ArgumentKind::Opaque, Space::Private, access),
    }
}
