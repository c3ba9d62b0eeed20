//! Device-side enqueue.
//!
//! Drivers take the ND-range and the sizes of local memory as pointers, since that is how the Khronos translator
//! writes them, although the specification has values. Pointers are written, and both are read.

use spirv::Op;

use super::{Arguments, Lowering, Raising, Values};
use crate::ir::{self, *};
use crate::mapping::builtins::{Affixes, Builtin, Slot};
use crate::mapping::mangling::Spelling;
use crate::mapping::opaque_types::DEVICE_EVENT;

/// How clang aligns a block's literal, at least.
const LITERAL_ALIGN: u64 = 8;
/// More `local` parameters than any block has.
const MAX_LOCAL_SIZES: u64 = 1024;

/// A block's literal holds the address of its function, which SPIR-V neither needs nor can express.
pub fn forget_block_addresses(module: &mut Module) {
    let cx = module.cx;
    let mut is_block = SideTable::<FunctionId, bool>::default();
    for (id, _) in module.functions.iter().filter(|&(id, _)| module.function_name(id).contains("_block_invoke")) {
        is_block[id] = true;
    }
    if is_block.is_empty() {
        return;
    }
    let is_block = |id| matches!(cx[cx.strip_pointer_casts(id)], Constant::Function(function) if is_block[function]);
    module.map_constants(|id| {
        (matches!(cx[id], Constant::Expr { .. }) && is_block(id)).then(|| cx.zero(cx.const_type(id)))
    });
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        let casts_block =
            |inst: &Inst| matches!(inst.op, ir::Op::Cast(_)) && inst.operands[0].as_const().is_some_and(is_block);
        let casts: Vec<Value> = body.iter().filter(|(_, inst)| casts_block(inst)).map(|(id, _)| id.into()).collect();
        if !casts.is_empty() {
            body.remove_unused(casts);
        }
    }
}

pub fn lower_range(site: &mut Lowering, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let (cx, size, result) = (site.cx, site.module.size_type(), site.result);
    let axes = affixes.get(Slot::Lanes)?;
    let ty = if axes == 1 { size } else { cx.array_type(size, axes.into()) };
    let sizes: Values = args.iter().map(|&arg| if axes == 1 { arg } else { site.load(ty, arg, 0) }).collect();
    let zero = cx.zero(ty).into();
    let operands = match *sizes {
        [global] => [global, zero, zero],
        [global, local] => [global, local, zero],
        [offset, global, local] => [global, local, offset],
        _ => return None,
    };
    Some(site.instruction(Op::BuildNDRange, result, &operands))
}

pub fn raise_range(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (&[global, local, offset], cx, result) = (operands, site.cx, site.result) else { return None };
    let ty = site.type_of(global);
    let axes = u32::try_from(cx.member_count(ty).unwrap_or(1)).ok()?;
    let name = site.name(row, Affixes::default().with(Slot::Lanes, Some(axes)))?;
    let arguments = [offset, global, local].map(|sizes| match cx.member(ty, 0) {
        Some(element) => {
            let array = spill(site, sizes);
            (site.pointing_to(array, element), Spelling::UNSIGNED | Spelling::CONST)
        }
        None => (sizes, Spelling::UNSIGNED),
    });
    site.call_opencl(name, result, &arguments)
}

/// A pointer to the value, unless it is one.
fn spill(builder: &mut Builder, value: Value) -> Value {
    let ty = builder.type_of(value);
    if builder.cx.is_pointer(ty) {
        return value;
    }
    let variable = builder.alloca(ty, 0);
    builder.store(value, variable, 0);
    variable
}

/// The operands for a block: its kernel, its literal, and the literal's size and alignment.
fn lower_block(site: &mut Lowering, kernel: Value, literal: Value) -> Option<[Value; 4]> {
    let cx = site.cx;
    let kernel =
        site.body.strip_pointer_casts(cx, kernel).as_const().filter(|&id| matches!(cx[id], Constant::Function(_)))?;
    let ty = match site.body.strip_pointer_casts(cx, literal) {
        Value::Inst(id) => match site.body[id].op {
            ir::Op::Alloca { allocated, .. } => Some(allocated),
            _ => None,
        },
        Value::Const(id) => match cx[id] {
            Constant::Global(global) => Some(site.module.globals[global].ty),
            _ => None,
        },
        _ => None,
    };
    let layout = site.module.layout();
    let [size, align] = match ty {
        Some(ty) => [layout.size(ty), layout.align(ty).max(LITERAL_ALIGN)].map(|bytes| cx.i32(bytes as u32).into()),
        // Every literal starts with both.
        None => [0, 1].map(|field| {
            let address = site.gep(TypeId::I32, literal, &[cx.i32(field).into()], true);
            site.load(TypeId::I32, address, 0)
        }),
    };
    // The cast of a global literal is placed here, as the Khronos translator does, not at the function's start.
    let literal = match literal.as_const().map(|id| (cx.const_type(id), &cx[id])) {
        Some((ty, Constant::Expr { op, operands })) => site.emit(*op, ty, operands),
        _ => literal,
    };
    Some([kernel.into(), literal, size, align])
}

/// The arguments for a block: generic pointers to its kernel and to its literal.
fn raise_block(site: &mut Raising, kernel: Value, literal: Value) -> Option<[(Value, Spelling); 2]> {
    let cx = site.cx;
    let Constant::Function(function) = cx[kernel.as_const()?] else { return None };
    site.module.functions[function].convention = CallingConvention::SPIR_KERNEL;
    let kernel =
        site.emit(ir::Op::Cast(CastOp::AddrSpaceCast), cx.pointer_to(TypeId::I8, AddressSpace::GENERIC), &[kernel]);
    Some([(kernel, Spelling::VOID), (literal, Spelling::VOID)])
}

/// How many arguments precede the block: the queue, the flags and the range, and perhaps three for events.
fn leading_count(events: bool) -> usize {
    if events { 6 } else { 3 }
}

pub fn lower(site: &mut Lowering, events: bool, local_sizes: bool, args: &[Value]) -> Option<Value> {
    let cx = site.cx;
    let (leading, rest) = args.split_at_checked(leading_count(events))?;
    let (&[kernel, literal], rest) = rest.split_first_chunk()?;
    let (count, sizes) = match *rest {
        [count, sizes] if local_sizes => (cx.as_int(count).filter(|&count| count <= MAX_LOCAL_SIZES)?, sizes),
        [] if !local_sizes => (0, literal),
        _ => return None,
    };
    let mut operands = Values::from_slice(leading);
    if !events {
        let none = cx.zero(cx.pointer_to(cx.target_type(DEVICE_EVENT, &[], &[]), AddressSpace::GENERIC));
        operands.extend([cx.i32(0), none, none].map(Value::Const));
    }
    operands.extend(lower_block(site, kernel, literal)?);
    let (size, result) = (site.module.size_type(), site.result);
    operands.extend((0..count).map(|index| site.gep(size, sizes, &[cx.i32(index as u32).into()], false)));
    Some(site.instruction(Op::EnqueueKernel, result, &operands))
}

pub fn raise(site: &mut Raising, row: &Builtin, events: bool, local_sizes: bool, operands: &[Value]) -> Option<Value> {
    let (&[queue, flags, range, count, wait_list, event, kernel, literal, _, _], sizes) =
        operands.split_first_chunk()?;
    let (cx, result) = (site.cx, site.result);
    let is_zero = |value: Value| value.as_const().is_some_and(|id| cx.is_zero(id));
    let fits = (events || is_zero(count) && is_zero(event)) && local_sizes != sizes.is_empty();
    let name = site.name(row, Affixes::default()).filter(|_| fits)?;
    let block = raise_block(site, kernel, literal)?;
    let leading = [queue, flags, spill(site, range), count, wait_list, event];
    let leading = &leading[..leading_count(events)];
    let mut arguments: Arguments = leading.iter().map(|&value| (value, Spelling::empty())).chain(block).collect();
    if let Some(&first) = sizes.first() {
        let size = site.module.size_type();
        let array = if cx.is_pointer(site.type_of(first)) {
            first
        } else {
            let widened: Values = sizes.iter().map(|&bytes| site.resize_int(bytes, size, false)).collect();
            let array = site.compose(cx.array_type(size, sizes.len() as u64), &widened);
            spill(site, array)
        };
        let array = site.pointing_to(array, size);
        arguments.extend([cx.i32(sizes.len() as u32).into(), array].map(|value| (value, Spelling::empty())));
    }
    site.call_opencl(name, result, &arguments)
}

pub fn lower_query(site: &mut Lowering, row: &Builtin, args: &[Value]) -> Option<Value> {
    let (range, &[kernel, literal]) = args.split_last_chunk()?;
    let operands: Values = range.iter().copied().chain(lower_block(site, kernel, literal)?).collect();
    let result = site.result;
    Some(site.instruction(row.op, result, &operands))
}

pub fn raise_query(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let (range, &[kernel, literal, _, _]) = operands.split_last_chunk()?;
    let (name, block, result) = (site.name(row, Affixes::default())?, raise_block(site, kernel, literal)?, site.result);
    let arguments: Arguments =
        range.iter().map(|&range| (spill(site, range), Spelling::empty())).chain(block).collect();
    site.call_opencl(name, result, &arguments)
}

/// How an operand is mangled in a `__spirv_*` name: the range as a value, and the kernel as a block.
pub fn friendly_spelling(op: SpirvOp, index: usize) -> Spelling {
    let (range, kernel) = match op {
        _ if op == Op::EnqueueKernel.into() => (Some(2), 6),
        _ if op == Op::GetKernelNDrangeSubGroupCount.into() || op == Op::GetKernelNDrangeMaxSubGroupSize.into() => {
            (Some(0), 1)
        }
        _ => (None, 0),
    };
    match index {
        _ if Some(index) == range => Spelling::BY_VALUE,
        _ if index == kernel => Spelling::BLOCK,
        _ => Spelling::empty(),
    }
}
