import type { NativeSpec, Request } from "chamfer";
import { isNative, type Preset, type Sketch } from "../sketch/sketch";
import { ALL_STAGES } from "../sketch/stages";

const VERSION = /^[ \t]*#[ \t]*version[ \t]+(\d+)(?:[ \t]+[a-z]+)?/m;
/** The first version with `in` and `out` in place of `attribute` and `varying`. */
const FIRST_WITH_IN_AND_OUT = 130;
const ESSL_300 = { line: "#version 300 es", number: 300 };
const VEC2_INPUTS = /\b(?:in|varying)\s+(?:(?:low|medium|high)p\s+)?vec2\s+(\w+)\s*;/g;

function versionOf(text: string): { line: string; number: number } | undefined {
  const found = VERSION.exec(text);
  return found ? { line: found[0].trim(), number: Number(found[1]) } : undefined;
}

export function isEssl300(text: string): boolean {
  return versionOf(text)?.number === 300;
}

/** The preset that the fragment shader seems to be written for, if the sketch has another. */
export function suggestedPreset({ fragment, preset }: Sketch): Preset | undefined {
  if (/\bvoid\s+mainImage\b/.test(fragment) && !/\bvoid\s+main\b/.test(fragment)) {
    return preset === "shadertoy" ? undefined : "shadertoy";
  }
  const version = versionOf(fragment);
  if (!version || [100, 300].includes(version.number) || isNative(preset)) return undefined;
  return version.line.endsWith("es") ? "gles32" : "opengl";
}

/** The request that checks a sketch. A target's fields are added to it. */
export function requestFor(sketch: Sketch, extensions: string[]): Request {
  const { fragment, preset } = sketch;
  if (isNative(preset)) return nativeRequestFor(sketch, preset);
  // That preset has no vertex stage.
  if (preset === "shadertoy") return { stage: "fragment", source: fragment, preset, extensions };
  const vertex = sketch.vertex.trim() ? sketch.vertex : suppliedVertex(sketch);
  return preset === "none" ? { vertex, fragment, extensions } : { vertex, fragment, preset, extensions };
}

/** It has the stages that are not blank, and every extension. */
function nativeRequestFor(sketch: Sketch, spec: NativeSpec): Request {
  if (sketch.compute.trim()) return { compute: sketch.compute, spec };
  const written = ALL_STAGES.filter((stage) => sketch[stage].trim());
  const texts = Object.fromEntries(written.map((stage) => [stage, sketch[stage]]));
  return { vertex: suppliedVertex(sketch), ...texts, spec };
}

/** A vertex shader in the fragment shader's version, which gives each `vec2` input the mesh's coordinates. */
function suppliedVertex({ fragment, preset, mesh }: Sketch): string {
  const inputs = [...new Set(Array.from(fragment.matchAll(VEC2_INPUTS), ([, name]) => name))];
  const stated = versionOf(fragment);
  // Under WebGL, a wrong `#version` is to be reported once.
  const version = stated && (isNative(preset) ? stated : isEssl300(fragment) ? ESSL_300 : undefined);
  const hasInAndOut = version !== undefined && version.number >= FIRST_WITH_IN_AND_OUT;
  const [input, output] = hasInAndOut ? ["in", "out"] : ["attribute", "varying"];
  const isThree = preset === "three";
  const [position, uv] = isThree ? ["position", "uv"] : ["meshPosition", "meshUv"];
  const isFlat = mesh === "quad";
  const ownDeclarations = [
    ...(version ? [version.line] : []),
    `${input} vec3 ${position};`,
    ...(inputs.length > 0 ? [`${input} vec2 ${uv};`] : []),
    ...(isFlat ? [] : ["uniform mat4 projectionMatrix, modelViewMatrix;"]),
  ];
  return [
    ...(isThree ? [] : ownDeclarations),
    ...inputs.map((name) => `${output} vec2 ${name};`),
    "",
    "void main() {",
    ...inputs.map((name) => `    ${name} = ${uv};`),
    `    gl_Position = ${isFlat ? "" : "projectionMatrix * modelViewMatrix * "}vec4(${position}, 1.0);`,
    "}",
    "",
  ].join("\n");
}
