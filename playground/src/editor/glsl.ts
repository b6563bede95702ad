import { completeAnyWord, completeFromList, ifNotIn } from "@codemirror/autocomplete";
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

const KIND_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([kind, words]) => words.split(/\s+/).map((word) => [word, kind] as const)),
);

const NUMBER = /^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[uf]?/i;

interface State {
  inComment: boolean;
  depth: number;
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^#\s*\w*/)) return "meta";
  if (stream.match(NUMBER)) return "number";
  if (stream.match(/^\w+/)) return KIND_OF_WORD.get(stream.current()) ?? null;
  const mark = stream.next();
  if (mark === "{") state.depth += 1;
  if (mark === "}") state.depth = Math.max(0, state.depth - 1);
  return null;
}

export const glsl = StreamLanguage.define<State>({
  name: "glsl",
  startState: () => ({ inComment: false, depth: 0 }),
  token,
  indent: ({ depth }, line, { unit }) => Math.max(0, depth - Number(line.trimStart().startsWith("}"))) * unit,
  tokenTable: { constant: tags.atom, function: tags.function(tags.variableName) },
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{"] },
    indentOnInput: /^\s*\}$/,
  },
});

export const glslCompletions = [completeFromList(Array.from(KIND_OF_WORD.keys())), completeAnyWord].map((source) =>
  ifNotIn(["comment", "number"], source),
);
