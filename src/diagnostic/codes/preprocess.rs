//! Codes of the preprocessor.

use super::codes;

codes! {}
