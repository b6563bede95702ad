//! The fixed bounds that keep any shader's cost in proportion. What a device offers is in
//! [`Limits`](super::Limits).

pub(crate) const KIB: usize = 1 << 10;
pub(crate) const MIB: usize = 1 << 20;
const GIB: u64 = 1 << 30;
/// About a million, for what is not counted in bytes.
const MEBI: usize = 1 << 20;

// Reading the text

/// The most bytes of source.
pub(crate) const SOURCE_BYTES: usize = 16 * MIB;
/// The longest token under WebGL 1 ("Maximum GLSL Token Size").
pub(crate) const WEBGL1_TOKEN_LENGTH: usize = 256;
/// The longest under OpenGL, which states no limit.
pub(crate) const DESKTOP_TOKEN_LENGTH: usize = 64 * KIB;
/// The longest under every other spec.
pub(crate) const TOKEN_LENGTH: usize = 1024;
/// The tokens that macro expansion may produce or copy in all. Each call costs at least one.
pub(crate) const MACRO_FUEL: usize = 4 * MEBI;
/// The tokens that a call of a macro and the expansions around it may hold, as in Chromium.
pub(crate) const MACRO_CALL_TOKENS: usize = 10_000;
/// How deep macro calls may nest inside the arguments of others.
pub(crate) const MACRO_NESTING: usize = 200;

// Checking
/// How deep statements and expressions may nest, counted together. Any recursion over the tree
/// is bounded by it.
pub(crate) const TREE_DEPTH: u16 = 256;
/// How deep the parser may recurse, which parentheses add to without deepening the tree.
pub(crate) const PARSER_DEPTH: u32 = 400;
/// The longest chain of calls.
pub(crate) const CALL_DEPTH: u32 = 256;
/// The parameters of one function.
pub(crate) const PARAMETERS: usize = 255;
/// How deep structs may nest in WebGL ("Maximum Nesting of Structures in GLSL Shaders").
pub(crate) const WEBGL_STRUCT_DEPTH: u32 = 4;
/// How deep they may nest under every other spec.
pub(crate) const STRUCT_DEPTH: u32 = 64;
/// How many arrays of arrays may lie on the way from a variable to a part of it.
pub(crate) const ARRAY_DIMENSIONS: u8 = 32;
/// The fields of one struct or block: as many as SPIR-V's universal limits allow.
pub(crate) const STRUCT_FIELDS: usize = 16_383;
/// The most bytes in one variable that is private to the shader.
pub(crate) const PRIVATE_VARIABLE_BYTES: u64 = 64 * KIB as u64 - 1;
/// The most bytes in all such variables together.
pub(crate) const ALL_PRIVATE_BYTES: u64 = 16 * MIB as u64;
/// The most bytes in any one variable.
pub(crate) const VARIABLE_BYTES: u64 = 2 * GIB;
/// The scalars that all of a shader's constant expressions may hold or compare.
pub(crate) const CONSTANT_SCALARS: usize = 32 * MEBI;

/// The overloads and types that resolving calls and placing members may go through in all.
pub(crate) const SEARCH_STEPS: usize = 32 * MEBI;

// Translating
/// The instructions that unrolling, inlining and splitting may add between them. Past it, they
/// decline.
pub(crate) const GROWTH_BUDGET: usize = 65_536;
/// The operands that may be repeated in the cases of `switch`es that pick samplers.
pub(crate) const PICKED_OPERANDS: usize = MEBI;
/// The instructions that translating one shader may make in all.
pub(crate) const IR_INSTRUCTIONS: usize = 4 * MEBI;
/// The most bytes that a translation may have, whatever its target.
pub(crate) const OUTPUT_BYTES: usize = 64 * MIB;
