//! What the parameters of the built-in functions are called, where they have more than one.

use crate::lang::functions::BuiltinFunction;
use crate::lang::{Builtin, Level, Texture};

/// The names that say no more than the order does.
const PLAIN: [&str; 2] = ["x", "y"];
const TEXTURE_READ: [&str; 2] = ["sampler", "coord"];

const NAMES: [(&str, &[&str]); 25] = [
    ("atan", &["y", "x"]),
    ("pow", &["x", "exponent"]),
    ("modf", &["x", "whole"]),
    ("clamp", &["x", "min", "max"]),
    ("mix", &["x", "y", "amount"]),
    ("step", &["edge", "x"]),
    ("smoothstep", &["edge0", "edge1", "x"]),
    ("faceforward", &["normal", "incident", "reference"]),
    ("reflect", &["incident", "normal"]),
    ("refract", &["incident", "normal", "eta"]),
    ("outerProduct", &["column", "row"]),
    ("interpolateAtSample", &["x", "sample"]),
    ("interpolateAtOffset", &["x", "offset"]),
    ("textureSize", &["sampler", "lod"]),
    ("fma", &["a", "b", "addend"]),
    ("frexp", &["x", "exponent"]),
    ("ldexp", &["x", "exponent"]),
    ("bitfieldExtract", &["x", "offset", "bits"]),
    ("bitfieldInsert", &["x", "insert", "offset", "bits"]),
    ("uaddCarry", &["x", "y", "carry"]),
    ("usubBorrow", &["x", "y", "borrow"]),
    ("umulExtended", &["x", "y", "high", "low"]),
    ("imulExtended", &["x", "y", "high", "low"]),
    ("textureQueryLod", &TEXTURE_READ),
    ("textureQueryLOD", &TEXTURE_READ),
];

/// The first parameters of the functions whose names start so. What follows them depends on the
/// overload, and has no name.
const FAMILIES: [(&str, &[&str]); 4] = [
    ("textureGather", &TEXTURE_READ),
    ("image", &["image", "coord"]),
    ("atomicCounter", &["counter"]),
    ("atomic", &["memory"]),
];

/// For an overload with so many parameters. A lone parameter has no name.
pub(super) fn parameter_names(function: &BuiltinFunction, count: usize) -> Vec<&'static str> {
    if count < 2 {
        return Vec::new();
    }
    if let Some((_, names)) = FAMILIES.iter().find(|(start, _)| function.name.starts_with(start)) {
        return names.to_vec();
    }
    let Builtin::Texture(Texture { level, offset, .. }) = function.op else {
        let listed = NAMES.iter().find(|(name, _)| *name == function.name);
        return listed.map_or(&PLAIN[..], |(_, names)| names).to_vec();
    };
    let mut names = TEXTURE_READ.to_vec();
    names.extend_from_slice(match level {
        Level::Implicit => &[],
        Level::Explicit | Level::Fetch => &["lod"],
        Level::Gradient => &["dPdx", "dPdy"],
    });
    names.extend(offset.then_some("offset"));
    names.extend(matches!(level, Level::Implicit).then_some("bias"));
    names
}

/// Whether a reader of a call learns anything from the name of the parameter with this number.
pub(super) fn is_telling(number: usize, name: &str) -> bool {
    [PLAIN, TEXTURE_READ].iter().all(|obvious| obvious.get(number) != Some(&name))
}
