//! Private variables, addresses, loads, stores and copies.

use super::types::{is_handle, space_name};
use super::{Writer, primary, refusal};
use crate::error::Result;
use crate::ir::*;

/// What a pointer expression points to.
fn dereference(pointer: &str) -> String {
    pointer.strip_prefix('&').map_or_else(|| format!("*{pointer}"), str::to_owned)
}

impl Writer<'_, '_> {
    pub fn alloca(&mut self, id: InstId, allocated: TypeId, align: u32) -> Result<()> {
        let name = self.local_name(self.body[id].name);
        let declaration = self.aligned_declaration(allocated, &name, align)?;
        self.line(&format!("{declaration};"));
        let own = self.cx.pointer_to(allocated, AddressSpace::PRIVATE);
        self.locals.insts[id] = self.coerce(format!("&{name}"), own, self.body[id].ty)?;
        Ok(())
    }

    /// A value in the form that it has in memory and in structs.
    pub fn stored_value(&mut self, value: Value) -> Result<String> {
        let (ty, text) = (self.type_of(value), self.value(value)?);
        let Type::Vector { element: TypeId::BOOL, lanes } = self.cx[ty] else {
            return Ok(if self.cx.is_pointer(ty) { format!("(size_t){text}") } else { text });
        };
        let bit = |lane: u32| match value.as_const().and_then(|id| self.cx.const_member(id, lane.into())) {
            Some(known) => ((self.cx.as_int(known).unwrap_or(0)) << lane).to_string(),
            None => format!("({}.s{lane:x} & {})", primary(&text), 1 << lane),
        };
        Ok((0..lanes).map(bit).collect::<Vec<_>>().join(" | "))
    }

    /// The inverse of [`Self::stored_value`].
    pub fn loaded_value(&mut self, text: String, ty: TypeId) -> Result<String> {
        Ok(match self.cx[ty] {
            Type::Pointer { .. } => format!("({}){text}", self.value_type(ty)?),
            Type::Vector { element: TypeId::BOOL, lanes } => {
                let bits = (0..lanes).map(|lane| (1 << lane).to_string()).collect::<Vec<_>>().join(", ");
                format!("convert_char{lanes}(((int{lanes})({text}) & (int{lanes})({bits})) != 0)")
            }
            _ => text,
        })
    }

    /// A pointer operand as one to the named type, in its own address space.
    pub fn pointer_to(&mut self, pointer: Value, pointee: &str) -> Result<String> {
        let (text, ty) = (self.value(pointer)?, self.type_of(pointer));
        let Type::Pointer { space, .. } = self.cx[ty] else { return Err(self.unwritable_type(ty)) };
        Ok(if *self.pointee_type(ty) == *pointee {
            text
        } else {
            format!("({} {pointee} *){text}", space_name(space)?)
        })
    }

    fn access_pointer(&mut self, pointer: Value, ty: TypeId, align: u32, is_volatile: bool) -> Result<String> {
        let accessed = self.accessed_type(ty, align)?;
        self.pointer_to(pointer, &if is_volatile { format!("volatile {accessed}") } else { accessed.to_string() })
    }

    /// The object of type `ty` that a pointer points to.
    pub fn object(&mut self, pointer: Value, ty: TypeId, align: u32, is_volatile: bool) -> Result<String> {
        Ok(dereference(&self.access_pointer(pointer, ty, align, is_volatile)?))
    }

    /// The objects that a load or a store touches. C's vectors of three lanes take the room of four, so those are
    /// accessed lane by lane.
    fn objects(&mut self, inst: &Inst, pointer: Value, ty: TypeId, align: u32) -> Result<Vec<String>> {
        let is_volatile = inst.flags.contains(Flags::VOLATILE);
        if self.cx.lanes(ty) != Some(3) || self.cx.scalar(ty) == TypeId::BOOL {
            return Ok(vec![self.object(pointer, ty, align, is_volatile)?]);
        }
        let lanes = primary(&self.access_pointer(pointer, self.cx.scalar(ty), align, is_volatile)?);
        Ok((0..3).map(|lane| format!("{lanes}[{lane}]")).collect())
    }

    pub fn load(&mut self, inst: &Inst, pointer: Value, align: u32) -> Result<String> {
        match &self.objects(inst, pointer, inst.ty, align)?[..] {
            [whole] => self.loaded_value(whole.clone(), inst.ty),
            lanes => Ok(format!("({})({})", self.value_type(inst.ty)?, lanes.join(", "))),
        }
    }

    pub fn store(&mut self, inst: &Inst, value: Value, pointer: Value, align: u32) -> Result<()> {
        let text = self.stored_value(value)?;
        match &self.objects(inst, pointer, self.type_of(value), align)?[..] {
            [whole] => self.line(&format!("{whole} = {text};")),
            lanes => {
                let assign = |(lane, object)| format!("{object} = {}.s{lane};", primary(&text));
                self.line(&lanes.iter().enumerate().map(assign).collect::<Vec<_>>().join(" "));
            }
        }
        Ok(())
    }

    /// An index, which is signed.
    fn index(&mut self, index: Value) -> Result<String> {
        match self.cx.as_signed_int(index).and_then(|constant| i32::try_from(constant).ok()) {
            Some(constant) => Ok(constant.to_string()),
            None => self.signed(index),
        }
    }

    /// A `getelementptr`.
    pub fn element_address(&mut self, source: TypeId, ty: TypeId, pointer: Value, indices: &[Value]) -> Result<String> {
        let cx = self.cx;
        let Type::Pointer { space, .. } = cx[ty] else { return Err(refusal("a getelementptr on vectors")) };
        let Some((&first, path)) = indices.split_first() else { return self.value_as(pointer, ty) };
        let element = self.stored_type(source)?;
        let base = self.pointer_to(pointer, &element)?;
        let mut object = match base.strip_prefix('&') {
            Some(variable) if cx.as_int(first) == Some(0) => variable.to_owned(),
            _ => format!("{}[{}]", primary(&base), self.index(first)?),
        };
        let mut current = source;
        for &index in path {
            let field = cx.as_int(index).unwrap_or(0);
            let member = cx.member(current, field).ok_or_else(|| self.unwritable_type(current))?;
            object = match cx[current] {
                Type::Array { .. } if is_handle(cx, current) => format!("{object}[{}]", self.index(index)?),
                Type::Array { .. } => format!("{object}.e[{}]", self.index(index)?),
                Type::Vector { element: TypeId::BOOL, .. } => return Err(refusal("the address of a Boolean lane")),
                Type::Vector { .. } => {
                    format!(
                        "(({} {} *)&{object})[{}]",
                        space_name(space)?,
                        self.stored_type(member)?,
                        self.index(index)?
                    )
                }
                _ => format!("{object}.f{field}"),
            };
            current = member;
        }
        self.coerce(format!("&{object}"), cx.pointer_to(current, space), ty)
    }

    /// `llvm.memcpy`: an assignment if either pointer's own type has the size, else a loop over bytes.
    pub fn copy(&mut self, call: &Inst) -> Result<()> {
        let cx = self.cx;
        let (Op::Call { attributes, .. }, &[target, source, size, is_volatile]) = (call.op, call.arguments()) else {
            return Err(refusal("this copy"));
        };
        let is_volatile = cx.as_int(is_volatile) != Some(0);
        let [to, from] = [0, 1].map(|place| cx[attributes].param(place).int("align").unwrap_or(1) as u32);
        let pointees = [target, source].map(|pointer| cx.pointee(self.type_of(pointer)));
        // An assignment need not copy padding, which may hold data here: a union's does.
        let fits = |&ty: &TypeId| cx.as_int(size) == Some(self.layout.size(ty)) && self.is_dense(ty);
        if let Some(ty) = pointees.into_iter().flatten().find(fits).filter(|&ty| self.stored_type(ty).is_ok()) {
            let (target, source) =
                (self.object(target, ty, to, is_volatile)?, self.object(source, ty, from, is_volatile)?);
            self.line(&format!("{target} = {source};"));
            return Ok(());
        }
        let [target, source] = [target, source].map(|pointer| self.access_pointer(pointer, TypeId::I8, 1, is_volatile));
        let (target, source) = (primary(&target?), primary(&source?));
        let (byte, size) = (self.local_name(cx.name("byte")), self.value(size)?);
        self.line(&format!("for (size_t {byte} = 0; {byte} < {size}; {byte}++) {target}[{byte}] = {source}[{byte}];"));
        Ok(())
    }

    /// Whether every byte of a type belongs to a member that an assignment copies exactly.
    fn is_dense(&self, ty: TypeId) -> bool {
        match (&self.cx[ty], self.cx.fields(ty)) {
            (&Type::Array { element, .. }, _) => !is_handle(self.cx, element) && self.is_dense(element),
            (_, Some(fields)) => {
                let size = fields.iter().fold(0u64, |size, &field| size.saturating_add(self.layout.size(field)));
                size == self.layout.size(ty) && fields.iter().all(|&field| self.is_dense(field))
            }
            _ => self.layout.bits(ty) == self.layout.size(ty).saturating_mul(8),
        }
    }
}
