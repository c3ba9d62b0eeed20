//! `SPV_EXT_relaxed_printf_string_address_space`.

use spirv::{Op, OpenclStd100Op};

use super::{Family, Need, Use, UseRule};
use crate::grammar::Extension;
use crate::ir::{self, AddressSpace};

pub const FAMILY: Family =
    Family { uses: &[UseRule { on: |each| each.is(Op::ExtInst), needs: for_its_format }], ..Family::EMPTY };

const REASON: &str = "SPV_EXT_relaxed_printf_string_address_space extension should be allowed to translate this \
    module, because this LLVM module contains the printf function with format string, whose address space is not \
    equal to 2 (constant).";

fn for_its_format(call: &Use) -> Option<Need> {
    let is_printf = matches!(call.inst.op, ir::Op::Spirv { op, .. } if op == OpenclStd100Op::printf.into());
    (is_printf && call.cx.address_space(call.operand_type(0))? != AddressSpace::CONSTANT)
        .then_some(Need::Extension(Extension::SPV_EXT_relaxed_printf_string_address_space, REASON))
}
