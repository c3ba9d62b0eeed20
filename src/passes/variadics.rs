//! Variadic functions that the module defines.
//!
//! The caller lays the further arguments out in a private buffer, each at its own alignment, and passes its address
//! last. A `va_list` is a pointer into that buffer, which is also what clang assumes where it expands `va_arg` itself.

use crate::error::Result;
use crate::ir::*;
use crate::passes::rewrite_module;

struct Lists<'cx> {
    layout: Layout<'cx>,
    size_type: TypeId,
    /// What a `va_list` holds.
    cursor: TypeId,
    /// The instruction `va_arg` takes the address of a `byval` argument, and clang's own code the argument itself.
    copies_by_value: bool,
}

pub fn lower(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let mut variadic: Vec<FunctionId> = module.bodies().map(|(id, _)| id).collect();
    variadic.retain(|&id| module.functions[id].signature(cx).variadic);
    if variadic.is_empty() {
        return Ok(());
    }
    let lists = Lists::of(module);
    let buffer = cx.opaque_pointer(AddressSpace::PRIVATE);
    let with_buffer = |old: &Signature| cx.function_type(old.result, &[&old.params[..], &[buffer]].concat());
    for &id in &variadic {
        let function = &mut module.functions[id];
        function.ty = with_buffer(function.signature(cx));
        function.params.push(Param { name: cx.name("arguments"), ..Param::default() });
        function.body.iter_mut().for_each(|body| body.params.push(buffer));
    }
    let mut addresses = SideTable::<FunctionId, Option<ConstId>>::default();
    variadic.iter().for_each(|&id| addresses[id] = Some(module.function_address(id)));
    module.map_constants(|id| addresses[cx[id].as_function()?]);

    let wanted = |module: &Module, inst: &Inst| match inst.op {
        Op::Call { signature, .. } if cx.signature(signature).is_some_and(|signature| signature.variadic) => {
            let callee = inst.operands[0].as_const().and_then(|id| cx[cx.strip_pointer_casts(id)].as_function());
            callee.is_none_or(|callee| addresses[callee].is_some())
        }
        op => op == Op::VaArg || module.called_intrinsic(inst).is_some_and(is_about_lists),
    };
    rewrite_module(module, wanted, |module, builder, id| {
        let inst = builder.body[id].clone();
        let align = lists.align(lists.cursor);
        let (list, cursor) = match (module.called_intrinsic(&inst), inst.op) {
            (Some(Intrinsic::VaStart), _) => {
                let buffer = Value::Param((builder.body.params.len() as u32).saturating_sub(1));
                if builder.body.params.last().is_none_or(|&last| !cx.is_pointer(last)) {
                    return Ok(Rewrite::Keep);
                }
                (inst.operands[1], builder.cast_pointer(buffer, lists.cursor))
            }
            (Some(Intrinsic::VaCopy), _) => (inst.operands[1], builder.load(lists.cursor, inst.operands[2], align)),
            (Some(_), _) => return Ok(Rewrite::Remove),
            (None, Op::Call { signature, convention, attributes }) => {
                let Some(called) = cx.signature(signature) else { return Ok(Rewrite::Keep) };
                let fixed = called.params.len();
                let buffer = lists.pack(module, builder, &inst.arguments()[fixed..], &cx[attributes], fixed);
                let attributes = cx.edit_attributes(attributes, |list| list.params.truncate(fixed));
                let call = &mut builder.body[id];
                call.op = Op::Call { signature: with_buffer(called), convention, attributes };
                call.operands.truncate(1 + fixed);
                call.operands.push(buffer);
                call.flags.remove(Flags::TAIL);
                return Ok(Rewrite::Keep);
            }
            (None, _) => return Ok(Rewrite::Replace(lists.take(builder, inst.operands[0], inst.ty))),
        };
        builder.store(cursor, list, align);
        Ok(Rewrite::Remove)
    })
}

fn is_about_lists(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::VaStart | Intrinsic::VaCopy | Intrinsic::VaEnd)
}

impl<'cx> Lists<'cx> {
    fn of(module: &Module<'cx>) -> Self {
        let (cx, mut space, mut copies_by_value) = (module.cx, AddressSpace::PRIVATE, true);
        for (_, body) in module.bodies() {
            for (_, inst) in body.iter() {
                copies_by_value &= inst.op != Op::VaArg;
                if module.called_intrinsic(inst) == Some(Intrinsic::VaStart)
                    && let Some(list) = body.definition(body.strip_pointer_casts(cx, inst.operands[1]))
                    && let Op::Alloca { allocated, .. } = list.op
                {
                    space = cx.address_space(allocated).unwrap_or(space);
                }
            }
        }
        Self {
            layout: module.layout(),
            size_type: module.size_type(),
            cursor: cx.opaque_pointer(space),
            copies_by_value,
        }
    }

    fn align(&self, ty: TypeId) -> u32 {
        self.layout.align(ty) as u32
    }

    /// A buffer with the arguments from the one at `first` on.
    fn pack(
        &self,
        module: &mut Module,
        builder: &mut Builder,
        arguments: &[Value],
        attributes: &Attributes,
        first: usize,
    ) -> Value {
        let cx = builder.cx;
        let copied = |index: usize| attributes.param(first + index).ty("byval").filter(|_| self.copies_by_value);
        let mut fields: Vec<TypeId> =
            (0..arguments.len()).map(|index| copied(index).unwrap_or(builder.type_of(arguments[index]))).collect();
        fields.extend(arguments.is_empty().then_some(TypeId::I8));
        let ty = cx.literal_struct(&fields);
        let buffer = builder.alloca(ty, self.align(ty));
        for (index, (&argument, &field)) in arguments.iter().zip(&fields).enumerate() {
            let place = builder.gep(ty, buffer, &[cx.i32(0).into(), cx.i32(index as u32).into()], true);
            if copied(index).is_some() {
                let size = cx.int(self.size_type, self.layout.size(field)).into();
                builder.call_intrinsic(
                    module,
                    Intrinsic::Memcpy,
                    TypeId::VOID,
                    &[place, argument, size, cx.bool(false).into()],
                );
            } else {
                builder.store(argument, place, self.align(field));
            }
        }
        buffer
    }

    /// The next argument of a list.
    fn take(&self, builder: &mut Builder, list: Value, ty: TypeId) -> Value {
        let (cx, align) = (builder.cx, self.align(ty));
        let cursor = builder.load(self.cursor, list, self.align(self.cursor));
        let address = builder.cast(CastOp::PtrToInt, cursor, self.size_type);
        let negated = builder.binary(BinaryOp::Sub, cx.zero(self.size_type), address);
        let padding = builder.binary_imm(BinaryOp::And, negated, i64::from(align) - 1);
        let place = builder.gep(TypeId::I8, cursor, &[padding], true);
        let next = builder.gep(TypeId::I8, place, &[cx.int(self.size_type, self.layout.size(ty)).into()], true);
        builder.store(next, list, self.align(self.cursor));
        builder.load(ty, place, align)
    }
}
