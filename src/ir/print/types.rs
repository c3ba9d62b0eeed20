//! Types, and the definitions of named structs.

use super::names::Namer;
use super::{Printer, put};
use crate::ir::*;

#[derive(Default)]
pub struct StructNames {
    namer: Namer,
    names: SideTable<TypeId, Option<String>>,
    /// The named structs, in the order of their first use.
    order: Vec<TypeId>,
    seen: SideTable<TypeId, bool>,
}

impl Printer<'_, '_> {
    /// Names the structs in a type, in the order in which LLVM finds them.
    pub(super) fn find_structs(&mut self, root: TypeId) {
        let (cx, structs) = (self.cx, &mut self.structs);
        if std::mem::replace(&mut structs.seen[root], true) {
            return;
        }
        let mut work = vec![root];
        while let Some(ty) = work.pop() {
            if let Type::Struct(id) = cx[ty] {
                structs.names[ty] = Some(structs.namer.name(cx, cx[id].name));
                structs.order.push(ty);
            }
            work.extend(
                self.dialect.parts(cx, ty).rev().filter(|&part| !std::mem::replace(&mut structs.seen[part], true)),
            );
        }
    }

    pub(super) fn struct_definitions(&mut self) {
        let mut order = self.structs.order.clone();
        order.sort_by_key(|&ty| self.cx.struct_name(ty).is_some());
        self.text_if(!order.is_empty(), "\n");
        for ty in order {
            self.ty(ty);
            self.text(" = type ");
            match self.cx.fields(ty) {
                Some(fields) => self.braces(ty, fields, |printer, &field| printer.ty(field)),
                None => self.text("opaque"),
            }
            self.member_decorations(ty);
            self.text("\n");
        }
    }

    /// The members of a struct type, or of a constant of it.
    pub(super) fn braces<T>(&mut self, ty: TypeId, members: &[T], print: impl FnMut(&mut Self, &T)) {
        let packed = self.cx.is_packed(ty);
        self.text(if packed { "<{" } else { "{" });
        self.text_if(!members.is_empty(), " ");
        self.list(members, print);
        self.text_if(!members.is_empty(), " ");
        self.text(if packed { "}>" } else { "}" });
    }

    pub(super) fn address_space(&mut self, space: AddressSpace) {
        if space != AddressSpace::default() {
            put!(self, " addrspace({})", space.0);
        }
    }

    pub(super) fn ty(&mut self, ty: TypeId) {
        let ty = self.dialect.stand_in(ty);
        match &self.cx[ty] {
            Type::Void => self.text("void"),
            Type::Label => self.text("label"),
            Type::Metadata => self.text("metadata"),
            Type::Token => self.text("token"),
            Type::Int(bits) => put!(self, "i{bits}"),
            Type::Float(FloatKind::Half) => self.text("half"),
            Type::Float(FloatKind::BFloat) => self.text("bfloat"),
            Type::Float(FloatKind::Single) => self.text("float"),
            Type::Float(FloatKind::Double) => self.text("double"),
            Type::Float(FloatKind::Encoded { bits, encoding }) => put!(self, "spirv.float({bits}, {encoding})"),
            &Type::Pointer { space, pointee: Some(pointee) } if self.dialect.typed_pointers => {
                self.ty(pointee);
                self.address_space(space);
                self.text("*");
            }
            &Type::Pointer { space, .. } => {
                self.text("ptr");
                self.address_space(space);
            }
            &Type::Vector { element, lanes } => self.sequence("<", lanes.into(), element, ">"),
            &Type::Array { element, length } => self.sequence("[", length, element, "]"),
            Type::LiteralStruct { fields, .. } => self.braces(ty, fields, |printer, &field| printer.ty(field)),
            Type::Struct(_) => {
                self.find_structs(ty);
                put!(self, "%{}", self.structs.names[ty].as_deref().unwrap_or_default());
            }
            Type::Function(signature) => {
                self.ty(signature.result);
                self.text(" ");
                self.parameters(signature, |printer, _, param| printer.ty(param));
            }
            Type::Target { name, types, ints } => {
                self.text("target(");
                self.quoted(&self.cx[*name]);
                self.text_if(!types.is_empty(), ", ");
                self.list(types, |printer, &ty| printer.ty(ty));
                ints.iter().for_each(|int| put!(self, ", {int}"));
                self.text(")");
            }
        }
    }

    fn sequence(&mut self, open: &str, count: u64, element: TypeId, close: &str) {
        put!(self, "{open}{count} x ");
        self.ty(element);
        self.text(close);
    }

    pub(super) fn parameters(&mut self, signature: &Signature, mut print: impl FnMut(&mut Self, usize, TypeId)) {
        self.text("(");
        self.list(signature.params.iter().enumerate(), |printer, (index, &ty)| print(printer, index, ty));
        self.text_if(signature.variadic, if signature.params.is_empty() { "..." } else { ", ..." });
        self.text(")");
    }
}
