import type { Request, Target } from "chamfer";

export interface Output {
  label: string;
  extension: string;
  request: Pick<Request, "to" | "minify">;
  /** The target that a download holds, if that is not the text that is shown. */
  binary?: Target;
  refusesOptimize?: true;
}

const output = (label: string, to: Target, extension: string): Output => ({ label, extension, request: { to } });

export const TARGETS = {
  wgsl: output("WGSL", "wgsl", "wgsl"),
  spirv: { ...output("SPIR-V", "spvasm", "spv"), binary: "spirv" },
  msl: output("MSL", "msl", "metal"),
  hlsl: output("HLSL", "hlsl", "hlsl"),
  essl: output("ESSL", "essl", "glsl"),
  essl300: output("ESSL 3.00", "essl300", "glsl"),
  essl310: output("ESSL 3.10", "essl310", "glsl"),
  essl320: output("ESSL 3.20", "essl320", "glsl"),
  minified: { label: "ESSL, minified", extension: "min.glsl", request: { to: "essl", minify: true } },
  glsl: output("GLSL 1.20", "glsl", "glsl"),
  glsl130: output("GLSL 1.30", "glsl130", "glsl"),
  glsl140: output("GLSL 1.40", "glsl140", "glsl"),
  glsl150: output("GLSL 1.50", "glsl150", "glsl"),
  glsl330: output("GLSL 3.30", "glsl330", "glsl"),
  glsl400: output("GLSL 4.00", "glsl400", "glsl"),
  glsl410: output("GLSL 4.10", "glsl410", "glsl"),
  glsl420: output("GLSL 4.20", "glsl420", "glsl"),
  glsl430: output("GLSL 4.30", "glsl430", "glsl"),
  glsl440: output("GLSL 4.40", "glsl440", "glsl"),
  glsl450: output("GLSL 4.50", "glsl450", "glsl"),
  glsl460: output("GLSL 4.60", "glsl460", "glsl"),
  preprocessed: { ...output("Preprocessed", "preprocessed", "glsl"), refusesOptimize: true },
  tree: { ...output("Typed tree", "tree", "txt"), refusesOptimize: true },
  ir: output("IR", "ir", "txt"),
} satisfies Record<string, Output>;

export type TargetName = keyof typeof TARGETS;
