//! What a module's `target datalayout` says of alignments and pointers.

use super::AddressSpace;

/// A width in bits or an address space, and a number of bytes for it. The last row for a key holds.
type Rows = Vec<(u64, u64)>;

pub(super) struct DataLayout {
    int_aligns: Rows,
    float_aligns: Rows,
    vector_aligns: Rows,
    pointer_sizes: Rows,
    pointer_aligns: Rows,
}

impl DataLayout {
    /// What the text leaves out has LLVM's default, but for the width of pointers.
    pub(super) fn parse(text: &str, pointer_bits: u32) -> Self {
        let mut layout = Self {
            int_aligns: vec![(8, 1), (16, 2), (32, 4), (64, 4)],
            float_aligns: Vec::new(),
            vector_aligns: Vec::new(),
            pointer_sizes: vec![(0, (pointer_bits / 8).into())],
            pointer_aligns: vec![(0, (pointer_bits / 8).into())],
        };
        for part in text.split('-') {
            let numbers = part.trim_start_matches(char::is_alphabetic).split(':');
            let numbers: Vec<u64> = numbers.map(|number| number.parse().unwrap_or(0)).collect();
            let bytes = |bits: u64| bits.div_ceil(8).max(1);
            match (part.bytes().next(), &numbers[..]) {
                (Some(b'i'), &[bits, align, ..]) => layout.int_aligns.push((bits, bytes(align))),
                (Some(b'f'), &[bits, align, ..]) => layout.float_aligns.push((bits, bytes(align))),
                (Some(b'v'), &[bits, align, ..]) => layout.vector_aligns.push((bits, bytes(align))),
                (Some(b'p'), &[space, size, align, ..]) => {
                    layout.pointer_sizes.push((space, bytes(size)));
                    layout.pointer_aligns.push((space, bytes(align)));
                }
                _ => {}
            }
        }
        layout.int_aligns.sort_by_key(|&(bits, _)| bits);
        layout
    }

    /// That of the next width that is named, or of the widest.
    pub(super) fn int_align(&self, bits: u64) -> Option<u64> {
        let &(named, _) = self.int_aligns.iter().find(|&&(named, _)| named >= bits).or(self.int_aligns.last())?;
        find(&self.int_aligns, named)
    }

    pub(super) fn float_align(&self, bits: u64) -> Option<u64> {
        find(&self.float_aligns, bits)
    }

    pub(super) fn vector_align(&self, bits: u64) -> Option<u64> {
        find(&self.vector_aligns, bits)
    }

    pub(super) fn pointer_size(&self, space: AddressSpace) -> Option<u64> {
        find(&self.pointer_sizes, space.0.into()).or(find(&self.pointer_sizes, 0))
    }

    pub(super) fn pointer_align(&self, space: AddressSpace) -> Option<u64> {
        find(&self.pointer_aligns, space.0.into()).or(find(&self.pointer_aligns, 0))
    }
}

fn find(rows: &Rows, key: u64) -> Option<u64> {
    rows.iter().rfind(|row| row.0 == key).map(|&(_, bytes)| bytes)
}
