//! Codes of translation: what a valid shader may still ask too much of.

use super::{NO_EXAMPLE, codes};

codes! {
    TARGET_LIMIT "target-limit"
        "The shader is valid, but passes a limit of the target. No translation may be over 64 MiB. \
        ESSL must be within the language's own limits. In SPIR-V a stage may have 16,383 active \
        uniforms, a `switch` 16,383 cases, a function 255 parameters once its samplers are passed \
        one by one, and a module 65,535 global variables. WGSL may have 127 levels of statements \
        and blocks, 255 parameters, 16,383 members or cases, and 65,535 elements in an array. MSL \
        may have 256 textures. To bound its own time and memory, Chamfer stops at about four \
        million instructions, and where samplers are picked by computed subscripts, at 4,096 cases \
        for one call and a million operands in all. For naga it stops at a million instructions, \
        two million scalars in constants, 67 million in a value, thousands of calls beside \
        thousands of globals, and in MSL at thousands of loops.",
        NO_EXAMPLE;
    TARGET_LACKS "target-lacks"
        "The shader is valid, but uses something that the target cannot express. The message names \
        it, and says what to ask for instead where there is a choice.",
        NO_EXAMPLE;
    UNKNOWN_NAME_IN_OPTIONS "unknown-name-in-options"
        "A function to keep is not defined in the shader, a pass to run does not exist, or a \
        prefix is not the start of a name. `main` \
        cannot be kept: it is the entry point.",
        NO_EXAMPLE;
}
