//! The address spaces of a target that numbers them otherwise than SPIR.

use std::collections::BTreeMap;

use crate::error::{Result, bail};

/// `CodeSectionINTEL` is the last of SPIR's.
const LAST_OF_SPIR: u32 = 9;
const LAST_OF_LLVM: u32 = (1 << 24) - 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AddressSpaceMap {
    moved: BTreeMap<u32, u32>,
    program: Option<u32>,
}

impl AddressSpaceMap {
    pub fn is_identity(&self) -> bool {
        self.program() == 0 && self.moved.iter().all(|(from, to)| from == to)
    }

    pub fn get(&self, space: u32) -> u32 {
        self.moved.get(&space).copied().unwrap_or(space)
    }

    /// Where functions are: with private memory, unless they were given a place.
    pub fn program(&self) -> u32 {
        self.program.unwrap_or(self.get(0))
    }

    /// Applies `FROM:TO,...`.
    pub(super) fn add(&mut self, list: &str) -> Result<()> {
        for item in list.split(',') {
            let pair = item.split_once(':').and_then(|(from, to)| Some((number(from)?, number(to)?)));
            let Some((from, to)) = pair else {
                bail!(InvalidArgument, "Invalid format for --spirv-addrspace-map: '{item}', expected FROM:TO")
            };
            if from > LAST_OF_SPIR {
                bail!(
                    InvalidArgument,
                    "Invalid value of --spirv-addrspace-map: {from} is not a valid SPIRAddressSpace index, \
                     expected 0 to {LAST_OF_SPIR}"
                );
            }
            self.moved.insert(from, to);
        }
        Ok(())
    }

    pub(super) fn set_program(&mut self, value: &str) -> Result<()> {
        let Some(space) = number(value) else {
            bail!(
                InvalidArgument,
                "Invalid value of --spirv-function-program-addrspace: '{value}', expected 0 to {LAST_OF_LLVM}"
            )
        };
        self.program = Some(space);
        Ok(())
    }
}

fn number(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&space| space <= LAST_OF_LLVM)
}
