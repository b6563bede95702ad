import type { Request } from "chamfer";
import type { Sketch } from "../sketch/sketch";

const VERSION_300 = /^[ \t]*#[ \t]*version[ \t]+300\b/m;
const VEC2_INPUTS = /\b(?:in|varying)\s+(?:(?:low|medium|high)p\s+)?vec2\s+(\w+)\s*;/g;

export function isEssl300(text: string): boolean {
  return VERSION_300.test(text);
}

export function looksLikeShadertoy(fragment: string): boolean {
  return /\bvoid\s+mainImage\b/.test(fragment) && !/\bvoid\s+main\b/.test(fragment);
}

/** The request that checks a sketch. A target's fields are added to it. */
export function requestFor(sketch: Sketch, extensions: string[]): Request {
  const { fragment, preset } = sketch;
  // That preset has no vertex stage.
  if (preset === "shadertoy") return { stage: "fragment", source: fragment, preset, extensions };
  const vertex = sketch.vertex.trim() ? sketch.vertex : suppliedVertex(sketch);
  return preset === "none" ? { vertex, fragment, extensions } : { vertex, fragment, preset, extensions };
}

/** A vertex shader in the fragment shader's version, which gives each `vec2` input the mesh's coordinates. */
function suppliedVertex({ fragment, preset, mesh }: Sketch): string {
  const inputs = [...new Set(Array.from(fragment.matchAll(VEC2_INPUTS), ([, name]) => name))];
  const [version, input, output] = isEssl300(fragment)
    ? [["#version 300 es"], "in", "out"]
    : [[], "attribute", "varying"];
  const isThree = preset === "three";
  const [position, uv] = isThree ? ["position", "uv"] : ["meshPosition", "meshUv"];
  const isFlat = mesh === "quad";
  const ownDeclarations = [
    ...version,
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
