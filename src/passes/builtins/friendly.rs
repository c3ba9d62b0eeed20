//! `__spirv_*` calls, whose arguments are the operands that the grammar lists.

use spirv::{AccessQualifier, Op, OpenclStd100Op as Std, StorageClass};

use super::call_types;
use super::lowering::{Lowering, Values};
use super::raising::{Arguments, Raising};
use super::shapes::{arithmetic, booleans, conversions, direct, enqueue, images};
use crate::error::{Error, ErrorKind, Result};
use crate::grammar::{self, OperandCursor, OperandKind, newer};
use crate::ir::{self, Constant, FloatKind, SpirvOp, TypeId, Value};
use crate::mapping::builtins::{self, ARG, Affixes, Builtin, FriendlyName, Shape, Traits, friendly_name};
use crate::mapping::mangling::{Spelling, type_name};
use crate::mapping::opaque_types;

pub fn lower(site: &mut Lowering, name: FriendlyName, mut operands: Values) -> Result<Value> {
    let (cx, op) = (site.cx, name.op);
    let wrapper = unwrap_value(site, op, &mut operands);
    let declared = wrapper.and_then(|_| cx.member(site.result, 0)).unwrap_or(site.result);
    let result = call_types::result_type(cx, op, declared);
    adapt_operands(site, name, &mut operands);
    conform(site, op, &mut operands).map_err(|fault| {
        let name = friendly_name(op, "", Affixes::default()).unwrap_or_default();
        Error::new(ErrorKind::InvalidInstruction, format!("{name}\n{fault}"))
    })?;
    let value = site.instruction(op, result, &operands);
    conversions::decorate(site, value, name.affixes);
    if op.ends_block() {
        site.emit(ir::Op::Unreachable, TypeId::VOID, &[]);
        // What follows the call is left in a block that nothing reaches.
        site.block = site.new_block("");
    }
    let value = booleans::to_integer(site, value, declared);
    Ok(wrapper.map_or(value, |wrapper| site.insert_member(wrapper, value, 0)))
}

/// SYCL passes its `half` to group functions as a struct in memory. Returns the struct, and passes its member.
fn unwrap_value(site: &mut Lowering, op: SpirvOp, operands: &mut [Value]) -> Option<Value> {
    let wrapper = site.callee.struct_result.filter(|&ty| site.cx.member_count(ty) == Some(1))?;
    let SpirvOp::Core(_) = op else { return None };
    let mut loaded = None;
    for (index, operand) in operands.iter_mut().enumerate() {
        if site.attributes(index).ty("byval") == Some(wrapper) {
            let whole = *loaded.insert(site.load(wrapper, *operand, 0));
            *operand = site.extract(whole, 0);
        }
    }
    loaded
}

/// The tests and the comparisons. C has no vectors of Booleans, so their functions use bytes instead.
fn gives_boolean(op: SpirvOp) -> bool {
    op.grammar().is_some_and(grammar::Instruction::is_predicate)
}

fn reduces_booleans(op: SpirvOp) -> bool {
    op == Op::Any.into() || op == Op::All.into()
}

/// Covers the few instructions whose functions take something other than their operands.
fn adapt_operands(site: &mut Lowering, name: FriendlyName, operands: &mut Values) {
    let cx = site.cx;
    for (index, operand) in operands.iter_mut().enumerate() {
        // The C ABI passes an integer of over 64 bits in memory.
        if let Some(wide) = site.attributes(index).ty("byval").filter(|&ty| cx.int_bits(ty).is_some()) {
            *operand = site.load(wide, *operand, 0);
        }
        let stripped = operand.as_const().map(|id| cx.strip_pointer_casts(id));
        *operand = stripped.filter(|&id| matches!(cx[id], Constant::Function(_))).map_or(*operand, Value::Const);
    }
    let Some(&first) = operands.first() else { return };
    match name.op {
        op if reduces_booleans(op) || op == Op::Select.into() => operands[0] = booleans::from_integer(site, first),
        // SYCL passes the storage class, which the result's type says.
        op if op == Op::GenericCastToPtr.into() && operands.len() == 2 => operands.truncate(1),
        op if op == Op::CooperativeMatrixLengthKHR.into() => operands[0] = Value::Type(site.type_of(first)),
        SpirvOp::Core(opcode) if opcode == newer::Op::AbortKHR as u16 => {
            operands.insert(0, Value::Type(site.type_of(first)))
        }
        op @ SpirvOp::Core(_) => {
            let unsigned = name.unsigned_result || site.callee.unsigned_result;
            images::note_signedness(site, op, operands, unsigned);
        }
        SpirvOp::OpenCl(number) => {
            // OpenCL C lets these take a scalar beside vectors.
            use Std::*;
            let mixed = [fmax, fmin, fmax_common, fmin_common, fclamp, mix, step, smoothstep, ldexp];
            if mixed.iter().chain(&[s_max, u_max, s_min, u_min, s_clamp, u_clamp]).any(|&op| op as u16 == number) {
                direct::splat_scalars(site, operands);
            }
        }
    }
}

/// Checks the operands against the grammar, and turns pointers to strings into strings.
fn conform(site: &Lowering, op: SpirvOp, operands: &mut [Value]) -> Result<(), String> {
    if let SpirvOp::Core(opcode) = op
        && site.result != TypeId::VOID
        && grammar::instruction(opcode.into()).is_some_and(|instruction| !instruction.has_result())
    {
        return Err("The instruction has no result, so the function must return void".into());
    }
    // Its first operand is no argument, so that a position would mislead.
    if op == SpirvOp::Core(newer::Op::AbortKHR as u16) && operands.len() != 2 {
        return Err("__spirv_AbortKHR must be called with exactly one Message argument".into());
    }
    let mut layout = OperandCursor::new(builtins::inputs(op));
    for (position, operand) in (1..).zip(operands) {
        match layout.next_kind().ok_or_else(|| format!("Argument {position} is one too many"))? {
            kind if grammar::is_id(kind) => {}
            OperandKind::LiteralString => {
                let text = operand.as_const().and_then(|pointer| site.module.pointed_string(pointer));
                let text = text.ok_or_else(|| format!("Argument {position} must be a constant string"))?;
                *operand = Value::String(site.cx.symbol(&String::from_utf8_lossy(&text)));
            }
            kind => {
                let word = site.cx.as_int(*operand).ok_or_else(|| format!("Argument {position} must be a constant"))?;
                if !layout.accept(kind, word as u32) {
                    return Err(format!("Argument {position} is {word}, which is not a valid {kind:?}"));
                }
            }
        }
    }
    if layout.may_end() { Ok(()) } else { Err("There are too few arguments".into()) }
}

/// `row` is the instruction's first, which says how its function is named and mangled.
pub fn raise(site: &mut Raising, row: Option<&Builtin>, operands: &[Value]) -> Result<Value> {
    let (cx, op, result) = (site.cx, site.op, site.result);
    let mut arguments: Arguments = (operands.iter().enumerate())
        .map(|(index, &operand)| (operand, row.map_or(Spelling::empty(), |row| spelling(site, row, index))))
        .collect();
    let unsigned_texel = images::is_zero_extended(cx, op, operands);
    match &mut arguments[..] {
        [(lanes, _)] if reduces_booleans(op) => *lanes = booleans::to_bytes(site, *lanes),
        [_, _, (_, texel), ..] if unsigned_texel && op == Op::ImageWrite.into() => *texel = Spelling::UNSIGNED,
        _ => {}
    }
    let is_conversion = row.is_some_and(|row| row.shape == Shape::Convert);
    let affixes = if is_conversion { conversions::decorations(site) } else { Affixes::default() };
    let traits = row.map_or(Traits::empty(), |row| row.traits);
    let unsigned = unsigned_texel || traits.contains(Traits::UNSIGNED_RESULT);
    // Two types have the argument of `nan` in common.
    let is_ambiguous = op == Std::nan.into() && cx.float_kind(result) == Some(FloatKind::BFloat);
    let postfix = match traits.contains(Traits::NAMES_RESULT) || is_ambiguous {
        true => format!("_R{}", type_name(cx, result, unsigned)),
        false => special_postfix(site, operands),
    };
    let name = friendly_name(op, &postfix, affixes);
    let name = name.ok_or_else(|| Error::new(ErrorKind::InvalidModule, "the instruction has no name in LLVM IR"))?;
    if gives_boolean(op) && cx.lanes(result).is_some() {
        let bytes = site.call_friendly(&name, cx.with_scalar(result, TypeId::I8), &arguments);
        return Ok(site.resize_int(bytes, result, false));
    }
    let call = site.call_friendly(&name, result, &arguments);
    if is_conversion {
        conversions::drop_decorations(site, call);
    }
    Ok(call)
}

fn spelling(site: &Raising, row: &Builtin, index: usize) -> Spelling {
    let is_data = || builtins::inputs(row.op).get(index).is_some_and(|operand| operand.kind == OperandKind::IdRef);
    match row.operands.get(index) {
        _ if row.shape == Shape::IntegerDot => arithmetic::integer_dot_spelling(site, row, index),
        _ if matches!(row.shape, Shape::Enqueue { .. } | Shape::KernelQuery) => {
            enqueue::friendly_spelling(row.op, index)
        }
        Some(&operand) => row.spelling(operand),
        None if row.shape == Shape::MotionEstimation => Spelling::UNSIGNED,
        None if is_data() => row.spelling(ARG),
        None => Spelling::empty(),
    }
}

/// The postfix of the few functions whose overloads are told apart in a way of their own.
fn special_postfix(site: &Raising, operands: &[Value]) -> String {
    match *operands {
        [size, ..] if site.op == Op::BuildNDRange.into() => {
            format!("_{}D", site.cx.member_count(site.type_of(size)).unwrap_or(1))
        }
        [_, class] if site.op == Op::GenericCastToPtrExplicit.into() => {
            match site.cx.as_int(class).and_then(|class| StorageClass::from_u32(class as u32)) {
                Some(StorageClass::CrossWorkgroup) => "_ToGlobal".into(),
                Some(StorageClass::Workgroup) => "_ToLocal".into(),
                _ => "_ToPrivate".into(),
            }
        }
        _ if site.op == Op::CreatePipeFromPipeStorage.into() => {
            let writes = opaque_types::access(site.cx, site.result) == Some(AccessQualifier::WriteOnly as u32);
            if writes { "_write" } else { "_read" }.into()
        }
        _ => String::new(),
    }
}
