//! Replacing types: in a type, in the named structs, and in a whole module.

use crate::ir::*;

impl Context {
    /// `ty` with each of its direct parts replaced. Named structs and target types keep their identity.
    pub fn map_type_parts(&self, ty: TypeId, mut map: impl FnMut(TypeId) -> TypeId) -> TypeId {
        self.intern_type(match self[ty] {
            Type::Pointer { space, pointee: Some(pointee) } => Type::Pointer { space, pointee: Some(map(pointee)) },
            Type::Vector { element, lanes } => Type::Vector { element: map(element), lanes },
            Type::Array { element, length } => Type::Array { element: map(element), length },
            Type::LiteralStruct { ref fields, packed } => {
                Type::LiteralStruct { fields: fields.iter().copied().map(map).collect(), packed }
            }
            Type::Function(Signature { result, ref params, variadic }) => {
                let result = map(result);
                Type::Function(Signature { result, params: params.iter().copied().map(map).collect(), variadic })
            }
            _ => return ty,
        })
    }

    /// `ty` with what `replace` gives in place of each type in it, from the outside in. `None` goes on to the parts.
    pub fn map_type(&self, ty: TypeId, replace: &mut impl FnMut(TypeId) -> Option<TypeId>) -> TypeId {
        replace(ty).unwrap_or_else(|| self.map_type_parts(ty, |part| self.map_type(part, replace)))
    }

    /// Replaces each field of every named struct. `map` is given the struct and the field.
    pub fn map_struct_fields(&self, mut map: impl FnMut(TypeId, TypeId) -> TypeId) {
        let structs: Vec<TypeId> = self.named_structs().collect();
        for (owner, fields) in structs.into_iter().filter_map(|ty| Some((ty, self.fields(ty)?))) {
            let mapped: Vec<TypeId> = fields.iter().map(|&field| map(owner, field)).collect();
            if mapped != fields {
                self.set_fields(owner, &mapped, self.is_packed(owner));
            }
        }
    }

    /// The list with other types in `byval` and its like.
    pub fn map_attribute_types(&self, id: AttributesId, mut map: impl FnMut(TypeId) -> TypeId) -> AttributesId {
        if !self[id].params.iter().flat_map(|set| &set.0).any(|attribute| matches!(attribute, Attribute::Type(..))) {
            return id;
        }
        self.edit_attributes(id, |attributes| {
            for attribute in attributes.params.iter_mut().flat_map(|set| &mut set.0) {
                if let Attribute::Type(_, ty) = attribute {
                    *ty = map(*ty);
                }
            }
        })
    }
}

/// [`Context::map_type`] with one rule, whose results are remembered.
pub struct TypeMap<'cx, Rule> {
    cx: &'cx Context,
    rule: Rule,
    known: SideTable<TypeId, Option<TypeId>>,
}

impl<'cx, Rule: Fn(TypeId) -> Option<TypeId>> TypeMap<'cx, Rule> {
    pub fn new(cx: &'cx Context, rule: Rule) -> Self {
        Self { cx, rule, known: SideTable::default() }
    }

    pub fn ty(&mut self, ty: TypeId) -> TypeId {
        if let Some(known) = self.known[ty] {
            return known;
        }
        let cx = self.cx;
        let mapped = (self.rule)(ty).unwrap_or_else(|| cx.map_type_parts(ty, |part| self.ty(part)));
        *self.known[ty].insert(mapped)
    }

    /// Applies the rule everywhere. It must keep the shape of every type: no value is converted.
    pub fn module(&mut self, module: &mut Module) {
        let cx = self.cx;
        cx.map_struct_fields(|_, field| self.ty(field));
        module.map_constants(|id| Some(self.constant(id)));
        for (_, global) in module.globals.iter_mut() {
            global.ty = self.ty(global.ty);
        }
        for (_, function) in module.functions.iter_mut() {
            function.ty = self.ty(function.ty);
            function.attributes = cx.map_attribute_types(function.attributes, |ty| self.ty(ty));
            if let Some(body) = &mut function.body {
                body.params.iter_mut().for_each(|param| *param = self.ty(*param));
                body.for_each_mut(|_, inst| (inst.ty, inst.op) = (self.ty(inst.ty), self.op(inst.op)));
            }
        }
    }

    fn op(&mut self, mut op: Op) -> Op {
        match &mut op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } | Op::Spirv { signature: Some(ty), .. } => {
                *ty = self.ty(*ty);
            }
            Op::Call { signature, attributes, .. } => {
                *signature = self.ty(*signature);
                *attributes = self.cx.map_attribute_types(*attributes, |ty| self.ty(ty));
            }
            _ => {}
        }
        op
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        let cx = self.cx;
        let mapped = match &cx[id] {
            Constant::Aggregate(members) => Constant::Aggregate(members.iter().map(|&id| self.constant(id)).collect()),
            Constant::Expr { op, operands } => {
                let map = |&operand: &Value| operand.as_const().map_or(operand, |id| self.constant(id).into());
                let operands = operands.iter().map(map).collect();
                Constant::Expr { op: self.op(*op), operands }
            }
            other => other.clone(),
        };
        cx.constant(self.ty(cx.const_type(id)), mapped)
    }
}
