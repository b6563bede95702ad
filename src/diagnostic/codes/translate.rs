//! Codes of translation: what a valid shader may still ask too much of.

use super::{NO_EXAMPLE, codes};

codes! {
    TARGET_LIMIT "target-limit"
        "The shader is valid, but passes a limit of the target. In SPIR-V a stage may have 16,383 \
        active uniforms, and a constructor or `switch` 16,383 parts.",
        NO_EXAMPLE;
}
