//! Operands and constants.

use super::instruction::opcode;
use super::{Printer, put};
use crate::ir::*;

impl Printer<'_, '_> {
    pub(super) fn typed(&mut self, body: &Body, value: Value) {
        if !matches!(value, Value::Literal(_) | Value::String(_) | Value::Type(_)) {
            self.ty(body.type_of(self.cx, value));
            self.text(" ");
        }
        self.value(value);
    }

    pub(super) fn typed_list(&mut self, body: &Body, values: &[Value]) {
        self.list(values, |printer, &value| printer.typed(body, value));
    }

    pub(super) fn value(&mut self, value: Value) {
        match value {
            Value::Inst(id) => put!(self, "%{}", self.locals.insts[id]),
            Value::Param(index) => put!(self, "%{}", self.locals.params[index as usize]),
            Value::Block(id) => put!(self, "%{}", self.locals.blocks[id]),
            Value::Const(id) => self.constant(id),
            Value::Metadata(id) => self.metadata_operand(id),
            Value::Literal(word) => put!(self, "{word}"),
            Value::String(text) => self.quoted(&self.cx[text]),
            Value::Type(ty) => self.ty(ty),
        }
    }

    pub(super) fn typed_constant(&mut self, id: ConstId) {
        self.typed(&Body::default(), id.into());
    }

    pub(super) fn constant(&mut self, id: ConstId) {
        let cx = self.cx;
        let ty = self.dialect.stand_in(cx.const_type(id));
        let address = |name: &Option<String>| name.as_ref().map_or("undef".into(), |name| format!("@{name}"));
        match &cx[id] {
            Constant::Int(value) if ty == TypeId::BOOL => put!(self, "{}", *value != 0),
            Constant::Int(_) => put!(self, "{}", cx.as_signed_int(id).unwrap_or(0)),
            Constant::WideInt(words) => self.text(&wide_decimal(words, cx.int_bits(ty).unwrap_or(0))),
            &Constant::Float(bits) => self.text(&float(cx.float_kind(ty).unwrap_or(FloatKind::Double), bits)),
            Constant::Null if cx.is_pointer(ty) => self.text("null"),
            Constant::Null if ty == TypeId::TOKEN => self.text("none"),
            Constant::Null => self.text("zeroinitializer"),
            Constant::Undef => self.text("undef"),
            Constant::Poison => self.text("poison"),
            Constant::Aggregate(members) => self.aggregate(ty, members),
            &Constant::Global(id) => self.text(&address(&self.globals.variables[id])),
            &Constant::Function(id) => self.text(&address(&self.globals.functions[id])),
            &Constant::Alias(id) => self.text(&address(&self.globals.aliases[id])),
            Constant::Expr { op, operands } => self.expression(ty, op, operands),
            Constant::Asm(asm) => {
                self.text(if asm.side_effects { "asm sideeffect " } else { "asm " });
                self.list([asm.text, asm.constraints], |printer, text| printer.quoted(&cx[text]));
            }
            &Constant::Spec { id, default } if self.is_dump => {
                put!(self, "spec({}) ", id.map(|id| id.to_string()).unwrap_or_default());
                self.constant(default);
            }
            &Constant::Spec { default, .. } => self.constant(default),
            Constant::Spirv { opcode, operands, .. } => {
                put!(self, "{} (", spirv_name(SpirvOp::Core(*opcode as u16)));
                self.typed_list(&Body::default(), operands);
                self.text(")");
            }
        }
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) {
        let cx = self.cx;
        if members.iter().all(|&member| matches!(cx[member], Constant::Int(0) | Constant::Float(0) | Constant::Null)) {
            return self.text("zeroinitializer");
        }
        if let Type::Array { element: TypeId::I8, .. } = cx[ty]
            && let Some(bytes) = members.iter().map(|&id| Some(cx.as_int(id)? as u8)).collect::<Option<Vec<_>>>()
        {
            self.text("c");
            return self.quoted(bytes);
        }
        let (open, close) = match cx[ty] {
            Type::Array { .. } => ("[", "]"),
            Type::Vector { .. } => ("<", ">"),
            _ => return self.braces(ty, members, |printer, &member| printer.typed_constant(member)),
        };
        self.text(open);
        self.list(members, |printer, &member| printer.typed_constant(member));
        self.text(close);
    }

    fn expression(&mut self, ty: TypeId, op: &Op, operands: &[Value]) {
        put!(self, "{}{} (", opcode(op), super::instruction::qualifier(op));
        self.plain_operands(&Body::default(), op, ty, operands);
        self.text(")");
    }
}

pub fn spirv_name(op: SpirvOp) -> String {
    let name = match op {
        SpirvOp::Core(number) => spirv::Op::from_u32(number.into()).map(|op| format!("Op{op:?}")),
        SpirvOp::OpenCl(number) => spirv::OpenclStd100Op::from_u32(number.into()).map(|op| format!("OpenCL.{op:?}")),
    };
    name.unwrap_or_else(|| format!("Op.{op:?}"))
}

/// A signed integer of `bits` bits, from its words.
fn wide_decimal(words: &[u64], bits: u32) -> String {
    const CHUNK: u128 = 10u128.pow(19);
    let mut words = words.to_vec();
    let top_bit = (bits + 63) % 64;
    let negative = words.last().is_some_and(|top| top >> top_bit != 0);
    if negative {
        let mut carry = true;
        words.iter_mut().for_each(|word| (*word, carry) = (!*word).overflowing_add(carry.into()));
        words.last_mut().into_iter().for_each(|top| *top &= u64::MAX >> (63 - top_bit));
    }
    let mut chunks = Vec::new();
    while chunks.is_empty() || words.iter().any(|&word| word != 0) {
        chunks.push(words.iter_mut().rev().fold(0, |remainder, word| {
            let value = remainder << 64 | u128::from(*word);
            *word = (value / CHUNK) as u64;
            value % CHUNK
        }));
    }
    let first = format!("{}{}", if negative { "-" } else { "" }, chunks.pop().unwrap_or(0));
    chunks.iter().rev().fold(first, |text, chunk| text + &format!("{chunk:019}"))
}

/// In decimal if six digits are exact, else the bits; a `float` is spelt as the `double` of the same value.
fn float(kind: FloatKind, bits: u64) -> String {
    let value = match kind {
        FloatKind::Half => return format!("0xH{bits:04X}"),
        FloatKind::BFloat => return format!("0xR{bits:04X}"),
        FloatKind::Encoded { .. } => return format!("0x{bits:X}"),
        // Converting a NaN would make it quiet.
        FloatKind::Single if f32::from_bits(bits as u32).is_nan() => {
            f64::from_bits(bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29)
        }
        FloatKind::Single => f32::from_bits(bits as u32).into(),
        FloatKind::Double => f64::from_bits(bits),
    };
    let short = format!("{value:.5e}");
    match short.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if short.parse() == Ok(value) => format!("{digits}0e{exponent:+03}"),
        _ => format!("0x{:X}", value.to_bits()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_integers_are_signed_decimals() {
        assert_eq!(wide_decimal(&[0, 1], 128), "18446744073709551616");
        assert_eq!(wide_decimal(&[u64::MAX, 1], 65), "-1");
        assert_eq!(wide_decimal(&[0, 1 << 63], 128), i128::MIN.to_string());
        assert_eq!(wide_decimal(&[0, 0], 128), "0");
    }

    #[test]
    fn floats_are_exact() {
        let single = |value: f32| float(FloatKind::Single, value.to_bits().into());
        assert_eq!([1.5, -0.0, 0.1].map(single), ["1.500000e+00", "-0.000000e+00", "0x3FB99999A0000000"]);
        assert_eq!(single(f32::INFINITY), "0x7FF0000000000000");
        assert_eq!(float(FloatKind::Single, 0x7f80_0001), "0x7FF0000020000000");
    }
}
