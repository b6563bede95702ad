//! Codes of the linker.

use super::codes;

codes! {}
