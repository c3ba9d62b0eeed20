//! Calls of `llvm.spv.*`, as the `__spirv_*` calls that mean the same.

use spirv::{Op, StorageClass};

use super::friendly;
use super::lowering::{Lowering, Values};
use super::variables::Variables;
use crate::error::{Result, bail};
use crate::ir::{AddressSpace, SpirvOp, Value};
use crate::mapping::builtins::{Affixes, FriendlyName, SpvIntrinsic};

pub fn lower(site: &mut Lowering, intrinsic: SpvIntrinsic, variables: &mut Variables) -> Result<Option<Value>> {
    let (cx, result) = (site.cx, site.result);
    let (op, leading): (SpirvOp, &[u32]) = match intrinsic {
        SpvIntrinsic::Variable(builtin) => return Ok(read(site, builtin as u32, variables)),
        SpvIntrinsic::Core(op, leading) => (op.into(), leading),
        SpvIntrinsic::Reduction(_, op) if cx.float_kind(result).is_some() => (op.into(), SpvIntrinsic::REDUCE),
        SpvIntrinsic::Reduction(op, _) => (op.into(), SpvIntrinsic::REDUCE),
        SpvIntrinsic::OpenCl(op) => (op.into(), &[]),
    };
    let mut operands: Values = leading.iter().map(|&word| cx.i32(word).into()).chain(site.args.clone()).collect();
    if op == Op::GenericCastToPtrExplicit.into() {
        let class = match cx.address_space(result) {
            Some(AddressSpace::GLOBAL) => StorageClass::CrossWorkgroup,
            Some(AddressSpace::LOCAL) => StorageClass::Workgroup,
            Some(AddressSpace::PRIVATE) => StorageClass::Function,
            _ => bail!(InvalidLlvmModule, "a generic pointer can be cast only to a global, local or private one"),
        };
        operands.push(cx.i32(class as u32).into());
    }
    friendly::lower(site, FriendlyName { op, affixes: Affixes::default(), unsigned_result: false }, operands).map(Some)
}

/// An index or a size is a `size_t` in SPIR-V, whatever the intrinsic returns.
fn read(site: &mut Lowering, builtin: u32, variables: &mut Variables) -> Option<Value> {
    let result = site.result;
    site.cx.int_bits(result)?;
    if !site.args.is_empty() || builtin == spirv::BuiltIn::LocalInvocationIndex as u32 {
        site.result = site.size_type;
    }
    let value = variables.read(site, builtin, None)?;
    Some(site.resize_int(value, result, false))
}
