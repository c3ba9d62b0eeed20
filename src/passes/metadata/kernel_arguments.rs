//! The `kernel_arg_*` metadata, which OpenCL runtimes read to set arguments and to answer queries about them.

use rustc_hash::FxHashMap;
use spirv::{Decoration as Kind, FunctionParameterAttribute};

use super::rows::operands;
use crate::ir::{
    AddressSpace, AttributeSet, Context, Decoration, FloatKind, FunctionId, MetadataId, Module, Type, TypeId,
};
use crate::mapping::opaque_types::{self, ACCESS_NAMES, Image};
use crate::options::Options;

const TYPES: &str = "kernel_arg_type";
const QUALIFIERS: &str = "kernel_arg_type_qual";
const NAMES: &str = "kernel_arg_name";

fn kernels(module: &Module) -> Vec<FunctionId> {
    let defined = module.functions.iter().filter(|(_, function)| function.is_kernel() && !function.is_declaration());
    defined.map(|(id, _)| id).collect()
}

fn entries<'cx>(module: &Module<'cx>, kernel: FunctionId, key: &str) -> Option<Vec<&'cx str>> {
    let list = module.functions[kernel].metadata.get(module.cx, key)?;
    Some(operands(module, list).into_iter().map(|entry| module.md_as_string(entry).unwrap_or_default()).collect())
}

pub fn lower(module: &mut Module, options: &Options) {
    let cx = module.cx;
    for kernel in kernels(module) {
        let [qualifiers, names] = [QUALIFIERS, NAMES].map(|key| entries(module, kernel, key).unwrap_or_default());
        let function = &mut module.functions[kernel];
        let types = &function.signature(cx).params;
        for ((param, &ty), qualifiers) in function.params.iter_mut().zip(types).zip(qualifiers) {
            for qualifier in qualifiers.split(' ').filter(|_| cx.is_pointer(ty)) {
                let no_alias = [FunctionParameterAttribute::NoAlias as u32];
                match qualifier {
                    "volatile" => param.decorations.push(Decoration::new(Kind::Volatile as u32, &[])),
                    "restrict" => {
                        param.decorations.push(Decoration::with_literals(Kind::FuncParamAttr as u32, &no_alias))
                    }
                    _ => {}
                }
            }
        }
        for (param, name) in function.params.iter_mut().zip(names) {
            param.name = cx.name(name).or(param.name);
        }
        for key in [TYPES, QUALIFIERS].into_iter().filter(|_| options.kernel_arg_types_as_strings) {
            let Some(entries) = entries(module, kernel, key) else { continue };
            let list: String = entries.iter().flat_map(|entry| [entry, ","]).collect();
            module.spirv.strings.push(cx.symbol(&format!("{key}.{}.{list}", module.function_name(kernel))));
        }
    }
}

/// One parameter of a kernel, as the SPIR-V module describes it.
struct Argument<'a> {
    cx: &'a Context,
    /// For one that is passed by value, the value's type.
    ty: TypeId,
    attributes: &'a AttributeSet,
    is_volatile: bool,
}

pub fn raise(module: &mut Module, options: &Options) {
    let cx = module.cx;
    let strings = if options.kernel_arg_types_as_strings { carried_lists(module) } else { FxHashMap::default() };
    for kernel in kernels(module) {
        let (function, name) = (&module.functions[kernel], module.function_name(kernel));
        if function.metadata.get(cx, TYPES).is_some() {
            continue;
        }
        let describe = |(index, (param, &ty)): (usize, (&crate::ir::Param, &TypeId))| {
            let attributes = cx[function.attributes].param(index);
            let is_volatile = param.decorations.iter().any(|each| each.kind == Kind::Volatile as u32);
            Argument { cx, ty: attributes.ty("byval").unwrap_or(ty), attributes, is_volatile }
        };
        let arguments: Vec<Argument> =
            function.params.iter().zip(&function.signature(cx).params).enumerate().map(describe).collect();
        let each = |text: fn(&Argument) -> String| arguments.iter().map(text).collect::<Vec<String>>();
        let carried =
            |key| strings.get(&(key, name)).map(|list| split_list(list)).filter(|list| list.len() == arguments.len());
        let mut lists = vec![
            ("kernel_arg_access_qual", each(|argument| argument.access().to_owned())),
            (TYPES, carried(TYPES).unwrap_or_else(|| each(|argument| argument.type_name()))),
            (QUALIFIERS, carried(QUALIFIERS).unwrap_or_else(|| each(|argument| argument.qualifiers()))),
            ("kernel_arg_base_type", each(|argument| argument.type_name())),
        ];
        if options.kernel_arg_names {
            lists.push((NAMES, function.params.iter().map(|param| cx.name_text(param.name).to_owned()).collect()));
        }
        let spaces: Vec<u32> = arguments.iter().map(|argument| argument.space().0).collect();

        let spaces = module.md_i32_tuple(&spaces);
        module.functions[kernel].metadata.set(cx, "kernel_arg_addr_space", spaces);
        for (key, texts) in lists {
            let nodes: Vec<MetadataId> = texts.iter().map(|text| module.md_string(text)).collect();
            let list = module.md_tuple(&nodes);
            module.functions[kernel].metadata.set(cx, key, list);
        }
    }
}

/// From the strings `key.kernel.list`, the list by key and kernel. Names and types may both hold dots.
fn carried_lists<'cx>(module: &Module<'cx>) -> FxHashMap<(&'cx str, &'cx str), &'cx str> {
    const MOST_DOTS_IN_A_NAME: usize = 8;
    let mut lists = FxHashMap::default();
    for (key, rest) in module.spirv.strings.iter().filter_map(|&text| module.cx[text].split_once('.')) {
        for (dot, _) in rest.match_indices('.').take(MOST_DOTS_IN_A_NAME + 1) {
            lists.insert((key, &rest[..dot]), &rest[dot + 1..]);
        }
    }
    lists
}

/// Each entry ends with a comma that is outside the arguments of any template.
fn split_list(list: &str) -> Vec<String> {
    let mut depth = 0i64;
    let is_end = |character| {
        depth += i64::from(matches!(character, '<' | '(')) - i64::from(matches!(character, '>' | ')'));
        character == ',' && depth == 0
    };
    list.split_terminator(is_end).map(str::to_owned).collect()
}

impl Argument<'_> {
    fn space(&self) -> AddressSpace {
        let is_memory_object = opaque_types::access(self.cx, self.ty).is_some();
        self.cx.address_space(self.ty).unwrap_or(if is_memory_object {
            AddressSpace::GLOBAL
        } else {
            AddressSpace::PRIVATE
        })
    }

    fn access(&self) -> &'static str {
        let names = opaque_types::access(self.cx, self.ty).and_then(|access| ACCESS_NAMES.get(access as usize));
        names.map_or("none", |&(_, keyword)| keyword)
    }

    fn qualifiers(&self) -> String {
        let is_pipe = self.cx.target_name(self.ty) == Some(opaque_types::PIPE);
        let all = [(self.is_volatile, "volatile"), (self.attributes.has("noalias"), "restrict"), (is_pipe, "pipe")];
        all.iter().filter(|(is_present, _)| *is_present).map(|&(_, word)| word).collect::<Vec<_>>().join(" ")
    }

    fn type_name(&self) -> String {
        /// Bounds the name of a type that points to itself.
        const MOST_LEVELS: usize = 32;
        let (cx, mut ty, mut suffix) = (self.cx, self.ty, String::new());
        for _ in 0..MOST_LEVELS {
            let (inner, part) = match cx[ty] {
                Type::Pointer { pointee, .. } => (pointee.unwrap_or(TypeId::VOID), "*".to_owned()),
                Type::Vector { element, lanes } => (element, lanes.to_string()),
                Type::Array { element, length } => (element, format!("[{length}]")),
                _ => break,
            };
            suffix.insert_str(0, &part);
            ty = inner;
        }
        let is_unsigned = self.attributes.has("zeroext") && ty != TypeId::BOOL;
        [if is_unsigned { "u" } else { "" }, &base_name(cx, ty), &suffix].concat()
    }
}

fn base_name(cx: &Context, ty: TypeId) -> String {
    let name = match cx[ty] {
        Type::Int(1) => "bool",
        Type::Int(8) => "char",
        Type::Int(16) => "short",
        Type::Int(32) => "int",
        Type::Int(64) => "long",
        Type::Int(bits) => return format!("int{bits}_t"),
        Type::Float(FloatKind::Half) => "half",
        Type::Float(FloatKind::BFloat) => "bfloat16",
        Type::Float(FloatKind::Single) => "float",
        Type::Float(FloatKind::Double) => "double",
        Type::Struct(_) | Type::LiteralStruct { .. } => match cx.struct_name(ty).unwrap_or("struct").split_once('.') {
            Some((keyword @ ("struct" | "union"), tag)) => return format!("{keyword} {tag}"),
            _ => cx.struct_name(ty).unwrap_or("struct"),
        },
        Type::Target { name, .. } if &cx[name] == opaque_types::PIPE => "pipe",
        Type::Target { name, .. } => {
            let image = Image::of(cx, ty).and_then(Image::stem).map(|stem| stem + "_t");
            return image.or_else(|| opaque_types::opencl_name(cx, ty)).unwrap_or_else(|| cx[name].to_owned());
        }
        _ => "void",
    };
    name.to_owned()
}
