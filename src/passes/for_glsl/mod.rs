//! The passes that only ESSL and desktop GLSL need.

mod broadcast_color;
mod drop_extra_colors;
mod initialize_at_entry;
mod keep_precision;
mod relay_continues;
mod return_by_parameter;
mod select_samplers;

use super::{Plan, outputs_to_temporaries};

impl Plan {
    pub const OLD_GLSL: Self = Self {
        prepare: &[],
        finish: &[&[initialize_at_entry::PASS]],
        counts_levels: false,
        y_is_up: true,
    };
    pub const CORE_GLSL: Self = Self {
        prepare: &[&[select_samplers::PASS, relay_continues::PASS, broadcast_color::PASS]],
        ..Self::OLD_GLSL
    };
    pub const GLSL_430: Self = Self { counts_levels: true, ..Self::CORE_GLSL };
    pub const ESSL_100: Self = Self {
        finish: &[&[drop_extra_colors::PASS, initialize_at_entry::PASS, keep_precision::PASS]],
        ..Self::OLD_GLSL
    };
    pub const ESSL_300: Self = Self {
        prepare: &[&[
            select_samplers::PASS,
            relay_continues::PASS,
            outputs_to_temporaries::IF_INDEXED,
        ]],
        finish: &[&[initialize_at_entry::PASS, return_by_parameter::PASS, keep_precision::PASS]],
        ..Self::OLD_GLSL
    };
}
