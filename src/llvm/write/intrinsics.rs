//! The intrinsics that take pointers. Their names and signatures depend on how pointers are written, so each call
//! gets a declaration made from its own arguments.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::ir::print::Dialect;
use crate::ir::*;

/// Places in a signature: the result, then the arguments from 1.
type Places = &'static [usize];

struct Form {
    name: &'static str,
    /// The places whose types the name ends with, under opaque pointers and under typed ones.
    opaque: Places,
    typed: Places,
    /// The places that are `i8*` under typed pointers.
    bytes: Places,
}

const fn form(name: &'static str, opaque: Places, typed: Places, bytes: Places) -> Form {
    Form { name, opaque, typed, bytes }
}

const fn unchanged(name: &'static str, overloaded: Places) -> Form {
    form(name, overloaded, overloaded, &[])
}

/// A name comes before the names that it extends.
const FORMS: &[Form] = &[
    unchanged("llvm.memcpy.inline", &[1, 2, 3]),
    unchanged("llvm.memcpy", &[1, 2, 3]),
    unchanged("llvm.memmove", &[1, 2, 3]),
    unchanged("llvm.memset.inline", &[1, 3]),
    unchanged("llvm.memset", &[1, 3]),
    unchanged("llvm.lifetime.start", &[2]),
    unchanged("llvm.lifetime.end", &[2]),
    unchanged("llvm.masked.gather", &[0, 1]),
    unchanged("llvm.masked.scatter", &[1, 2]),
    unchanged("llvm.prefetch", &[1]),
    form("llvm.var.annotation", &[1, 2], &[], &[1, 2, 3, 5]),
    form("llvm.ptr.annotation", &[1, 2], &[1], &[2, 3, 5]),
    form("llvm.annotation", &[1, 2], &[1], &[2, 3]),
    form("llvm.stacksave", &[], &[], &[0]),
    form("llvm.stackrestore", &[], &[], &[1]),
];

/// The functions of a module that have a [`Form`].
pub struct Forms(SideTable<FunctionId, Option<&'static Form>>);

impl Forms {
    pub fn of(module: &Module) -> Self {
        let mut forms = SideTable::default();
        for (id, _) in module.functions.iter().filter(|(_, function)| function.is_declaration()) {
            if let Some(form) = FORMS.iter().find(|form| is_instance(module.function_name(id), form.name)) {
                forms[id] = Some(form);
            }
        }
        Self(forms)
    }

    #[inline]
    pub fn restates(&self, function: FunctionId) -> bool {
        self.0[function].is_some()
    }

    /// Whether the typed form of a call needs a cast that would still show once LLVM has made its pointers opaque.
    pub fn needs_cast(&self, module: &Module, callee: FunctionId, body: &Body, call: &Inst) -> bool {
        let cx = module.cx;
        self.0[callee].iter().flat_map(|form| form.bytes).any(|&place| match call.operands.get(place) {
            _ if place == 0 => call.ty != byte_pointer(cx),
            Some(&Value::Const(id)) => cx.address_space(cx.const_type(id)) != Some(AddressSpace::PRIVATE),
            Some(&value) => body.type_of(cx, value) != byte_pointer(cx),
            None => false,
        })
    }
}

/// Whether `name` is the intrinsic `base`, with or without types after it.
pub fn is_instance(name: &str, base: &str) -> bool {
    name.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn byte_pointer(cx: &Context) -> TypeId {
    cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE)
}

/// Gives every call of an intrinsic with a [`Form`] the declaration that the dialect has for it.
pub fn restate(module: &mut Module, dialect: &Dialect) {
    let forms = Forms::of(module);
    if forms.0.is_empty() {
        return;
    }
    let mut restater = Restater { dialect, by_signature: FxHashMap::default(), by_name: FxHashMap::default() };
    let old_functions = module.functions.ids();
    for &id in &old_functions {
        module.with_body(id, |module, body| {
            let form_of = |module: &Module, inst: &Inst| module.callee(inst).and_then(|id| Some((id, forms.0[id]?)));
            if !body.special().any(|(_, inst)| form_of(module, inst).is_some()) {
                return;
            }
            let mut rewriter = Rewriter::new(module.cx, body);
            while let Some(call) = rewriter.next(|inst| form_of(module, inst).is_some()) {
                let outcome = match form_of(module, &rewriter.builder.body[call]) {
                    Some((callee, form)) => restater.call(module, &mut rewriter.builder, call, callee, form),
                    None => Rewrite::Keep,
                };
                rewriter.apply(call, outcome);
            }
            rewriter.finish();
        });
    }
    old_functions.into_iter().filter(|&id| forms.restates(id)).for_each(|id| module.functions.remove(id));
}

struct Restater<'d> {
    dialect: &'d Dialect,
    by_signature: FxHashMap<(FunctionId, TypeId), ConstId>,
    by_name: FxHashMap<String, FunctionId>,
}

impl Restater<'_> {
    fn call(
        &mut self,
        module: &mut Module,
        builder: &mut Builder,
        id: InstId,
        old: FunctionId,
        form: &Form,
    ) -> Rewrite {
        let (cx, mut call) = (module.cx, builder.body[id].clone());
        let Op::Call { convention, mut attributes, .. } = call.op else { return Rewrite::Keep };
        if form.name.starts_with("llvm.lifetime") && call.operands.len() == 2 {
            call.operands.insert(1, allocated_size(module, builder.body, call.operands[1]).into());
            attributes = AttributesId::default();
        }
        // LLVM 22 made the alignment an attribute of the pointers. It used to follow them.
        if form.name.starts_with("llvm.masked") && call.operands.len() == 4 {
            let pointers = usize::from(form.name.ends_with("scatter"));
            let align = cx[attributes].param(pointers).int("align").unwrap_or(1);
            call.operands.insert(pointers + 2, cx.int(TypeId::I32, align).into());
            attributes = AttributesId::default();
        }
        let result = call.ty;
        for &place in if self.dialect.typed_pointers { form.bytes } else { &[] } {
            match call.operands.get_mut(place) {
                _ if place == 0 => call.ty = byte_pointer(cx),
                Some(operand) => *operand = cast_pointer(builder, *operand, byte_pointer(cx)),
                None => {}
            }
        }
        let params: Vec<TypeId> = call.arguments().iter().map(|&argument| builder.type_of(argument)).collect();
        let signature = cx.function_type(call.ty, &params);
        call.op = Op::Call { signature, convention, attributes };
        call.operands[0] = self.declaration(module, old, form, signature).into();
        if call.ty == result {
            builder.body[id] = call;
            return Rewrite::Keep;
        }
        let value = builder.insert(call);
        Rewrite::Replace(cast_pointer(builder, value, result))
    }

    fn declaration(&mut self, module: &mut Module, old: FunctionId, form: &Form, ty: TypeId) -> ConstId {
        let cx = module.cx;
        *self.by_signature.entry((old, ty)).or_insert_with(|| {
            let (types, mut name) = (cx.type_parts(ty).collect::<Vec<_>>(), form.name.to_owned());
            let places = if self.dialect.typed_pointers { form.typed } else { form.opaque };
            for &overloaded in places.iter().filter_map(|&place| types.get(place)) {
                name.push('.');
                mangle(cx, self.dialect, overloaded, &mut name);
            }
            // Distinct structs may share a name, and LLVM then renames both them and the declarations.
            let fits = |known: &FunctionId| !self.dialect.typed_pointers || module.functions[*known].ty == ty;
            let function = self.by_name.get(&name).copied().filter(fits).unwrap_or_else(|| {
                let new = module.functions.push(Function::new(cx, cx.name(&name), ty));
                self.by_name.insert(name, new);
                new
            });
            module.function_address(function)
        })
    }
}

/// The size of the variable that a lifetime marker is about, or -1 for "all of it".
fn allocated_size(module: &Module, body: &Body, pointer: Value) -> ConstId {
    let cx = module.cx;
    match body.definition(body.strip_pointer_casts(cx, pointer)) {
        Some(Inst { op: Op::Alloca { allocated, .. }, operands, .. }) if operands.is_empty() => {
            cx.i64(module.layout().size(*allocated))
        }
        _ => cx.signed_int(TypeId::I64, -1),
    }
}

fn cast_pointer(builder: &mut Builder, value: Value, to: TypeId) -> Value {
    let (cx, from) = (builder.cx, builder.type_of(value));
    let op = if cx.address_space(from) == cx.address_space(to) { CastOp::Bitcast } else { CastOp::AddrSpaceCast };
    match value.as_const().map(|id| &cx[id]) {
        _ if from == to => value,
        Some(plain @ (Constant::Null | Constant::Undef | Constant::Poison)) => cx.constant(to, plain.clone()).into(),
        Some(_) => cx.constant(to, Constant::Expr { op: Op::Cast(op), operands: [value].into() }).into(),
        None => builder.cast(op, value, to),
    }
}

/// Appends a type as the names of intrinsics spell it.
fn mangle(cx: &Context, dialect: &Dialect, ty: TypeId, name: &mut String) {
    let ty = dialect.stand_in(ty);
    let (start, end) = match &cx[ty] {
        Type::Int(bits) => (format!("i{bits}"), ""),
        Type::Float(FloatKind::BFloat) => ("bf16".into(), ""),
        Type::Float(kind) => (format!("f{}", kind.bits()), ""),
        Type::Pointer { space, .. } => (format!("p{}", space.0), ""),
        Type::Vector { lanes, .. } => (format!("v{lanes}"), ""),
        Type::Array { length, .. } => (format!("a{length}"), ""),
        Type::Tuple { .. } => ("sl_".into(), "s"),
        Type::Function(signature) => ("f_".into(), if signature.variadic { "varargf" } else { "f" }),
        Type::Struct(id) => {
            _ = write!(name, "s_{}s", cx.name_text(cx[*id].name));
            return;
        }
        Type::Target { name, .. } => (format!("t{}", &cx[*name]), "t"),
        Type::Void | Type::Label | Type::Metadata | Type::Token => ("isVoid".into(), ""),
    };
    name.push_str(&start);
    dialect.parts(cx, ty).for_each(|part| mangle(cx, dialect, part, name));
    name.push_str(end);
}
