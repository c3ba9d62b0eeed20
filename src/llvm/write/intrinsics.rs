//! The way down from the current form of an intrinsic to that of the oldest release with the dialect's pointers,
//! which every later one upgrades. Symbols depend on how pointers are written, so each call gets a declaration
//! made from its own arguments.

use rustc_hash::FxHashMap;

use super::dialect::{OLDEST_RELEASE, OPAQUE_RELEASE};
use crate::ir::intrinsics::{Form, OldArguments, Pattern};
use crate::ir::print::Dialect;
use crate::ir::*;

/// The form of each intrinsic of a module that cannot be written as it is declared.
pub struct Forms(SideTable<FunctionId, Option<Form>>);

impl Forms {
    pub fn of(module: &Module, typed_pointers: bool) -> Self {
        let release = if typed_pointers { OLDEST_RELEASE } else { OPAQUE_RELEASE };
        let mut forms = SideTable::default();
        for (id, function) in module.functions.iter() {
            let Some(intrinsic) = function.intrinsic else { continue };
            let with_pointers =
                || intrinsic.form().filter(|form| form.prototype.overloads_pointer(module.cx, function.ty));
            if let Some(form) = intrinsic.old_form(release).or_else(with_pointers) {
                forms[id] = Some(form);
            }
        }
        Self(forms)
    }

    #[inline]
    pub fn redeclares(&self, function: FunctionId) -> bool {
        self.0[function].is_some()
    }

    /// Whether the typed form of a call needs a cast that would still show once LLVM has made its pointers opaque.
    pub fn needs_cast(&self, module: &Module, callee: FunctionId, body: &Body, call: &Inst) -> bool {
        let (cx, Some(form)) = (module.cx, &self.0[callee]) else { return false };
        let needs_cast = |index: usize| match call.arguments()[index] {
            Value::Const(id) => cx.address_space(cx.const_type(id)) != Some(AddressSpace::PRIVATE),
            value => body.type_of(cx, value) != byte_pointer(cx),
        };
        (returns_bytes(form) && call.ty != byte_pointer(cx)) || byte_arguments(form).any(needs_cast)
    }
}

fn byte_pointer(cx: &Context) -> TypeId {
    cx.pointer_to(TypeId::I8, AddressSpace::PRIVATE)
}

fn returns_bytes(form: &Form) -> bool {
    form.prototype.results == [Pattern::BytePointer]
}

fn byte_arguments(form: &Form) -> impl Iterator<Item = usize> {
    (0..form.prototype.params.len()).filter(|&index| form.prototype.params[index] == Pattern::BytePointer)
}

/// Gives every call of an intrinsic the arguments and the declaration that the dialect has for it.
pub fn downgrade(module: &mut Module, dialect: &Dialect) {
    let forms = Forms::of(module, dialect.typed_pointers);
    if forms.0.is_empty() {
        return;
    }
    let mut downgrade = Downgrade { dialect, by_signature: FxHashMap::default(), by_name: FxHashMap::default() };
    let replaced: Vec<FunctionId> = module.functions.ids().into_iter().filter(|&id| forms.redeclares(id)).collect();
    module.rewrite_calls(
        |module, inst| module.callee(inst).is_some_and(|callee| forms.redeclares(callee)),
        |module, builder, call, callee| match &forms.0[callee] {
            Some(form) => downgrade.call(module, builder, call, callee, form),
            None => Rewrite::Keep,
        },
    );
    replaced.into_iter().for_each(|id| module.functions.remove(id));
}

struct Downgrade<'d> {
    dialect: &'d Dialect,
    by_signature: FxHashMap<(FunctionId, TypeId), ConstId>,
    by_name: FxHashMap<String, FunctionId>,
}

impl Downgrade<'_> {
    fn call(
        &mut self,
        module: &mut Module,
        builder: &mut Builder,
        id: InstId,
        callee: FunctionId,
        form: &Form,
    ) -> Rewrite {
        let (cx, mut call) = (module.cx, builder.body[id].clone());
        let Op::Call { convention, mut attributes, .. } = call.op else { return Rewrite::Keep };
        match form.arguments {
            Some(OldArguments::SizeFirst) => {
                call.operands.insert(1, allocated_size(module, builder.body, call.operands[1]).into());
                attributes = AttributesId::default();
            }
            Some(OldArguments::AlignmentAfter(pointer)) => {
                let align = cx[attributes].param(pointer).int("align").unwrap_or(1);
                call.operands.insert(pointer + 2, cx.int(TypeId::I32, align).into());
                attributes = AttributesId::default();
            }
            Some(OldArguments::SignedOffset | OldArguments::NoLastPointer) | None => {}
        }
        let result = call.ty;
        if self.dialect.typed_pointers {
            for index in byte_arguments(form) {
                call.operands[index + 1] = builder.cast_pointer(call.operands[index + 1], byte_pointer(cx));
            }
            if returns_bytes(form) {
                call.ty = byte_pointer(cx);
            }
        }
        let params: Vec<TypeId> = call.arguments().iter().map(|&argument| builder.type_of(argument)).collect();
        let signature = cx.function_type(call.ty, &params);
        call.op = Op::Call { signature, convention, attributes };
        call.operands[0] = self.declaration(module, callee, form, signature).into();
        if call.ty == result {
            builder.body[id] = call;
            return Rewrite::Keep;
        }
        let value = builder.insert(call);
        Rewrite::Replace(builder.cast_pointer(value, result))
    }

    fn declaration(&mut self, module: &mut Module, current: FunctionId, form: &Form, ty: TypeId) -> ConstId {
        let cx = module.cx;
        *self.by_signature.entry((current, ty)).or_insert_with(|| {
            let name = form.symbol(cx, self.dialect, ty);
            // Distinct structs may share a name, and LLVM then renames both them and the declarations.
            let fits = |known: &FunctionId| !self.dialect.typed_pointers || module.functions[*known].ty == ty;
            let function = self.by_name.get(&name).copied().filter(fits).unwrap_or_else(|| {
                let new = module
                    .functions
                    .push(Function { space: module.functions[current].space, ..Function::new(cx, cx.name(&name), ty) });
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
