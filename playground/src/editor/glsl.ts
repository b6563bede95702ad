import { completeAnyWord, completeFromList, ifNotIn, type CompletionSource } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const WORDS = {
  keyword: `attribute break case centroid const continue default discard do else flat for highp if in inout invariant
    layout lowp mediump out precision return smooth struct switch uniform varying while`,
  type: `void bool int uint float vec2 vec3 vec4 bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4
    mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 sampler2D sampler3D samplerCube sampler2DArray
    sampler2DShadow samplerCubeShadow sampler2DArrayShadow isampler2D isampler3D isamplerCube isampler2DArray
    usampler2D usampler3D usamplerCube usampler2DArray`,
  constant: `true false gl_Position gl_PointSize gl_VertexID gl_InstanceID gl_FragCoord gl_FrontFacing gl_PointCoord
    gl_FragColor gl_FragData gl_FragDepth gl_DepthRange`,
  function: `radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt
    inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep isnan isinf
    floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16
    unpackUnorm2x16 packHalf2x16 unpackHalf2x16 length distance dot cross normalize faceforward reflect refract
    matrixCompMult outerProduct transpose determinant inverse lessThan lessThanEqual greaterThan greaterThanEqual
    equal notEqual any all not dFdx dFdy fwidth texture textureSize textureProj textureLod textureOffset texelFetch
    texelFetchOffset textureProjOffset textureLodOffset textureProjLod textureProjLodOffset textureGrad
    textureGradOffset textureProjGrad textureProjGradOffset texture2D texture2DProj texture2DLod texture2DProjLod
    textureCube textureCubeLod`,
};

const OPAQUE_SHAPES = "1D 2D 3D Cube 1DArray 2DArray CubeArray 2DRect Buffer 2DMS 2DMSArray".split(" ");
const OPAQUE_KINDS = "sampler isampler usampler image iimage uimage".split(" ");

/** What only OpenGL and OpenGL ES 3.1 and later have. In WebGL most of these are plain names. */
const NATIVE_WORDS = {
  keyword: "buffer coherent noperspective patch precise readonly restrict sample shared volatile writeonly",
  type: `double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 dmat2x3 dmat2x4 dmat3x2 dmat3x4 dmat4x2 dmat4x3 atomic_uint
    sampler1DShadow sampler1DArrayShadow sampler2DRectShadow samplerCubeArrayShadow
    ${OPAQUE_KINDS.flatMap((kind) => OPAQUE_SHAPES.map((shape) => kind + shape)).join(" ")}`,
  constant: `gl_in gl_out gl_PerVertex gl_ClipDistance gl_CullDistance gl_PatchVerticesIn gl_InvocationID gl_TessCoord
    gl_TessLevelOuter gl_TessLevelInner gl_PrimitiveID gl_PrimitiveIDIn gl_Layer gl_ViewportIndex gl_SampleID
    gl_SamplePosition gl_SampleMask gl_SampleMaskIn gl_HelperInvocation gl_NumWorkGroups gl_WorkGroupSize gl_WorkGroupID
    gl_LocalInvocationID gl_GlobalInvocationID gl_LocalInvocationIndex`,
  function: `fma frexp ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB uaddCarry usubBorrow
    umulExtended imulExtended packSnorm4x8 unpackSnorm4x8 packUnorm4x8 unpackUnorm4x8 packDouble2x32 unpackDouble2x32
    textureGather textureGatherOffset textureGatherOffsets textureQueryLod textureQueryLevels textureSamples imageSize
    imageSamples imageLoad imageStore imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr
    imageAtomicXor imageAtomicExchange imageAtomicCompSwap atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor
    atomicExchange atomicCompSwap atomicCounter atomicCounterIncrement atomicCounterDecrement barrier memoryBarrier
    memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared groupMemoryBarrier EmitVertex
    EndPrimitive EmitStreamVertex EndStreamPrimitive interpolateAtCentroid interpolateAtSample interpolateAtOffset
    dFdxFine dFdyFine dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse`,
};

const withKinds = (table: Record<string, string>) =>
  Object.entries(table).flatMap(([kind, words]) => words.split(/\s+/).map((word) => [word, kind] as const));

const KIND_OF_WORD = new Map(withKinds(WORDS));
const KIND_OF_NATIVE_WORD = new Map([...KIND_OF_WORD, ...withKinds(NATIVE_WORDS)]);

/** A `#version` that no browser reads. */
const NATIVE_VERSION = /^[ \t]*#[ \t]*version[ \t]+(?!100|300)\d/m;

const NUMBER = /^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:lf|[uf])?/i;

interface State {
  inComment: boolean;
  isNative: boolean;
  depth: number;
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^#\s*\w*/)) {
    state.isNative ||= NATIVE_VERSION.test(stream.string);
    return "meta";
  }
  if (stream.match(NUMBER)) return "number";
  if (stream.match(/^\w+/)) return (state.isNative ? KIND_OF_NATIVE_WORD : KIND_OF_WORD).get(stream.current()) ?? null;
  const mark = stream.next();
  if (mark === "{") state.depth += 1;
  if (mark === "}") state.depth = Math.max(0, state.depth - 1);
  return null;
}

export const glsl = StreamLanguage.define<State>({
  name: "glsl",
  startState: () => ({ inComment: false, isNative: false, depth: 0 }),
  token,
  indent: ({ depth }, line, { unit }) => Math.max(0, depth - Number(line.trimStart().startsWith("}"))) * unit,
  tokenTable: { constant: tags.atom, function: tags.function(tags.variableName) },
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{"] },
    indentOnInput: /^\s*\}$/,
  },
});

const browserWords = completeFromList(Array.from(KIND_OF_WORD.keys()));
const nativeWords = completeFromList(Array.from(KIND_OF_NATIVE_WORD.keys()));
const languageWords: CompletionSource = (context) =>
  (NATIVE_VERSION.test(context.state.doc.toString()) ? nativeWords : browserWords)(context);

export const glslCompletions = [languageWords, completeAnyWord].map((source) => ifNotIn(["comment", "number"], source));
