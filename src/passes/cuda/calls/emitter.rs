//! One call that is being translated, and the means to build its replacement.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::ir::*;
use crate::mapping::mangling::{CType, NameFamily, Spelling, mangle};

/// The OpenCL built-ins declared so far, by mangled name. The module may define functions of the same names.
pub type Declared = FxHashMap<String, FunctionId>;

pub struct CallSite<'a, 'b, 'cx> {
    pub module: &'a mut Module<'cx>,
    pub builder: &'a mut Builder<'b, 'cx>,
    pub declared: &'a mut Declared,
    pub symbol: &'cx str,
    /// The name as the tables have it.
    pub name: &'cx str,
    /// Whether the mangled name says that the integers are unsigned.
    pub unsigned: bool,
    pub arguments: Vec<Value>,
    /// The type of the result.
    pub ty: TypeId,
}

impl<'cx> CallSite<'_, '_, 'cx> {
    pub fn cx(&self) -> &'cx Context {
        self.builder.cx
    }

    pub fn unknown(&self) -> Error {
        super::unknown(self.symbol)
    }

    /// Replaces the call by `result`. Declarations differ on the widths of integers, so those are adjusted.
    pub fn finish(self, result: Option<Value>) -> Result<Rewrite> {
        let cx = self.cx();
        match result {
            _ if self.ty == TypeId::VOID => Ok(Rewrite::Remove),
            Some(value) if cx.same_shape(self.builder.type_of(value), self.ty) => Ok(Rewrite::Replace(value)),
            Some(value) if [self.builder.type_of(value), self.ty].iter().all(|&ty| matches!(cx[ty], Type::Int(_))) => {
                Ok(Rewrite::Replace(self.builder.resize_int(value, self.ty, false)))
            }
            _ => Err(self.unknown()),
        }
    }

    /// Calls a function that has exactly this symbol.
    pub fn external(&mut self, symbol: String, ty: TypeId, arguments: &[Value]) -> Value {
        let (cx, functions) = (self.builder.cx, &mut self.module.functions);
        let declare = |symbol: &String| functions.push(Function::new(cx, cx.name(symbol), ty));
        let callee = *self.declared.entry(symbol).or_insert_with_key(declare);
        self.builder.call(self.module, callee, arguments)
    }

    /// Calls an OpenCL built-in. `unsigned` says of each argument's position whether it is.
    pub fn overload(&mut self, name: &str, ty: TypeId, arguments: &[Value], unsigned: impl Fn(usize) -> bool) -> Value {
        let cx = self.cx();
        let params: Vec<TypeId> = arguments.iter().map(|&argument| self.builder.type_of(argument)).collect();
        let spell = |(index, &param)| {
            let spelling = if unsigned(index) { Spelling::UNSIGNED } else { Spelling::empty() };
            CType::from_ir(cx, param, spelling, NameFamily::OpenCl)
        };
        let symbol = mangle(name, &params.iter().enumerate().map(spell).collect::<Vec<_>>());
        self.external(symbol, cx.function_type(ty, &params), arguments)
    }

    /// Calls an OpenCL built-in whose integers are signed.
    pub fn builtin(&mut self, name: &str, ty: TypeId, arguments: &[Value]) -> Value {
        self.overload(name, ty, arguments, |_| false)
    }

    /// Calls an OpenCL built-in whose result has the type of its first argument.
    pub fn apply(&mut self, name: &str, arguments: &[Value]) -> Value {
        self.builtin(name, self.builder.type_of(arguments[0]), arguments)
    }

    /// Calls the built-in `name` with the call's own arguments.
    pub fn forward(&mut self, name: &str, unsigned: bool) -> Result<Option<Value>> {
        let arguments = self.arguments.clone();
        Ok(Some(self.overload(name, self.builder.type_of(arguments[0]), &arguments, |_| unsigned)))
    }

    /// Calls an LLVM intrinsic that is overloaded on its one argument.
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, value: Value) -> Value {
        self.builder.call_intrinsic(self.module, intrinsic, self.builder.type_of(value), &[value])
    }

    /// A constant in the type of the first argument.
    pub fn float(&self, value: f64) -> Value {
        self.cx().float(self.builder.type_of(self.arguments[0]), value).into()
    }

    pub fn int32(&mut self, value: Value) -> Value {
        self.builder.resize_int(value, TypeId::I32, true)
    }

    /// The alignment that a value has in memory.
    pub fn align(&self, ty: TypeId) -> u32 {
        self.module.layout().align(ty) as u32
    }

    pub fn store(&mut self, value: Value, pointer: Value) {
        let align = self.align(self.builder.type_of(value));
        self.builder.store(value, pointer, align);
    }
}
