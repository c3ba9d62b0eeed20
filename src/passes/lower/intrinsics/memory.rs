//! Intrinsics that copy and fill memory, and those of the stack.

use super::Call;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;
use crate::passes::lower::allocas::{self, VARIABLE_LENGTH_ARRAYS};
use crate::passes::lower::emitter::{Emitter, align_at, implementation_name, overloaded_name};

/// The most bytes that go through a private buffer, of which a work-item has little. More take a loop.
const LARGEST_BUFFER: u64 = 256;

/// The positions of the arguments that `memcpy`, `memmove` and `memset` share.
const TARGET: usize = 0;
const SOURCE: usize = 1;
const LENGTH: usize = 2;
const VOLATILE: usize = 3;

/// SPIR-V forbids a copy whose length is the constant zero.
pub(super) fn keep_copy(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    Ok(if e.is_zero(call.args[LENGTH]) { Rewrite::Remove } else { Rewrite::Keep })
}

/// Copies the call's length between two pointers, each with its alignment.
fn copy_between(e: &mut Emitter, call: &Call, (to, to_align): (Value, u32), (from, from_align): (Value, u32)) -> Value {
    let arguments = [to, from, call.args[LENGTH], call.args[VOLATILE]];
    let copy = e.call_intrinsic(Intrinsic::Memcpy, TypeId::VOID, &arguments);
    e.align_arguments(copy, &[to_align, from_align]);
    copy
}

fn aligned(call: &Call, index: usize) -> (Value, u32) {
    (call.args[index], call.align(index))
}

pub(super) fn copy(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    if !e.is_zero(call.args[LENGTH]) {
        copy_between(e, call, aligned(call, TARGET), aligned(call, SOURCE));
    }
    Ok(Rewrite::Remove)
}

pub(super) fn move_bytes(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    let spaces = [TARGET, SOURCE].map(|index| e.cx.address_space(e.type_of(call.args[index])).unwrap_or_default());
    let may_overlap = spaces[0] == spaces[1] || !spaces.contains(&AddressSpace::CONSTANT);
    match e.cx.as_int(call.args[LENGTH]) {
        Some(0) => {}
        _ if !may_overlap => return copy(e, call),
        Some(length @ ..=LARGEST_BUFFER) => {
            let align = call.align(SOURCE);
            let buffer = e.variable(e.cx.array_type(TypeId::I8, length), align);
            e.call_intrinsic(Intrinsic::LifetimeStart, TypeId::VOID, &[buffer]);
            copy_between(e, call, (buffer, align), aligned(call, SOURCE));
            copy_between(e, call, aligned(call, TARGET), (buffer, align));
            e.call_intrinsic(Intrinsic::LifetimeEnd, TypeId::VOID, &[buffer]);
        }
        _ => move_in_loop(e, call, spaces[0] != spaces[1] && spaces.contains(&AddressSpace::GENERIC)),
    }
    Ok(Rewrite::Remove)
}

/// Goes backwards if the target is above the source, so that no byte is overwritten before it is read.
fn move_in_loop(e: &mut Emitter, call: &Call, compare_as_generic: bool) {
    let flags = volatility(e, call);
    let stem = if flags.is_empty() { "memmove" } else { "memmove.volatile" };
    let (name, arguments) = (overloaded_name(e, stem, &call.args[..VOLATILE]), &call.args[..VOLATILE]);
    e.call_helper(name, TypeId::VOID, arguments, |e, params| {
        let (generic, size_type) = (e.cx.opaque_pointer(AddressSpace::GENERIC), e.module.size_type());
        let [to, from] = [params[TARGET], params[SOURCE]].map(|pointer| {
            let pointer = if compare_as_generic { e.cast(CastOp::AddrSpaceCast, pointer, generic) } else { pointer };
            e.cast(CastOp::PtrToInt, pointer, size_type)
        });
        let length = e.resize_int(params[LENGTH], size_type, false);
        let (backwards, last) = (e.icmp(IntPredicate::Ugt, to, from), e.binary_imm(BinaryOp::Sub, length, 1));
        e.repeat(length, |e, step| {
            let mirrored = e.sub(last, step);
            let offset = e.select(backwards, mirrored, step);
            let [to, from] = [params[TARGET], params[SOURCE]].map(|base| e.gep(TypeId::I8, base, &[offset], true));
            let byte = e.insert(Inst { flags, ..Inst::new(Op::Load { align: 1, atomic: None }, TypeId::I8, &[from]) });
            store(e, byte, to, 1, flags);
        });
        None
    });
}

fn volatility(e: &Emitter, call: &Call) -> Flags {
    if call.immediate(e, VOLATILE) == 0 { Flags::empty() } else { Flags::VOLATILE }
}

pub(super) fn store(e: &mut Emitter, value: Value, pointer: Value, align: u32, flags: Flags) {
    e.insert(Inst { flags, ..Inst::new(Op::Store { align, atomic: None }, TypeId::VOID, &[value, pointer]) });
}

pub(super) fn set_bytes(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    let cx = e.cx;
    match (call.args[SOURCE], cx.as_int(call.args[LENGTH])) {
        (_, Some(0)) => {}
        (Value::Const(byte), Some(length @ ..=LARGEST_BUFFER)) => {
            let (ty, align) = (cx.array_type(TypeId::I8, length), call.align(TARGET));
            let filled = || cx.constant(ty, Constant::Aggregate(vec![byte; length as usize].into()));
            let contents = if cx.is_zero(byte) { cx.zero(ty) } else { filled() };
            let buffer = allocas::initialized(e, contents, align);
            let [to, from] = [call.args[TARGET], buffer].map(|pointer| {
                let bytes = cx.pointer_to(TypeId::I8, cx.address_space(e.type_of(pointer)).unwrap_or_default());
                e.emit(Op::Cast(CastOp::Bitcast), bytes, &[pointer])
            });
            copy_between(e, call, (to, align), (from, align));
        }
        _ => {
            // `raise` knows this helper by its name, and turns its calls back into the intrinsic.
            let name = overloaded_name(e, Intrinsic::Memset.name(), &[call.args[TARGET], call.args[LENGTH]]);
            let name = fill_name(e, call, implementation_name(&name));
            let flags = volatility(e, call);
            e.call_helper(name, TypeId::VOID, &call.args, |e, params| fill(e, params, 1, flags));
        }
    }
    Ok(Rewrite::Remove)
}

pub(super) fn set_pattern(e: &mut Emitter, call: &Call) -> Result<Rewrite> {
    let align = align_at(call.align(TARGET), e.target.layout.size(e.type_of(call.args[SOURCE])));
    let name = overloaded_name(e, "memset.pattern", &call.args[..VOLATILE]);
    let (name, flags) = (fill_name(e, call, format!("{name}.align{align}")), volatility(e, call));
    e.call_helper(name, TypeId::VOID, &call.args, |e, params| fill(e, params, align, flags));
    Ok(Rewrite::Remove)
}

fn fill_name(e: &Emitter, call: &Call, name: String) -> String {
    if volatility(e, call).is_empty() { name } else { name + ".volatile" }
}

/// The body of a helper that stores its value as many times as its length says.
fn fill(e: &mut Emitter, params: &[Value], align: u32, flags: Flags) -> Option<Value> {
    e.repeat(params[LENGTH], |e, index| {
        let ty = e.type_of(params[SOURCE]);
        let element = e.gep(ty, params[TARGET], &[index], true);
        store(e, params[SOURCE], element, align, flags);
    });
    None
}

/// Steps back by the bits that the mask clears, so that the result still points into the same object.
pub(super) fn mask_pointer(e: &mut Emitter, call: &Call) -> Value {
    let (pointer, mask) = (call.args[0], call.args[1]);
    let ty = e.type_of(mask);
    let address = e.cast(CastOp::PtrToInt, pointer, ty);
    let masked = e.and(address, mask);
    let offset = e.sub(masked, address);
    e.emit(Op::Gep { source: TypeId::I8, in_bounds: false }, call.ty, &[pointer, offset])
}

/// An entry of a table that holds distances from its own start.
pub(super) fn load_relative(e: &mut Emitter, call: &Call) -> Value {
    let entry = e.gep(TypeId::I8, call.args[0], &[call.args[1]], false);
    let distance = e.load(TypeId::I32, entry, 4);
    e.gep(TypeId::I8, call.args[0], &[distance], false)
}

/// `llvm.stacksave` and `llvm.stackrestore`, which do nothing in a function whose variables have fixed sizes.
pub(super) fn stack(e: &mut Emitter, call: &Call, opcode: spirv::Op) -> Result<Rewrite> {
    let cx = e.cx;
    if e.target.options.allows(VARIABLE_LENGTH_ARRAYS) {
        let ty = cx.address_space(call.ty).map_or(call.ty, |space| cx.pointer_to(TypeId::I8, space));
        return Ok(Rewrite::Replace(e.spirv_on(opcode, ty, TypeId::I8, &call.args)));
    }
    if e.target.options.allows_unknown_intrinsic(call.name) {
        return Ok(Rewrite::Keep);
    }
    if !e.body.insts.iter().any(|(_, inst)| allocas::is_dynamic(cx, inst)) {
        return super::Rule::Drop.apply(e, call);
    }
    let name = call.intrinsic.name();
    let message = format!(
        "Translation of {name} intrinsic requires {VARIABLE_LENGTH_ARRAYS} extension or \
         -spirv-allow-unknown-intrinsics option.\n{}",
        e.text_of(call.id)
    );
    Err(Error::new(ErrorKind::InvalidFunctionCall, message).with_extension_help(VARIABLE_LENGTH_ARRAYS))
}
