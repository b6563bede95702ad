//! The passes that only ESSL and desktop GLSL need.
//!
//! Those in the plans below run with all the others. The [last few](text) run just before printing,
//! once it is known which values nest in one expression.

mod broadcast_color;
mod clamp_gather_offsets;
mod colors_to_outputs;
mod drop_extra_colors;
mod forward_hidden_builtins;
mod index_own_vertex;
mod initialize_at_entry;
mod keep_precision;
mod move_long_steps;
mod phis_to_variables;
mod porting;
mod relay_continues;
mod return_by_parameter;
mod schedule;
mod scheduled;
mod select_samplers;
mod spell_out_copies;
mod subscripts;
mod switches_to_loops;
mod text;

pub(crate) use self::porting::{PortingRules, input_of_renamed_struct, output_names, port};
pub(crate) use self::schedule::{Form, Schedule, is_precise};
pub(super) use self::subscripts::Subscripts;
pub(crate) use self::text::{TextRules, shape_for_text};
use super::{Pass, Plan, outputs_to_temporaries, specialize_images};

/// Each is named for the first language that uses it.
impl Plan {
    pub const GLSL_120: Self = Self {
        prepare: &[],
        finish: &[&[initialize_at_entry::PASS]],
        counts_levels: false,
        has_float_bits: false,
        y_is_up: true,
    };
    pub const GLSL_130: Self = Self {
        prepare: &[&[select_samplers::PASS], FOR_MODERN_TEXT],
        finish: &[&[initialize_at_entry::PASS, index_own_vertex::PASS, clamp_gather_offsets::PASS]],
        ..Self::GLSL_120
    };
    pub const GLSL_330: Self = Self { has_float_bits: true, ..Self::GLSL_130 };
    pub const GLSL_400: Self =
        Self { prepare: &[&[select_samplers::UNLESS_UNIFORM], FOR_MODERN_TEXT], ..Self::GLSL_330 };
    pub const GLSL_430: Self = Self { counts_levels: true, ..Self::GLSL_400 };

    pub const ESSL_100: Self = Self {
        finish: &[&[drop_extra_colors::PASS, initialize_at_entry::PASS, keep_precision::PASS]],
        ..Self::GLSL_120
    };
    pub const ESSL_300: Self = Self {
        prepare: &[&[select_samplers::PASS], FOR_MODERN_TEXT, FOR_ESSL_300],
        finish: &[&[
            initialize_at_entry::PASS,
            index_own_vertex::PASS,
            clamp_gather_offsets::PASS,
            return_by_parameter::PASS,
            keep_precision::PASS,
        ]],
        has_float_bits: true,
        ..Self::GLSL_120
    };
    pub const ESSL_320: Self = Self {
        prepare: &[&[select_samplers::UNLESS_UNIFORM_IN_ESSL], FOR_MODERN_TEXT, FOR_ESSL_300],
        ..Self::ESSL_300
    };
}

/// For every language from ESSL 3.00 and GLSL 1.30 on.
const FOR_MODERN_TEXT: &[Pass] =
    &[specialize_images::PASS, relay_continues::PASS, broadcast_color::PASS];
const FOR_ESSL_300: &[Pass] = &[colors_to_outputs::PASS, outputs_to_temporaries::IF_INDEXED];
