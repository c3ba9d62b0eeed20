//! A pointer in memory, in a struct or in a vector becomes an integer, which the host can read and write too.
//!
//! Afterwards pointers are only scalar values. They come from memory through `inttoptr`, and go there through
//! `ptrtoint`.

use super::{Numbering, Role};
use crate::error::{Result, bail};
use crate::ir::*;

pub fn make_integers(module: &mut Module, numbering: Numbering) -> Result<()> {
    let (cx, integer) = (module.cx, module.size_type());
    let types = TypeMap::new(cx, |ty| cx.is_pointer(ty).then_some(integer));
    let mut stored = Stored { cx, types, constants: SideTable::default(), addressed: Vec::new() };
    cx.map_struct_fields(|_, field| stored.types.ty(field));
    for (_, global) in module.globals.iter_mut() {
        global.ty = stored.types.ty(global.ty);
        global.initializer = global.initializer.map(|initializer| stored.constant(initializer));
    }
    for id in std::mem::take(&mut stored.addressed) {
        if numbering(module.globals[id].space) == Role::Fixed(AddressSpace::LOCAL) {
            bail!(Unsupported, "an initialiser cannot hold the address of shared @{}", module.global_name(id));
        }
        module.globals[id].space = AddressSpace::GLOBAL;
    }
    for (_, function) in module.functions.iter_mut() {
        stored.function(function);
    }
    let wanted = |_: &Module, inst: &Inst| {
        moves_members(&inst.op) || (matches!(inst.op, Op::Gep { .. } | Op::Cast(_)) && cx.lanes(inst.ty).is_some())
    };
    rewrite_module(module, wanted, |_, builder, id| convert(builder, id, integer))
}

/// Whether an operation puts values into memory or composites, or takes them out.
fn moves_members(op: &Op) -> bool {
    use Op::*;
    let memory = matches!(op, Load { .. } | Store { .. } | AtomicRmw { .. } | CmpXchg { .. });
    memory || matches!(op, ExtractValue | InsertValue | ExtractElement | InsertElement)
}

fn convert(builder: &mut Builder, id: InstId, integer: TypeId) -> Result<Rewrite> {
    let (cx, op, ty) = (builder.cx, builder.body[id].op, builder.body[id].ty);
    let address = match op {
        Op::Gep { .. } => bail!(Unsupported, "a getelementptr on vectors is not supported"),
        // These were casts of vectors of pointers.
        Op::Cast(CastOp::PtrToInt | CastOp::IntToPtr | CastOp::AddrSpaceCast) => {
            return Ok(Rewrite::Replace(builder.resize_int(builder.body[id].operands[0], ty, false)));
        }
        Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Some(0),
        Op::Store { .. } => Some(1),
        _ => None,
    };
    for index in (0..builder.body[id].operands.len()).filter(|&index| Some(index) != address) {
        let operand = builder.body[id].operands[index];
        if cx.is_pointer(builder.type_of(operand)) {
            builder.body[id].operands[index] = match operand.as_const().map(|id| &cx[id]) {
                Some(Constant::Null | Constant::Undef | Constant::Poison) => cx.zero(integer).into(),
                _ => builder.cast(CastOp::PtrToInt, operand, integer),
            };
        }
    }
    if !cx.is_pointer(ty) {
        return Ok(Rewrite::Keep);
    }
    let number = builder.insert(Inst { ty: integer, name: None, ..builder.body[id].clone() });
    Ok(Rewrite::Replace(builder.cast(CastOp::IntToPtr, number, ty)))
}

/// The forms that types and constants have in memory.
struct Stored<'cx, Rule> {
    cx: &'cx Context,
    types: TypeMap<'cx, Rule>,
    constants: SideTable<ConstId, Option<ConstId>>,
    /// The variables whose addresses initialisers hold.
    addressed: Vec<GlobalId>,
}

impl<Rule: Fn(TypeId) -> Option<TypeId>> Stored<'_, Rule> {
    /// A pointer that is a value of its own stays one.
    fn value_type(&mut self, ty: TypeId) -> TypeId {
        match self.cx[ty] {
            Type::Pointer { space, pointee } => {
                let pointee = pointee.filter(|&pointee| self.cx.signature(pointee).is_none());
                self.cx.intern_type(Type::Pointer { space, pointee: pointee.map(|pointee| self.types.ty(pointee)) })
            }
            _ => self.types.ty(ty),
        }
    }

    fn function(&mut self, function: &mut Function) {
        let cx = self.cx;
        function.ty = cx.map_type_parts(function.ty, |ty| self.value_type(ty));
        function.attributes = cx.map_attribute_types(function.attributes, |ty| self.types.ty(ty));
        if let Some(body) = &mut function.body {
            body.params = cx.type_parts(function.ty).skip(1).collect();
            body.for_each_mut(|_, inst| self.inst(inst));
        }
    }

    fn inst(&mut self, inst: &mut Inst) {
        inst.ty = self.value_type(inst.ty);
        if let Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } = &mut inst.op {
            *ty = self.types.ty(*ty);
        }
        if let Op::Spirv { signature: Some(signature), .. } = &mut inst.op {
            *signature = self.cx.map_type_parts(*signature, |ty| self.value_type(ty));
        }
        for operand in &mut inst.operands {
            if let Some(id) = operand.as_const().filter(|&id| !self.cx.is_pointer(self.cx.const_type(id))) {
                *operand = self.constant(id).into();
            }
        }
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        if let Some(known) = self.constants[id] {
            return known;
        }
        let cx = self.cx;
        let ty = self.types.ty(cx.const_type(id));
        let stored = match &cx[id] {
            Constant::Null => cx.zero(ty),
            plain @ (Constant::Undef | Constant::Poison) => cx.constant(ty, plain.clone()),
            Constant::Expr { op: Op::Cast(CastOp::IntToPtr), operands } if cx.as_int(operands[0]).is_some() => {
                cx.int(ty, cx.as_int(operands[0]).unwrap_or(0))
            }
            _ if cx.is_pointer(cx.const_type(id)) => {
                let operands = [self.address(id).into()].into();
                cx.constant(ty, Constant::Expr { op: Op::Cast(CastOp::PtrToInt), operands })
            }
            Constant::Aggregate(members) => {
                cx.constant(ty, Constant::Aggregate(members.iter().map(|&member| self.constant(member)).collect()))
            }
            Constant::Expr { op, operands } => self.expression(ty, *op, operands),
            _ => id,
        };
        *self.constants[id].insert(stored)
    }

    /// A constant pointer, as one to global memory.
    fn address(&mut self, id: ConstId) -> ConstId {
        let cx = self.cx;
        let (id, ty) = (cx.strip_pointer_casts(id), cx.opaque_pointer(AddressSpace::GLOBAL));
        match cx[id] {
            Constant::Expr { op: Op::Gep { source, in_bounds }, ref operands } => {
                let op = Op::Gep { source: self.types.ty(source), in_bounds };
                self.expression(ty, op, operands)
            }
            Constant::Expr { op, ref operands } => self.expression(ty, op, operands),
            Constant::Global(global) => {
                self.addressed.push(global);
                cx.constant(ty, Constant::Global(global))
            }
            ref plain => cx.constant(ty, plain.clone()),
        }
    }

    fn expression(&mut self, ty: TypeId, op: Op, operands: &[Value]) -> ConstId {
        let cx = self.cx;
        let operand = |&operand: &Value| match operand {
            Value::Const(id) if cx.is_pointer(cx.const_type(id)) => self.address(id).into(),
            Value::Const(id) => self.constant(id).into(),
            literal => literal,
        };
        cx.constant(ty, Constant::Expr { op, operands: operands.iter().map(operand).collect() })
    }
}
