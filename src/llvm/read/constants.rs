//! Blocks of constants. One may be made of later ones, so those with parts are built at the end of the block.

use smallvec::SmallVec;

use super::fields::{Fields, decode, symbol, unknown};
use super::types::Types;
use super::values::{REFUSED, Values, append_mask, binary, cast};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::cursor::{Cursor, Record, damaged};
use crate::llvm::bitcode::records::constant as code;
use crate::llvm::bitcode::tables::{self, signed_value};

/// The numbers of values.
type Parts = SmallVec<[u64; 4]>;

enum Read {
    Whole(ConstId),
    Compound(Form, Parts),
}

#[derive(Clone, Copy)]
enum Form {
    Aggregate,
    Expression(Op),
    /// Another name for its one part.
    Same,
}

/// What stands for a constant until it is built: the index of its form and its parts.
fn pending(index: usize) -> Value {
    Value::Literal(index as u32)
}

impl Values<'_> {
    pub fn read_constants<'a>(&mut self, types: &Types, cursor: Cursor<'a>, record: &mut Record<'a>) -> Result<()> {
        let (mut ty, mut compounds) = (Some(TypeId::I32), Vec::new());
        cursor.for_each(record, |record| {
            if record.code == code::SET_TYPE {
                ty = types.get(Fields::of(record).next()?).map_err(|refusal| self.refusal = Some(refusal)).ok();
                return Ok(());
            }
            let Some(ty) = ty else {
                self.own.push((REFUSED, TypeId::VOID));
                return Ok(());
            };
            let value = match self.read_constant(types, ty, record)? {
                Read::Whole(id) => id.into(),
                Read::Compound(form, parts) => {
                    compounds.push(Compound { slot: self.own.len(), form, parts, built_parts: 0, is_started: false });
                    pending(compounds.len() - 1)
                }
            };
            self.own.push((value, ty));
            Ok(())
        })?;
        self.build_all(&mut compounds)
    }

    #[inline]
    fn read_constant(&mut self, types: &Types, ty: TypeId, record: &Record) -> Result<Read> {
        let (cx, mut fields) = (self.cx, Fields::of(record));
        Ok(Read::Whole(match record.code {
            code::INTEGER | code::BYTE => self.number(ty, signed_value(fields.next()?) as u64)?,
            code::FLOAT => self.number(ty, fields.next()?)?,
            code::NULL if matches!(cx[ty], Type::Int(_) | Type::Float(_)) => self.number(ty, 0)?,
            code::NULL => cx.zero(ty),
            code::UNDEF => cx.undef(ty),
            code::POISON => cx.poison(ty),
            code::WIDE_INTEGER | code::WIDE_BYTE if cx.int_bits(ty).is_some() => {
                cx.wide_int(ty, &fields.0.iter().map(|&word| signed_value(word) as u64).collect::<Vec<_>>(), 0)
            }
            code::STRING | code::DATA => self.data(ty, fields.0, None)?,
            code::C_STRING => self.data(ty, fields.0, Some(0))?,
            code::INLINE_ASM => cx.constant(ty, Constant::Asm(Box::new(inline_asm(cx, types, fields)?))),
            code::BLOCK_ADDRESS => bail!(InvalidLlvmModule, "the constant `blockaddress` cannot be translated"),
            code::AGGREGATE => return Ok(Read::Compound(Form::Aggregate, fields.0.into())),
            code::DSO_LOCAL_EQUIVALENT | code::NO_CFI => return Ok(Read::Compound(Form::Same, pick(fields, &[1])?)),
            _ => {
                return expression(cx, types, ty, record)
                    .map(|(op, parts)| Read::Compound(Form::Expression(op), parts));
            }
        }))
    }

    fn data(&mut self, ty: TypeId, elements: &[u64], last: Option<u64>) -> Result<ConstId> {
        let (Type::Array { element, .. } | Type::Vector { element, .. }) = self.cx[ty] else {
            return Err(damaged("data is of a type that has no elements"));
        };
        let mut members = Vec::with_capacity(elements.len() + usize::from(last.is_some()));
        for &bits in elements.iter().chain(&last) {
            members.push(self.number(element, bits)?);
        }
        Ok(self.aggregate(ty, members.into()))
    }

    fn aggregate(&self, ty: TypeId, members: Box<[ConstId]>) -> ConstId {
        let cx = self.cx;
        let is_zero = |&member: &ConstId| matches!(cx[member], Constant::Int(0) | Constant::Float(0) | Constant::Null);
        let is_null = cx.member_count(ty) == Some(members.len() as u64) && members.iter().all(is_zero);
        cx.constant(ty, if is_null { Constant::Null } else { Constant::Aggregate(members) })
    }

    /// Builds each after its parts, with a stack of its own.
    fn build_all(&mut self, compounds: &mut [Compound]) -> Result<()> {
        let mut stack: Vec<usize> = (0..compounds.len()).rev().collect();
        while let Some(&index) = stack.last() {
            let compound = &mut compounds[index];
            compound.is_started = true;
            let Some(&part) = compound.parts.get(compound.built_parts) else {
                let (value, ty) = self.own[compound.slot];
                if value == pending(index) {
                    self.own[compound.slot].0 = self.build(compound, ty)?.into();
                }
                stack.pop();
                continue;
            };
            match self.get(part).map(|(value, _)| value) {
                Some(Value::Literal(inner)) if !compounds[inner as usize].is_started => stack.push(inner as usize),
                Some(Value::Literal(_)) => return Err(damaged("a constant holds itself")),
                _ => compounds[index].built_parts += 1,
            }
        }
        Ok(())
    }

    fn build(&self, compound: &Compound, ty: TypeId) -> Result<ConstId> {
        let cx = self.cx;
        let parts = compound.parts.iter().map(|&part| self.constant(part)).collect::<Result<Box<[ConstId]>>>()?;
        let (op, values) = match (compound.form, &parts[..]) {
            (Form::Same, &[same]) => return Ok(same),
            (Form::Expression(op), &[pointer, ref indices @ ..]) if only_retypes(cx, op, pointer, indices, ty) => {
                return Ok(pointer);
            }
            (Form::Expression(Op::Shuffle), [values @ .., _mask]) => (Op::Shuffle, values),
            (Form::Expression(op), values) => (op, values),
            _ => return Ok(self.aggregate(ty, parts)),
        };
        let mut operands: Operands = values.iter().copied().map(Value::Const).collect();
        if let Some(&mask) = parts.get(values.len()) {
            append_mask(cx, mask, &mut operands)?;
        }
        Ok(cx.constant(ty, Constant::Expr { op, operands: operands.into_boxed_slice() }))
    }
}

struct Compound {
    /// Its place among the values.
    slot: usize,
    form: Form,
    parts: Parts,
    built_parts: usize,
    is_started: bool,
}

/// Whether an expression of typed pointers gives the same address with another pointee, which is only a hint.
fn only_retypes(cx: &Context, op: Op, pointer: ConstId, indices: &[ConstId], ty: TypeId) -> bool {
    let from = cx.const_type(pointer);
    matches!(op, Op::Cast(CastOp::Bitcast) | Op::Gep { .. })
        && cx.is_pointer(ty)
        && cx.is_pointer(from)
        && cx.address_space(ty) == cx.address_space(from)
        && indices.iter().all(|&index| cx.as_int(index) == Some(0))
}

fn pick(fields: Fields, positions: &[usize]) -> Result<Parts> {
    positions.iter().map(|&position| Fields(fields.0.get(position..).unwrap_or_default()).next()).collect()
}

fn expression(cx: &Context, types: &Types, ty: TypeId, record: &Record) -> Result<(Op, Parts)> {
    let fields = Fields::of(record);
    let (op, positions): (Op, &[usize]) = match record.code {
        code::BINARY => (Op::Binary(binary(cx, fields.at(0), ty)?), &[1, 2]),
        code::NEGATE => (Op::FNeg, &[1]),
        code::CAST => (Op::Cast(cast(cx, types, fields.at(0), types.get(fields.at(1))?, ty)?), &[2]),
        code::COMPARE => (decode("comparison", fields.at(3), tables::comparison)?, &[1, 2]),
        code::SELECT => (Op::Select, &[0, 1, 2]),
        code::EXTRACT_ELEMENT => (Op::ExtractElement, &[1, 3]),
        code::INSERT_ELEMENT => (Op::InsertElement, &[0, 1, 3]),
        code::SHUFFLE_OF_SAME_TYPE => (Op::Shuffle, &[0, 1, 2]),
        code::SHUFFLE => (Op::Shuffle, &[1, 2, 3]),
        code::GEP | code::IN_BOUNDS_GEP | code::GEP_WITH_RANGE_INDEX | code::GEP_WITH_RANGE | code::GEP_WITH_FLAGS => {
            return address(types, record);
        }
        other => return Err(unknown("constant", other)),
    };
    Ok((op, pick(fields, positions)?))
}

fn address(types: &Types, record: &Record) -> Result<(Op, Parts)> {
    let mut fields = Fields::of(record);
    let source = types.get(fields.next()?)?;
    let in_bounds = match record.code {
        code::GEP => false,
        code::IN_BOUNDS_GEP => true,
        _ => fields.next()? & 1 != 0,
    };
    if record.code == code::GEP_WITH_RANGE {
        fields.next().and_then(|bits| fields.skip_range(bits))?;
    }
    // Each operand follows its type.
    Ok((Op::Gep { source, in_bounds }, fields.0.iter().skip(1).step_by(2).copied().collect()))
}

fn inline_asm(cx: &Context, types: &Types, mut fields: Fields) -> Result<InlineAsm> {
    let (signature, side_effects) = (types.get(fields.next()?)?, fields.next()? & 1 != 0);
    let mut counted = || fields.next().and_then(|length| fields.take(length)).map(|text| symbol(cx, text));
    Ok(InlineAsm { signature, side_effects, text: counted()?, constraints: counted()? })
}
