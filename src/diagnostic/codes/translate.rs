//! Codes of translation: what a valid shader may still ask too much of.

use super::codes;

codes! {}
