//! What the numbers in records stand for, both ways.
//!
//! The IR's enums have LLVM's numbers, so a cast writes one, and a list here reads it.

use crate::ir::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Linkage, Op, Ordering, RmwOp, UnnamedAddr};

/// The attributes, numbered from 1.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 106] = [
    "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize", "naked", "nest", "noalias", "nobuiltin",
    "nocapture", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "noredzone", "noreturn", "nounwind",
    "optsize", "readnone", "readonly", "returned", "returns_twice", "signext", "alignstack", "ssp", "sspreq",
    "sspstrong", "sret", "sanitize_address", "sanitize_thread", "sanitize_memory", "uwtable", "zeroext", "builtin",
    "cold", "optnone", "inalloca", "nonnull", "jumptable", "dereferenceable", "dereferenceable_or_null",
    "convergent", "safestack", "argmemonly", "swiftself", "swifterror", "norecurse", "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly", "allocsize", "writeonly", "speculatable", "strictfp", "sanitize_hwaddress",
    "nocf_check", "optforfuzzing", "shadowcallstack", "speculative_load_hardening", "immarg", "willreturn",
    "nofree", "nosync", "sanitize_memtag", "preallocated", "nomerge", "null_pointer_is_valid", "noundef", "byref",
    "mustprogress", "nocallback", "hot", "noprofile", "vscale_range", "swiftasync", "nosanitize_coverage",
    "elementtype", "disable_sanitizer_instrumentation",
    "nosanitize_bounds", "allocalign", "allocptr", "allockind", "presplitcoroutine", "fn_ret_thunk_extern",
    "skipprofile", "memory", "nofpclass", "optdebug", "writable", "coro_only_destroy_when_complete",
    "dead_on_unwind", "range", "sanitize_numerical_stability", "initializes", "hybrid_patchable",
    "sanitize_realtime", "sanitize_realtime_blocking", "coro_elide_safe", "noext", "nodivergencesource",
    "sanitize_type", "captures", "dead_on_return", "sanitize_alloc_token", "nocreateundeforpoison",
    "denormal_fpenv",
];
pub const KEYWORDS_OF_LLVM_14: usize = 78;

const LINKAGES: [(Linkage, u64); 11] = [
    (Linkage::External, 0),
    (Linkage::Appending, 2),
    (Linkage::Internal, 3),
    (Linkage::ExternalWeak, 7),
    (Linkage::Common, 8),
    (Linkage::Private, 9),
    (Linkage::AvailableExternally, 12),
    (Linkage::WeakAny, 16),
    (Linkage::WeakOdr, 17),
    (Linkage::LinkOnceAny, 18),
    (Linkage::LinkOnceOdr, 19),
];

pub fn linkage_number(linkage: Linkage) -> u64 {
    LINKAGES.iter().find(|row| row.0 == linkage).map_or(0, |row| row.1)
}

pub fn linkage(number: u64) -> Option<Linkage> {
    LINKAGES.iter().find(|row| row.1 == number).map(|row| row.0)
}

/// Operations on floats share the numbers of those on signed integers.
const BINARY: [(BinaryOp, Option<BinaryOp>); 13] = {
    use BinaryOp::*;
    [
        (Add, Some(FAdd)),
        (Sub, Some(FSub)),
        (Mul, Some(FMul)),
        (UDiv, None),
        (SDiv, Some(FDiv)),
        (URem, None),
        (SRem, Some(FRem)),
        (Shl, None),
        (LShr, None),
        (AShr, None),
        (And, None),
        (Or, None),
        (Xor, None),
    ]
};

#[inline]
pub fn binary_number(op: BinaryOp) -> u64 {
    BINARY.iter().find(|row| row.1 == Some(op)).map_or(op, |row| row.0) as u64
}

#[inline]
pub fn binary(number: u64, on_floats: bool) -> Option<BinaryOp> {
    let (integer, float) = at(&BINARY, number)?;
    if on_floats { float } else { Some(integer) }
}

/// The last is `ptrtoaddr`, which differs only where a pointer is more than an address.
#[inline]
pub fn cast(number: u64) -> Option<CastOp> {
    use CastOp::*;
    #[rustfmt::skip]
    const ALL: [CastOp; 14] = [
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, Bitcast, AddrSpaceCast,
        PtrToInt,
    ];
    at(&ALL, number)
}

#[inline]
pub fn comparison(number: u64) -> Option<Op> {
    const FLOAT: [FloatPredicate; 16] = {
        use FloatPredicate::*;
        [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True]
    };
    const INTEGER: [IntPredicate; 10] = {
        use IntPredicate::*;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
    };
    match number.checked_sub(IntPredicate::Eq as u64) {
        Some(index) => at(&INTEGER, index).map(Op::ICmp),
        None => at(&FLOAT, number).map(Op::FCmp),
    }
}

pub fn update(number: u64) -> Option<RmwOp> {
    use RmwOp::*;
    #[rustfmt::skip]
    const ALL: [RmwOp; 23] = [
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap, UDecWrap,
        USubCond, USubSat, FMaximum, FMinimum, FMaximumNum, FMinimumNum,
    ];
    at(&ALL, number)
}

pub fn ordering(number: u64) -> Option<Ordering> {
    use Ordering::*;
    at(&[Unordered, Monotonic, Acquire, Release, AcqRel, SeqCst], number.checked_sub(1)?)
}

pub fn unnamed_addr(number: u64) -> Option<UnnamedAddr> {
    at(&[UnnamedAddr::No, UnnamedAddr::Anywhere, UnnamedAddr::InThisModule], number)
}

#[inline]
fn at<T: Copy>(list: &[T], index: u64) -> Option<T> {
    list.get(usize::try_from(index).ok()?).copied()
}

/// The bits of an instruction's last field. Its operation says which of the three sets they are.
const FLAG_BITS: [(Flags, u64); 10] = [
    (Flags::NO_UNSIGNED_WRAP, 1),
    (Flags::NO_SIGNED_WRAP, 1 << 1),
    (Flags::EXACT, 1),
    (Flags::NO_NANS, 1 << 1),
    (Flags::NO_INFS, 1 << 2),
    (Flags::NO_SIGNED_ZEROS, 1 << 3),
    (Flags::RECIPROCAL, 1 << 4),
    (Flags::CONTRACT, 1 << 5),
    (Flags::APPROXIMATE, 1 << 6),
    (Flags::REASSOCIATE, 1 << 7),
];

#[inline]
pub fn flag_bits(flags: Flags) -> u64 {
    FLAG_BITS.iter().filter(|(flag, _)| flags.contains(*flag)).map(|(_, bit)| bit).sum()
}

/// The flags that these bits stand for, `among` those that the operation can have.
#[inline]
pub fn flags(bits: u64, among: Flags) -> Flags {
    FLAG_BITS.iter().filter(|(_, bit)| bits & bit != 0).fold(Flags::empty(), |all, &(flag, _)| all | flag) & among
}

/// An alignment in bytes as records have it: 0 for none, else one more than its logarithm.
pub fn alignment(bytes: u32) -> u64 {
    if bytes == 0 { 0 } else { u64::from(bytes.trailing_zeros()) + 1 }
}

#[inline]
pub fn alignment_bytes(field: u64) -> Option<u32> {
    (field <= 32).then(|| (1u64 << field >> 1) as u32)
}

/// Moves the sign into the lowest bit, so that small negative numbers stay short.
pub fn signed(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

#[inline]
pub fn signed_value(field: u64) -> i64 {
    match field {
        1 => i64::MIN,
        _ if field & 1 == 0 => (field >> 1) as i64,
        _ => -((field >> 1) as i64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_moves_to_the_lowest_bit_and_back() {
        let values = [0, 3, -3, i64::MIN];
        assert_eq!(values.map(signed), [0, 6, 7, 1]);
        assert_eq!(values.map(signed).map(signed_value), values);
    }

    #[test]
    fn each_list_is_in_the_order_of_its_enum() {
        assert!((0..13).all(|number| cast(number).unwrap() as u64 == number));
        assert!((0..23).all(|number| update(number).unwrap() as u64 == number));
        assert!((1..7).all(|number| ordering(number).unwrap() as u64 == number));
        for number in 0..64 {
            match comparison(number) {
                Some(Op::ICmp(test)) => assert_eq!(test as u64, number),
                Some(Op::FCmp(test)) => assert_eq!(test as u64, number),
                _ => assert!(matches!(number, 16..32 | 42..)),
            }
            let operations = [false, true].into_iter().filter_map(|on_floats| binary(number, on_floats));
            operations.for_each(|op| assert_eq!(binary_number(op), number));
        }
    }
}
