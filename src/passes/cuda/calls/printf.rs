//! `vprintf` and failed assertions, as OpenCL's `printf`.

use super::strings::{self, Text};
use super::{CallSite, Row, row};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::passes::cuda::nvptx;

pub const ROWS: &[Row] = &[row("vprintf", "pp", vprintf), row("assertfail", "ppipi", assertion)];

/// The most calls that are written for one format, whose strings are chosen at run time.
const MAX_CHOICES: usize = 256;

/// What a conversion takes from the buffer of arguments.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Argument {
    Number(TypeId),
    String,
}

/// An argument that was taken from the buffer.
enum Printed {
    Number(Value),
    /// A pointer, and what it may point to.
    String(Value, Vec<Text>),
}

impl Printed {
    fn choices(&self) -> usize {
        if let Self::String(_, texts) = self { texts.len() } else { 1 }
    }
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

fn vprintf(call: &mut CallSite) -> Result<Option<Value>> {
    let (cx, format, buffer, block) = (call.cx(), call.arguments[0], call.arguments[1], call.builder.block);
    let Some(formats) = strings::possible(call, format) else {
        bail!(Unsupported, "the format of printf is not a constant string");
    };
    let count = choose(call, format, &formats, &|call, format| {
        let (format, arguments) = parse_format(format)?;
        let (mut values, mut offset) = (Vec::new(), 0u64);
        for argument in arguments {
            let size = if let Argument::Number(ty) = argument { call.align(ty) } else { 8 };
            offset = offset.next_multiple_of(size.into());
            values.push(match argument {
                Argument::Number(ty) => {
                    let place = call.builder.gep(TypeId::I8, buffer, &[cx.i64(offset).into()], true);
                    Printed::Number(call.builder.load(ty, place, size))
                }
                Argument::String => {
                    let pointer = strings::last_stored(call, block, buffer, offset);
                    let string = pointer.and_then(|it| Some(Printed::String(it, strings::possible(call, it)?)));
                    let Some(string) = string else {
                        bail!(Unsupported, "the argument of %s in printf is not a constant string");
                    };
                    string
                }
            });
            offset += u64::from(size);
        }
        if values.iter().map(Printed::choices).fold(1, usize::saturating_mul) > MAX_CHOICES {
            bail!(Unsupported, "the arguments of %s in printf have more than {MAX_CHOICES} combinations");
        }
        print_each_choice(call, &format, Vec::new(), &values)
    })?;
    Ok(Some(count))
}

/// Prints `known` and then `rest`, with a call for each combination of strings. Returns how many arguments that is,
/// as CUDA's `printf` does.
fn print_each_choice(call: &mut CallSite, format: &[u8], mut known: Vec<Value>, rest: &[Printed]) -> Result<Value> {
    let count = call.cx().i32((known.len() + rest.len()) as u32).into();
    for (index, argument) in rest.iter().enumerate() {
        match argument {
            Printed::Number(value) => known.push(*value),
            Printed::String(_, texts) if texts.len() == 1 => known.push(literal(call, &texts[0].bytes)),
            Printed::String(pointer, texts) => {
                return choose(call, *pointer, texts, &|call, text| {
                    let known = [&known[..], &[literal(call, text)]].concat();
                    print_each_choice(call, format, known, &rest[index + 1..])
                });
            }
        }
    }
    print(call, format, &known);
    Ok(count)
}

type Branch<'a> = &'a dyn Fn(&mut CallSite, &[u8]) -> Result<Value>;

/// Builds a branch for each of the texts, takes the one that `pointer` points to, and returns its result.
fn choose(call: &mut CallSite, pointer: Value, texts: &[Text], branch: Branch) -> Result<Value> {
    if let [only] = texts {
        return branch(call, &only.bytes);
    }
    let mut results = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let mut next = None;
        if index + 1 < texts.len() {
            let address = call.builder.gep(TypeId::I8, text.variable, &[call.cx().i64(text.offset).into()], true);
            let is_chosen = call.builder.icmp(IntPredicate::Eq, pointer, address);
            let [chosen, other] = ["string.chosen", "string.other"].map(|name| call.builder.new_block(name));
            call.builder.cond_branch(is_chosen, chosen, other);
            (call.builder.block, next) = (chosen, Some(other));
        }
        results.push((branch(call, &text.bytes)?, call.builder.block));
        call.builder.block = next.unwrap_or(call.builder.block);
    }
    let done = call.builder.new_block("string.done");
    for &(_, end) in &results {
        call.builder.block = end;
        call.builder.branch(done);
    }
    call.builder.block = done;
    Ok(call.builder.phi(TypeId::I32, &results))
}

fn assertion(call: &mut CallSite) -> Result<Option<Value>> {
    let [text, file, line, function, _] = call.arguments[..] else { return Err(call.unknown()) };
    let line = call.int32(line);
    let (mut format, mut values) = (Vec::new(), Vec::new());
    for (string, after, number) in
        [(file, ":%u: ", Some(line)), (function, ": Assertion `", None), (text, "` failed.\n", None)]
    {
        if let Some([known]) = strings::possible(call, string).as_deref() {
            format.extend(b"%s");
            values.push(literal(call, &known.bytes));
        } else {
            print(call, &std::mem::take(&mut format), &std::mem::take(&mut values));
            print_characters(call, string);
        }
        format.extend(after.bytes());
        values.extend(number);
    }
    print(call, &format, &values);
    call.builder.call_intrinsic(call.module, Intrinsic::Trap, TypeId::VOID, &[]);
    Ok(None)
}

/// Prints a string that is known only at run time, as unoptimised wrappers of `__assertfail` pass it.
fn print_characters(call: &mut CallSite, string: Value) {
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

fn print(call: &mut CallSite, format: &[u8], values: &[Value]) {
    if format.is_empty() {
        return;
    }
    let format = literal(call, format);
    let signature = Signature { result: TypeId::I32, params: [call.builder.type_of(format)].into(), variadic: true };
    let ty = call.cx().intern_type(Type::Function(signature));
    call.external("printf".into(), ty, &[&[format], values].concat());
}

/// A new string that only `printf` sees, and that therefore stays in constant memory.
fn literal(call: &mut CallSite, text: &[u8]) -> Value {
    let (cx, initializer) = (call.cx(), call.cx().c_string(text));
    let string = Global::new(cx.name(".str"), cx.const_type(initializer), nvptx::CONSTANT);
    let string =
        call.module.globals.push(Global { initializer: Some(initializer), constant: true, align: 1, ..string });
    let (array, zero) = (call.module.global_address(string).into(), cx.i64(0).into());
    call.builder.gep(cx.const_type(initializer), array, &[zero, zero], true)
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
