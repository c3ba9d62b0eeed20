//! `vprintf` and failed assertions, as OpenCL's `printf`.

use super::{Call, Row, row};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::passes::cuda::nvptx;

pub const ROWS: &[Row] = &[row("vprintf", "pp", vprintf), row("assertfail", "ppipi", assertion)];

/// How many casts and offsets an address is followed through. Unreachable code may have a cycle of them.
const MAX_ADDRESS_STEPS: usize = 64;

/// What a conversion takes from the buffer of arguments.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Argument {
    Number(TypeId),
    String,
}

/// Rewrites a C format as an OpenCL one, and lists its arguments.
fn parse_format(format: &[u8]) -> Result<(Vec<u8>, Vec<Argument>)> {
    let (mut out, mut arguments, mut rest) = (Vec::new(), Vec::new(), format);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        let span = |from: usize, set: &[u8]| from + rest[from..].iter().take_while(|byte| set.contains(byte)).count();
        let length_at = span(percent + 1, b"-+ #0123456789.");
        let letter_at = span(length_at, b"hlLjzt");
        let (length, letter) = (&rest[length_at..letter_at], rest.get(letter_at).copied().unwrap_or(0));
        let is_integer = b"diouxX".contains(&letter);
        let (conversion, argument) = match letter {
            b'%' => (vec![letter], None),
            _ if is_integer && length.iter().all(|&byte| byte == b'h') => {
                ([length, &[letter]].concat(), Some(Argument::Number(TypeId::I32)))
            }
            _ if is_integer => (vec![b'l', letter], Some(Argument::Number(TypeId::I64))),
            b'c' => (vec![letter], Some(Argument::Number(TypeId::I32))),
            b's' => (vec![letter], Some(Argument::String)),
            // Stored pointers are integers.
            b'p' => (b"lx".to_vec(), Some(Argument::Number(TypeId::I64))),
            _ if b"aAeEfFgG".contains(&letter) => (vec![letter], Some(Argument::Number(TypeId::F64))),
            _ => {
                let conversion = String::from_utf8_lossy(&rest[percent..rest.len().min(letter_at + 1)]);
                bail!(Unsupported, "OpenCL's printf has no conversion {conversion:?}")
            }
        };
        let flag: &[u8] = if letter == b'p' { b"#" } else { b"" };
        out.extend([&rest[..=percent], flag, &rest[percent + 1..length_at], &conversion].concat());
        arguments.extend(argument);
        rest = &rest[letter_at + 1..];
    }
    out.extend(rest);
    Ok((out, arguments))
}

fn vprintf(call: &mut Call) -> Result<Option<Value>> {
    let (cx, buffer) = (call.cx(), call.arguments[1]);
    let Some(format) = constant_string(call, call.arguments[0]) else {
        bail!(Unsupported, "the format of printf is not a constant string");
    };
    let (format, arguments) = parse_format(&format)?;
    let (mut values, mut offset) = (Vec::new(), 0u64);
    for argument in arguments {
        let size = if let Argument::Number(ty) = argument { call.align(ty) } else { 8 };
        offset = offset.next_multiple_of(size.into());
        values.push(match argument {
            Argument::Number(ty) => {
                let place = call.builder.gep(TypeId::I8, buffer, &[cx.i64(offset).into()], true);
                call.builder.load(ty, place, size)
            }
            Argument::String => match last_stored(call, buffer, offset).and_then(|text| constant_string(call, text)) {
                Some(text) => literal(call, &text),
                None => bail!(Unsupported, "the argument of %s in printf is not a constant string"),
            },
        });
        offset += u64::from(size);
    }
    print(call, &format, &values);
    // CUDA's printf returns how many arguments it took.
    Ok(Some(cx.i32(values.len() as u32).into()))
}

fn assertion(call: &mut Call) -> Result<Option<Value>> {
    let [text, file, line, function, _] = call.arguments[..] else { return Err(call.unknown()) };
    let line = call.int32(line);
    let (mut format, mut values) = (Vec::new(), Vec::new());
    for (string, after, number) in
        [(file, ":%u: ", Some(line)), (function, ": Assertion `", None), (text, "` failed.\n", None)]
    {
        if let Some(known) = constant_string(call, string) {
            format.extend(b"%s");
            values.push(literal(call, &known));
        } else {
            print(call, &std::mem::take(&mut format), &std::mem::take(&mut values));
            print_characters(call, string);
        }
        format.extend(after.bytes());
        values.extend(number);
    }
    print(call, &format, &values);
    Ok(None)
}

/// Prints a string that is known only at run time, as unoptimised wrappers of `__assertfail` pass it.
fn print_characters(call: &mut Call, string: Value) {
    let (cx, before) = (call.cx(), call.builder.block);
    let [test, step, done] = ["string.test", "string.print", "string.done"].map(|name| call.builder.new_block(name));
    call.builder.branch(test);
    call.builder.block = test;
    let place = call.builder.phi(call.builder.type_of(string), &[(string, before)]);
    let character = call.builder.load(TypeId::I8, place, 1);
    let is_end = call.builder.icmp(IntPredicate::Eq, character, cx.zero(TypeId::I8));
    call.builder.cond_branch(is_end, done, step);
    call.builder.block = step;
    let character = call.int32(character);
    print(call, b"%c", &[character]);
    let next = call.builder.gep(TypeId::I8, place, &[cx.i64(1).into()], true);
    call.builder.add_incoming(place, next, step);
    call.builder.branch(test);
    call.builder.block = done;
}

fn print(call: &mut Call, format: &[u8], values: &[Value]) {
    if format.is_empty() {
        return;
    }
    let format = literal(call, format);
    let signature = Signature { result: TypeId::I32, params: [call.builder.type_of(format)].into(), variadic: true };
    let ty = call.cx().intern_type(Type::Function(signature));
    call.external("printf".into(), ty, &[&[format], values].concat());
}

/// A new string that only `printf` sees, and that therefore stays in constant memory.
fn literal(call: &mut Call, text: &[u8]) -> Value {
    let (cx, initializer) = (call.cx(), call.cx().c_string(text));
    let string = Global::new(cx.name(".str"), cx.const_type(initializer), nvptx::CONSTANT);
    let string =
        call.module.globals.push(Global { initializer: Some(initializer), constant: true, align: 1, ..string });
    let (array, zero) = (call.module.global_address(string).into(), cx.i64(0).into());
    call.builder.gep(cx.const_type(initializer), array, &[zero, zero], true)
}

fn constant_string(call: &Call, pointer: Value) -> Option<Vec<u8>> {
    let (base, offset) = split_address(call, pointer);
    let Constant::Global(id) = call.cx()[base.as_const()?] else { return None };
    let global = &call.module.globals[id];
    let whole = call.cx().as_c_string(global.initializer.filter(|_| global.constant)?)?;
    Some(whole.get(offset as usize..)?.to_vec())
}

/// What the current block last stored at an offset from `buffer`.
fn last_stored(call: &Call, buffer: Value, offset: u64) -> Option<Value> {
    let (body, (base, start)) = (&*call.builder.body, split_address(call, buffer));
    body[call.builder.block].insts.iter().rev().find_map(|&id| match (body[id].op, &body[id].operands[..]) {
        (Op::Store { .. }, &[value, place]) if split_address(call, place) == (base, start.wrapping_add(offset)) => {
            Some(value)
        }
        _ => None,
    })
}

/// A pointer as another, and a constant number of bytes from that.
fn split_address(call: &Call, mut pointer: Value) -> (Value, u64) {
    let (cx, body, layout) = (call.cx(), &*call.builder.body, call.module.layout());
    let step = |pointer: Value| {
        let (op, operands) = match (body.definition(pointer), pointer.as_const().map(|id| &cx[id])) {
            (Some(inst), _) => (inst.op, &inst.operands[..]),
            (_, Some(Constant::Expr { op, operands })) => (*op, &operands[..]),
            _ => return None,
        };
        let (Op::Gep { source, .. }, [base, indices @ ..]) = (op, operands) else {
            return Some((op.same_address_as(cx, operands)?, 0));
        };
        let (_, offset) = indices.iter().try_fold((cx.array_type(source, 0), 0u64), |(ty, offset), &index| {
            let index = cx.as_signed_int(index)? as u64;
            Some((cx.member(ty, index)?, offset.wrapping_add(layout.offset(ty, index))))
        })?;
        Some((*base, offset))
    };
    let mut total = 0u64;
    for _ in 0..MAX_ADDRESS_STEPS {
        let Some((base, offset)) = step(pointer) else { break };
        (pointer, total) = (base, total.wrapping_add(offset));
    }
    (pointer, total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_become_those_of_opencl() {
        let (format, arguments) = parse_format(b"%-4lld %zu %hhx %5.2lf %s%c %8p 100%%").unwrap();
        assert_eq!(String::from_utf8(format).unwrap(), "%-4ld %lu %hhx %5.2f %s%c %#8lx 100%%");
        let [int, long, double] = [TypeId::I32, TypeId::I64, TypeId::F64].map(Argument::Number);
        assert_eq!(arguments, [long, long, int, double, Argument::String, int, long]);
    }

    #[test]
    fn conversions_that_opencl_lacks_are_named() {
        for (format, named) in [("%*d", "\"%*\""), ("%n", "\"%n\""), ("50%", "\"%\"")] {
            assert!(parse_format(format.as_bytes()).unwrap_err().message().ends_with(named));
        }
    }
}
