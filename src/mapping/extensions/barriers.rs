//! `SPV_INTEL_device_barrier`.

use spirv::{Op, Scope};

use super::{Family, Need, UseRule};
use crate::grammar::vendor::Capability;

pub const FAMILY: Family = Family {
    uses: &[UseRule {
        on: |each| each.is(Op::ControlBarrier),
        needs: |barrier| {
            let may_span_device = barrier.number(0).is_none_or(|scope| scope == Scope::Device as u64);
            may_span_device.then_some(Need::CapabilityIfAllowed(Capability::DeviceBarrierINTEL as u32))
        },
    }],
    ..Family::EMPTY
};
