//! The operations without side effects, as expressions.

use spirv::Decoration as Decorated;

use super::{Writer, primary, refusal};
use crate::error::Result;
use crate::ir::*;
use crate::mapping::builtins::{Affixes, Slot};

impl Writer<'_, '_> {
    /// An expression that gives the result once it is assigned to a variable of type `ty`.
    pub fn expression(&mut self, op: &Op, ty: TypeId, operands: &[Value]) -> Result<String> {
        match (*op, operands) {
            (Op::Binary(op), &[left, right]) => self.binary(op, ty, left, right),
            (Op::FNeg, &[value]) => Ok(format!("-{}", primary(&self.value(value)?))),
            (Op::Cast(op), &[value]) => self.cast(op, value, ty),
            (Op::ICmp(predicate), &[left, right]) => self.compare_integers(predicate, ty, left, right),
            (Op::FCmp(predicate), &[left, right]) => self.compare_floats(predicate, ty, left, right),
            (Op::Select, &[condition, yes, no]) => self.select(ty, condition, yes, no),
            (Op::Freeze, &[value]) => self.value_as(value, ty),
            (Op::Gep { source, .. }, &[pointer, ref indices @ ..]) => {
                self.element_address(source, ty, pointer, indices)
            }
            (Op::ExtractElement, &[vector, index]) => Ok(primary(&self.value(vector)?) + &self.lane(vector, index)?),
            (Op::Shuffle, &[first, second, ref mask @ ..]) => self.shuffle(ty, first, second, mask),
            (Op::ExtractValue, &[whole, ref indices @ ..]) => {
                let member = primary(&self.value(whole)?) + &self.member_path(self.type_of(whole), indices);
                self.loaded_value(member, ty)
            }
            _ => Err(refusal("this operation")),
        }
    }

    /// An operand as a value of `ty`, from which its own type differs at most in what it points to.
    pub fn value_as(&mut self, value: Value, ty: TypeId) -> Result<String> {
        let text = self.value(value)?;
        self.coerce(text, self.type_of(value), ty)
    }

    /// Casts a pointer from one type to another, if OpenCL C tells them apart.
    pub fn coerce(&mut self, text: String, from: TypeId, to: TypeId) -> Result<String> {
        if from == to || !self.cx.is_pointer(to) {
            return Ok(text);
        }
        let name = self.value_type(to)?;
        Ok(if self.value_type(from)? == name { text } else { format!("({name}){text}") })
    }

    /// Makes a signed result the unsigned value that its variable holds. Assigning a scalar does that by itself.
    pub fn unsigned(&mut self, text: String, ty: TypeId) -> Result<String> {
        let is_int_vector = self.cx.lanes(ty).is_some() && self.cx.int_bits(ty).is_some();
        Ok(if is_int_vector { format!("as_{}({text})", self.value_type(ty)?) } else { text })
    }

    fn binary(&mut self, op: BinaryOp, ty: TypeId, left: Value, right: Value) -> Result<String> {
        use BinaryOp::*;
        let is_boolean = self.cx.scalar(ty) == TypeId::BOOL;
        let symbol = match op {
            Add | Sub if is_boolean => "^",
            Mul if is_boolean => "&",
            Add | FAdd => "+",
            Sub | FSub => "-",
            Mul | FMul => "*",
            UDiv | SDiv | FDiv => "/",
            URem | SRem => "%",
            Shl => "<<",
            LShr | AShr => ">>",
            And => "&",
            Or => "|",
            Xor => "^",
            FRem => return Ok(format!("fmod({}, {})", self.value(left)?, self.value(right)?)),
        };
        if let SDiv | SRem | AShr = op {
            let signed = format!("{} {symbol} {}", self.signed(left)?, self.signed(right)?);
            return self.unsigned(signed, ty);
        }
        // C would promote these to `int`, which can overflow.
        let widen = if matches!((op, ty), (Mul | Shl, TypeId::I16)) { "(uint)" } else { "" };
        Ok(format!("{widen}{} {symbol} {}", self.value(left)?, self.value(right)?))
    }

    fn cast(&mut self, op: CastOp, value: Value, to: TypeId) -> Result<String> {
        use CastOp::*;
        let (cx, from) = (self.cx, self.type_of(value));
        let (name, is_vector) = (self.value_type(to)?, cx.lanes(to).is_some());
        let text = if let SExt | SiToFp = op { self.signed(value)? } else { self.value(value)? };
        let (from_boolean, to_boolean) = (cx.scalar(from) == TypeId::BOOL, cx.scalar(to) == TypeId::BOOL);
        Ok(match op {
            Bitcast | AddrSpaceCast if cx.is_pointer(to) && cx.is_pointer(from) => self.coerce(text, from, to)?,
            Bitcast if from == to => text,
            Bitcast if from_boolean || to_boolean || cx.target_name(to).or(cx.target_name(from)).is_some() => {
                return Err(refusal("this bitcast"));
            }
            Bitcast if cx.is_pointer(from) => format!("as_{name}((size_t){text})"),
            Bitcast if cx.is_pointer(to) => format!("({name})as_{}({text})", self.value_type(self.module.size_type())?),
            Bitcast => format!("as_{name}({text})"),
            PtrToInt if to != self.module.size_type() => format!("({name})(size_t){text}"),
            IntToPtr if from != self.module.size_type() => format!("({name})(size_t){text}"),
            Trunc if to_boolean => {
                let one = self.value(cx.int(from, 1).into())?;
                self.truth(format!("({text} & {one}) == {one}"), to)?
            }
            FpToSi if !to_boolean => {
                let signed = self.number_type(to, false)?;
                self.unsigned(
                    if is_vector { format!("convert_{signed}({text})") } else { format!("({signed}){text}") },
                    to,
                )?
            }
            ZExt | UiToFp if is_vector && from_boolean => format!("convert_{name}(-{text})"),
            _ if is_vector => format!("convert_{name}({text})"),
            _ => format!("({name}){text}"),
        })
    }

    /// The call of `convert_*` for a cast that saturates or has a rounding mode.
    pub fn decorated_conversion(&mut self, inst: &Inst) -> Result<Option<String>> {
        let (Op::Cast(op), &[value]) = (inst.op, &inst.operands[..]) else { return Ok(None) };
        let find = |kind: Decorated| inst.decorations().iter().find(|decoration| decoration.kind == kind as u32);
        let saturation = find(Decorated::SaturatedConversion).and(self.cx.int_bits(inst.ty)).map(|_| 1);
        let rounding = find(Decorated::FPRoundingMode).and_then(|mode| mode.literal(0));
        if saturation.or(rounding).is_none() {
            return Ok(None);
        }
        let affixes = Affixes::default().with(Slot::Saturation, saturation).with(Slot::Rounding, rounding);
        let suffix = affixes.print("{sat?}{round?}").ok_or_else(|| refusal("this rounding mode"))?;
        let is_signed = matches!(op, CastOp::SExt | CastOp::SiToFp | CastOp::FpToSi);
        let text = if let CastOp::SExt | CastOp::SiToFp = op { self.signed(value)? } else { self.value(value)? };
        let call = format!("convert_{}{suffix}({text})", self.number_type(inst.ty, !is_signed)?);
        self.unsigned(call, inst.ty).map(Some)
    }

    /// The result of a comparison as a value of `ty`. That of vectors has lanes as wide as theirs.
    fn truth(&mut self, comparison: String, ty: TypeId) -> Result<String> {
        Ok(if ty == TypeId::BOOL { comparison } else { format!("convert_{}({comparison})", self.value_type(ty)?) })
    }

    fn compare_integers(&mut self, predicate: IntPredicate, ty: TypeId, left: Value, right: Value) -> Result<String> {
        use IntPredicate::*;
        let symbol = match predicate {
            Eq => "==",
            Ne => "!=",
            Ugt | Sgt => ">",
            Uge | Sge => ">=",
            Ult | Slt => "<",
            Ule | Sle => "<=",
        };
        let (left, right) = match predicate {
            Sgt | Sge | Slt | Sle => (self.signed(left)?, self.signed(right)?),
            _ => (self.value(left)?, self.value_as(right, self.type_of(left))?),
        };
        self.truth(format!("{left} {symbol} {right}"), ty)
    }

    fn compare_floats(&mut self, predicate: FloatPredicate, ty: TypeId, left: Value, right: Value) -> Result<String> {
        use FloatPredicate::*;
        let (a, b) = (self.value(left)?, self.value(right)?);
        let comparison = match predicate {
            False | True => return self.value(self.cx.int(ty, (predicate == True).into()).into()),
            Oeq => format!("{a} == {b}"),
            Ogt => format!("{a} > {b}"),
            Oge => format!("{a} >= {b}"),
            Olt => format!("{a} < {b}"),
            Ole => format!("{a} <= {b}"),
            One => format!("islessgreater({a}, {b})"),
            Ord => format!("isordered({a}, {b})"),
            Uno => format!("isunordered({a}, {b})"),
            Ueq => format!("!islessgreater({a}, {b})"),
            Ugt => format!("!({a} <= {b})"),
            Uge => format!("!({a} < {b})"),
            Ult => format!("!({a} >= {b})"),
            Ule => format!("!({a} > {b})"),
            Une => format!("{a} != {b}"),
        };
        self.truth(comparison, ty)
    }

    fn select(&mut self, ty: TypeId, condition: Value, yes: Value, no: Value) -> Result<String> {
        let (cx, mut test) = (self.cx, self.value(condition)?);
        // A vector's condition must have lanes as wide as those that it chooses between.
        if let (Some(lanes), Some(bits @ 16..)) = (cx.lanes(self.type_of(condition)), cx.scalar_bits(ty)) {
            test = format!("convert_{}({test})", self.number_type(cx.vector_type(cx.int_type(bits), lanes), false)?);
        }
        Ok(format!("{test} ? {} : {}", self.value_as(yes, ty)?, self.value_as(no, ty)?))
    }

    /// What selects one lane of a vector. A lane that it lacks is undefined, so any will do.
    fn lane(&mut self, vector: Value, index: Value) -> Result<String> {
        let lanes = self.cx.lanes(self.type_of(vector)).unwrap_or(1);
        Ok(match index.as_literal().map(u64::from).or_else(|| self.cx.as_int(index)) {
            Some(lane) => format!(".s{:x}", lane % u64::from(lanes)),
            None => format!("[{}]", self.value(index)?),
        })
    }

    fn shuffle(&mut self, ty: TypeId, first: Value, second: Value, mask: &[Value]) -> Result<String> {
        let width = self.cx.lanes(self.type_of(first)).unwrap_or(1);
        let mask =
            mask.iter().filter_map(|lane| lane.as_literal()).map(|lane| if lane == UNDEFINED_LANE { 0 } else { lane });
        let (name, mask) = (self.value_type(ty)?, mask.collect::<Vec<_>>());
        let sources = [primary(&self.value(first)?), primary(&self.value(second)?)];
        if mask.iter().all(|&lane| lane < width) {
            return Ok(mask.iter().fold(format!("{}.s", sources[0]), |swizzle, lane| format!("{swizzle}{lane:x}")));
        }
        let lanes: Vec<_> =
            mask.iter().map(|&lane| format!("{}.s{:x}", sources[usize::from(lane >= width)], lane % width)).collect();
        Ok(format!("({name})({})", lanes.join(", ")))
    }

    fn member_path(&self, mut ty: TypeId, indices: &[Value]) -> String {
        let mut path = String::new();
        for index in indices.iter().filter_map(|index| index.as_literal()) {
            path += &if self.cx.fields(ty).is_some() { format!(".f{index}") } else { format!(".e[{index}]") };
            ty = self.cx.member(ty, index.into()).unwrap_or(ty);
        }
        path
    }

    /// An `insertvalue` or an `insertelement`: a copy, with one member assigned.
    pub fn insertion(&mut self, id: InstId) -> Result<()> {
        let inst = &self.body[id];
        let (place, member) = match (inst.op, &inst.operands[..]) {
            (Op::InsertElement, &[vector, lane, index]) => (self.lane(vector, index)?, self.lane_value(lane)?),
            (_, &[_, member, ref indices @ ..]) => (self.member_path(inst.ty, indices), self.stored_value(member)?),
            _ => return Err(refusal("this operation")),
        };
        let whole = self.value(inst.operands[0])?;
        let copy = self.define(id, &whole)?;
        self.line(&format!("{copy}{place} = {member};"));
        Ok(())
    }
}
