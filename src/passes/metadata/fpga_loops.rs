//! The FPGA loop controls that are not one hint for one bit: trip counts, independent arrays, and coalescing fully.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::LoopControl as Bits;

use super::loops::Controls;
use super::rows::operands;
use crate::ir::*;

const COUNTS: u32 = Bits::LOOP_COUNT_ALTERA.bits();
const ARRAYS: u32 = Bits::DEPENDENCY_ARRAY_ALTERA.bits();
const COALESCE: u32 = Bits::LOOP_COALESCE_ALTERA.bits();

/// Each is two words of the control, and -1 if it is not known.
const COUNT_KEYS: [&str; 3] =
    ["llvm.loop.intel.loopcount_min", "llvm.loop.intel.loopcount_max", "llvm.loop.intel.loopcount_avg"];
const UNKNOWN_COUNT: u64 = u64::MAX;
const COALESCE_FULLY: &str = "llvm.loop.coalesce.enable";
/// Lists index groups, and then perhaps the distance within which their accesses are independent.
const INDEPENDENT: &str = "llvm.loop.parallel_access_indices";
/// On a GEP: its index group, or a list of one for each loop around it.
const INDEX_GROUP: &str = "llvm.index.group";

/// The arrays that the GEPs of each index group index, in the order of the code.
pub(super) type IndexGroups = FxHashMap<MetadataId, Vec<Value>>;

pub(super) fn index_groups(module: &Module, body: &Body) -> IndexGroups {
    let mut groups = IndexGroups::default();
    for (_, inst) in body.iter() {
        let (Op::Gep { .. }, Some(node)) = (inst.op, inst.metadata(module.cx, INDEX_GROUP)) else { continue };
        for group in groups_in(module, node) {
            let (arrays, array) = (groups.entry(group).or_default(), indexed_array(body, inst));
            if !arrays.contains(&array) {
                arrays.push(array);
            }
        }
    }
    groups
}

fn groups_in(module: &Module, node: MetadataId) -> Vec<MetadataId> {
    Some(operands(module, node)).filter(|listed| !listed.is_empty()).unwrap_or_else(|| vec![node])
}

/// What a GEP indexes: an array, or the place that its pointer was loaded from.
fn indexed_array(body: &Body, gep: &Inst) -> Value {
    let source = |value: Value, wanted: fn(Op) -> bool| {
        body.definition(value).filter(|inst| wanted(inst.op)).map_or(value, |inst| inst.operands[0])
    };
    let uncast = |value| source(value, |op| op == Op::Cast(CastOp::Bitcast));
    uncast(source(uncast(gep.operands[0]), |op| matches!(op, Op::Load { .. })))
}

pub(super) fn lower(module: &Module, node: MetadataId, groups: &IndexGroups, controls: &mut Controls) {
    let (mut counts, mut arrays) = ([UNKNOWN_COUNT; 3], Vec::new());
    for hint in operands(module, node).into_iter().filter(|&hint| hint != node) {
        let wrapped = || module.md_string_at(module.md_operand(hint, 0)?, 0);
        match module.md_string_at(hint, 0).or_else(wrapped) {
            Some(COALESCE_FULLY) => drop(controls.insert(COALESCE, vec![Value::Literal(0)])),
            Some(INDEPENDENT) => {
                let listed = operands(module, hint);
                let distance =
                    Value::Literal(listed.last().and_then(|&last| module.md_as_int(last)).unwrap_or(0) as u32);
                arrays.extend(
                    listed.iter().filter_map(|group| groups.get(group)).flatten().flat_map(|&array| [array, distance]),
                );
            }
            key => {
                if let Some(index) = COUNT_KEYS.iter().position(|&known| Some(known) == key) {
                    counts[index] = module.md_int_at(hint, 1).unwrap_or(UNKNOWN_COUNT);
                }
            }
        }
    }
    if counts != [UNKNOWN_COUNT; 3] {
        controls.insert(
            COUNTS,
            counts.iter().flat_map(|&count| [count as u32, (count >> 32) as u32]).map(Value::Literal).collect(),
        );
    }
    if !arrays.is_empty() {
        arrays.insert(0, Value::Literal(arrays.len() as u32 / 2));
        controls.insert(ARRAYS, arrays);
    }
}

/// Takes these controls out, and returns their hints, each with its bit. `blocks` are those of the loop.
pub(super) fn raise(
    module: &mut Module,
    body: &mut Body,
    blocks: impl FnOnce() -> Vec<BlockId>,
    controls: &mut Controls,
) -> Vec<(u32, MetadataId)> {
    let mut hints = Vec::new();
    if controls.get(&COALESCE).is_some_and(|depth| *depth == [Value::Literal(0)]) {
        controls.remove(&COALESCE);
        // FPGA compilers look for this hint one level down.
        let key = module.md_string(COALESCE_FULLY);
        let hint = module.md_tuple(&[key]);
        hints.push((COALESCE, module.md_tuple(&[hint])));
    }
    for (key, words) in COUNT_KEYS.into_iter().zip(controls.remove(&COUNTS).unwrap_or_default().chunks_exact(2)) {
        let count = words.iter().rev().fold(0, |high, word| high << 32 | u64::from(word.as_literal().unwrap_or(0)));
        if count != UNKNOWN_COUNT {
            let nodes = [module.md_string(key), module.md_constant(module.cx.i64(count))];
            hints.push((COUNTS, module.md_tuple(&nodes)));
        }
    }
    if let Some([_, pairs @ ..]) = controls.remove(&ARRAYS).as_deref() {
        hints.extend(independent_arrays(module, body, &blocks(), pairs).into_iter().map(|hint| (ARRAYS, hint)));
    }
    hints
}

/// Gives each array an index group of this loop, and returns a hint for each distance.
fn independent_arrays(module: &mut Module, body: &mut Body, blocks: &[BlockId], pairs: &[Value]) -> Vec<MetadataId> {
    let cx = module.cx;
    let mut groups = FxHashMap::<Operands, MetadataId>::default();
    let mut group_of_array = FxHashMap::default();
    let mut by_distance = BTreeMap::<u32, Vec<MetadataId>>::new();
    for pair in pairs.chunks_exact(2) {
        // Equal addresses of a closure's member are one array.
        let member = body.definition(pair[0]).filter(|inst| matches!(inst.op, Op::Gep { .. }));
        let group =
            *groups.entry(member.map_or_else(|| pair[..1].into(), |gep| gep.operands.clone())).or_insert_with(|| {
                let group = module.metadata.push(Metadata::Tuple { operands: Box::default(), distinct: true });
                by_distance.entry(pair[1].as_literal().unwrap_or(0)).or_default().push(group);
                group
            });
        group_of_array.insert(pair[0], group);
    }
    for id in blocks.iter().flat_map(|&block| &body[block].insts).copied().collect::<Vec<_>>() {
        let Op::Gep { .. } = body[id].op else { continue };
        let Some(&group) = group_of_array.get(&indexed_array(body, &body[id])) else { continue };
        let node = body[id]
            .metadata(cx, INDEX_GROUP)
            .map_or(group, |outer| module.md_tuple(&[groups_in(module, outer), vec![group]].concat()));
        body[id].extras_mut().metadata.set(cx, INDEX_GROUP, node);
    }
    let hint = |(distance, mut nodes): (u32, Vec<MetadataId>)| {
        nodes.insert(0, module.md_string(INDEPENDENT));
        nodes.extend((distance != 0).then(|| module.md_i32(distance)));
        module.md_tuple(&nodes)
    };
    by_distance.into_iter().map(hint).collect()
}
