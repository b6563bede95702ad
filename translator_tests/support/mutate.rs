//! Small random changes to a shader, token by token.

use std::ops::Range;

use fastrand::Rng;
use logos::Logos;

/// Looser than the language's own lexer, and it keeps directives.
#[derive(Logos)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Token {
    #[regex(r"[_a-zA-Z][_a-zA-Z0-9]*")]
    Word,
    #[regex(r"\.?[0-9]([_a-zA-Z0-9.]|[eE][+-])*")]
    Number,
    #[regex(r"([-+*/%&|^<>=!]|<<|>>)=?|\+\+|--|&&|\|\||\^\^")]
    Operator,
}

/// A token may be exchanged for another of its family.
const FAMILIES: [&str; 8] = [
    "void float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec4 bool bvec2 bvec4 mat2 mat3 \
    mat4 mat2x3 mat4x2 sampler2D samplerCube sampler3D isampler2D sampler2DShadow sampler2DArray",
    QUALIFIERS,
    "+ - * / % << >> & | ^ < <= > >= == != && || ^^ = += -= *= /= %= <<= &= |= , ++ -- ! ~",
    LITERALS,
    "if else for while do switch case default break continue return discard struct precision",
    "( ) [ ] { } ; , . : ? #",
    "define undef if ifdef ifndef elif else endif error pragma extension version line defined \
    enable require warn disable all",
    BUILTINS,
];
const QUALIFIERS: &str = "const in out inout uniform attribute varying lowp mediump highp \
    invariant flat smooth centroid layout(location=1) layout(std140) layout(row_major)";
const LITERALS: &str = "0 1 2 3 4 8 -1 100 300 65536 2147483647 4294967295 4294967296 0u 1u 010 \
    0x1F 0.0 1.0 .5 1.0f 1e3 1e40 true false";
const BUILTINS: &str = "main gl_Position gl_PointSize gl_FragColor gl_FragData gl_FragCoord \
    gl_FragDepth gl_FrontFacing gl_PointCoord gl_VertexID gl_DepthRange gl_MaxDrawBuffers texture \
    texture2D textureLod texture2DLod textureOffset texelFetch abs mod modf min mix dot length \
    dFdx any equal transpose __LINE__ __VERSION__ GL_ES";
const SUFFIXES: &str = "[0] [1] [2] [] [4] .x .xy .xx .length() ++ () =1 =1.0";

/// The words that are put into a shader.
struct Words {
    families: &'static [&'static str],
    qualifiers: &'static str,
    builtins: &'static str,
}

const FOR_BROWSERS: Words =
    Words { families: &FAMILIES, qualifiers: QUALIFIERS, builtins: BUILTINS };
const FOR_NATIVE: Words =
    Words { families: &NATIVE_FAMILIES, qualifiers: NATIVE_QUALIFIERS, builtins: NATIVE_BUILTINS };

const NATIVE_FAMILIES: [&str; 6] = [
    "float vec3 vec4 int uint uvec3 double dvec2 dvec3 dmat2 dmat4x3 atomic_uint image2D uimage2D \
    iimage3D imageCube imageBuffer image2DMS sampler2D sampler1D sampler2DRect samplerBuffer \
    sampler2DMS samplerCubeArray",
    NATIVE_QUALIFIERS,
    "location component binding offset align index stream vertices max_vertices invocations \
    local_size_x local_size_z xfb_buffer xfb_offset xfb_stride",
    "std140 std430 packed row_major points lines triangles triangles_adjacency quads isolines \
    line_strip cw point_mode early_fragment_tests r32ui r32f rgba8 origin_upper_left",
    "110 120 130 150 310 320 330 400 430 460",
    NATIVE_BUILTINS,
];
const NATIVE_QUALIFIERS: &str = "in out uniform buffer shared patch sample precise coherent volatile \
    readonly writeonly noperspective layout(binding=1) layout(location=2,component=1) layout(std430) \
    layout(offset=16) layout(xfb_offset=0) layout(stream=1) layout(r32ui)";
const NATIVE_BUILTINS: &str = "gl_in gl_out gl_PerVertex gl_InvocationID gl_TessLevelOuter \
    gl_TessCoord gl_PrimitiveID gl_Layer gl_ClipDistance gl_WorkGroupSize gl_LocalInvocationID \
    gl_NumWorkGroups gl_Vertex gl_Color gl_FrontColor gl_TexCoord gl_LightSource EmitVertex \
    EmitStreamVertex barrier memoryBarrier atomicAdd atomicCompSwap atomicCounterIncrement imageLoad \
    imageStore imageSize imageAtomicAdd textureGather frexp fma uaddCarry interpolateAtOffset";

/// Whether its `#version` is one that no browser has.
pub fn is_native(text: &str) -> bool {
    let version = text.split_once("#version").and_then(|(_, rest)| rest.split_whitespace().next());
    version.is_some_and(|number| number.len() == 3 && !["100", "300"].contains(&number))
}

fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}

/// The text with one change, and the line that the change is on.
pub fn mutate(text: &str, rng: &mut Rng) -> (String, usize) {
    let tokens: Vec<_> = Token::lexer(text).spanned().collect();
    if tokens.len() < 2 {
        return (text.into(), 1);
    }
    let Words { families, qualifiers, builtins } =
        if is_native(text) && rng.bool() { FOR_NATIVE } else { FOR_BROWSERS };
    let at = rng.usize(..tokens.len() - 1);
    let [(kind, here), (_, next)] = [&tokens[at], &tokens[at + 1]];
    let (token, following) = (&text[here.clone()], &text[next.clone()]);
    let words = tokens.iter().filter(|(kind, _)| matches!(kind, Ok(Token::Word)));
    let own_word = rng.choice(words.collect::<Vec<_>>()).map_or("", |(_, it)| &text[it.clone()]);
    let family = families.iter().find(|it| it.split_whitespace().any(|word| word == token));

    let (range, new): (Range<usize>, String) = match (rng.u8(..12), kind, family) {
        (0, ..) => (here.clone(), " ".into()),
        (1, ..) => (here.clone(), format!("{token} {token}")),
        (2, ..) => (here.start..next.end, format!("{following} {token} ")),
        (3, Ok(Token::Word), _) => (here.clone(), format!("{} {token}", pick(rng, qualifiers))),
        (4, Ok(Token::Word), _) => (here.clone(), format!("{token}{} ", pick(rng, SUFFIXES))),
        (5, ..) => {
            let start = text[..here.start].rfind('\n').map_or(0, |it| it + 1);
            let end = text[start..].find('\n').map_or(text.len(), |it| start + it + 1);
            (start..end, text[start..end].repeat(2 * rng.usize(..2)))
        }
        (6, Ok(Token::Number), _) => (here.clone(), own_word.into()),
        (_, Ok(Token::Number), _) | (6, Ok(Token::Word), None) => {
            (here.clone(), pick(rng, LITERALS).into())
        }
        (_, _, Some(family)) => (here.clone(), format!(" {} ", pick(rng, family))),
        (7, ..) => (here.clone(), pick(rng, builtins).into()),
        _ => (here.clone(), own_word.into()),
    };
    let line = text[..range.start].matches('\n').count() + 1;
    ([&text[..range.start], &new, &text[range.end..]].concat(), line)
}
