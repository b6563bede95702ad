//! The passes that remove what naga cannot express. They follow those for SPIR-V.

mod expand_operations;
mod flatten_buffers;
mod one_pixel_points;
mod pack_ports;
mod remove_fall_through;

use super::{Pass, Plan};

passes! {
    POINTS "one-pixel-points" |ir, _| one_pixel_points::run(ir);
    PACK_PORTS "pack-ports" |ir, context| pack_ports::run(ir, context.layout);
    FLATTEN_BUFFERS "flatten-buffers" |ir, context| flatten_buffers::run(ir, context.layout);
    FALL_THROUGH "remove-fall-through" |ir, _| remove_fall_through::run(ir);
    EXPAND "expand-operations" |ir, _| expand_operations::run(ir);
}

impl Plan {
    pub const MSL: Self = Self {
        then: &[PACK_PORTS, FLATTEN_BUFFERS, FALL_THROUGH],
        after: &[EXPAND],
        ..Self::SPIRV
    };
    pub const WGSL_OR_HLSL: Self =
        Self { then: &[POINTS, PACK_PORTS, FLATTEN_BUFFERS, FALL_THROUGH], ..Self::MSL };
}
