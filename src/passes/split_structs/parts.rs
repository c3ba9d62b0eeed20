//! The parts that a struct type splits into, and where its members go.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::ir::*;

/// The scalar type that all the leaves of a part have.
pub(super) type Key = TypeId;

/// A struct that does not move whole: a mixed one, or one with a single member.
pub(super) struct Split {
    /// In the order of their keys' first appearance.
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub key: Key,
    /// The indices of the old fields that have this key, or a part of it.
    pub members: Vec<u32>,
    ty: OnceCell<TypeId>,
}

impl Split {
    pub(super) fn part(&self, key: Key) -> Option<&Part> {
        self.parts.iter().find(|part| part.key == key)
    }
}

impl Part {
    /// The new index of an old field. `None` if the part is unwrapped to its only member.
    pub(super) fn position(&self, field: u32) -> Option<u32> {
        let position = self.members.binary_search(&field).ok().filter(|_| self.members.len() > 1)?;
        Some(position as u32)
    }
}

#[derive(Clone)]
enum Class {
    Plain(Key),
    Split(Rc<Split>),
    /// It holds an array of mixed structs.
    Whole,
}

pub(super) struct Parts<'cx> {
    cx: &'cx Context,
    pub layout: Layout<'cx>,
    classes: RefCell<SideTable<TypeId, Option<Class>>>,
}

impl<'cx> Parts<'cx> {
    pub(super) fn new(module: &Module<'cx>) -> Self {
        Self { cx: module.cx, layout: module.layout(), classes: RefCell::default() }
    }

    pub(super) fn split(&self, ty: TypeId) -> Option<Rc<Split>> {
        if let Class::Split(split) = self.class(ty) { Some(split) } else { None }
    }

    pub(super) fn is_mixed(&self, ty: TypeId) -> bool {
        self.split(ty).is_some_and(|split| split.parts.len() > 1)
    }

    /// Empty for a type that cannot be split.
    pub(super) fn keys(&self, ty: TypeId) -> Vec<Key> {
        match self.class(ty) {
            Class::Plain(key) => vec![key],
            Class::Split(split) => split.parts.iter().map(|part| part.key).collect(),
            Class::Whole => Vec::new(),
        }
    }

    fn class(&self, ty: TypeId) -> Class {
        if let Some(known) = &self.classes.borrow()[ty] {
            return known.clone();
        }
        let class = match (&self.cx[ty], self.cx.fields(ty)) {
            (&(Type::Array { element, .. } | Type::Vector { element, .. }), _) => match self.keys(element)[..] {
                [key] => Class::Plain(key),
                _ => Class::Whole,
            },
            (_, Some(fields @ [_, ..])) => self.class_of_struct(fields),
            _ => Class::Plain(ty),
        };
        self.classes.borrow_mut()[ty].insert(class).clone()
    }

    fn class_of_struct(&self, fields: &[TypeId]) -> Class {
        let mut parts: Vec<Part> = Vec::new();
        for (index, &field) in (0..).zip(fields) {
            let keys = self.keys(field);
            if keys.is_empty() {
                return Class::Whole;
            }
            for key in keys {
                match parts.iter_mut().find(|part| part.key == key) {
                    Some(part) => part.members.push(index),
                    None => parts.push(Part { key, members: vec![index], ty: OnceCell::new() }),
                }
            }
        }
        match &parts[..] {
            [only] if fields.len() > 1 => Class::Plain(only.key),
            _ => Class::Split(Rc::new(Split { parts })),
        }
    }

    pub(super) fn field(&self, ty: TypeId, index: u32) -> TypeId {
        self.cx.member(ty, index.into()).unwrap_or(ty)
    }

    /// What a value of this type contributes to the part of this key.
    pub(super) fn part_type(&self, ty: TypeId, key: Key) -> TypeId {
        let Some(split) = self.split(ty) else { return ty };
        let Some((number, part)) = split.parts.iter().enumerate().find(|(_, part)| part.key == key) else { return ty };
        *part.ty.get_or_init(|| {
            let fields: Vec<_> = part.members.iter().map(|&index| self.part_type(self.field(ty, index), key)).collect();
            if let [only] = fields[..] {
                return only;
            }
            let name = format!("{}.part{number}", self.cx.struct_name(ty).unwrap_or("struct"));
            let new = self.cx.new_struct(self.cx.name(&name));
            self.cx.set_fields(new, &fields, self.cx.is_packed(ty));
            new
        })
    }

    /// How far a field's share of a part is from where it was, within its struct.
    pub(super) fn displacement(&self, ty: TypeId, key: Key, field: u32) -> i64 {
        self.new_offset(ty, key, field).wrapping_sub(self.layout.offset(ty, field.into())) as i64
    }

    fn new_offset(&self, ty: TypeId, key: Key, field: u32) -> u64 {
        let position = self.split(ty).and_then(|split| split.part(key)?.position(field));
        position.map_or(0, |position| self.layout.offset(self.part_type(ty, key), position.into()))
    }

    /// How many bytes at the start of a type are the same in its part of this key.
    pub(super) fn leading_bytes(&self, ty: TypeId, key: Key) -> u64 {
        let Some(split) = self.split(ty) else { return self.layout.size(ty) };
        let members = split.part(key).map_or(&[][..], |part| &part.members);
        let mut end = 0;
        for (index, &member) in (0..).zip(members) {
            if member != index || self.displacement(ty, key, member) != 0 {
                break;
            }
            let field = self.field(ty, member);
            end = self.layout.offset(ty, member.into()).saturating_add(self.leading_bytes(field, key));
            if self.is_mixed(field) {
                break;
            }
        }
        end
    }

    /// Where a field's share of a part started in the old struct, if it lay there just as it lies in the part.
    pub(super) fn old_offset(&self, ty: TypeId, key: Key, field: u32) -> Option<u64> {
        let (field_type, start) = (self.field(ty, field), self.layout.offset(ty, field.into()));
        let Some(split) = self.split(field_type) else { return Some(start) };
        let mut origins = split.part(key)?.members.iter().map(|&member| {
            self.old_offset(field_type, key, member)?.checked_sub(self.new_offset(field_type, key, member))
        });
        let first = origins.next()??;
        origins.all(|origin| origin == Some(first)).then(|| start.saturating_add(first))
    }
}
