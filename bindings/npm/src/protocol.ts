/** The requests and answers of `chamfer batch`, which the manual's page on the command line explains. */

export type Stage = "vertex" | "tess_control" | "tess_evaluation" | "geometry" | "fragment" | "compute";

export type Spec = "webgl1" | "webgl2" | "gles2" | "gles3" | NativeSpec;

/** Only these have the stages other than `vertex` and `fragment`, and versions beyond a browser's. */
export type NativeSpec = "gles31" | "gles32" | "opengl";

export type Target =
  | "spirv"
  | "spvasm"
  | "essl"
  | `essl${300 | 310 | 320}`
  | "glsl"
  | `glsl${130 | 140 | 150 | 330 | 400 | 410 | 420 | 430 | 440 | 450 | 460}`
  | "wgsl"
  | "msl"
  | "hlsl"
  | "preprocessed"
  | "tree"
  | "ir";

/** One shader or a program. The text is taken as `shaderSource()` takes it. */
export type Request = (OneShader | Program | NativeProgram) & Settings;

interface OneShader {
  stage: Stage;
  source: string;
  /** For a vertex or a fragment shader: the text of the other, to lay this one out with. */
  with?: string;
  alone?: boolean;
}

interface Program {
  vertex: string;
  fragment: string;
}

/** Any stages that make a program under that spec. */
interface NativeProgram extends Partial<Record<Stage, string>> {
  spec: NativeSpec;
}

interface Settings {
  /** Any JSON value, which the answer has too. */
  id?: unknown;
  /** By default `webgl2` for `#version 300 es`, and else `webgl1`. */
  spec?: Spec;
  /** The names that the page has given to `getExtension`. Only these are available. A native spec has all by default. */
  extensions?: readonly string[];
  allow_float_sampler_index?: boolean;
  /** A library or site whose declarations come first, such as `three` or `shadertoy`. */
  preset?: string;
  defines?: Readonly<Record<string, string | number | boolean>>;
  /** In Node, the folders that `#include` may reach into. */
  include?: readonly string[];
  /** Without it, the shaders are only checked and reflected. */
  to?: Target;
  optimize?: boolean;
  /** With `to: "essl"`. */
  minify?: boolean;
  /** With `minify`: `false` if an engine may still add to the text. */
  final?: boolean;
  passes?: readonly string[];
  print_after_passes?: boolean;
  keep?: readonly string[];
  unroll?: "sampler-index" | "integer-index";
  prefix?: string;
  longest_name?: number;
  for_driver?: boolean;
  flip_y?: boolean;
  remap_depth?: boolean;
}

export interface Answer {
  id: unknown;
  ok: boolean;
  /** As a browser's info log. */
  log: string;
  diagnostics: Diagnostic[];
  /** Present only when the request is at fault, and not the shader. */
  error?: string;
  reflection?: Reflection;
  /** SPIR-V is in base64. */
  code?: Partial<Record<Stage, string>>;
  /** The names of the interface that the code spells differently. */
  renamed?: Record<string, string>;
  trace?: Partial<Record<Stage, string>>;
}

export interface Place {
  stage: Stage;
  /** From 1. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** In bytes of UTF-8. */
  start: number;
  end: number;
  /** Under `preset`, `defines` or `include`. */
  file?: string;
}

export interface Edit extends Place {
  replacement: string;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** `chamfer explain` says what it means. */
  code: string;
  message: string;
  label: string;
  related: (Place & { message: string })[];
  help: string[];
  /** The one edit that mends it, if there is such. */
  fix?: Edit | null;
  /** Under `preset`, `defines` or `include`: the edits of a fix. Make all or none. */
  edits?: Edit[];
  /** Beside `edits`: `false` for a guess. */
  certain?: boolean;
}

export interface Reflection {
  attributes: Port[];
  varyings: Port[];
  outputs: Port[];
  /** With the members of blocks. */
  uniforms: Uniform[];
  blocks: Block[];
  default_blocks: { stage: Stage; size: number; binding: number }[];
  push_constants: { parameter: string; offset: number }[];
  resources: Resource[];
  points?: { entry_point: string; vertex_count: number; group: number; binding: number; slot: number; size: number };
  webgpu_limits?: Record<string, number>;
  webgpu_features?: string[];
  feedback: { name: string; type: string; size: number; buffer: number; offset: number }[];
  view_count?: number;
  /** Only the native specs have the rest. */
  storage_blocks?: Block[];
  storage_members?: Uniform[];
  counter_buffers?: { gl_binding: number; binding: number; size: number; stages: Stage[] }[];
  feedback_strides?: number[];
  work_group_size?: [x: number, y: number, z: number];
  tessellation?: Tessellation;
  geometry?: Geometry;
}

/** What an absent stage would say is `null`. */
export interface Tessellation {
  output_vertices: number | null;
  primitive: "triangles" | "quads" | "isolines" | null;
  spacing: "equal_spacing" | "fractional_even_spacing" | "fractional_odd_spacing" | null;
  clockwise: boolean;
  point_mode: boolean;
}

export interface Geometry {
  input: "points" | "lines" | "lines_adjacency" | "triangles" | "triangles_adjacency";
  output: "points" | "line_strip" | "triangle_strip";
  max_vertices: number;
  invocations: number;
}

export type Access = "read_write" | "read_only" | "write_only" | "size_only";

interface Variable {
  /** As WebGL has it: `lights[1].color`, and `weights[0]` for an array. */
  name: string;
  /** The GL enum's name, such as `FLOAT_VEC3`. */
  type: string;
  /** The length of an array, and else 1. */
  size: number;
  precision?: "lowp" | "mediump" | "highp";
  static_use: boolean;
  /** WebGL's queries list only these. */
  active: boolean;
}

export interface Port extends Variable {
  location?: number;
  component: number;
  live_size: number;
  blend_index: number;
  flat: boolean;
  invariant: boolean;
  patch?: true;
  /** For a varying under a native spec: the stages that write it and read it. */
  producer?: Stage;
  consumer?: Stage;
}

/** Its first byte in each stage's default block. */
type DefaultOffsets = Partial<Record<`${Stage}_offset`, number>>;

export interface Uniform extends Variable, DefaultOffsets {
  block?: string;
  offset?: number;
  array_stride: number;
  matrix_stride: number;
  row_major: boolean;
  binding?: number;
  stages: Stage[];
  /** What its `layout` says, for GL. */
  gl_binding?: number;
  gl_location?: number;
  /** An image's, such as `rgba8`. */
  format?: string;
  access?: Access;
  outer_array?: { size: number; stride: number };
  /** The scalars of its initialiser, which the engine must write. */
  initial_value?: number[];
}

export interface Block {
  name: string;
  /** In bytes. */
  size: number;
  binding: number;
  static_use: boolean;
  stages: Stage[];
  gl_binding?: number;
  access?: Access;
  runtime_array_stride?: number;
}

export interface Resource {
  stage: Stage;
  kind: "buffer" | "parameters" | "texture" | "storage_buffer" | "image";
  group: number;
  binding: number;
  sampler_group: number | null;
  slot: number;
}
