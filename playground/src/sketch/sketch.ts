import type { NativeSpec, Stage } from "chamfer";
import { TARGETS, type TargetName } from "../compiler/targets";
import { MESHES, type MeshName } from "../picture/meshes";
import { ALL_STAGES, byStage } from "./stages";

export const PRESETS = {
  none: { label: "No preset" },
  shadertoy: { label: "Shadertoy" },
  three: { label: "three.js" },
  gles32: { label: "OpenGL ES 3.2" },
  opengl: { label: "OpenGL 4.6" },
};

export type Preset = keyof typeof PRESETS;

/** Whether it names a spec in place of WebGL's, and no library. */
export function isNative(preset: Preset): preset is Preset & NativeSpec {
  return preset === "gles32" || preset === "opengl";
}

export function stagesUnder(preset: Preset): Stage[] {
  if (isNative(preset)) return ALL_STAGES;
  return preset === "shadertoy" ? ["fragment"] : ["fragment", "vertex"];
}

/** All that a link or a draft holds. If the vertex shader is blank, the playground supplies one. */
export interface Sketch extends Record<Stage, string> {
  preset: Preset;
  mesh: MeshName;
  target: TargetName;
  optimize: boolean;
  /** The components of each uniform that has been set, by names such as `lights[1].color`. */
  values: Values;
}

export type Values = Readonly<Record<string, readonly number[]>>;

export const BLANK: Sketch = {
  ...byStage(() => ""),
  preset: "none",
  mesh: "quad",
  target: "wgsl",
  optimize: false,
  values: {},
};

/** Reads a sketch from JSON that anyone may have written. Only the fragment shader is required. */
export function toSketch(data: unknown): Sketch {
  if (!isObject(data) || typeof data.fragment !== "string") throw new Error("it holds no shader");
  return {
    ...byStage((stage) => (typeof data[stage] === "string" ? withLineFeeds(data[stage]) : "")),
    preset: keyOf(PRESETS, data.preset) ?? BLANK.preset,
    mesh: keyOf(MESHES, data.mesh) ?? BLANK.mesh,
    target: keyOf(TARGETS, data.target) ?? BLANK.target,
    optimize: data.optimize === true,
    values: isObject(data.values) ? Object.fromEntries(Object.entries(data.values).filter(isValue)) : {},
  };
}

/** The editor reads all line ends as one character, and a diagnostic's offsets must agree with it. */
function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function isObject(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null;
}

function isValue(entry: [string, unknown]): entry is [string, number[]] {
  const [, value] = entry;
  return Array.isArray(value) && value.every(Number.isFinite);
}

function keyOf<Key extends string>(table: Record<Key, unknown>, key: unknown): Key | undefined {
  return typeof key === "string" && Object.hasOwn(table, key) ? (key as Key) : undefined;
}
