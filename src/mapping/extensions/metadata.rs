//! Metadata that stands for a decoration, an execution mode, a loop control or a memory access bit.
//!
//! The rows here are those of core SPIR-V; an extension's file lists its own in `Family::metadata`.

use spirv::{ExecutionMode, LoopControl, MemoryAccess};

use crate::grammar::OperandKind;
use crate::ir::{ConstId, Context, MetadataId, Module, TypeId, Value};

/// Of the rows for one key, or for one token, the first whose form does not decline is used.
///
/// A row whose token needs an extension that is not allowed is passed over, unless it is binding.
pub struct MetadataRow {
    pub holder: Holder,
    pub key: &'static str,
    /// A loop's may be several bits, of which only the highest has operands.
    pub token: u32,
    pub form: Form,
    /// Whether it is more than a hint, so that the module is refused without the extension.
    pub is_binding: bool,
}

/// What the metadata is attached to.
#[derive(Clone, Copy)]
pub enum Holder {
    /// A kernel, which gets an execution mode.
    Kernel,
    /// A function, which gets a decoration.
    Function,
    /// A function, with one operand for each parameter. Those that are not `absent` give theirs a decoration.
    Parameters { absent: fn(&Context) -> ConstId },
    /// A variable, which gets a decoration.
    Global,
    /// A load or a store, which gets a memory access bit.
    Access,
    /// An operand of `llvm.loop`, which starts with the key. The loop gets a control.
    Loop,
}

impl Holder {
    pub fn token_kind(self) -> OperandKind {
        match self {
            Self::Kernel => OperandKind::ExecutionMode,
            Self::Function | Self::Parameters { .. } | Self::Global => OperandKind::Decoration,
            Self::Access => OperandKind::MemoryAccess,
            Self::Loop => OperandKind::LoopControl,
        }
    }
}

/// Converts between the operands of the metadata and those of the token. `None` declines.
#[derive(Clone, Copy)]
pub struct Form {
    pub lower: fn(&Module, &[MetadataId]) -> Option<Vec<Value>>,
    pub raise: fn(&mut Module, &[Value]) -> Option<Vec<MetadataId>>,
}

impl Form {
    /// Neither has operands.
    pub const BARE: Self = Self { lower: |_, _| Some(Vec::new()), raise: |_, _| Some(Vec::new()) };

    /// `!{i32 1}` for a token without operands.
    pub const SWITCH: Self = Self {
        lower: |module, operands| (module.md_as_int(*operands.first()?)? != 0).then(Vec::new),
        raise: |module, _| Some(vec![module.md_i32(1)]),
    };

    /// An `i32` for each literal.
    pub const NUMBERS: Self = Self { lower: lower_numbers, raise: raise_numbers };

    /// Three sizes, of which the metadata may leave out those that are 1.
    pub const SIZES: Self = Self {
        lower: |module, operands| {
            let mut sizes = lower_numbers(module, operands)?;
            sizes.resize(3, Value::Literal(1));
            Some(sizes)
        },
        raise: raise_numbers,
    };

    /// Unrolling completely is said as unrolling by a count of 1.
    const COUNT_OF_ONE: Self = Self {
        lower: |_, _| Some(vec![Value::Literal(1)]),
        raise: |_, operands| (operands == [Value::Literal(1)]).then(Vec::new),
    };

    const VECTOR_TYPE: Self = Self { lower: lower_vector_type, raise: raise_vector_type };
}

fn lower_numbers(module: &Module, operands: &[MetadataId]) -> Option<Vec<Value>> {
    operands.iter().map(|&operand| Some(Value::Literal(module.md_as_int(operand)? as u32))).collect()
}

fn raise_numbers(module: &mut Module, operands: &[Value]) -> Option<Vec<MetadataId>> {
    let cx = module.cx;
    let number = |operand: Value| operand.as_literal().or_else(|| cx.as_int(operand)?.try_into().ok());
    operands.iter().map(|&operand| Some(module.md_i32(number(operand)?))).collect()
}

/// By their numbers in the low half of the operand of `VecTypeHint`, whose high half is the count of lanes.
const HINTED_SCALARS: [TypeId; 7] =
    [TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64, TypeId::F16, TypeId::F32, TypeId::F64];

fn lower_vector_type(module: &Module, operands: &[MetadataId]) -> Option<Vec<Value>> {
    let cx = module.cx;
    let ty = cx.const_type(module.md_as_constant(*operands.first()?)?);
    let scalar = HINTED_SCALARS.iter().position(|&scalar| scalar == cx.scalar(ty))?;
    Some(vec![Value::Literal(cx.lanes(ty).unwrap_or(0) << u16::BITS | scalar as u32)])
}

fn raise_vector_type(module: &mut Module, operands: &[Value]) -> Option<Vec<MetadataId>> {
    let (cx, word) = (module.cx, operands.first()?.as_literal()?);
    let (scalar, lanes) = (*HINTED_SCALARS.get(usize::from(word as u16))?, word >> u16::BITS);
    let ty = if lanes > 1 { cx.vector_type(scalar, lanes) } else { scalar };
    // The hint does not keep the sign, so every type is called signed.
    Some(vec![module.md_constant(cx.undef(ty)), module.md_i32(1)])
}

impl MetadataRow {
    pub const fn new(holder: Holder, key: &'static str, token: u32, form: Form) -> Self {
        Self { holder, key, token, form, is_binding: false }
    }

    pub const fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }
}

pub(super) const fn kernel(key: &'static str, mode: ExecutionMode, form: Form) -> MetadataRow {
    MetadataRow::new(Holder::Kernel, key, mode as u32, form)
}

pub(super) const fn hint(key: &'static str, control: LoopControl, form: Form) -> MetadataRow {
    MetadataRow::new(Holder::Loop, key, control.bits(), form)
}

/// The key that drivers read, and the one that release 23 of the Khronos translator has in its place.
pub const SUB_GROUP_SIZE_KEYS: [&str; 2] = ["intel_reqd_sub_group_size", "reqd_sub_group_size"];

static CORE: &[MetadataRow] = &[
    kernel("reqd_work_group_size", ExecutionMode::LocalSize, Form::SIZES),
    kernel("reqd_work_group_size", ExecutionMode::LocalSizeId, Form::SIZES),
    kernel("work_group_size_hint", ExecutionMode::LocalSizeHint, Form::SIZES),
    kernel("work_group_size_hint", ExecutionMode::LocalSizeHintId, Form::SIZES),
    kernel("vec_type_hint", ExecutionMode::VecTypeHint, Form::VECTOR_TYPE),
    kernel(SUB_GROUP_SIZE_KEYS[0], ExecutionMode::SubgroupSize, Form::NUMBERS),
    kernel(SUB_GROUP_SIZE_KEYS[1], ExecutionMode::SubgroupSize, Form::NUMBERS),
    MetadataRow::new(Holder::Access, "nontemporal", MemoryAccess::NONTEMPORAL.bits(), Form::SWITCH),
    hint("llvm.loop.unroll.full", LoopControl::UNROLL.union(LoopControl::PARTIAL_COUNT), Form::COUNT_OF_ONE),
    hint("llvm.loop.unroll.enable", LoopControl::UNROLL, Form::BARE),
    hint("llvm.loop.unroll.full", LoopControl::UNROLL, Form::BARE),
    hint("llvm.loop.unroll.disable", LoopControl::DONT_UNROLL, Form::BARE),
    hint("llvm.loop.ivdep.enable", LoopControl::DEPENDENCY_INFINITE, Form::BARE),
    hint("llvm.loop.ivdep.safelen", LoopControl::DEPENDENCY_LENGTH, Form::NUMBERS),
    hint("llvm.loop.unroll.count", LoopControl::PARTIAL_COUNT, Form::NUMBERS),
];

/// An extension's row comes before a core row for the same key, so that it can take over some of the values.
pub fn rows() -> impl Iterator<Item = &'static MetadataRow> {
    super::rows(|family| family.metadata).chain(CORE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar;

    #[test]
    fn every_row_reads_back_what_it_writes() {
        let cx = Context::default();
        let mut module = Module::new(&cx);
        let mut only_read = Vec::new();
        for row in rows() {
            let kind = row.holder.token_kind();
            let token = if grammar::is_mask(kind) { grammar::bits(row.token).last().unwrap() } else { row.token };
            let count = grammar::enumerant(kind, token).unwrap().parameters.len();
            let mut written = 0;
            for operands in [0, 1].map(|word| vec![Value::Literal(word); count]) {
                if let Some(nodes) = (row.form.raise)(&mut module, &operands) {
                    assert_eq!((row.form.lower)(&module, &nodes), Some(operands), "{}", row.key);
                    written += 1;
                }
            }
            only_read.extend((written == 0).then_some(row.key));
        }
        assert_eq!(only_read, ["disable_loop_pipelining"]);
    }
}
