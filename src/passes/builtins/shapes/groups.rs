//! Broadcasts, whose source OpenCL C gives as up to three arguments and SPIR-V as a vector.

use super::{Arguments, Lowering, Raising, direct};
use crate::ir::Value;
use crate::mapping::builtins::{Affixes, Builtin};
use crate::mapping::mangling::Spelling;

const MAX_DIMENSIONS: u32 = 3;

pub fn lower_broadcast(site: &mut Lowering, row: &Builtin, affixes: Affixes, args: &[Value]) -> Option<Value> {
    let (&value, ids) = args.split_first()?;
    let source = match *ids {
        [] => return None,
        [id] => id,
        [first, ..] => {
            let ty = site.cx.vector_type(site.type_of(first), ids.len() as u32);
            site.compose(ty, ids)
        }
    };
    direct::lower(site, row, affixes, &[value, source])
}

pub fn raise_broadcast(site: &mut Raising, row: &Builtin, operands: &[Value]) -> Option<Value> {
    let &[_, value, source] = operands else { return None };
    let Some(dimensions) = site.cx.lanes(site.type_of(source)) else { return direct::raise(site, row, operands) };
    let affixes = direct::affixes(site, row, operands).filter(|_| dimensions <= MAX_DIMENSIONS)?;
    let (name, result) = (site.name(row, affixes)?, site.result);
    let mut arguments = Arguments::from_elem((value, Spelling::UNSIGNED), 1);
    arguments.extend((0..dimensions).map(|lane| (site.extract(source, lane), Spelling::UNSIGNED)));
    site.call_opencl(name, result, &arguments)
}
