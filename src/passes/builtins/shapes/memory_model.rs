//! Between the scopes, orders and fence flags of OpenCL C and the scopes and semantics of SPIR-V.
//!
//! A constant is translated at once. Any other value is translated at run time, by a function added to the module.

use spirv::{MemorySemantics, Scope};

use crate::ir::*;
use crate::mapping::memory_model::{DEFAULT_ORDER, DEFAULT_SCOPE, FENCE_FLAGS, Named, ORDERS, SCOPES};

/// One kind of value.
pub struct Translation {
    /// Ends the names of the functions.
    name: &'static str,
    /// Each value of OpenCL C, with SPIR-V's.
    pairs: fn() -> Vec<(u32, u32)>,
    /// The OpenCL C value that stands in for an unknown one.
    fallback: u32,
    /// Whether SPIR-V's value is a mask, with other bits beside those of the pairs.
    is_masked: bool,
}

const ALL_FENCE_FLAGS: u32 = (1 << FENCE_FLAGS.len()) - 1;

pub const SCOPE: Translation =
    Translation { name: "scope", pairs: || pairs(&SCOPES), fallback: DEFAULT_SCOPE.opencl, is_masked: false };
pub const ORDER: Translation =
    Translation { name: "order", pairs: || pairs(&ORDERS), fallback: DEFAULT_ORDER.opencl, is_masked: true };
pub const FENCE: Translation =
    Translation { name: "fence", pairs: fence_pairs, fallback: ALL_FENCE_FLAGS, is_masked: true };

fn pairs(constants: &[Named]) -> Vec<(u32, u32)> {
    constants.iter().map(|constant| (constant.opencl, constant.spirv)).collect()
}

fn fence_pairs() -> Vec<(u32, u32)> {
    let memories = |flags| FENCE_FLAGS.iter().filter(|flag| flags & flag.opencl != 0).map(|flag| flag.spirv).sum();
    (0..=ALL_FENCE_FLAGS).map(|flags| (flags, memories(flags))).collect()
}

pub fn constant_scope(cx: &Context, scope: Value) -> Option<Scope> {
    Scope::from_u32(cx.as_int(scope)?.try_into().ok()?)
}

pub fn constant_semantics(cx: &Context, semantics: Value) -> Option<MemorySemantics> {
    cx.as_int(semantics).map(|bits| MemorySemantics::from_bits_retain(bits as u32))
}

impl Translation {
    pub fn to_spirv(&self, module: &mut Module, builder: &mut Builder, value: Value) -> Value {
        let cases = (self.pairs)().into_iter();
        if let Some(known) = module.cx.as_int(value) {
            let find = |key: u64| cases.clone().find(|&(opencl, _)| u64::from(opencl) == key);
            return module.cx.i32(find(known).or(find(self.fallback.into())).map_or(0, |(_, spirv)| spirv)).into();
        }
        let name = format!("__translate_ocl_memory_{}", self.name);
        call(module, builder, &name, value, Switch { cases: cases.collect(), mask: None, default: Some(self.fallback) })
    }

    pub fn to_opencl(&self, module: &mut Module, builder: &mut Builder, value: Value) -> Value {
        let cases = (self.pairs)().into_iter().map(|(opencl, spirv)| (spirv, opencl));
        let mask = self.is_masked.then(|| cases.clone().fold(0, |mask, (bits, _)| mask | bits));
        if let Some(known) = module.cx.as_int(value) {
            let found = cases.clone().find(|&(spirv, _)| spirv == known as u32 & mask.unwrap_or(u32::MAX));
            return module.cx.i32(found.map_or(self.fallback, |(_, opencl)| opencl)).into();
        }
        if let Some(inst) = builder.body.definition(value)
            && let (Some(callee), &[_, original]) = (module.callee(inst), &inst.operands[..])
            && module.function_name(callee).strip_prefix("__translate_ocl_memory_") == Some(self.name)
        {
            return original;
        }
        let name = format!("__translate_spirv_memory_{}", self.name);
        call(module, builder, &name, value, Switch { cases: cases.collect(), mask, default: None })
    }
}

/// The union of two sets of bits.
pub fn or(builder: &mut Builder, left: Value, right: Value) -> Value {
    match (builder.cx.as_int(left), builder.cx.as_int(right)) {
        (Some(left), Some(right)) => builder.cx.int(TypeId::I32, left | right).into(),
        (_, Some(0)) => left,
        _ => builder.binary(BinaryOp::Or, left, right),
    }
}

/// A function from one `i32` to another.
struct Switch {
    cases: Vec<(u32, u32)>,
    mask: Option<u32>,
    /// The case that other keys share. Without one, there are no other keys.
    default: Option<u32>,
}

fn call(module: &mut Module, builder: &mut Builder, name: &str, key: Value, switch: Switch) -> Value {
    let cx = module.cx;
    let (name, ty) = (cx.symbol(name), cx.function_type(TypeId::I32, &[TypeId::I32]));
    let callee = module.find_function(name).filter(|&id| module.functions[id].ty == ty).unwrap_or_else(|| {
        let mut function = Function::new(cx, Some(name), ty);
        (function.linkage, function.body, function.params[0].name) =
            (Linkage::Private, Some(switch.body(cx)), cx.name("key"));
        module.functions.push(function)
    });
    let key = builder.resize_int(key, TypeId::I32, false);
    let result = builder.call(module, callee, &[key]);
    builder.named(result, "call")
}

impl Switch {
    fn body(&self, cx: &Context) -> Body {
        const ALIGN: u32 = 4;
        let mut body = Body::new(&[TypeId::I32]);
        let entry = body.append_block(cx.name("entry"));
        let builder = &mut Builder::new(cx, &mut body, entry);
        let result = builder.alloca(TypeId::I32, ALIGN);
        builder.named(result, "result");
        let key = self.mask.map_or(Value::Param(0), |mask| {
            let masked = builder.binary(BinaryOp::And, cx.i32(mask), Value::Param(0));
            builder.named(masked, "key.masked")
        });
        let impossible = self.default.is_none().then(|| builder.new_block("default"));
        let blocks: Vec<BlockId> =
            self.cases.iter().map(|(key, _)| builder.new_block(&format!("case.{key}"))).collect();
        let exit = builder.new_block("exit");
        let shared = self.cases.iter().position(|&(key, _)| Some(key) == self.default).map(|position| blocks[position]);
        let mut operands = vec![key, shared.or(impossible).unwrap_or(exit).into()];
        operands.extend(
            self.cases.iter().zip(&blocks).flat_map(|(&(key, _), &block)| [cx.i32(key).into(), Value::Block(block)]),
        );
        builder.emit(Op::Switch, TypeId::VOID, &operands);
        if let Some(block) = impossible {
            builder.block = block;
            builder.emit(Op::Unreachable, TypeId::VOID, &[]);
        }
        for (&(_, value), &block) in self.cases.iter().zip(&blocks) {
            builder.block = block;
            builder.store(cx.i32(value), result, ALIGN);
            builder.branch(exit);
        }
        builder.block = exit;
        let value = builder.load(TypeId::I32, result, ALIGN);
        builder.named(value, "retVal");
        builder.ret(Some(value));
        body
    }
}
