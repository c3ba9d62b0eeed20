//! Removes the last mentions of lowered types: the pointees of pointers, and attributes such as `byval`.

use super::storage_type;
use crate::ir::*;
use crate::passes::lower::target::Target;

pub fn forget_lacking<'cx>(module: &mut Module<'cx>, target: &Target<'cx>) {
    let cx = module.cx;
    let mut cleaner = Cleaner { target, types: SideTable::default(), attributes: SideTable::default() };
    let structs: Vec<TypeId> =
        cx.all_types().filter(|(_, ty)| matches!(ty, Type::Struct(_))).map(|(id, _)| id).collect();
    for (ty, fields) in structs.into_iter().filter_map(|ty| Some((ty, cx.fields(ty)?))) {
        let cleaned = cleaner.types(fields);
        if *cleaned != *fields {
            cx.set_fields(ty, &cleaned, cx.is_packed(ty));
        }
    }
    module.map_constants(|id| Some(cleaner.constant(id)));
    for (_, global) in module.globals.iter_mut() {
        global.ty = cleaner.ty(global.ty);
    }
    for (_, function) in module.functions.iter_mut() {
        (function.ty, function.attributes) = (cleaner.ty(function.ty), cleaner.attributes(function.attributes));
        if let Some(body) = &mut function.body {
            body.params = cleaner.types(&body.params).into();
            body.for_each_mut(|_, inst| (inst.ty, inst.op) = (cleaner.ty(inst.ty), cleaner.op(inst.op)));
        }
    }
}

struct Cleaner<'a, 'cx> {
    target: &'a Target<'cx>,
    types: SideTable<TypeId, Option<TypeId>>,
    attributes: SideTable<AttributesId, Option<AttributesId>>,
}

impl Cleaner<'_, '_> {
    fn types(&mut self, types: &[TypeId]) -> Box<[TypeId]> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    /// Named structs keep their identity, and have been given new fields.
    fn ty(&mut self, ty: TypeId) -> TypeId {
        if let Some(known) = self.types[ty] {
            return known;
        }
        let (target, cx) = (self.target, self.target.cx);
        let cleaned = match &cx[ty] {
            &Type::Pointer { space, pointee } => {
                let pointee = pointee.filter(|&pointee| !target.lacks(pointee)).map(|pointee| self.ty(pointee));
                cx.intern_type(Type::Pointer { space, pointee })
            }
            &Type::Vector { element, lanes } => cx.vector_type(self.ty(element), lanes),
            &Type::Array { element, length } => cx.array_type(self.ty(element), length),
            Type::Tuple { fields, packed } => {
                cx.intern_type(Type::Tuple { fields: self.types(fields), packed: *packed })
            }
            Type::Function(old) => {
                let (result, params) = (self.ty(old.result), self.types(&old.params));
                cx.intern_type(Type::Function(Signature { result, params, variadic: old.variadic }))
            }
            _ => ty,
        };
        *self.types[ty].insert(cleaned)
    }

    fn op(&mut self, mut op: Op) -> Op {
        match &mut op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } | Op::Spirv { signature: Some(ty), .. } => {
                *ty = self.ty(*ty);
            }
            Op::Call { signature, attributes, .. } => {
                (*signature, *attributes) = (self.ty(*signature), self.attributes(*attributes));
            }
            _ => {}
        }
        op
    }

    fn attributes(&mut self, id: AttributesId) -> AttributesId {
        let target = self.target;
        let cleaned = self.attributes[id].unwrap_or_else(|| {
            target.cx.edit_attributes(id, |attributes| {
                for attribute in attributes.params.iter_mut().flat_map(|set| &mut set.0) {
                    if let Attribute::Type(_, ty) = attribute {
                        *ty = if target.lacks(*ty) { storage_type(target, *ty) } else { self.ty(*ty) };
                    }
                }
            })
        });
        *self.attributes[id].insert(cleaned)
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        let cx = self.target.cx;
        let cleaned = match &cx[id] {
            Constant::Aggregate(members) => Constant::Aggregate(members.iter().map(|&id| self.constant(id)).collect()),
            Constant::Expr { op, operands } => {
                let clean = |&operand: &Value| operand.as_const().map_or(operand, |id| self.constant(id).into());
                let operands = operands.iter().map(clean).collect();
                Constant::Expr { op: self.op(*op), operands }
            }
            other => other.clone(),
        };
        cx.constant(self.ty(cx.const_type(id)), cleaned)
    }
}
