//! Choosing the oldest form of LLVM IR that a module fits, and bringing the module into that form.

use rustc_hash::FxHashMap;

use super::intrinsics;
use super::pointees::{self, Pointees};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::debug::dwarf::tag;
use crate::ir::debug::{Field, Kind};
use crate::ir::print::{DebugIntrinsic, Dialect, UniqueNames};
use crate::ir::*;
use crate::mapping::opaque_types;
use crate::options::Options;

pub(super) const OLDEST_RELEASE: u32 = 14;
/// The first release with target types, from which on opaque pointers are written where typed ones do not fit.
pub(super) const OPAQUE_RELEASE: u32 = 16;
/// The first release whose tools have images, samplers, events, queues and pipes as target types.
const HANDLES_RELEASE: u32 = 17;
/// The first in which the Khronos translator hands them to OpenCL C's built-ins so, and drivers expect it.
const OPENCL_HANDLES_RELEASE: u32 = 22;
/// The first release that accepts DWARF 5's tag for a static member.
const STATIC_VARIABLES_RELEASE: u32 = 18;

/// Split structs are shown with typed pointers, unless a release is chosen.
fn requires_typed_pointers(options: &Options) -> bool {
    options.llvm_version.map_or(options.split_structs, |release| release < OPAQUE_RELEASE)
}

/// Whether the chosen release needs typed pointers, and the module's pointees must be inferred first.
pub fn lacks_required_pointees(module: &Module, options: &Options) -> bool {
    requires_typed_pointers(options) && pointees::judge(module) == Pointees::Inexact
}

pub fn conform(module: &mut Module, options: &Options) -> Result<Dialect> {
    if let Some(release) = options.llvm_version {
        check_release(module, release)?;
        if release < STATIC_VARIABLES_RELEASE {
            downgrade_static_members(module);
        }
    }
    let typed_pointers = match pointees::judge(module) {
        Pointees::Inexact if requires_typed_pointers(options) => {
            return Err(too_new("a pointer whose pointee type cannot be inferred", OPAQUE_RELEASE));
        }
        Pointees::ExactButNewer => requires_typed_pointers(options),
        pointees => pointees == Pointees::Exact,
    };
    let program_space = module.data_layout.split('-').find_map(|part| part.strip_prefix('P')?.parse().ok());
    let program_space = AddressSpace(program_space.unwrap_or_default());
    let mut dialect = Dialect { typed_pointers, program_space, ..Dialect::default() };
    if typed_pointers {
        dialect.stand_ins = pointers_for_target_types(module.cx, options, |_| true);
        downgrade_module_flags(module);
    } else {
        dialect.stand_ins = pointers_for_target_types(module.cx, options, |ty| is_read_as_pointer(module, options, ty));
    }
    intrinsics::downgrade(module, &dialect);
    // Only now, since a cast would hide which intrinsic a call is of.
    if typed_pointers {
        cast_retyped_addresses(module);
    }
    declare_debug_intrinsics(module, program_space);
    make_names_unique(module);
    Ok(dialect)
}

fn too_new(what: &str, needed: u32) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{what} needs LLVM {needed} or later"))
        .with_help(format!("pass --llvm-version={needed}, or leave the option out"))
}

fn check_release(module: &Module, release: u32) -> Result<()> {
    if release < OLDEST_RELEASE {
        bail!(InvalidArgument, "cannot write for LLVM {release}: the oldest release is {OLDEST_RELEASE}");
    }
    for (id, function) in module.functions.iter() {
        if let Some(needed) = function.intrinsic.map(Intrinsic::first_release).filter(|&needed| needed > release) {
            return Err(too_new(module.function_name(id), needed));
        }
        let Some(body) = &function.body else { continue };
        if let Some((at, inst)) = body.iter().find(|(_, inst)| first_release(module.cx, inst) > release) {
            return Err(too_new("this operation", first_release(module.cx, inst)).at(module, id, body, at));
        }
    }
    Ok(())
}

fn first_release(cx: &Context, inst: &Inst) -> u32 {
    match inst.op {
        Op::AtomicRmw { .. } if cx.is_pointer(inst.ty) => 15,
        Op::AtomicRmw { op: RmwOp::FMax | RmwOp::FMin, .. } => 15,
        Op::AtomicRmw { op: RmwOp::UIncWrap | RmwOp::UDecWrap, .. } => 16,
        Op::AtomicRmw { op: RmwOp::USubCond | RmwOp::USubSat, .. } => 20,
        Op::AtomicRmw { op: RmwOp::FMaximum | RmwOp::FMinimum, .. } => 21,
        Op::AtomicRmw { op: RmwOp::FMaximumNum | RmwOp::FMinimumNum, .. } => 23,
        _ => OLDEST_RELEASE,
    }
}

/// Whether the consumers of the chosen release take values of this target type as pointers.
fn is_read_as_pointer(module: &Module, options: &Options, ty: TypeId) -> bool {
    let (cx, has_opencl_names) = (module.cx, module.spirv.has_opencl_names);
    let first_release = if has_opencl_names { OPENCL_HANDLES_RELEASE } else { HANDLES_RELEASE };
    let is_handle = opaque_types::opencl_name(cx, ty).is_some() || opaque_types::Image::of(cx, ty).is_some();
    // Every driver that has motion estimation takes its payloads and results so.
    has_opencl_names && cx.target_name(ty).is_some_and(|name| name.starts_with("spirv.Avc"))
        || is_handle && options.llvm_version.is_some_and(|release| release < first_release)
}

/// Before target types, images, samplers, events and pipes were pointers to opaque structs.
fn pointers_for_target_types(
    cx: &Context,
    options: &Options,
    wanted: impl Fn(TypeId) -> bool,
) -> SideTable<TypeId, Option<TypeId>> {
    let (mut pointers, mut structs) = (SideTable::default(), FxHashMap::default());
    let targets: Vec<_> = cx.all_types().filter_map(|(ty, _)| Some((ty, cx.target_name(ty)?))).collect();
    for (ty, own_name) in targets.into_iter().filter(|&(ty, _)| wanted(ty)) {
        let name = opaque_types::opencl_name(cx, ty).map(|name| format!("opencl.{name}"));
        let name = cx.symbol(&name.or_else(|| opaque_types::spirv_struct_name(cx, ty)).unwrap_or(own_name.into()));
        let pointee = *structs.entry(name).or_insert_with(|| cx.new_struct(Some(name)));
        let space = opaque_types::address_space(cx, ty).unwrap_or(AddressSpace::GLOBAL);
        pointers[ty] = Some(cx.pointer_to(pointee, AddressSpace(options.address_spaces.get(space.0))));
    }
    pointers
}

/// The IR lets the address of a variable or a function have any pointee. Typed pointers say that with a cast.
fn cast_retyped_addresses(module: &mut Module) {
    let cx = module.cx;
    let own_address = |(id, constant): (ConstId, &Constant)| {
        let own = match *constant {
            Constant::Global(global) => module.global_address(global),
            Constant::Function(function) => module.function_address(function),
            Constant::Alias(alias) => cx.constant(cx.const_type(module.aliases[alias].aliasee), constant.clone()),
            _ => return None,
        };
        (own != id).then_some((id, own))
    };
    let retyped: FxHashMap<ConstId, ConstId> = cx.all_constants().filter_map(own_address).collect();
    if !retyped.is_empty() {
        module.map_constants(|id| {
            let operands = [(*retyped.get(&id)?).into()].into();
            Some(cx.constant(cx.const_type(id), Constant::Expr { op: Op::Cast(CastOp::Bitcast), operands }))
        });
    }
}

/// The flags that are now merged by their minimum were merged by their maximum in LLVM 14, which knows no other way.
fn downgrade_module_flags(module: &mut Module) {
    const MAXIMUM: u32 = 7;
    const MINIMUM: u64 = 8;
    for flag in module.named_metadata("llvm.module.flags").unwrap_or_default().to_vec() {
        if module.md_int_at(flag, 0) == Some(MINIMUM) {
            let maximum = module.md_i32(MAXIMUM);
            if let Metadata::Tuple { operands, .. } = &mut module.metadata[flag] {
                operands[0] = Some(maximum);
            }
        }
    }
}

fn downgrade_static_members(module: &mut Module) {
    for (_, node) in module.metadata.iter_mut() {
        if let Metadata::Debug(node) = node
            && (node.kind, node.tag()) == (Kind::DerivedType, tag::VARIABLE)
        {
            node.set_number(Field::Tag, tag::MEMBER);
        }
    }
}

/// Debug instructions are written as calls, which have no way to leave their value out.
fn declare_debug_intrinsics(module: &mut Module, space: AddressSpace) {
    let cx = module.cx;
    if !module.metadata.iter().any(|(_, node)| matches!(node, Metadata::Debug(_))) {
        return;
    }
    let mut used = [false; DebugIntrinsic::ALL.len()];
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.for_each_mut(|_, inst| {
            let Some((intrinsic, _)) = inst.op.debug_call() else { return };
            used[intrinsic as usize] = true;
            if inst.operands.is_empty() {
                inst.operands.extend(intrinsic.missing_value(cx).map(Value::Const));
            }
        });
    }
    for intrinsic in DebugIntrinsic::ALL.into_iter().filter(|&intrinsic| used[intrinsic as usize]) {
        let declaration = module.declare(intrinsic.name(), intrinsic.signature(cx), AttributesId::default());
        module.functions[declaration].space = space;
    }
}

/// Of global values that share a name, one that other modules can see keeps it.
fn make_names_unique(module: &mut Module) {
    let cx = module.cx;
    let functions = module.functions.iter_mut().map(|(_, function)| (function.linkage, &mut function.name));
    let globals = module.globals.iter_mut().map(|(_, global)| (global.linkage, &mut global.name));
    let aliases = module.aliases.iter_mut().map(|(_, alias)| (alias.linkage, &mut alias.name));
    let mut names: Vec<_> =
        functions.chain(globals).chain(aliases).filter_map(|(linkage, name)| Some((linkage, name.as_mut()?))).collect();
    names.sort_by_key(|(linkage, _)| linkage.is_local());
    let mut unique = UniqueNames::default();
    names.retain(|(_, name)| !unique.reserve(**name));
    for (_, name) in names {
        *name = unique.take(cx, *name, ".");
    }
}
