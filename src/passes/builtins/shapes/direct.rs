//! The functions whose rows list the source of each operand.

use super::{Arguments, Lowering, Raising, Values, booleans};
use crate::ir::{CastOp, Op, TypeId, Value};
use crate::mapping::builtins::{ARG, Affixes, Builtin, Class, Operand, Shape, Slot, Traits};
use crate::mapping::opaque_types;

pub fn lower(site: &mut Lowering, row: &Builtin, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let cx = site.cx;
    let reordered: Values = row.order.iter().map(|&position| args.get(position).copied()).collect::<Option<_>>()?;
    let mut args = if row.order.is_empty() { args } else { &reordered }.iter().copied();
    let mut operands = Values::new();
    for &operand in row.operands {
        operands.push(match operand {
            Operand::Argument(_) | Operand::Data(_) | Operand::Handle(_) => args.next()?,
            Operand::Predicate => booleans::from_integer(site, args.next()?),
            Operand::Named(slot) => cx.i32(affixes.get(slot)?).into(),
            Operand::Fixed(value) => cx.i32(value).into(),
            Operand::Bytes => cx.i32(affixes.get(Slot::Lanes)? * affixes.get(Slot::Bits)? / u8::BITS).into(),
            Operand::One => cx.int(site.type_of(*operands.last()?), 1).into(),
        });
    }
    operands.extend(args);
    if row.shape == Shape::Elementwise {
        splat_scalars(site, &mut operands);
    }
    if row.op == spirv::Op::GenericCastToPtrExplicit.into() {
        // The function takes `void *`. The cast to that keeps it from deciding what the argument points to.
        let ty = site.type_of(*operands.first()?);
        operands[0] = site.emit(Op::Cast(CastOp::Bitcast), ty, &operands[..1]);
    }
    let result = site.result;
    if row.traits.contains(Traits::BOOLEAN) {
        let truth = site.instruction(row.op, cx.with_scalar(result, TypeId::BOOL), &operands);
        return Some(booleans::to_integer(site, truth, result));
    }
    Some(site.instruction(row.op, result, &operands))
}

/// Gives each scalar operand as many lanes as the result has.
pub fn splat_scalars(site: &mut Lowering, operands: &mut [Value]) {
    let cx = site.cx;
    let Some(lanes) = cx.lanes(site.result) else { return };
    for operand in operands {
        let ty = site.type_of(*operand);
        if cx.lanes(ty).is_none() && !cx.is_pointer(ty) {
            let empty = cx.undef(cx.vector_type(ty, lanes)).into();
            let first = site.insert_member(empty, *operand, 0);
            *operand = site.shuffle(first, empty, std::iter::repeat_n(0, lanes as usize));
        }
    }
}

pub fn raise(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let affixes = affixes(site, row, operands)?;
    let name = site.name(row, affixes)?;
    let mut arguments = Arguments::new();
    for (&value, operand) in operands.iter().zip(row.operands.iter().copied().chain(std::iter::repeat(ARG))) {
        match operand {
            Operand::Predicate => arguments.push((booleans::to_int(site, value), row.spelling(operand))),
            _ if operand.is_argument() => arguments.push((value, row.spelling(operand))),
            _ => {}
        }
    }
    for (&position, argument) in row.order.iter().zip(arguments.clone()) {
        *arguments.get_mut(position)? = argument;
    }
    let result = site.result;
    if !row.traits.contains(Traits::BOOLEAN) {
        return site.call_opencl(name, result, &arguments);
    }
    let integer = booleans::integer_type(site.cx, result, site.type_of(*operands.first()?));
    let value = site.call_opencl(name, integer, &arguments)?;
    // A relational function gives exactly 1 for true, and the others any value but 0.
    Some(if row.class == Class::Float { booleans::truncate(site, value) } else { booleans::from_integer(site, value) })
}

/// The affixes that an instruction calls for, if its operands are those that the row describes.
pub fn affixes(site: &Raising, row: &Builtin, operands: &[Value]) -> Option<Affixes> {
    let cx = site.cx;
    let listed = || row.operands.iter().zip(operands);
    let data = listed().find(|(operand, _)| matches!(operand, Operand::Data(_)));
    let mut affixes = Affixes::of_type(cx, data.map_or(site.result, |(_, &value)| site.type_of(value)), false);
    for (&operand, &value) in listed() {
        let number = cx.as_int(value).and_then(|number| u32::try_from(number).ok());
        match operand {
            Operand::Named(slot) => affixes = affixes.with(slot, Some(number?)),
            Operand::Fixed(expected) if number != Some(expected) => return None,
            Operand::Handle(name) if opaque_types::opencl_name(cx, site.type_of(value))? != name => return None,
            _ => {}
        }
    }
    let fits_order = row.order.is_empty() || operands.len() == row.operands.len();
    (operands.len() >= row.operands.len() && fits_order).then_some(affixes)
}
