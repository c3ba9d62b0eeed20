//! Types, as values have them and as memory does.
//!
//! LLVM's memory has no type, so all of it is reached through `may_alias` typedefs. A pointer in memory is an
//! integer, as kernel arguments demand of most pointers behind them. So is a vector of Booleans, with a bit for each
//! lane. An array is a struct, so that it can be a value.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::names::Scope;
use super::{Writer, refusal};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::mapping::mangling::type_name;
use crate::mapping::opaque_types::{self, ACCESS_NAMES, Image};

/// What the names of the `may_alias` typedefs start with.
pub const ALIAS_PREFIX: &str = "mem_";

pub const FP16: &str = "cl_khr_fp16";
const FP64: &str = "cl_khr_fp64";

#[derive(Default)]
pub struct Types {
    values: SideTable<TypeId, Option<Rc<str>>>,
    stored: SideTable<TypeId, Option<Rc<str>>>,
    /// The name of each typedef, by the type that it stands for and its alignment, if that is not the natural one.
    aliases: BTreeMap<(String, Option<u32>), Rc<str>>,
    tags: Scope,
    structs: String,
}

impl Types {
    /// The typedefs of numbers, then the structs.
    pub fn definitions(&self) -> (String, &str) {
        let numbers = self.aliases.iter().filter(|((ty, _), _)| !ty.starts_with("struct "));
        (numbers.map(|((ty, align), name)| typedef(ty, *align, name)).collect(), &self.structs)
    }
}

fn typedef(ty: &str, align: Option<u32>, name: &str) -> String {
    let aligned = align.map(|align| format!(", aligned({align})")).unwrap_or_default();
    format!("typedef {ty} __attribute__((may_alias{aligned})) {name};\n")
}

/// `ty name`, without a space after a star.
pub fn declaration(ty: &str, name: &str) -> String {
    [ty, if ty.ends_with('*') { "" } else { " " }, name].concat()
}

pub fn space_name(space: AddressSpace) -> Result<&'static str> {
    Ok(match space {
        AddressSpace::PRIVATE => "private",
        AddressSpace::GLOBAL | AddressSpace::GLOBAL_DEVICE | AddressSpace::GLOBAL_HOST => "global",
        AddressSpace::CONSTANT => "constant",
        AddressSpace::LOCAL => "local",
        AddressSpace::GENERIC => "generic",
        AddressSpace(other) => return Err(refusal(format!("address space {other}"))),
    })
}

/// Whether this is an event or its like, or an array of them. No struct may hold one.
pub fn is_handle(cx: &Context, mut ty: TypeId) -> bool {
    while let Type::Array { element, .. } = cx[ty] {
        ty = element;
    }
    cx.target_name(ty).is_some()
}

impl Writer<'_, '_> {
    pub fn unwritable_type(&self, ty: TypeId) -> Error {
        refusal(format!("the type {}", print::ty(self.module, ty)))
    }

    /// The type of a variable that holds a value. A vector of Booleans has -1 in each true lane.
    pub fn value_type(&mut self, ty: TypeId) -> Result<Rc<str>> {
        if let Some(known) = &self.types.values[ty] {
            return Ok(known.clone());
        }
        let name: Rc<str> = match self.cx[ty] {
            Type::Void => "void".into(),
            Type::Int(1) => "bool".into(),
            Type::Pointer { space, .. } => format!("{} {} *", space_name(space)?, self.pointee_type(ty)).into(),
            Type::Target { .. } => self.handle_type(ty)?.into(),
            Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_) => self.declared_type(ty)?,
            _ => {
                self.enable_for(ty);
                self.number_type(ty, true)?.into()
            }
        };
        Ok(self.types.values[ty].insert(name).clone())
    }

    /// The name of a scalar or a vector of numbers.
    pub fn number_type(&self, ty: TypeId, unsigned: bool) -> Result<String> {
        let cx = self.cx;
        match (&cx[cx.scalar(ty)], cx.lanes(ty)) {
            (_, Some(lanes)) if !matches!(lanes, 2 | 3 | 4 | 8 | 16) => Err(self.unwritable_type(ty)),
            (Type::Int(1), Some(lanes)) => Ok(format!("char{lanes}")),
            (Type::Int(8 | 16 | 32 | 64) | Type::Float(FloatKind::Half | FloatKind::Single | FloatKind::Double), _) => {
                Ok(type_name(cx, ty, unsigned))
            }
            _ => Err(self.unwritable_type(ty)),
        }
    }

    pub fn enable_for(&mut self, ty: TypeId) {
        match self.cx.float_kind(ty) {
            Some(FloatKind::Half) => self.extensions.extend([FP16]),
            Some(FloatKind::Double) => self.extensions.extend([FP64]),
            _ => {}
        }
    }

    fn handle_type(&mut self, ty: TypeId) -> Result<String> {
        let cx = self.cx;
        match (cx.target_name(ty), Image::of(cx, ty)) {
            (Some(opaque_types::IMAGE), Some(image)) => {
                let (Some(stem), Some((_, access))) = (image.stem(), ACCESS_NAMES.get(image.access as usize)) else {
                    return Err(self.unwritable_type(ty));
                };
                if stem == "image3d" && *access != "read_only" {
                    self.extensions.insert("cl_khr_3d_image_writes");
                }
                Ok(format!("{access} {stem}_t"))
            }
            (Some(opaque_types::PIPE), _) => Err(refusal("a pipe")),
            _ => opaque_types::opencl_name(cx, ty).ok_or_else(|| self.unwritable_type(ty)),
        }
    }

    /// What a pointer is declared to point to. Every access casts it as needed, so any type would do.
    pub fn pointee_type(&mut self, pointer: TypeId) -> Rc<str> {
        let named = self.cx.pointee(pointer).and_then(|pointee| self.stored_type(pointee).ok());
        named.unwrap_or_else(|| self.alias("uchar", None))
    }

    /// The type of a variable or a field in memory. Pointing to a `half` needs no extension, but having one does.
    pub fn declared_type(&mut self, ty: TypeId) -> Result<Rc<str>> {
        self.enable_for(ty);
        self.stored_type(ty)
    }

    /// The type that a value has in memory.
    pub fn stored_type(&mut self, ty: TypeId) -> Result<Rc<str>> {
        if let Some(known) = &self.types.stored[ty] {
            return Ok(known.clone());
        }
        let name = match self.cx[ty] {
            Type::Int(1) => self.stored_type(TypeId::I8)?,
            Type::Vector { element: TypeId::BOOL, lanes: ..=16 } => {
                self.stored_type(self.cx.int_type(8 * self.layout.store_size(ty) as u32))?
            }
            Type::Pointer { .. } => self.stored_type(self.module.size_type())?,
            Type::Target { .. } if Image::of(self.cx, ty).is_some() => return Err(refusal("an image in memory")),
            Type::Target { .. } if self.cx.target_name(ty) == Some(opaque_types::SAMPLER) => {
                return Err(refusal("a sampler in memory"));
            }
            Type::Target { .. } => self.value_type(ty)?,
            Type::Array { element, length } if is_handle(self.cx, element) => {
                let element = self.stored_type(element)?;
                let name = self.names.scope.unique(None, format!("{ALIAS_PREFIX}{element}_x{length}"));
                self.types.structs += &format!("typedef {element} {name}[{length}];\n");
                name.into()
            }
            Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_) => self.define_struct(ty)?.into(),
            _ => {
                if ty != TypeId::F16 {
                    self.enable_for(ty);
                }
                self.alias(&self.number_type(ty, true)?, None)
            }
        };
        Ok(self.types.stored[ty].insert(name).clone())
    }

    /// [`Self::stored_type`] at an address that may be less aligned than the type wants. 0 is its own alignment.
    pub fn accessed_type(&mut self, ty: TypeId, align: u32) -> Result<Rc<str>> {
        let natural = self.declared_type(ty)?;
        if align == 0 || u64::from(align) >= self.layout.align(ty) || is_handle(self.cx, ty) {
            return Ok(natural);
        }
        let plain = self.types.aliases.iter().find(|(_, name)| **name == natural).map(|((ty, _), _)| ty.clone());
        Ok(self.alias(plain.as_deref().unwrap_or(&natural), Some(align)))
    }

    fn alias(&mut self, ty: &str, align: Option<u32>) -> Rc<str> {
        let name = self.types.aliases.entry((ty.to_owned(), align)).or_insert_with(|| {
            let suffix = align.map(|align| format!("_align{align}")).unwrap_or_default();
            let name = self.names.scope.unique(None, format!("{ALIAS_PREFIX}{}{suffix}", ty.replace(' ', "_")));
            if ty.starts_with("struct ") {
                self.types.structs += &typedef(ty, align, &name);
            }
            name.into()
        });
        name.clone()
    }

    fn define_struct(&mut self, ty: TypeId) -> Result<String> {
        let cx = self.cx;
        let (stem, members) = match (&cx[ty], cx.fields(ty)) {
            (&Type::Array { element, length }, _) => {
                let element = self.declared_type(element)?;
                let stem = element.trim_start_matches("struct ").trim_start_matches(ALIAS_PREFIX);
                (format!("{stem}_x{length}"), Some(format!("  {element} e[{length}];\n")))
            }
            (_, Some(fields)) if fields.iter().any(|&field| is_handle(cx, field)) => {
                return Err(self.unwritable_type(ty));
            }
            (_, fields) => {
                let name = cx.struct_name(ty).unwrap_or_default();
                let name =
                    ["struct.", "class.", "union."].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name);
                let member = |(index, &field)| Ok(format!("  {} f{index};\n", self.declared_type(field)?));
                let members = fields.map(|fields| fields.iter().enumerate().map(member).collect::<Result<String>>());
                (self.names.stem(name, "tuple"), members.transpose()?)
            }
        };
        let tag = self.types.tags.unique(None, stem);
        let packed = if cx.is_packed(ty) { ", packed" } else { "" };
        self.types.structs += &match members {
            Some(members) => format!("struct __attribute__((may_alias{packed})) {tag} {{\n{members}}};\n"),
            None => format!("struct {tag};\n"),
        };
        Ok(format!("struct {tag}"))
    }
}
