//! Warps: 32 consecutive threads of a block, in the order x, y, z.
//!
//! `calls` says every operation of a warp with four [`Primitive`]s. They become operations of sub-groups. But a device
//! may cut its sub-groups otherwise, such as row by row, so each kernel first looks at them. If they are not warps it
//! runs a second copy of itself, which does the primitives in local memory (`portable`), or says why it cannot.
//! A kernel whose threads wait for each other in a loop (`waits`) has only that copy.

mod aggregate_results;
mod one_call;
mod portable;
mod sub_groups;
mod waits;

use spirv::ExecutionMode::SubgroupSize;

use super::barriers::is_barrier;
use super::messages::print_line;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;
use crate::mapping::mangling::base_name;
use crate::options::Options;

pub const WARP_SIZE: u32 = 32;
/// The most that a block can have in CUDA.
pub const MAX_THREADS: u32 = 1024;

/// The most instructions of a second copy that was not asked for. Drivers are slow to build a large one.
const MAX_SPARE_COPY: usize = 10_000;
/// About what a primitive or a barrier adds to such a copy.
const MEETING_SIZE: usize = 30;

/// A declared function whose first argument is the member mask.
#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    /// The members that have not returned.
    Members,
    /// Those of them whose truth value is true.
    Ballot,
    /// Takes a word and a lane, and gives that lane's word.
    Shuffle,
    /// Orders the members' accesses to memory.
    Synchronise,
}

impl Primitive {
    /// As a constant mask: the lanes that are at the same instruction. No real mask lacks the caller's own lane.
    pub const CONVERGED: u32 = 0;

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Members => "warp.members",
            Self::Ballot => "warp.ballot",
            Self::Shuffle => "warp.shuffle",
            Self::Synchronise => "warp.synchronise",
        }
    }

    pub fn ty(self, cx: &Context) -> TypeId {
        match self {
            Self::Members => cx.function_type(TypeId::I32, &[TypeId::I32]),
            Self::Ballot => cx.function_type(TypeId::I32, &[TypeId::I32, TypeId::BOOL]),
            Self::Shuffle => cx.function_type(TypeId::I32, &[TypeId::I32; 3]),
            Self::Synchronise => cx.function_type(TypeId::VOID, &[TypeId::I32]),
        }
    }

    fn declared_as(module: &Module, id: FunctionId) -> Option<Self> {
        let all = [Self::Members, Self::Ballot, Self::Shuffle, Self::Synchronise];
        all.into_iter().find(|primitive| module.function_name(id) == primitive.symbol())
    }

    pub fn of(module: &Module, inst: &Inst) -> Option<Self> {
        Self::declared_as(module, module.callee(inst)?)
    }
}

/// Address spaces must be SPIR's.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    lower_primitives(module, options)?;
    // Intel's runtime lacks the linear index in SPIR-V. It is spelt out last, so as not to count as reading the rows.
    let is_rank = |module: &Module, inst: &Inst| {
        module.callee(inst).is_some_and(|callee| module.function_name(callee) == "_Z19get_local_linear_idv")
    };
    module.rewrite_calls(is_rank, |module, builder, _, _| {
        let rank = rank(module, builder);
        Rewrite::Replace(builder.resize_int(rank, TypeId::I64, false))
    });
    Ok(())
}

fn lower_primitives(module: &mut Module, options: &Options) -> Result<()> {
    let waits = waits::give_way(module);
    let waits = CallGraph::new(module).reaching(|id| waits[id]);
    aggregate_results::inline(module)?;
    let mut primitives = module.functions.ids();
    primitives.retain(|&id| Primitive::declared_as(module, id).is_some());
    if primitives.is_empty() {
        return Ok(());
    }
    let survey = Survey::of(module);
    let mut kernels = module.functions.ids();
    kernels.retain(|&id| module.functions[id].is_kernel() && survey.uses_warps[id]);
    let mut board = None;
    for kernel in kernels {
        let is_worth_copying = survey.reads_rows[kernel] && survey.copy_size[kernel] <= MAX_SPARE_COPY;
        let is_portable = options.cuda_portable_warps || waits[kernel];
        let copy = (is_portable || is_worth_copying).then(|| {
            let board = board.get_or_insert_with(|| portable::Board::new(module));
            board.copy_kernel(module, kernel, &survey.meets)
        });
        match copy.transpose().map_err(|error| error.in_function(module.function_name(kernel)))? {
            Some(copy) if is_portable => {
                module.functions[kernel].body = Some(module.forwarding_body(copy));
            }
            copy => check_sub_groups_first(module, kernel, copy),
        }
    }
    module.remove_uncalled(|_, _| true);
    sub_groups::lower(module);
    primitives.into_iter().for_each(|id| module.functions.remove(id));
    Ok(())
}

/// What each function does, itself or through its callees.
struct Survey {
    uses_warps: SideTable<FunctionId, bool>,
    /// Whether it has a primitive or a barrier.
    meets: SideTable<FunctionId, bool>,
    /// Whether it reads `threadIdx.y` or `.z`. A kernel that does not is hardly launched with several rows.
    reads_rows: SideTable<FunctionId, bool>,
    /// Its instructions, once all that meets is inlined.
    copy_size: SideTable<FunctionId, usize>,
}

impl Survey {
    fn of(module: &Module) -> Self {
        let calls = CallGraph::new(module);
        let code = |id: FunctionId| module.functions[id].body.iter().flat_map(Body::special).map(|(_, inst)| inst);
        let is_meeting = |inst: &Inst| is_barrier(inst) || Primitive::of(module, inst).is_some();
        let is_row = |inst: &Inst| {
            module.callee(inst).is_some_and(|callee| base_name(module.function_name(callee)) == "get_local_id")
                && inst.arguments().iter().any(|&axis| module.cx.as_int(axis) != Some(0))
        };
        let uses_warps = calls.reaching(|id| code(id).any(|inst| Primitive::of(module, inst).is_some()));
        let (meets, reads_rows) =
            (calls.reaching(|id| code(id).any(is_meeting)), calls.reaching(|id| code(id).any(is_row)));
        let mut copy_size = SideTable::<FunctionId, usize>::default();
        for &id in calls.bottom_up.iter().filter(|&&id| meets[id]) {
            let added = |inst| match is_meeting(inst) {
                true => MEETING_SIZE,
                false => module.callee(inst).map_or(0, |callee| copy_size[callee]),
            };
            let own = module.functions[id].body.iter().flat_map(Body::iter).filter(|(_, inst)| !inst.op.is_debug());
            copy_size[id] = code(id).map(added).fold(own.count(), usize::saturating_add);
        }
        Self { uses_warps, meets, reads_rows, copy_size }
    }
}

/// Makes a kernel go on only if its sub-groups are warps. Otherwise it runs the `copy`, or stops.
fn check_sub_groups_first(module: &mut Module, kernel: FunctionId, copy: Option<FunctionId>) {
    let cx = module.cx;
    module.functions[kernel].execution_modes.push(ExecutionMode::with_literals(SubgroupSize as u32, &[WARP_SIZE]));
    module.with_body(kernel, |module, body| {
        let (start, allocas) = (body.entry(), body.take_static_allocas(cx));
        let entry = body.blocks.push(Block { name: cx.name("launch"), insts: allocas });
        body.layout.insert(0, entry);
        let builder = &mut Builder::new(cx, body, entry);
        let (are_warps, otherwise) = (sub_groups::are_warps(module, builder), builder.new_block("no.warps"));
        builder.cond_branch(are_warps, start, otherwise);
        builder.block = otherwise;
        match copy {
            Some(copy) => {
                let arguments = Vec::from_iter((0..builder.body.params.len() as u32).map(Value::Param));
                builder.call(module, copy, &arguments);
            }
            None => explain(module, builder, kernel),
        }
        builder.ret(None);
    });
}

/// The launch's first thread says why the kernel stops.
fn explain(module: &mut Module, builder: &mut Builder, kernel: FunctionId) {
    let [x, y, z] = on_each_axis(module, builder, "_Z13get_global_idj");
    let any_index = [y, z].into_iter().fold(x, |bits, index| builder.binary(BinaryOp::Or, bits, index));
    let is_first = builder.icmp(IntPredicate::Eq, any_index, builder.cx.i32(0));
    let [say, stop] = ["explain", "stop"].map(|name| builder.new_block(name));
    builder.cond_branch(is_first, say, stop);
    builder.block = say;
    let text = format!(
        "{} did not run: in a block of this shape, the device's sub-groups are not warps. \
         Make blockDim.x a multiple of {WARP_SIZE}, or translate with --cuda-portable-warps.",
        module.function_name(kernel)
    );
    print_line(module, builder, &text);
    builder.branch(stop);
    builder.block = stop;
}

fn block_size(module: &mut Module, builder: &mut Builder) -> [Value; 3] {
    on_each_axis(module, builder, "_Z14get_local_sizej")
}

/// The thread's place in its block.
fn rank(module: &mut Module, builder: &mut Builder) -> Value {
    let ([x, y, z], [width, height, _]) =
        (on_each_axis(module, builder, "_Z12get_local_idj"), block_size(module, builder));
    [(height, y), (width, x)].into_iter().fold(z, |outer, (size, index)| {
        let start = builder.binary(BinaryOp::Mul, outer, size);
        builder.binary(BinaryOp::Add, start, index)
    })
}

/// What a work-item function gives, in 32 bits.
fn on_each_axis(module: &mut Module, builder: &mut Builder, symbol: &str) -> [Value; 3] {
    [0, 1, 2].map(|axis| {
        let size = builder.call_named(module, symbol, TypeId::I64, &[builder.cx.i32(axis).into()]);
        builder.resize_int(size, TypeId::I32, false)
    })
}

fn too_large(module: &Module, callee: FunctionId) -> Error {
    let name = module.function_name(callee);
    let message = format!("@{name} must be inlined, and that makes over {MAX_INLINED_INSTRUCTIONS} instructions");
    Error::new(ErrorKind::Unsupported, message)
}
