//! The operations of `DebugOperation`, beside DWARF's.

use crate::ir::debug::dwarf::op;

/// The operations that every set has end here. The others are those of the extended set.
pub const LAST_STANDARD_OPERATION: u32 = 9;
pub const LAST_OPERATION: u32 = 167;

/// Runs of operations that LLVM can hold: the first in DWARF, the first in SPIR-V, and how many there are.
const RUNS: &[(u64, u32, u32)] = &[
    (op::DEREF, 0, 1),
    (op::PLUS, 1, 1),
    (op::MINUS, 2, 1),
    (op::PLUS_UCONST, 3, 1),
    (op::SWAP, 5, 1),
    (op::XDEREF, 6, 1),
    (op::STACK_VALUE, 7, 1),
    (op::CONSTU, 8, 1),
    (op::FRAGMENT, 9, 1),
    // `BitPiece`, which says the same.
    (op::FRAGMENT, 4, 1),
    (op::CONVERT, 10, 1),
    (op::CONSTS, 20, 1),
    (op::DUP, 21, 1),
    (op::OVER, 23, 1),
    (op::ROT, 25, 1),
    (op::ABS, 26, 3),
    (op::MOD, 29, 5),
    (op::SHL, 34, 4),
    (op::EQ, 39, 6),
    // The literals, the registers and the offsets from registers, then `regx`.
    (op::LIT0, 46, 97),
    (op::BREGX, 144, 1),
    (op::DEREF_SIZE, 146, 1),
    (op::PUSH_OBJECT_ADDRESS, 149, 1),
    (op::ARG, 165, 1),
    (op::IMPLICIT_POINTER, 166, 1),
    (op::TAG_OFFSET, 167, 1),
];

fn pairs() -> impl Iterator<Item = (u64, u32)> {
    RUNS.iter().flat_map(|&(dwarf, code, count)| (0..count).map(move |step| (dwarf + u64::from(step), code + step)))
}

pub fn encode_operation(operation: u64) -> Option<u32> {
    pairs().find(|pair| pair.0 == operation).map(|pair| pair.1)
}

pub fn decode_operation(code: u32) -> Option<u64> {
    pairs().find(|pair| pair.1 == code).map(|pair| pair.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_ends_where_the_extended_set_says() {
        let ends = [(op::DIV, 28), (op::OR, 33), (op::XOR, 37), (op::NE, 44), (op::BREG31, 141), (op::REGX, 142)];
        for (operation, code) in ends {
            assert_eq!(encode_operation(operation), Some(code));
            assert_eq!(decode_operation(code), Some(operation));
        }
    }
}
