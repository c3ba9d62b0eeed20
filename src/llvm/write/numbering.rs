//! Giving things the consecutive numbers that records know them by.

use crate::ir::{Handle, SideTable};

/// Handles, numbered in the order in which they are added.
pub struct Numbering<H> {
    numbers: SideTable<H, Option<u32>>,
    entered: SideTable<H, bool>,
    pub order: Vec<H>,
}

impl<H> Default for Numbering<H> {
    fn default() -> Self {
        Self { numbers: SideTable::default(), entered: SideTable::default(), order: Vec::new() }
    }
}

impl<H: Handle> Numbering<H> {
    #[inline]
    pub fn get(&self, id: H) -> Option<u64> {
        self.numbers[id].map(u64::from)
    }

    /// The number of an `id` that has been added.
    #[inline]
    pub fn known(&self, id: H) -> u64 {
        self.get(id).expect("all that a function mentions is numbered before it is written")
    }

    /// The number of `id`, which is added if it is new.
    #[inline]
    pub fn add(&mut self, id: H) -> u64 {
        self.get(id).unwrap_or_else(|| {
            self.numbers[id] = Some(self.order.len() as u32);
            self.order.push(id);
            self.order.len() as u64 - 1
        })
    }

    /// Adds `root` after all that it is made of. `parts` lists those, and says whether the whole may be referred to
    /// before it has a number; every cycle must pass through something that may.
    pub fn add_after_parts(&mut self, root: H, mut parts: impl FnMut(H, &mut Vec<H>) -> bool) {
        let (mut work, mut found) = (vec![(root, false)], Vec::new());
        while let Some((id, parts_are_done)) = work.pop() {
            if parts_are_done {
                self.add(id);
            } else if self.get(id).is_none() && !self.entered[id] {
                self.entered[id] = parts(id, &mut found);
                work.push((id, true));
                work.extend(found.drain(..).rev().map(|part| (part, false)));
            }
        }
    }
}
