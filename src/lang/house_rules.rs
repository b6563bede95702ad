//! The rules that the specifications leave to each translator.

use super::limits::{CALL_DEPTH, PARAMETERS, PRIVATE_VARIABLE_BYTES, TREE_DEPTH};

/// They are Chromium's, except in the stand-in for `mozangle`, whose caller sets some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseRules {
    /// At most [`TREE_DEPTH`].
    pub tree_depth: u16,
    /// At most [`CALL_DEPTH`].
    pub call_depth: u32,
    pub parameters: usize,
    pub private_variable_bytes: u64,
    /// Whether ESSL output that may be near a limit is read back, and refused if it breaks a rule.
    pub read_back_essl: bool,
    /// Whether `__` in a name is an error in WebGL, and not a warning.
    pub refuse_double_underscores: bool,
    /// Whether ESSL 1.00's specs have one draw buffer, unless `EXT_draw_buffers` is offered.
    pub hide_draw_buffers: bool,
}

impl HouseRules {
    pub const DEFAULT: Self = Self {
        tree_depth: TREE_DEPTH,
        call_depth: CALL_DEPTH,
        parameters: PARAMETERS,
        private_variable_bytes: PRIVATE_VARIABLE_BYTES,
        read_back_essl: true,
        refuse_double_underscores: false,
        hide_draw_buffers: true,
    };
}
