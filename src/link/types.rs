//! Brings the types of a module into the context of the linked one, where equal structs are one type.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// The named structs of the linked module.
pub type Structs = FxHashMap<StructKey, TypeId>;

#[derive(PartialEq, Eq, Hash)]
pub struct StructKey {
    /// The name, without the number by which LLVM tells namesakes apart.
    stem: Option<Symbol>,
    fields: Option<Box<[TypeId]>>,
    packed: bool,
}

pub struct TypeImporter<'a, 'cx> {
    from: &'a Context,
    to: &'cx Context,
    structs: &'a mut Structs,
    known: SideTable<TypeId, Option<TypeId>>,
    known_as_fields: SideTable<TypeId, Option<TypeId>>,
}

impl<'a, 'cx> TypeImporter<'a, 'cx> {
    pub fn new(from: &'a Context, to: &'cx Context, structs: &'a mut Structs) -> Self {
        Self { from, to, structs, known: SideTable::default(), known_as_fields: SideTable::default() }
    }

    /// Each type that was imported, with what it became.
    pub fn imported(&self) -> Vec<(TypeId, TypeId)> {
        self.from.all_types().filter_map(|(ty, _)| Some((ty, self.known[ty]?))).collect()
    }

    #[inline]
    pub fn import(&mut self, ty: TypeId) -> TypeId {
        self.known[ty].unwrap_or_else(|| {
            let imported = self.rebuild(ty, Self::import);
            *self.known[ty].insert(imported)
        })
    }

    /// Fields lose their pointees, so that a struct is equal whatever was inferred for it, and never leads to itself.
    fn field(&mut self, ty: TypeId) -> TypeId {
        self.known_as_fields[ty].unwrap_or_else(|| {
            let imported = match self.from[ty] {
                Type::Pointer { space, .. } => self.to.opaque_pointer(space),
                Type::Struct(_) => self.import(ty),
                _ => self.rebuild(ty, Self::field),
            };
            *self.known_as_fields[ty].insert(imported)
        })
    }

    fn rebuild(&mut self, ty: TypeId, part: fn(&mut Self, TypeId) -> TypeId) -> TypeId {
        let (from, to) = (self.from, self.to);
        let mut rebuilt = from[ty].clone();
        let (single, list): (_, &mut [TypeId]) = match &mut rebuilt {
            Type::Struct(id) => return self.named_struct(&from[*id]),
            Type::Pointer { pointee, .. } => (pointee.as_mut(), &mut []),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(element), &mut []),
            Type::LiteralStruct { fields, .. } => (None, fields),
            Type::Function(Signature { result, params, .. }) => (Some(result), params),
            Type::Target { name, types, .. } => {
                *name = to.symbol(&from[*name]);
                (None, types)
            }
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Int(_) | Type::Float(_) => (None, &mut []),
        };
        single.into_iter().chain(list).for_each(|each| *each = part(self, *each));
        to.intern_type(rebuilt)
    }

    fn named_struct(&mut self, &Struct { name, ref fields, packed }: &Struct) -> TypeId {
        let (to, name) = (self.to, self.from.name_text(name));
        let stem = name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_ok()).map_or(name, |it| it.0);
        let fields = fields.as_ref().map(|fields| fields.iter().map(|&field| self.field(field)).collect());
        *self.structs.entry(StructKey { stem: to.name(stem), fields, packed }).or_insert_with_key(|key| {
            let ty = to.new_struct(to.name(name));
            key.fields.iter().for_each(|fields| to.set_fields(ty, fields, packed));
            ty
        })
    }
}
