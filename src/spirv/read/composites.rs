//! Making, taking apart and copying vectors, arrays and structs.

use spirv::Op as Code;

use super::{Reader, split};
use crate::error::{Result, bail};
use crate::ir::{Op, Operands, Type, TypeId, UNDEFINED_LANE, Value};
use crate::spirv::words::RawInstruction;

impl Reader<'_, '_> {
    /// The type that indices lead to.
    fn indexed_type(&self, ty: TypeId, path: &[u32]) -> Result<TypeId> {
        path.iter().try_fold(ty, |ty, &index| match self.cx.member(ty, index.into()) {
            Some(member) if Some(index.into()) < self.cx.member_count(ty) => Ok(member),
            _ => bail!(InvalidModule, "the composite has no member {index}"),
        })
    }

    /// LLVM indexes aggregates and vectors apart. If the last index picks a lane, this gives the vector's type,
    /// the indices that lead to it, and the lane.
    fn split_lane<'p>(&self, composite: Value, path: &'p [u32]) -> Result<Option<(TypeId, &'p [u32], Value)>> {
        let Some((&last, outer)) = path.split_last() else { return Ok(None) };
        let ty = self.indexed_type(self.type_of(composite), outer)?;
        self.indexed_type(ty, &[last])?;
        Ok(self.cx.lanes(ty).map(|_| (ty, outer, self.cx.i32(last).into())))
    }

    /// An `extractvalue` or an `insertvalue`. With no indices, its result is its last operand.
    fn with_path(&mut self, op: Op, ty: TypeId, values: &[Value], path: &[u32]) -> Value {
        match (path, values.last()) {
            ([], Some(&whole)) => whole,
            _ => {
                let operands: Operands =
                    values.iter().copied().chain(path.iter().map(|&index| Value::Literal(index))).collect();
                self.fold_or_emit(op, ty, &operands)
            }
        }
    }

    pub(super) fn extract(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        self.unless_opaque(inputs, |this| {
            let ([composite], path) = split(inputs)?;
            let composite = this.value(composite)?;
            let Some((vector_type, outer, lane)) = this.split_lane(composite, path)? else {
                return Ok(this.with_path(Op::ExtractValue, ty, &[composite], path));
            };
            let vector = this.with_path(Op::ExtractValue, vector_type, &[composite], outer);
            Ok(this.fold_or_emit(Op::ExtractElement, ty, &[vector, lane]))
        })
    }

    pub(super) fn insert(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        if self.cx.target_name(ty).is_some() {
            return Ok(None);
        }
        let ([member, composite], mut path) = split(inputs)?;
        let (mut member, composite) = (self.value(member)?, self.value(composite)?);
        if let Some((vector_type, outer, lane)) = self.split_lane(composite, path)? {
            let vector = self.with_path(Op::ExtractValue, vector_type, &[composite], outer);
            (member, path) = (self.fold_or_emit(Op::InsertElement, vector_type, &[vector, member, lane]), outer);
        }
        Ok(Some(self.with_path(Op::InsertValue, ty, &[composite, member], path)))
    }

    /// LLVM wants both vectors equally long, so the shorter is widened first.
    pub(super) fn shuffle(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let (vectors, mask) = split::<2>(inputs)?;
        let vectors = self.values::<2>(&vectors)?;
        let [Some(first_lanes), Some(second_lanes)] = vectors.map(|vector| self.cx.lanes(self.type_of(vector))) else {
            bail!(InvalidModule, "an operand is not a vector");
        };
        let lanes = first_lanes.max(second_lanes);
        let mut operands: Operands = vectors.into_iter().map(|vector| self.widen(vector, lanes)).collect();
        let moved = |&lane: &u32| if lane < first_lanes { lane } else { lane.saturating_add(lanes - first_lanes) };
        operands.extend(mask.iter().map(moved).map(Value::Literal));
        Ok(self.fold_or_emit(Op::Shuffle, ty, &operands))
    }

    fn widen(&mut self, vector: Value, lanes: u32) -> Value {
        let ty = self.type_of(vector);
        let Some(own) = self.cx.lanes(ty).filter(|&own| own < lanes) else { return vector };
        let unused = self.cx.poison(ty).into();
        let wide = self.builder().shuffle(
            vector,
            unused,
            (0..lanes).map(|lane| if lane < own { lane } else { UNDEFINED_LANE }),
        );
        self.named("vecext", wide)
    }

    pub(super) fn construct(&mut self, ty: TypeId, raw: RawInstruction, inputs: &[u32]) -> Result<Value> {
        let (cx, mut members) = (self.cx, Vec::new());
        let continued = self.instructions_at(raw.offset).skip(1);
        let continued = continued.take_while(|next| next.opcode == Code::CompositeConstructContinuedINTEL as u32);
        for &id in inputs.iter().chain(continued.flat_map(|next| next.words)) {
            let part = self.value(id)?;
            match (cx.lanes(ty), cx.lanes(self.type_of(part))) {
                (Some(room), Some(lanes)) if members.len() < room as usize => members.extend((0..lanes).map(|lane| {
                    self.fold_or_emit(Op::ExtractElement, cx.scalar(self.type_of(part)), &[part, cx.i32(lane).into()])
                })),
                _ => members.push(part),
            }
        }
        if let Some(constants) = members.iter().map(|member| member.as_const()).collect() {
            return Ok(self.aggregate(ty, constants)?.into());
        }
        self.check_members(ty, members.iter().map(|&member| self.type_of(member)))?;
        if cx.lanes(ty).is_some() {
            let mut builder = self.builder();
            let insert = |vector, (lane, member)| builder.insert_member(vector, member, lane);
            return Ok((0..).zip(members).fold(cx.poison(ty).into(), insert));
        }
        // A chain of `insertvalue` would copy a long aggregate once for each member.
        let slot = self.temporary(ty, 0);
        for (index, member) in (0..).zip(members) {
            let field = self.builder().gep(ty, slot, &[cx.i32(0).into(), cx.i32(index).into()], true);
            self.named("gep", field);
            self.builder().store(member, field, cx.is_packed(ty).into());
        }
        Ok(self.builder().load(ty, slot, 0))
    }

    /// `OpCopyObject` and `OpCopyLogical` give their operand. LLVM can change an aggregate's type only in memory.
    pub(super) fn copy_object(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let [value] = self.values(inputs)?;
        let from = self.type_of(value);
        if !self.laid_out_alike(from, ty, &mut Default::default()) {
            bail!(InvalidModule, "the type of the copy is not laid out like that of the original");
        }
        if self.cx.same_shape(from, ty) {
            return Ok(value);
        }
        let align = self.layout.align(from) as u32;
        let slot = self.temporary(from, align);
        self.builder().store(value, slot, align);
        Ok(self.builder().load(ty, slot, align))
    }

    /// `alike` holds the pairs of structs that were already compared.
    fn laid_out_alike(&self, a: TypeId, b: TypeId, alike: &mut rustc_hash::FxHashSet<(TypeId, TypeId)>) -> bool {
        let cx = self.cx;
        let count = match (&cx[a], &cx[b]) {
            _ if cx.same_shape(a, b) => return true,
            _ if cx.member_count(a) != cx.member_count(b) || cx.is_packed(a) != cx.is_packed(b) => return false,
            (Type::Array { .. }, Type::Array { .. }) => 1,
            (Type::Struct(_), Type::Struct(_)) if alike.insert((a, b)) => cx.member_count(a).unwrap_or(0),
            (Type::Struct(_), Type::Struct(_)) => return true,
            _ => return false,
        };
        let members = (0..count).filter_map(|index| cx.member(a, index).zip(cx.member(b, index)));
        members.into_iter().all(|(a, b)| self.laid_out_alike(a, b, alike))
    }
}
