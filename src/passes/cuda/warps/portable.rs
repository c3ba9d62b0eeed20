//! Warps without sub-groups: the threads of a block pass their words through a board in local memory.
//!
//! `traps` runs the code in *steps*: at each barrier, every thread that has not returned waits for all the others to be
//! at some barrier. On that, a warp's primitive and CUDA's own barrier become loops of two steps each:
//!
//! ```text
//! warp.meet:   post the mask and the word; busy += 1
//!              do { step; read the warp's posts; step } while a member has posted another mask
//!              withdraw the post; busy -= 1
//! block.meet:  do { step; read busy; step } while it is not 0
//! ```
//!
//! So a thread waits for its members just as on the hardware, and not for those that have returned. A thread that only
//! asks who is at the same instruction posts a *probe*: every lane but its own, which no member mask is.
//!
//! A kernel has these two loops only once, however many primitives and barriers it has: see `one_call`.

use super::one_call::join_calls;
use super::{MAX_THREADS, Primitive, WARP_SIZE, block_size, rank, too_large};
use crate::error::Result;
use crate::ir::BinaryOp::{Add, And, Mul, Or, Shl, Sub, Xor};
use crate::ir::IntPredicate::{Eq, Ne, Ult};
use crate::ir::*;
use crate::passes::UNMATCHED_BARRIERS;
use crate::passes::cuda::barriers::{block_barrier, is_barrier};

const WORD_BYTES: u32 = 4;

/// Where the parts of the board start, in words.
const POSTS: u32 = 0;
const WORDS: u32 = MAX_THREADS;
const BUSY: u32 = 2 * MAX_THREADS;

/// The lanes of the vector that `warp.meet` returns.
const MEMBERS: u32 = 0;
const SAME_WORD: u32 = 1;
const SOURCE_WORD: u32 = 2;
const AWAITED: u32 = 3;

pub struct Board {
    memory: Memory,
    /// Takes the parameters of `warp.meet`, and whether to do `block.meet` instead.
    meet: FunctionId,
}

impl Board {
    pub fn new(module: &mut Module) -> Self {
        let cx = module.cx;
        let ty = cx.array_type(TypeId::I32, u64::from(BUSY) + 1);
        let variable = module.globals.push(Global {
            linkage: Linkage::Internal,
            initializer: Some(cx.undef(ty)),
            align: WORD_BYTES,
            ..Global::new(cx.name("warp.board"), ty, AddressSpace::LOCAL)
        });
        let memory = Memory(module.global_address(variable).into());
        let outcome = cx.vector_type(TypeId::I32, 4);
        let meeting = cx.function_type(outcome, &[TypeId::I32; 3]);
        let read = define(module, "warp.read", meeting, |module, builder| memory.read_posts(module, builder));
        let either = cx.function_type(outcome, &[TypeId::I32, TypeId::I32, TypeId::I32, TypeId::BOOL]);
        let meet = define(module, "meet", either, |module, builder| {
            let [block, warp] = ["block.meet", "warp.meet"].map(|name| builder.new_block(name));
            builder.cond_branch(Value::Param(3), block, warp);
            builder.block = block;
            memory.block_meet(builder);
            builder.ret(Some(cx.zero(outcome).into()));
            builder.block = warp;
            memory.warp_meet(module, builder, read);
        });
        Self { memory, meet }
    }

    /// A function that does what the kernel does. `meets` are the functions that have primitives or barriers.
    pub fn copy_kernel(
        &self,
        module: &mut Module,
        kernel: FunctionId,
        meets: &SideTable<FunctionId, bool>,
    ) -> Result<FunctionId> {
        let (cx, mut body) = (module.cx, module.forwarding_body(kernel));
        let is_wanted = |module: &Module, call: &Inst| module.callee(call).is_some_and(|callee| meets[callee]);
        module.inline_calls(&mut body, is_wanted).map_err(|callee| too_large(module, callee))?;
        let mut rewriter = Rewriter::new(cx, &mut body);
        while let Some(id) = rewriter.next(|inst| is_barrier(inst) || Primitive::of(module, inst).is_some()) {
            let outcome = self.replace(module, &mut rewriter.builder, id);
            rewriter.apply(id, outcome);
        }
        rewriter.finish();
        join_calls(module, &mut body, self.meet);

        let entry = body.entry();
        let jump = body[entry].insts.pop();
        self.memory.clear(module, &mut Builder::new(cx, &mut body, entry));
        body[entry].insts.extend(jump);
        let mark = Attribute::String(cx.symbol(UNMATCHED_BARRIERS), cx.symbol(""));
        let name = cx.name(&format!("{}.portable", module.function_name(kernel)));
        Ok(module.functions.push(Function {
            linkage: Linkage::Internal,
            attributes: cx.edit_attributes(AttributesId::default(), |list| list.function.add(mark)),
            body: Some(body),
            ..Function::new(cx, name, module.functions[kernel].ty)
        }))
    }

    fn replace(&self, module: &Module, builder: &mut Builder, id: InstId) -> Rewrite {
        let (cx, zero) = (module.cx, Value::from(module.cx.i32(0)));
        let Some(primitive) = Primitive::of(module, &builder.body[id]) else {
            builder.call(module, self.meet, &[zero, zero, zero, cx.bool(true).into()]);
            return Rewrite::Remove;
        };
        let arguments = builder.body[id].arguments().to_vec();
        let meet = |builder: &mut Builder, [mask, word, source]: [Value; 3]| {
            builder.call(module, self.meet, &[mask, word, source, cx.bool(false).into()])
        };
        let mut mask = arguments[0];
        if mask == cx.i32(Primitive::CONVERGED).into() {
            let outcome = meet(builder, [mask, cx.i32(id.index() as u32).into(), zero]);
            mask = builder.extract(outcome, SAME_WORD);
            if primitive == Primitive::Members {
                return Rewrite::Replace(mask);
            }
        }
        let word = arguments.get(1).map_or(zero, |&word| builder.resize_int(word, TypeId::I32, false));
        let outcome = meet(builder, [mask, word, arguments.get(2).copied().unwrap_or(zero)]);
        Rewrite::Replace(match primitive {
            Primitive::Synchronise => return Rewrite::Remove,
            Primitive::Members => builder.extract(outcome, MEMBERS),
            Primitive::Shuffle => builder.extract(outcome, SOURCE_WORD),
            Primitive::Ballot => {
                let [members, agreeing] = [MEMBERS, SAME_WORD].map(|part| builder.extract(outcome, part));
                let others = builder.binary(Xor, members, agreeing);
                builder.select(arguments[1], agreeing, others)
            }
        })
    }
}

fn define(module: &mut Module, name: &str, ty: TypeId, build: impl FnOnce(&mut Module, &mut Builder)) -> FunctionId {
    let cx = module.cx;
    let function = Function { linkage: Linkage::Internal, ..Function::new(cx, cx.name(name), ty) };
    let mut body = Body::new(&function.signature(cx).params);
    let entry = body.append_block(None);
    build(module, &mut Builder::new(cx, &mut body, entry));
    module.functions.push(Function { body: Some(body), ..function })
}

/// What the thread in the lane with this `bit` posts, given its member mask.
fn post(builder: &mut Builder, mask: Value, bit: Value) -> Value {
    let (is_probe, probe) = (builder.icmp(Eq, mask, builder.cx.i32(Primitive::CONVERGED)), builder.not(bit));
    builder.select(is_probe, probe, mask)
}

/// Repeats `look`, between two steps, while the first of its results is not 0. Gives the last second one.
fn poll(builder: &mut Builder, look: impl FnOnce(&mut Builder) -> [Value; 2]) -> Value {
    let [again, done] = ["poll", "met"].map(|name| builder.new_block(name));
    builder.branch(again);
    builder.block = again;
    block_barrier(builder);
    let [awaited, outcome] = look(builder);
    block_barrier(builder);
    let must_wait = builder.icmp(Ne, awaited, builder.cx.i32(0));
    builder.cond_branch(must_wait, again, done);
    builder.block = done;
    outcome
}

/// The address of the board.
#[derive(Clone, Copy)]
struct Memory(Value);

impl Memory {
    fn place(self, builder: &mut Builder, part: u32, rank: Value) -> Value {
        let index = builder.binary_imm(Add, rank, part.into());
        builder.gep(TypeId::I32, self.0, &[index], true)
    }

    fn get(self, builder: &mut Builder, part: u32, rank: Value) -> Value {
        let place = self.place(builder, part, rank);
        builder.load(TypeId::I32, place, WORD_BYTES)
    }

    fn set(self, builder: &mut Builder, part: u32, rank: Value, word: impl Into<Value>) {
        let place = self.place(builder, part, rank);
        builder.store(word, place, WORD_BYTES);
    }

    fn update_busy(self, builder: &mut Builder, op: RmwOp, operand: u32) {
        let cx = builder.cx;
        let atomic = Atomic { ordering: Ordering::Monotonic, scope: cx.name("workgroup") };
        let operands = [self.place(builder, BUSY, cx.i32(0).into()), cx.i32(operand).into()];
        builder.emit(Op::AtomicRmw { op, align: WORD_BYTES, atomic }, TypeId::I32, &operands);
    }

    fn clear(self, module: &mut Module, builder: &mut Builder) {
        let rank = rank(module, builder);
        [POSTS, WORDS].into_iter().for_each(|part| self.set(builder, part, rank, module.cx.i32(0)));
        self.update_busy(builder, RmwOp::Xchg, 0);
        block_barrier(builder);
    }

    fn block_meet(self, builder: &mut Builder) {
        poll(builder, |builder| [self.get(builder, BUSY, builder.cx.i32(0).into()); 2]);
    }

    /// The parameters are the mask, the word and the source lane.
    fn warp_meet(self, module: &mut Module, builder: &mut Builder, read_posts: FunctionId) {
        let (cx, params, rank) = (module.cx, [0, 1, 2].map(Value::Param), rank(module, builder));
        let lane = builder.binary_imm(And, rank, i64::from(WARP_SIZE) - 1);
        let bit = builder.binary(Shl, cx.i32(1), lane);
        let posted = post(builder, params[0], bit);
        self.set(builder, POSTS, rank, posted);
        self.set(builder, WORDS, rank, params[1]);
        self.update_busy(builder, RmwOp::Add, 1);
        let outcome = poll(builder, |builder| {
            let outcome = builder.call(module, read_posts, &params);
            [builder.extract(outcome, AWAITED), outcome]
        });
        self.set(builder, POSTS, rank, cx.i32(0));
        self.update_busy(builder, RmwOp::Sub, 1);
        builder.ret(Some(outcome));
    }

    /// With the parameters and the result of [`Self::warp_meet`].
    fn read_posts(self, module: &mut Module, builder: &mut Builder) {
        let (cx, [mask, word, source], rank) = (module.cx, [0, 1, 2].map(Value::Param), rank(module, builder));
        let [width, height, depth] = block_size(module, builder);
        let rows = builder.binary(Mul, height, depth);
        let threads = builder.binary(Mul, width, rows);
        let first = builder.binary_imm(And, rank, -i64::from(WARP_SIZE));
        let remaining = builder.binary(Sub, threads, first);
        let is_short = builder.icmp(Ult, remaining, cx.i32(WARP_SIZE));
        let lanes = builder.select(is_short, remaining, cx.i32(WARP_SIZE));

        let (before, [each, done]) = (builder.block, ["lane", "done"].map(|name| builder.new_block(name)));
        builder.branch(each);
        builder.block = each;
        let [lane, sets @ ..] = [(); 4].map(|()| builder.phi(TypeId::I32, &[(cx.i32(0).into(), before)]));
        let (other, bit) = (builder.binary(Add, first, lane), builder.binary(Shl, cx.i32(1), lane));
        let (posted, expected) = (self.get(builder, POSTS, other), post(builder, mask, bit));
        let other_word = self.get(builder, WORDS, other);
        let tests = [(Ne, posted, cx.i32(0).into()), (Eq, posted, expected), (Eq, other_word, word)];
        let [present, members, same_word] = std::array::from_fn(|index| {
            let (test, left, right) = tests[index];
            let (holds, more) = (builder.icmp(test, left, right), builder.binary(Or, sets[index], bit));
            let set = builder.select(holds, more, sets[index]);
            builder.add_incoming(sets[index], set, each);
            set
        });
        let next = builder.binary_imm(Add, lane, 1);
        builder.add_incoming(lane, next, each);
        let has_more = builder.icmp(Ult, next, lanes);
        builder.cond_branch(has_more, each, done);

        builder.block = done;
        let (same_word, source) = (builder.binary(And, same_word, members), builder.binary(Add, first, source));
        let (source_word, elsewhere) = (self.get(builder, WORDS, source), builder.binary(Xor, present, members));
        let awaited = builder.binary(And, elsewhere, mask);
        let outcome = builder.compose(cx.vector_type(TypeId::I32, 4), &[members, same_word, source_word, awaited]);
        builder.ret(Some(outcome));
    }
}
