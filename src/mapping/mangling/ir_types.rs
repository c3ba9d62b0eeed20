//! Between the types of mangled names and those of the IR.

use std::rc::Rc;

use super::{CType, Qualifiers, demangle};
use crate::ir::{AddressSpace, Context, FloatKind, Type, TypeId};
use crate::mapping::opaque_types::{self, Image, SAMPLED_IMAGE};

/// How deeply a type is spelt out. A name needs no more to tell overloads apart.
const MAX_DEPTH: u32 = 8;

/// Where clang's mangled name of an opaque type is not its OpenCL name without `_t`.
const SHORTENED: [(&str, &str); 4] =
    [("clkevent", "clk_event_t"), ("reserveid", "reserve_id_t"), ("pipe", "pipe_ro_t"), ("pipe", "pipe_wo_t")];

bitflags::bitflags! {
    /// What the mangling of a parameter says beyond its type in the IR.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
    pub struct Spelling: u16 {
        /// Its integers are unsigned in OpenCL C's names.
        const OPENCL_UNSIGNED = 1;
        /// Its integers are unsigned in `__spirv_*` names.
        const FRIENDLY_UNSIGNED = 1 << 1;
        const UNSIGNED = Self::OPENCL_UNSIGNED.bits() | Self::FRIENDLY_UNSIGNED.bits();
        /// Its integers are signed, even in the unsigned overload of a function.
        const SIGNED = 1 << 2;
        const CONST = 1 << 3;
        const VOLATILE = 1 << 4;
        const ATOMIC = 1 << 5;
        /// It is a pointer to `void` in OpenCL C, and to bytes in SPIR-V.
        const VOID = 1 << 6;
        const MEMORY_ORDER = 1 << 7;
        const MEMORY_SCOPE = 1 << 8;
        /// It points to something constant in OpenCL C's names alone.
        const OPENCL_CONST = 1 << 9;
        /// It is a pointer that is mangled as what it points to.
        const BY_VALUE = 1 << 10;
        /// It is a kernel that is mangled as a block.
        const BLOCK = 1 << 11;
    }
}

/// The two families of names that built-ins have.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum NameFamily {
    OpenCl,
    /// `__spirv_*`
    Friendly,
}

/// The type of each parameter of a mangled name, where the IR has one for it. Pointers have their pointees.
pub fn parameter_types(cx: &Context, symbol: &str) -> Vec<Option<TypeId>> {
    demangle(symbol).map_or_else(Vec::new, |signature| signature.params.iter().map(|ty| ty.to_ir(cx)).collect())
}

impl CType {
    /// The IR's type for this one. A struct has none, and a pointer to one has no pointee.
    pub fn to_ir(&self, cx: &Context) -> Option<TypeId> {
        Some(match self {
            Self::Bool => TypeId::BOOL,
            Self::Int { bits: bits @ 1..=4096, .. } => cx.int_type(*bits),
            Self::Half => TypeId::F16,
            Self::BFloat => cx.intern_type(Type::Float(FloatKind::BFloat)),
            Self::Float => TypeId::F32,
            Self::Double => TypeId::F64,
            Self::Vector(lanes, element) => cx.vector_type(element.to_ir(cx)?, *lanes),
            Self::Array(length, element) => cx.array_type(element.to_ir(cx)?, *length),
            Self::Atomic(value) => value.to_ir(cx)?,
            Self::Named(name) => opencl_type(cx, name)?,
            Self::Pointer(qualifiers, to) => {
                let pointee = match &**to {
                    Self::Named(name) if name.starts_with("__spirv_") => return friendly_type(cx, name),
                    Self::Void | Self::Bool => Some(TypeId::I8),
                    other => other.to_ir(cx),
                };
                cx.intern_type(Type::Pointer { space: AddressSpace(qualifiers.space), pointee })
            }
            _ => return None,
        })
    }

    /// How a type of the IR is mangled.
    pub fn from_ir(cx: &Context, ty: TypeId, spelling: Spelling, family: NameFamily) -> Self {
        match family {
            NameFamily::OpenCl if spelling.contains(Spelling::MEMORY_ORDER) => Self::named("memory_order"),
            NameFamily::OpenCl if spelling.contains(Spelling::MEMORY_SCOPE) => Self::named("memory_scope"),
            _ if spelling.contains(Spelling::BLOCK) => Self::Block(Rc::new([])),
            _ => {
                let value = cx.pointee(ty).filter(|_| spelling.contains(Spelling::BY_VALUE));
                Speller { cx, spelling, family }.spell(value.unwrap_or(ty), 0)
            }
        }
    }
}

/// The opaque type that clang mangles as `name`. The access of a pipe is not mangled, so its type stays unknown.
fn opencl_type(cx: &Context, name: &str) -> Option<TypeId> {
    if let Some(image) = name.strip_prefix("__spirv_SampledImage__") {
        let image = opaque_types::from_opencl_name(cx, &format!("{image}_t"))?;
        return Some(Image::of(cx, image)?.named(cx, SAMPLED_IMAGE));
    }
    let name = name.strip_prefix("ocl_").filter(|&name| name != "pipe")?;
    match SHORTENED.iter().find(|(short, _)| *short == name) {
        Some((_, full)) => opaque_types::from_opencl_name(cx, full),
        None => opaque_types::from_opencl_name(cx, &format!("{}_t", name.trim_end_matches("_t"))),
    }
}

/// The opaque type that is mangled as a pointer to, say, `__spirv_Pipe__0`.
fn friendly_type(cx: &Context, name: &str) -> Option<TypeId> {
    opaque_types::from_struct_name(cx, &name.replacen("__spirv_", "spirv.", 1).replacen("__", "._", 1))
}

struct Speller<'a> {
    cx: &'a Context,
    spelling: Spelling,
    family: NameFamily,
}

impl Speller<'_> {
    fn spell(&self, ty: TypeId, depth: u32) -> CType {
        let inner = |ty| Rc::new(self.spell(ty, depth + 1));
        match &self.cx[ty] {
            _ if depth == MAX_DEPTH => CType::Void,
            Type::Int(1) => CType::Bool,
            // The libraries for `SPV_INTEL_int4` spell it as an `int`.
            Type::Int(4) => CType::Int { bits: 32, signed: !self.is_unsigned() },
            &Type::Int(bits) => CType::Int { bits, signed: !self.is_unsigned() },
            Type::Float(FloatKind::Half) => CType::Half,
            Type::Float(FloatKind::BFloat) => CType::BFloat,
            Type::Float(FloatKind::Single) => CType::Float,
            Type::Float(FloatKind::Double) => CType::Double,
            Type::Float(other) => CType::Int { bits: other.bits(), signed: true },
            &Type::Vector { element, lanes } => CType::Vector(lanes, inner(element)),
            // The Khronos translator's way: an array decays, as a C parameter would.
            &Type::Array { element, .. } => CType::Pointer(Qualifiers::default(), inner(element)),
            &Type::Pointer { space, pointee } => self.pointer(space, pointee.unwrap_or(TypeId::I8), depth),
            Type::Struct(_) | Type::LiteralStruct { .. } => {
                let name = self.cx.struct_name(ty).unwrap_or("structtype");
                CType::named(name.strip_prefix("struct.").unwrap_or(name))
            }
            Type::Function(signature) => self.spell(signature.result, depth + 1),
            Type::Target { .. } => self.opaque(ty),
            Type::Void | Type::Label | Type::Metadata | Type::Token => CType::Void,
        }
    }

    fn is_unsigned(&self) -> bool {
        self.spelling.contains(match self.family {
            NameFamily::OpenCl => Spelling::OPENCL_UNSIGNED,
            NameFamily::Friendly => Spelling::FRIENDLY_UNSIGNED,
        })
    }

    fn pointer(&self, space: AddressSpace, pointee: TypeId, depth: u32) -> CType {
        let has = |flag| depth == 0 && self.spelling.contains(flag);
        let to = match self.spell(pointee, depth + 1) {
            _ if has(Spelling::VOID) && self.family == NameFamily::OpenCl => CType::Void,
            value if has(Spelling::ATOMIC) => CType::Atomic(Rc::new(value)),
            value => value,
        };
        let is_const = has(Spelling::CONST) || has(Spelling::OPENCL_CONST) && self.family == NameFamily::OpenCl;
        let is_volatile = has(Spelling::VOLATILE);
        CType::pointer(Qualifiers { space: space.0, is_const, is_volatile }, to)
    }

    fn opaque(&self, ty: TypeId) -> CType {
        let cx = self.cx;
        if self.family == NameFamily::OpenCl
            && let Some(name) = opaque_types::opencl_name(cx, ty)
        {
            let short = match SHORTENED.iter().find(|(_, full)| *full == name) {
                Some((short, _)) => short,
                None if name.starts_with("intel_") => name.as_str(),
                None => name.trim_end_matches("_t"),
            };
            return CType::named(&format!("ocl_{short}"));
        }
        let space = opaque_types::address_space(cx, ty).unwrap_or(AddressSpace::GLOBAL).0;
        CType::pointer(Qualifiers { space, ..Qualifiers::default() }, CType::named(&friendly_name(cx, ty)))
    }
}

/// `__spirv_Image__void_1_0_0_0_0_0_0`
fn friendly_name(cx: &Context, ty: TypeId) -> String {
    let Type::Target { name, types, ints } = &cx[ty] else { return String::new() };
    let elements = types.iter().map(|&element| match cx[element] {
        Type::Float(FloatKind::BFloat) => "bfloat16".to_owned(),
        Type::Int(_) | Type::Float(_) => type_name(cx, element, element == TypeId::I32),
        _ => "void".to_owned(),
    });
    let parameters: Vec<String> = elements.chain(ints.iter().map(u32::to_string)).collect();
    let separator = if parameters.is_empty() { "" } else { "__" };
    format!("__{}{separator}{}", cx[*name].replace('.', "_"), parameters.join("_"))
}

/// A type as the name of a function has it: `uint4`, `float`. What OpenCL C cannot name is mangled.
pub fn type_name(cx: &Context, ty: TypeId, unsigned: bool) -> String {
    let scalar = cx.scalar(ty);
    let sign = if unsigned && cx.int_bits(ty).is_some() { "u" } else { "" };
    let name = match cx[scalar] {
        Type::Void => "void".into(),
        Type::Int(8) => "char".into(),
        Type::Int(16) => "short".into(),
        Type::Int(32) => "int".into(),
        Type::Int(64) => "long".into(),
        Type::Int(bits) => format!("i{bits}"),
        Type::Float(FloatKind::Half) => "half".into(),
        Type::Float(FloatKind::Single) => "float".into(),
        Type::Float(FloatKind::Double) => "double".into(),
        _ => super::mangle::mangle_type(&CType::from_ir(cx, scalar, Spelling::empty(), NameFamily::Friendly)),
    };
    format!("{sign}{name}{}", cx.lanes(ty).map(|lanes| lanes.to_string()).unwrap_or_default())
}
