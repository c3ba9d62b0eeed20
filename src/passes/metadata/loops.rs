//! Loop hints. LLVM attaches them to the edges back to a loop's header, and SPIR-V to the header itself.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::{Capability, LoopControl as Bits};

use super::fpga_loops;
use super::rows::operands;
use crate::grammar::{self, Extension, OperandCursor, OperandKind};
use crate::ir::{
    Block, BlockId, Body, Dominators, Inst, LoopControl, LoopHint, MetadataId, Module, Op, Predecessors, SideTable,
    TypeId, Value,
};
use crate::mapping::availability::is_available;
use crate::mapping::extensions::metadata::{Holder, MetadataRow, rows};
use crate::options::Options;

const LOOP: &str = "llvm.loop";

/// The operands of each bit of a loop control.
pub(super) type Controls = BTreeMap<u32, Vec<Value>>;

/// For each header, edges that leave its loop.
type Exits = SideTable<BlockId, Vec<(BlockId, BlockId)>>;

/// Where each block is in the layout. A new one has the place of the block that it is to follow.
type Places = SideTable<BlockId, usize>;

fn loop_rows() -> impl Iterator<Item = &'static MetadataRow> {
    rows().filter(|row| matches!(row.holder, Holder::Loop))
}

fn highest_bit(mask: u32) -> u32 {
    grammar::bits(mask).last().unwrap_or(0)
}

/// The edges of a body that close loops.
struct Loops {
    predecessors: Predecessors,
    dominators: Dominators,
}

impl Loops {
    fn new(body: &Body) -> Self {
        let predecessors = body.predecessors();
        Self { dominators: Dominators::new(body, &predecessors), predecessors }
    }

    fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.dominators.is_reachable(from) && self.dominators.dominates(to, from)
    }

    fn latches(&self, header: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors[header].iter().copied().filter(move |&from| self.is_back_edge(from, header))
    }

    fn header_after(&self, body: &Body, latch: BlockId) -> Option<BlockId> {
        body.successors(latch).find(|&to| self.is_back_edge(latch, to))
    }

    /// Whether a block leads back to itself other than through the header of a loop around it.
    fn closes_other_cycle(&self, body: &Body, latch: BlockId) -> bool {
        let (mut seen, mut work) = (SideTable::<BlockId, bool>::default(), vec![latch]);
        while let Some(block) = work.pop() {
            let forward = body.successors(block).filter(|&to| !self.is_back_edge(block, to));
            work.extend(forward.filter(|&to| !std::mem::replace(&mut seen[to], true)));
        }
        seen[latch]
    }

    /// Whether some cycle has several entries.
    fn is_irreducible(&self, body: &Body) -> bool {
        let mut is_earlier = SideTable::<BlockId, bool>::default();
        body.reverse_postorder().into_iter().any(|block| {
            is_earlier[block] = true;
            body.successors(block).any(|to| is_earlier[to] && !self.is_back_edge(block, to))
        })
    }

    /// The blocks of a loop, from its header. A loop that is in `nests` already has its header for all its blocks.
    fn members(&self, header: BlockId, nests: &mut Nests) -> Vec<BlockId> {
        let (mut members, mut work) = (vec![header], self.latches(header).collect::<Vec<_>>());
        while let Some(block) = work.pop() {
            let block = nests.outermost(block);
            if block != header && self.dominators.is_reachable(block) {
                nests.0.insert(block, header);
                members.push(block);
                work.extend(&self.predecessors[block]);
            }
        }
        members
    }

    /// The exits of each loop's header, its other blocks and its latches. Inner loops go first, and are walked once.
    fn exits(&self, body: &Body) -> Exits {
        let (mut nests, mut exits) = (Nests::default(), Exits::default());
        for header in body.reverse_postorder().into_iter().rev().filter(|&block| self.latches(block).next().is_some()) {
            let sources = self.members(header, &mut nests).into_iter().chain(self.latches(header));
            let edges = sources.flat_map(|from| body.successors(from).map(move |to| (from, to)));
            exits[header] = edges.filter(|&(_, to)| nests.outermost(to) != header).collect();
        }
        exits
    }
}

/// For a block, the header of a loop around it: a union-find structure.
#[derive(Default)]
struct Nests(FxHashMap<BlockId, BlockId>);

impl Nests {
    /// The header of the outermost loop so far that has this block; the block itself if none has.
    fn outermost(&mut self, mut block: BlockId) -> BlockId {
        while let Some(&header) = self.0.get(&block) {
            let above = self.0.get(&header).copied().unwrap_or(header);
            self.0.insert(block, above);
            block = above;
        }
        block
    }
}

pub fn lower(module: &mut Module, options: &Options) {
    let is_usable =
        |row: &&MetadataRow| grammar::bits(row.token).all(|bit| is_available(options, OperandKind::LoopControl, bit));
    let rows: Vec<&MetadataRow> = loop_rows().filter(is_usable).collect();
    let may_be_bare = is_available(options, OperandKind::Capability, Capability::UnstructuredLoopControlsINTEL as u32);
    let for_fpga = options.allows(Extension::SPV_INTEL_fpga_loop_controls);
    for id in module.functions.ids() {
        module.with_body(id, |module, body| {
            let groups = for_fpga.then(|| fpga_loops::index_groups(module, body));
            let hinted = |&latch: &BlockId| {
                let node = body[body.terminator(latch)?].metadata(module.cx, LOOP)?;
                let mut controls = controls(module, node, &rows);
                if let Some(groups) = &groups {
                    fpga_loops::lower(module, node, groups, &mut controls);
                }
                Some((latch, control(controls)?))
            };
            let hinted: Vec<(BlockId, LoopControl)> = body.layout.iter().filter_map(hinted).collect();
            if hinted.is_empty() {
                return;
            }
            let loops = Loops::new(body);
            let mut strays = hinted.iter().filter(|&&(latch, _)| loops.header_after(body, latch).is_none());
            if loops.is_irreducible(body) && strays.any(|&(latch, _)| loops.closes_other_cycle(body, latch)) {
                let name = module.function_name(id);
                module.warnings.push(format!("a loop hint in @{name} is dropped: its cycle has several entries"));
            }
            place_hints(body, &loops, hinted, may_be_bare);
        });
    }
}

fn controls(module: &Module, node: MetadataId, rows: &[&MetadataRow]) -> Controls {
    let mut controls = Controls::new();
    for hint in operands(module, node) {
        let Some(key) = module.md_string_at(hint, 0) else { continue };
        let mut candidates = rows.iter().filter(|row| row.key == key);
        let found =
            candidates.find_map(|row| Some((row.token, (row.form.lower)(module, &operands(module, hint)[1..])?)));
        if let Some((token, values)) = found {
            controls.extend(grammar::bits(token).map(|bit| (bit, Vec::new())));
            controls.insert(highest_bit(token), values);
        }
    }
    if controls.contains_key(&Bits::DONT_UNROLL.bits()) {
        controls.retain(|&bit, _| bit & (Bits::UNROLL | Bits::PARTIAL_COUNT).bits() == 0);
    }
    controls
}

fn control(controls: Controls) -> Option<LoopControl> {
    let kind = controls.keys().sum();
    (kind != 0).then(|| LoopControl { kind, operands: controls.into_values().flatten().collect() })
}

/// A loop that has no exit of its own to be its merge block gets an unreachable one.
fn place_hints(body: &mut Body, loops: &Loops, hinted: Vec<(BlockId, LoopControl)>, may_be_bare: bool) {
    let (mut is_header, mut is_merge) = (SideTable::<BlockId, bool>::default(), SideTable::<BlockId, bool>::default());
    let (exits, mut placed) = (loops.exits(body), Vec::new());
    for (latch, control) in hinted.into_iter().rev() {
        let Some(header) = loops.header_after(body, latch) else { continue };
        if std::mem::replace(&mut is_header[header], true) {
            continue;
        }
        let only_jumps = body.successors(header).count() == 1 && body.successors(latch).count() == 1;
        let structure = (!(may_be_bare && only_jumps)).then(|| {
            let from_latch = exits[header].iter().filter(|&&(from, _)| from == latch);
            let exit = from_latch.chain(&exits[header]).map(|&(_, to)| to).find(|&exit| !is_merge[exit]);
            let merge = exit.unwrap_or_else(|| {
                let block = body.append_block(None);
                body.append(block, Inst::new(Op::Unreachable, TypeId::VOID, &[]));
                block
            });
            is_merge[merge] = true;
            (merge, latch)
        });
        placed.push((header, LoopHint { control, structure }));
    }
    let mut followers = SideTable::<BlockId, Option<BlockId>>::default();
    for (header, hint) in placed {
        followers[header] = split_off_switch(body, header);
        if let Some(branch) = body.terminator(header) {
            body[branch].extras_mut().loop_hint = Some(hint);
        }
    }
    body.layout = body.layout.iter().flat_map(|&block| std::iter::once(block).chain(followers[block])).collect();
}

/// A header must end in a branch. Returns the block that its switch has moved to, which is not yet in the layout.
fn split_off_switch(body: &mut Body, header: BlockId) -> Option<BlockId> {
    let switch = body.terminator(header).filter(|&last| body[last].op == Op::Switch)?;
    body[header].insts.pop();
    let rest = body.blocks.push(Block { name: None, insts: vec![switch] });
    body.append(header, Inst::new(Op::Branch, TypeId::VOID, &[rest.into()]));
    let mut successors: Vec<BlockId> = body.successors(rest).collect();
    successors.sort_unstable();
    successors.dedup();
    for phi in successors.into_iter().flat_map(|block| body.phis(block)).collect::<Vec<_>>() {
        body[phi].operands.iter_mut().filter(|operand| **operand == header.into()).for_each(|from| *from = rest.into());
    }
    Some(rest)
}

pub fn raise(module: &mut Module) {
    for id in module.functions.ids() {
        module.with_body(id, |module, body| {
            if !body.with_extras().any(|(_, inst)| inst.op.is_terminator()) {
                return;
            }
            let (mut loops, mut places) = (None, Places::default());
            for block in body.layout.clone() {
                if let Some(controls) = body.take_loop_hint(block).and_then(|(_, hint)| split(&hint.control)) {
                    let loops = loops.get_or_insert_with(|| {
                        body.layout.iter().enumerate().for_each(|(place, &block)| places[block] = place);
                        Loops::new(body)
                    });
                    attach(module, body, loops, &mut places, block, controls);
                }
            }
            body.layout.sort_by_key(|&block| places[block]);
        });
    }
}

/// `OpLoopControlINTEL` may also stand at the end of the loop.
fn attach(
    module: &mut Module,
    body: &mut Body,
    loops: &Loops,
    places: &mut Places,
    hinted: BlockId,
    mut controls: Controls,
) {
    let is_header = loops.latches(hinted).next().is_some();
    let Some(header) = (if is_header { Some(hinted) } else { loops.header_after(body, hinted) }) else { return };
    let hints = fpga_loops::raise(module, body, || loops.members(header, &mut Nests::default()), &mut controls);
    let Some(node) = loop_node(module, controls, hints) else { return };
    for latch in join_latches(body, places, header, loops.latches(header).collect()) {
        if let Some(branch) = body.terminator(latch) {
            body[branch].extras_mut().metadata.set(module.cx, LOOP, node);
        }
    }
}

/// Leads all edges back to a header through one new block, where no phi tells them apart: FPGA compilers expect a
/// loop's hints in one place. Returns the latches.
fn join_latches(body: &mut Body, places: &mut Places, header: BlockId, latches: Vec<BlockId>) -> Vec<BlockId> {
    let last = (latches.len() > 1).then(|| latches.iter().map(|&latch| places[latch]).max()).flatten();
    let Some(last) = last.filter(|_| body.phis(header).next().is_none()) else { return latches };
    let joined = body.append_block(None);
    places[joined] = last;
    body.append(joined, Inst::new(Op::Branch, TypeId::VOID, &[header.into()]));
    for branch in latches.iter().filter_map(|&latch| body.terminator(latch)).collect::<Vec<_>>() {
        body[branch]
            .operands
            .iter_mut()
            .filter(|target| **target == header.into())
            .for_each(|target| *target = joined.into());
    }
    vec![joined]
}

fn split(control: &LoopControl) -> Option<Controls> {
    let (mut controls, mut rest) = (Controls::new(), &control.operands[..]);
    for bit in grammar::bits(control.kind) {
        let mut layout = OperandCursor::new(&[]);
        layout.accept(OperandKind::LoopControl, bit).then_some(())?;
        let mut takes =
            |value: &Value| layout.next_kind().is_some_and(|kind| layout.accept(kind, value.as_literal().unwrap_or(0)));
        let (own, later) = rest.split_at(rest.iter().take_while(|value| takes(value)).count());
        controls.insert(bit, own.to_vec());
        rest = later;
    }
    Some(controls)
}

/// `hints` are those that are known already, each with its bit.
fn loop_node(module: &mut Module, mut controls: Controls, mut hints: Vec<(u32, MetadataId)>) -> Option<MetadataId> {
    for row in loop_rows() {
        if grammar::bits(row.token).all(|bit| controls.contains_key(&bit))
            && let Some(mut nodes) = (row.form.raise)(module, controls.get(&highest_bit(row.token))?)
        {
            controls.retain(|&bit, _| bit & row.token == 0);
            nodes.insert(0, module.md_string(row.key));
            hints.push((row.token, module.md_tuple(&nodes)));
        }
    }
    hints.sort_by_key(|&(token, _)| token);
    let hints: Vec<MetadataId> = hints.into_iter().map(|(_, hint)| hint).collect();
    (!hints.is_empty()).then(|| module.md_self_referential(&hints))
}
