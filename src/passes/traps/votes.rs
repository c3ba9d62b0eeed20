//! How all the work-items of a group learn what some of them know: each offers a number, and all get the greatest.
//!
//! Work-group collectives are optional in OpenCL, so a kernel votes in local memory, at the cost of one barrier. It
//! takes three slots in turn, and clears the next before that barrier, when every work-item has read it.

use spirv::{GroupOperation, MemorySemantics, Op as Opcode, Scope};

use super::meetings::{Kind, Meeting};
use super::variables::Variable;
use crate::ir::*;

const SLOTS: u32 = 3;
const WORD_BYTES: u32 = 4;

pub struct Votes {
    /// The slots and the current one's index, if the work-group meets at all.
    ballot_box: Option<(Value, Variable)>,
    memory_scope: u32,
    semantics: MemorySemantics,
}

impl Votes {
    /// At the start of a kernel with these meetings and their operands. Each vote of the work-group is also a barrier
    /// that orders all that any of the kernel's does.
    pub fn new<'i>(
        module: &mut Module,
        builder: &mut Builder,
        kernel: FunctionId,
        meetings: impl Iterator<Item = (Meeting, &'i [Value])>,
    ) -> Self {
        let (cx, meetings) =
            (module.cx, Vec::from_iter(meetings.filter(|(meeting, _)| meeting.scope == Scope::Workgroup)));
        let memories =
            MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY | MemorySemantics::IMAGE_MEMORY;
        let mut memory_scope = Scope::Workgroup as u32;
        let mut semantics = MemorySemantics::SEQUENTIALLY_CONSISTENT | MemorySemantics::WORKGROUP_MEMORY;
        for (_, operands) in meetings.iter().filter(|(meeting, _)| meeting.kind == Kind::Barrier) {
            let known = |index: usize| Some(cx.as_int(*operands.get(index)?)? as u32);
            // Of these scopes, a wider one has a lower number.
            memory_scope = memory_scope.min(known(1).unwrap_or(Scope::Device as u32));
            semantics |= known(2).map_or(memories, MemorySemantics::from_bits_truncate) & memories;
        }
        let mut votes = Self { ballot_box: None, memory_scope, semantics };
        if !meetings.is_empty() {
            votes.use_local_memory(module, builder, kernel);
        }
        votes
    }

    fn use_local_memory(&mut self, module: &mut Module, builder: &mut Builder, kernel: FunctionId) {
        let cx = module.cx;
        let (name, ty) = (format!("{}.votes", module.function_name(kernel)), cx.array_type(TypeId::I32, SLOTS.into()));
        let slots = module.globals.push(Global {
            linkage: Linkage::Internal,
            initializer: Some(cx.undef(ty)),
            align: WORD_BYTES,
            ..Global::new(cx.name(&name), ty, AddressSpace::LOCAL)
        });
        let slots = module.global_address(slots).into();
        self.ballot_box = Some((slots, Variable::new(builder, "turn", TypeId::I32)));
        clear(builder, slots);
        self.barrier(builder);
    }

    fn barrier(&self, builder: &mut Builder) {
        let words = [Scope::Workgroup as u32, self.memory_scope, self.semantics.bits()];
        builder.spirv(Opcode::ControlBarrier, TypeId::VOID, &words.map(|word| builder.cx.i32(word).into()));
    }

    /// The greatest of the group's 32-bit offers.
    pub fn greatest(&self, builder: &mut Builder, scope: Scope, offer: Value) -> Value {
        let cx = builder.cx;
        let Some((slots, turn)) = self.ballot_box.filter(|_| scope == Scope::Workgroup) else {
            let operands = [cx.i32(scope as u32).into(), Value::Literal(GroupOperation::Reduce as u32), offer];
            return builder.spirv(Opcode::GroupUMax, TypeId::I32, &operands);
        };
        let now = turn.get(builder);
        let next = builder.binary_imm(BinaryOp::Add, now, 1);
        let next = builder.binary_imm(BinaryOp::URem, next, SLOTS.into());
        turn.set(builder, next);
        let [slot, next_slot] = [now, next].map(|index| builder.gep(TypeId::I32, slots, &[index], true));
        clear(builder, next_slot);
        builder.emit(
            Op::AtomicRmw { op: RmwOp::UMax, align: WORD_BYTES, atomic: relaxed(cx) },
            TypeId::I32,
            &[slot, offer],
        );
        self.barrier(builder);
        builder.load(TypeId::I32, slot, WORD_BYTES)
    }

    /// The integers or the pointer that some work-items have, where the others have zero. `None` for another type.
    pub fn share(&self, builder: &mut Builder, scope: Scope, value: Value) -> Option<Value> {
        let (cx, ty) = (builder.cx, builder.type_of(value));
        Some(match cx[ty] {
            Type::Int(..=32) => {
                let word = builder.resize_int(value, TypeId::I32, false);
                let word = self.greatest(builder, scope, word);
                builder.resize_int(word, ty, false)
            }
            Type::Int(64) => {
                self.share_as(builder, scope, value, cx.vector_type(TypeId::I32, 2), [CastOp::Bitcast; 2])?
            }
            Type::Pointer { .. } => {
                self.share_as(builder, scope, value, TypeId::I64, [CastOp::PtrToInt, CastOp::IntToPtr])?
            }
            Type::Vector { lanes, .. } => (0..lanes).try_fold(value, |vector, index| {
                let lane = builder.extract(value, index);
                let lane = self.share(builder, scope, lane)?;
                Some(builder.insert_member(vector, lane, index))
            })?,
            _ => return None,
        })
    }

    fn share_as(
        &self,
        builder: &mut Builder,
        scope: Scope,
        value: Value,
        ty: TypeId,
        [there, back]: [CastOp; 2],
    ) -> Option<Value> {
        let bits = builder.cast(there, value, ty);
        let bits = self.share(builder, scope, bits)?;
        Some(builder.cast(back, bits, builder.type_of(value)))
    }
}

fn relaxed(cx: &Context) -> Atomic {
    Atomic { ordering: Ordering::Monotonic, scope: cx.name("workgroup") }
}

fn clear(builder: &mut Builder, slot: Value) {
    let cx = builder.cx;
    builder.emit(Op::Store { align: WORD_BYTES, atomic: Some(relaxed(cx)) }, TypeId::VOID, &[cx.i32(0).into(), slot]);
}
