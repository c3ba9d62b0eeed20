//! Keeps the offsets and sizes that the module's data layout states, where SPIR-V's natural ones differ.
//!
//! Such a type is indexed by bytes, loaded and stored member by member, and allocated as a packed struct that spells
//! out its padding.

use super::rewrite_module;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;

pub fn conform(module: &mut Module) -> Result<()> {
    // Input that states no layout is written for the triple's own.
    if module.data_layout.is_empty() {
        return Ok(());
    }
    if module.data_layout.split('-').any(|part| part == "E") {
        bail!(Unsupported, "the data layout is big-endian, which SPIR-V cannot say");
    }
    let mut layouts = Layouts::new(module);
    if !layouts.find_differences() {
        return Ok(());
    }
    for id in module.globals.ids().into_iter().filter(|&id| layouts.differs[module.globals[id].ty]).collect::<Vec<_>>()
    {
        let (name, global) = (module.global_name(id), &mut module.globals[id]);
        // LLVM's own lists, such as that of constructors, never reach memory.
        if global.linkage != Linkage::Appending {
            global.align = layouts.align(global.align, global.ty);
            global.ty = layouts.storage(global.ty).map_err(|error| error.at_text(format!("@{name}")))?;
            global.initializer = global.initializer.map(|contents| layouts.stored(contents)).transpose()?;
        }
    }
    let cx = module.cx;
    for (_, function) in module.functions.iter_mut() {
        let is_misread = |&ty: &TypeId| layouts.differs[ty] && layouts.is_aggregate(ty);
        if let Some(index) = function.signature(cx).params.iter().position(is_misread).filter(|_| function.is_kernel())
        {
            let message =
                format!("the data layout places the members of kernel parameter {index} otherwise than SPIR-V does");
            return Err(Error::new(ErrorKind::Unsupported, message)
                .in_function(cx.name_text(function.name))
                .with_help("pass it `byval`"));
        }
        function.attributes = layouts.attributes(function.attributes)?;
    }
    let size_type = module.size_type();
    module.map_constants(|id| layouts.stated.constant_gep_by_bytes(id, size_type, &|ty| layouts.differs[ty]));
    let wanted = |module: &Module, inst: &Inst| match inst.op {
        Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => layouts.differs[ty],
        Op::Load { .. } => layouts.is_moved_in_pieces(inst.ty),
        Op::Store { .. } => true,
        Op::Call { attributes, .. } => !module.cx[attributes].params.is_empty(),
        _ => false,
    };
    rewrite_module(module, wanted, |_, builder, id| {
        let inst = builder.body[id].clone();
        let stores_pieces =
            matches!(inst.op, Op::Store { .. }) && layouts.is_moved_in_pieces(builder.type_of(inst.operands[0]));
        match (&mut builder.body[id].op, &inst.operands[..]) {
            (Op::Alloca { allocated, align }, _) => {
                (*align, *allocated) = (layouts.align(*align, *allocated), layouts.storage(*allocated)?)
            }
            (Op::Call { attributes, .. }, _) => *attributes = layouts.attributes(*attributes)?,
            (&mut Op::Gep { source, .. }, _) => {
                return Ok(Rewrite::Replace(builder.gep_by_bytes(&layouts.stated, &inst, source, size_type)));
            }
            (&mut Op::Load { align, .. }, &[pointer]) => {
                return layouts.load(builder, &inst, inst.ty, Place { pointer, align }).map(Rewrite::Replace);
            }
            (&mut Op::Store { align, .. }, &[value, pointer]) if stores_pieces => {
                return layouts.store(builder, &inst, value, Place { pointer, align }).map(|()| Rewrite::Remove);
            }
            _ => {}
        }
        Ok(Rewrite::Keep)
    })
}

struct Layouts<'cx> {
    cx: &'cx Context,
    stated: Layout<'cx>,
    natural: Layout<'cx>,
    /// The types whose size, or the place of some member, is not the natural one.
    differs: SideTable<TypeId, bool>,
}

#[derive(Clone, Copy)]
struct Place {
    pointer: Value,
    align: u32,
}

impl<'cx> Layouts<'cx> {
    fn new(module: &Module<'cx>) -> Self {
        Self { cx: module.cx, stated: module.stated_layout(), natural: module.layout(), differs: SideTable::default() }
    }

    fn find_differences(&mut self) -> bool {
        let mut known = SideTable::default();
        let types: Vec<TypeId> = self.cx.all_types().map(|(ty, _)| ty).collect();
        types.into_iter().fold(false, |any, ty| any | self.compare(ty, &mut known))
    }

    fn compare(&mut self, ty: TypeId, known: &mut SideTable<TypeId, bool>) -> bool {
        if !std::mem::replace(&mut known[ty], true) {
            self.differs[ty] = self.stated.size(ty) != self.natural.size(ty)
                || match (&self.cx[ty], self.cx.fields(ty)) {
                    (&Type::Array { element, .. }, _) => self.compare(element, known),
                    (_, Some(fields)) => {
                        self.stated.of_struct(ty).offsets != self.natural.of_struct(ty).offsets
                            || fields.iter().any(|&field| self.compare(field, known))
                    }
                    _ => false,
                };
        }
        self.differs[ty]
    }

    fn align(&self, given: u32, ty: TypeId) -> u32 {
        if given == 0 { self.stated.align(ty) as u32 } else { given }
    }

    fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.cx[ty], Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_))
    }

    fn is_moved_in_pieces(&self, ty: TypeId) -> bool {
        self.differs[ty] && (self.is_aggregate(ty) || self.stated.store_size(ty) != self.natural.store_size(ty))
    }

    fn refusal(&self, ty: TypeId) -> Error {
        let kind = if self.cx.address_space(ty).is_some() { "pointer" } else { "scalar or vector" };
        let (stated, natural) = (self.stated.size(ty), self.natural.size(ty));
        Error::new(
            ErrorKind::Unsupported,
            format!("the data layout gives {stated} bytes to a {kind} that takes {natural} in SPIR-V"),
        )
    }

    /// The members of a packed struct that takes the place of a struct or a scalar: each own one, and padding.
    fn padded<T>(
        &self,
        ty: TypeId,
        mut own: impl FnMut(u64) -> Result<T>,
        padding: impl Fn(TypeId) -> T,
    ) -> Result<Vec<T>> {
        let extents: Vec<(u64, u64)> = match self.cx.fields(ty) {
            Some(fields) => (0..)
                .zip(fields)
                .map(|(index, &field)| (self.stated.offset(ty, index), self.stated.size(field)))
                .collect(),
            None if self.natural.size(ty) < self.stated.size(ty) && self.cx.address_space(ty).is_none() => {
                vec![(0, self.natural.size(ty))]
            }
            None => return Err(self.refusal(ty)),
        };
        let (mut members, mut end) = (Vec::new(), 0);
        let gap = |from: u64, to: u64| (from < to).then(|| padding(self.cx.array_type(TypeId::I8, to - from)));
        for (index, (start, size)) in (0..).zip(extents) {
            members.extend(gap(end, start));
            members.push(own(index)?);
            end = start.saturating_add(size);
        }
        members.extend(gap(end, self.stated.size(ty)));
        Ok(members)
    }

    /// A type whose natural layout is the stated one of `ty`.
    fn storage(&self, ty: TypeId) -> Result<TypeId> {
        let cx = self.cx;
        match cx[ty] {
            _ if !self.differs[ty] => Ok(ty),
            Type::Array { element, length } => Ok(cx.array_type(self.storage(element)?, length)),
            _ => {
                let own = |index| cx.fields(ty).map_or(Ok(ty), |fields| self.storage(fields[index as usize]));
                Ok(cx
                    .intern_type(Type::LiteralStruct { fields: self.padded(ty, own, |gap| gap)?.into(), packed: true }))
            }
        }
    }

    /// A constant in its [`Self::storage`] type.
    fn stored(&self, id: ConstId) -> Result<ConstId> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        let storage = self.storage(ty)?;
        let members = match &cx[id] {
            _ if storage == ty => return Ok(id),
            _ if cx.is_zero(id) => return Ok(cx.zero(storage)),
            Constant::Undef | Constant::Poison => return Ok(cx.undef(storage)),
            Constant::Aggregate(members) if matches!(cx[ty], Type::Array { .. }) => {
                members.iter().map(|&member| self.stored(member)).collect::<Result<_>>()?
            }
            Constant::Aggregate(members) if self.is_aggregate(ty) => {
                self.padded(ty, |index| self.stored(members[index as usize]), |gap| cx.zero(gap))?
            }
            _ => self.padded(ty, |_| Ok(id), |gap| cx.zero(gap))?,
        };
        Ok(cx.constant(storage, Constant::Aggregate(members.into())))
    }

    /// With the storage types in `byval` and its like.
    fn attributes(&self, id: AttributesId) -> Result<AttributesId> {
        let mut attributes = self.cx[id].clone();
        for attribute in attributes.params.iter_mut().flat_map(|set| &mut set.0) {
            if let Attribute::Type(_, ty) = attribute {
                *ty = self.storage(*ty)?;
            }
        }
        Ok(self.cx.intern_attributes(attributes))
    }

    /// The type and the place of each member of an aggregate.
    fn members(&self, builder: &mut Builder, ty: TypeId, whole: Place) -> Result<Vec<(TypeId, Place)>> {
        let cx = self.cx;
        let count = cx.member_count(ty).filter(|_| self.is_aggregate(ty)).ok_or_else(|| self.refusal(ty))?;
        limits::PIECES.check(self.stated.size(ty).max(count), ErrorKind::Unsupported)?;
        let member = |index| {
            let offset = self.stated.offset(ty, index);
            let pointer = builder.gep(TypeId::I8, whole.pointer, &[cx.i32(offset as u32).into()], true);
            let align = 1 << (u64::from(whole.align.max(1)) | offset).trailing_zeros();
            Some((cx.member(ty, index)?, Place { pointer, align }))
        };
        Ok((0..count).filter_map(member).collect())
    }

    fn load(&self, builder: &mut Builder, whole: &Inst, ty: TypeId, place: Place) -> Result<Value> {
        if !self.is_moved_in_pieces(ty) {
            let load = Inst::new(Op::Load { align: place.align, atomic: None }, ty, &[place.pointer]);
            return Ok(builder.insert(Inst { flags: whole.flags, ..load }));
        }
        let members =
            self.members(builder, ty, place)?.into_iter().map(|(ty, place)| self.load(builder, whole, ty, place));
        let members: Vec<Value> = members.collect::<Result<_>>()?;
        Ok(builder.compose(ty, &members))
    }

    fn store(&self, builder: &mut Builder, whole: &Inst, value: Value, place: Place) -> Result<()> {
        let ty = builder.type_of(value);
        if !self.is_moved_in_pieces(ty) {
            let store =
                Inst::new(Op::Store { align: place.align, atomic: None }, TypeId::VOID, &[value, place.pointer]);
            builder.insert(Inst { flags: whole.flags, ..store });
            return Ok(());
        }
        (0..).zip(self.members(builder, ty, place)?).try_for_each(|(index, (_, place))| {
            let member = builder.extract(value, index);
            self.store(builder, whole, member, place)
        })
    }
}
