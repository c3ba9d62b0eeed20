//! The expressions that say how to find a source variable, as lists of elements.

use super::dwarf::op;

/// Each operation with its arguments, of which the last operation of a damaged expression may have too few.
pub fn operations(mut elements: &[u64]) -> impl Iterator<Item = (u64, &[u64])> {
    std::iter::from_fn(move || {
        let (&operation, rest) = elements.split_first()?;
        let (arguments, rest) = rest.split_at(op::argument_count(operation).min(rest.len()));
        elements = rest;
        Some((operation, arguments))
    })
}

/// The computation, and the `DW_OP_LLVM_fragment` that says which bits of the variable it gives. Either may be empty.
pub fn split_fragment(elements: &[u64]) -> (&[u64], &[u64]) {
    match operations(elements).last() {
        Some((op::FRAGMENT, arguments)) => elements.split_at(elements.len() - arguments.len() - 1),
        _ => (elements, &[]),
    }
}

/// How many values an expression names with `DW_OP_LLVM_arg`. If any, LLVM wants them in a `DIArgList`.
pub fn listed_values(elements: &[u64]) -> u64 {
    let named = operations(elements).filter(|&(operation, _)| operation == op::ARG);
    named.flat_map(|(_, index)| index).map(|index| index.saturating_add(1)).max().unwrap_or(0)
}

/// Whether the verifiers of LLVM 14 to 22 all accept an expression.
pub fn is_portable(elements: &[u64]) -> bool {
    let (computation, _) = split_fragment(elements);
    let last = operations(computation).count().saturating_sub(1);
    let well_placed = |(position, (operation, _))| match operation {
        op::STACK_VALUE => position == last,
        op::SWAP => elements.len() > 1,
        op::FRAGMENT | op::ENTRY_VALUE | op::EXTRACT_BITS_SEXT | op::EXTRACT_BITS_ZEXT => false,
        op::ROT | op::ABS | op::NEG | op::EQ..=op::NE => false,
        op::LIT0..=op::LIT31 => operation == op::LIT0,
        _ => true,
    };
    operations(elements).all(|(operation, arguments)| arguments.len() == op::argument_count(operation))
        && operations(computation).enumerate().all(well_placed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_is_never_taken_for_an_operation() {
        let elements = [op::CONSTU, op::FRAGMENT, op::PLUS, op::DEREF];
        assert_eq!(split_fragment(&elements), (&elements[..], &[][..]));
        assert_eq!(listed_values(&[op::CONSTU, op::ARG, op::PLUS]), 0);
        assert_eq!(listed_values(&[op::ARG, 1, op::ARG, 0, op::PLUS]), 2);
    }

    #[test]
    fn only_a_fragment_may_follow_a_stack_value() {
        assert!(is_portable(&[op::STACK_VALUE, op::FRAGMENT, 0, 8]));
        assert!(!is_portable(&[op::STACK_VALUE, op::DEREF]));
        assert!(!is_portable(&[op::FRAGMENT, 0, 8, op::DEREF]));
        assert!(!is_portable(&[op::PLUS_UCONST]));
    }
}
