//! The names that a shader may use and its translation may not.

use super::DRAW_ID_UNIFORM;
use crate::lang::functions::BuiltinFunction;
use crate::lang::words;

/// Desktop GLSL's keywords, reserved words and built-in functions that ESSL lacks, sorted for a
/// binary search.
#[rustfmt::skip]
const DESKTOP: [&str; 67] = [
    "EmitStreamVertex", "EmitVertex", "EndPrimitive", "EndStreamPrimitive", "allInvocations",
    "allInvocationsEqual", "anyInvocation", "barrier", "bitCount", "bitfieldExtract",
    "bitfieldInsert", "bitfieldReverse", "buffer", "column_major", "dFdxCoarse", "dFdxFine",
    "dFdyCoarse", "dFdyFine", "demote", "findLSB", "findMSB", "fma", "frexp", "ftransform",
    "fwidthCoarse", "fwidthFine", "groupMemoryBarrier", "imageAtomicAdd", "imageAtomicAnd",
    "imageAtomicCompSwap", "imageAtomicExchange", "imageAtomicMax", "imageAtomicMin",
    "imageAtomicOr", "imageAtomicXor", "imageLoad", "imageSamples", "imageSize", "imageStore",
    "imulExtended", "ldexp", "noise1", "noise2", "noise3", "noise4", "packDouble2x32",
    "packSnorm4x8", "packUnorm4x8", "precise", "row_major", "shared", "std140", "std430",
    "textureGather", "textureGatherOffset", "textureGatherOffsets", "textureQueryLOD",
    "textureQueryLevels", "textureQueryLod", "textureSamples", "uaddCarry", "umulExtended",
    "unpackDouble2x32", "unpackSnorm4x8", "unpackUnorm4x8", "usubBorrow", "writeonly",
];

/// Families of types and functions: one of these stems, and then one of [`SHAPES`].
const STEMS: [&str; 8] =
    ["sampler", "isampler", "usampler", "image", "iimage", "uimage", "texture", "shadow"];
const SHAPES: [&str; 5] = ["1D", "2D", "3D", "Cube", "Buffer"];
/// Families whose names all start with one of these.
const PREFIXES: [&str; 3] = ["dmat", "atomicCounter", "memoryBarrier"];

/// WebGL keeps the names that start with this, or with `_` and then this.
pub(super) const WEBGL_PREFIX: &str = "webgl_";

pub(super) fn in_desktop_only(name: &str) -> bool {
    let starts_with_shape = |rest: &str| SHAPES.iter().any(|shape| rest.starts_with(shape));
    DESKTOP.binary_search(&name).is_ok()
        || STEMS.iter().any(|stem| name.strip_prefix(stem).is_some_and(starts_with_shape))
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// A keyword, or a function that a browser's shader may have, or a name that WebGL keeps.
pub(super) fn in_essl(name: &str) -> bool {
    is_keyword_or(name, BuiltinFunction::is_in_browsers)
}

/// The same with the other functions, since no helper can stand in for one that takes a variable.
/// GLSL 1.10 keeps functions apart from variables, so one of those may be called `main`.
pub(super) fn in_any_version(name: &str) -> bool {
    is_keyword_or(name, |function| !function.is_in_browsers()) || name == "main"
}

fn is_keyword_or(name: &str, counts: fn(&BuiltinFunction) -> bool) -> bool {
    let is_taken =
        |word| words::keyword(word).is_some() || words::function(word).is_some_and(counts);
    words::VOCABULARY.find(name).is_some_and(is_taken) || name.starts_with(WEBGL_PREFIX)
}

/// A driver has a macro `GL_...` for each of its extensions. The functions are those that no helper
/// can stand in for once they are hidden: they take an input, or go in a subscript or a constant.
pub(super) fn everywhere(name: &str) -> bool {
    name.starts_with("GL_")
        || name.starts_with("gl_")
        || matches!(name, "interpolateAtCentroid" | "interpolateAtSample" | "interpolateAtOffset")
        || matches!(name, "clamp" | "equal" | "uintBitsToFloat" | DRAW_ID_UNIFORM)
}
