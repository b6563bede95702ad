//! The passes that only ESSL and desktop GLSL need.

mod broadcast_color;
mod drop_extra_colors;
mod initialize_at_entry;
mod keep_precision;
mod relay_continues;
mod return_by_parameter;
mod select_samplers;

use super::{Pass, Plan, outputs_to_temporaries};

passes! {
    INDEXED_OUTPUTS "outputs-to-temporaries" |ir, _| outputs_to_temporaries::run_if_indexed(ir);
    SELECT_SAMPLERS "select-samplers" |ir, _| select_samplers::run(ir);
    RELAY_CONTINUES "relay-continues" |ir, _| relay_continues::run(ir);
    BROADCAST_COLOR "broadcast-color" |ir, it| broadcast_color::run(ir, it.layout.color_outputs);
    EXTRA_COLORS "drop-extra-colors" |ir, it| drop_extra_colors::run(ir, it.layout.color_outputs);
    INITIALIZE "initialize-at-entry" |ir, it| initialize_at_entry::run(ir, it.layout.color_outputs);
    ARRAY_RESULTS "return-by-parameter" |ir, _| return_by_parameter::run(ir);
    KEEP_PRECISION "keep-precision" |ir, _| keep_precision::run(ir);
}

impl Plan {
    pub const OLD_GLSL: Self =
        Self { before: &[], then: &[], after: &[INITIALIZE], counts_levels: false };
    pub const CORE_GLSL: Self =
        Self { before: &[SELECT_SAMPLERS, RELAY_CONTINUES, BROADCAST_COLOR], ..Self::OLD_GLSL };
    pub const GLSL_430: Self = Self { counts_levels: true, ..Self::CORE_GLSL };
    pub const ESSL_100: Self =
        Self { after: &[EXTRA_COLORS, INITIALIZE, KEEP_PRECISION], ..Self::OLD_GLSL };
    pub const ESSL_300: Self = Self {
        before: &[SELECT_SAMPLERS, RELAY_CONTINUES, INDEXED_OUTPUTS],
        after: &[INITIALIZE, ARRAY_RESULTS, KEEP_PRECISION],
        ..Self::OLD_GLSL
    };
}
