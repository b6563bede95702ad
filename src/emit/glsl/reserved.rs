//! The names that a page may use and a dialect may not.

use crate::lang::words;

/// Desktop GLSL's keywords, reserved words and built-in functions that ESSL lacks, in order.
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
const PREFIXES: [&str; 5] = ["dmat", "atomicCounter", "memoryBarrier", "GL_", "webgl_"];

pub(super) fn in_desktop(name: &str) -> bool {
    let is_in_family = |stem: &&str| {
        name.strip_prefix(stem).is_some_and(|rest| SHAPES.iter().any(|it| rest.starts_with(it)))
    };
    is_keyword(name)
        || is_builtin_function(name)
        || DESKTOP.binary_search(&name).is_ok()
        || STEMS.iter().any(is_in_family)
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// In any version of ESSL.
pub(super) fn is_keyword(name: &str) -> bool {
    words::VOCABULARY.find(name).is_some_and(|it| words::keyword(it).is_some())
}

pub(super) fn is_builtin_function(name: &str) -> bool {
    words::VOCABULARY.find(name).is_some_and(|it| words::function(it).is_some())
}
