//! Loads, stores, atomics and fences. Orders and scopes become LLVM's, as NVPTX spells them.

use super::{Row, action, impure, pure};
use crate::ir::*;
use crate::passes::cuda::nvptx;
use crate::passes::cuda::ptx::formats::Format;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, Source, one};
use crate::passes::cuda::ptx::rounding::Rounding;
use crate::passes::cuda::ptx::shared_addresses;
use crate::passes::cuda::ptx::term::{Emitter, Term};
use crate::passes::cuda::ptx::types::{Kind, PtxType};

pub const ROWS: &[Row] = &[
    impure("ld ldu", load),
    action("st", store),
    impure("atom", update),
    action("red", |ins| update(ins).map(|_| Vec::new())),
    action("membar", |ins| barrier(ins, Ordering::SeqCst)),
    action("fence", |ins| {
        let ordering = if ins.take("sc") { Ordering::SeqCst } else { take_ordering(ins).unwrap_or(Ordering::AcqRel) };
        barrier(ins, ordering)
    }),
    action("prefetch prefetchu", |ins| {
        take_hints(ins);
        ins.choose(&SPACES);
        ins.take_any("L1 L2").map(|_| Vec::new())
    }),
    pure("cvta", convert_address),
];

/// An address in constant memory is a generic one here.
const SPACES: [(&str, AddressSpace); 5] = [
    ("global", AddressSpace::GLOBAL),
    ("shared", nvptx::SHARED),
    ("shared::cta", nvptx::SHARED),
    ("local", nvptx::LOCAL),
    ("const", nvptx::GENERIC),
];

const SCOPES: [(&str, &str); 5] =
    [("cta", "block"), ("cluster", "cluster"), ("gpu", "device"), ("gl", "device"), ("sys", "")];

fn take_ordering(ins: &mut Instruction) -> Option<Ordering> {
    use Ordering::*;
    ins.choose(&[("relaxed", Monotonic), ("acquire", Acquire), ("release", Release), ("acq_rel", AcqRel)])
}

fn take_scope(ins: &mut Instruction, ordering: Ordering) -> Atomic {
    let scope = ins.choose(&SCOPES).unwrap_or("device");
    Atomic { ordering, scope: ins.emit.cx().name(scope) }
}

/// Drops the hints on eviction and prefetching, with the operand that `.L2::cache_hint` has.
fn take_hints(ins: &mut Instruction) {
    if ins.take("L2::cache_hint") {
        ins.sources.pop();
    }
    while ins.take_with(|word| word.strip_prefix("L1::").or(word.strip_prefix("L2::"))).is_some() {}
}

fn take_count(ins: &mut Instruction) -> u32 {
    ins.choose(&[("v2", 2), ("v4", 4), ("v8", 8)]).unwrap_or(1)
}

fn pointer_in(address: Term<'_>, space: AddressSpace) -> Term<'_> {
    let ty = address.emit.cx().opaque_pointer(space);
    match space {
        _ if address.is_pointer() => address.cast(CastOp::AddrSpaceCast, ty),
        nvptx::SHARED => shared_addresses::complete(address).cast(CastOp::IntToPtr, ty),
        _ => address.cast(CastOp::IntToPtr, ty),
    }
}

fn advance(pointer: Term<'_>, bytes: i64) -> Term<'_> {
    let offset = pointer.emit.int(TypeId::I64, bytes).value;
    if bytes == 0 { pointer } else { pointer.emit.build(|_, to| to.gep(TypeId::I8, pointer.value, &[offset], false)) }
}

/// The pointer that the first source gives, and the elements of the other sources.
fn operands<'e>(ins: &mut Instruction<'e>, ty: PtxType, count: u32) -> Option<(Term<'e>, Vec<Vec<Term<'e>>>)> {
    take_hints(ins);
    let space = ins.choose(&SPACES).unwrap_or(nvptx::GENERIC);
    let (&Source::Address(base, offset), others) = ins.sources.split_first()? else { return None };
    let elements = |source: &Source<'e>| match source {
        Source::Vector(parts) if parts.len() == count as usize => {
            parts.iter().map(|part| ins.value(part, ty)).collect()
        }
        _ if count == 1 => one(ins.value(source, ty)?),
        _ => None,
    };
    let is_address = base.is_pointer() || base.ty == TypeId::I64 || (base.ty == TypeId::I32 && space == nvptx::SHARED);
    (is_address && ty != PtxType::PREDICATE).then_some(())?;
    Some((advance(pointer_in(base, space), offset), others.iter().map(elements).collect::<Option<_>>()?))
}

/// How a load or a store reaches memory.
struct Access {
    /// What is moved at once.
    ty: TypeId,
    align: u32,
    atomic: Option<Atomic>,
    /// The fence that orders an access that is too wide to be atomic.
    fence: Option<Atomic>,
    flags: Flags,
}

impl Access {
    fn take(ins: &mut Instruction, ty: PtxType, count: u32, allowed: Ordering) -> Option<Self> {
        let (cx, width) = (ins.emit.cx(), ty.width() * count);
        let ordered = take_ordering(ins).map(|ordering| take_scope(ins, ordering));
        ordered.is_none_or(|atomic| [Ordering::Monotonic, allowed].contains(&atomic.ordering)).then_some(())?;
        let atomic = ordered.filter(|_| width <= 64);
        // Code that spins on memory relies on these to keep its loads in the loop.
        let bypasses_cache = ins.take("volatile") | ins.take("mmio") | ins.take_any("cg cv wt").is_some();
        let is_read_only = ins.take("nc") || ins.opcode == "ldu";
        ins.take_any("weak ca cs lu wb");
        let is_volatile = atomic.is_none() && !is_read_only && (bypasses_cache || ordered.is_some() || ins.is_volatile);
        Some(Self {
            ty: match (atomic, count) {
                (Some(_), _) => cx.int_type(width),
                (None, 1) => ty.storage(cx),
                (None, _) => cx.vector_type(ty.storage(cx), count),
            },
            align: width / 8,
            atomic,
            fence: ordered.filter(|ordered| atomic.is_none() && ordered.ordering == allowed),
            flags: if is_volatile { Flags::VOLATILE } else { Flags::empty() },
        })
    }

    fn order(&self, emit: Emitter) {
        if let Some(atomic) = self.fence {
            emit.op(Op::Fence(atomic), TypeId::VOID, &[]);
        }
    }
}

fn load<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (ty, count) = (ins.ty()?, take_count(ins));
    let access = Access::take(ins, ty, count, Ordering::Acquire)?;
    let (pointer, _) = operands(ins, ty, count).filter(|(_, others)| others.is_empty())?;
    let op = Op::Load { align: access.align, atomic: access.atomic };
    let loaded = ins.emit.op(op, access.ty, &[pointer]).edit(|inst| inst.flags = access.flags);
    access.order(ins.emit);
    Some(match (count, access.atomic) {
        (1, _) => vec![loaded],
        (_, Some(_)) => loaded.unpack(count),
        (_, None) => (0..count).map(|index| loaded.member(index)).collect(),
    })
}

fn store<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (ty, count) = (ins.ty()?, take_count(ins));
    let access = Access::take(ins, ty, count, Ordering::Release)?;
    let (pointer, others) = operands(ins, ty, count)?;
    let [elements] = &others[..] else { return None };
    let value = match (count, access.atomic) {
        (_, Some(_)) => ins.emit.pack(&elements.iter().map(|element| element.bits()).collect::<Vec<_>>()),
        (1, None) => elements[0],
        (_, None) => {
            let members: Vec<Value> = elements.iter().map(|element| element.value).collect();
            ins.emit.build(|_, builder| builder.compose(access.ty, &members))
        }
    };
    access.order(ins.emit);
    let op = Op::Store { align: access.align, atomic: access.atomic };
    ins.emit.op(op, TypeId::VOID, &[value, pointer]).edit(|inst| inst.flags = access.flags);
    Some(Vec::new())
}

/// `atom` and `red`. Each element of a vector is atomic by itself.
fn update<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    use RmwOp::*;
    let (emit, ty, count) = (ins.emit, ins.ty()?, take_count(ins));
    let ordering = take_ordering(ins).unwrap_or(Ordering::Monotonic);
    let atomic = take_scope(ins, ordering);
    let (pointer, sources) = operands(ins, ty, count)?;
    if !ty.is_float() && ins.take("cas") {
        let [expected, new] = sources.concat().try_into().ok()?;
        return one(compare_and_swap(pointer, expected, new, atomic).member(0));
    }
    let op = match ty.kind {
        Kind::Float | Kind::BFloat => ins.choose(&[("add", FAdd), ("exch", Xchg)]),
        Kind::Signed => ins.choose(&[("min", Min), ("max", Max)]),
        _ => ins.choose(&[("min", UMin), ("max", UMax), ("inc", UIncWrap), ("dec", UDecWrap)]),
    };
    let on_any_integer = [("add", Add), ("and", And), ("or", Or), ("xor", Xor), ("exch", Xchg)];
    let op = op.or_else(|| ins.choose(&on_any_integer).filter(|_| !ty.is_float() && ty.lanes == 1))?;
    let is_narrow_sum = op == FAdd && ty.is_narrow_float();
    if is_narrow_sum {
        ins.take("noftz");
    }
    let ([values], align) = (<[_; 1]>::try_from(sources).ok()?, ty.width() / 8);
    let each = |(index, value): (i64, Term<'e>)| match advance(pointer, index * i64::from(align)) {
        element if is_narrow_sum => add_narrow(element, value, Format::plain(ty), atomic),
        element => emit.op(Op::AtomicRmw { op, align, atomic }, value.ty, &[element, value]),
    };
    Some((0..).zip(values).map(each).collect())
}

/// Gives the old value, and whether it was the expected one.
fn compare_and_swap<'e>(pointer: Term<'e>, expected: Term<'e>, new: Term<'e>, atomic: Atomic) -> Term<'e> {
    let acquires = matches!(atomic.ordering, Ordering::Acquire | Ordering::AcqRel);
    let failure = if acquires { Ordering::Acquire } else { Ordering::Monotonic };
    let ty = pointer.emit.cx().literal_struct(&[new.ty, TypeId::BOOL]);
    pointer.emit.op(Op::CmpXchg { align: new.width() / 8, atomic, failure }, ty, &[pointer, expected, new])
}

/// Tries until no other thread comes between, starting from a guess.
fn add_narrow<'e>(pointer: Term<'e>, addend: Term<'e>, format: Format, atomic: Atomic) -> Term<'e> {
    let (emit, guess, addends) = (pointer.emit, addend.constant(0), format.decode(addend));
    let old = emit.build(|_, builder| {
        let (before, again) = (builder.block, builder.new_block("ptx.retry"));
        builder.branch(again);
        builder.block = again;
        builder.phi(guess.ty, &[(guess.value, before)])
    });
    let sums: Vec<Term> = format.decode(old).into_iter().zip(addends).map(|(a, b)| a + b).collect();
    let outcome = compare_and_swap(pointer, old, format.encode(&sums, Rounding::Nearest), atomic);
    let (found, is_done) = (outcome.member(0), outcome.member(1));
    emit.with(|_, builder| {
        let (again, after) = (builder.block, builder.new_block("ptx.done"));
        builder.add_incoming(old.value, found.value, again);
        builder.cond_branch(is_done.value, after, again);
        builder.block = after;
    });
    found
}

fn barrier<'e>(ins: &mut Instruction<'e>, ordering: Ordering) -> Results<'e> {
    (ordering != Ordering::Monotonic && ins.sources.is_empty()).then_some(())?;
    let atomic = take_scope(ins, ordering);
    ins.emit.op(Op::Fence(atomic), TypeId::VOID, &[]);
    Some(Vec::new())
}

/// Between a generic address and one in a state space. Both are 64-bit integers.
fn convert_address<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (ty, space) = (ins.ty().filter(|ty| ty.bits == 64)?, ins.choose(&SPACES)?);
    let (from, to) = if ins.take("to") { (nvptx::GENERIC, space) } else { (space, nvptx::GENERIC) };
    let address = match ins.sources[..] {
        [Source::Value(pointer)] if pointer.is_pointer() => pointer,
        _ => ins.read([ty])?[0],
    };
    one(pointer_in(pointer_in(address, from), to).bits())
}
