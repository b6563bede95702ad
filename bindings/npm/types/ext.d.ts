// Shader files are modules whose default export is their text. A `.d.ts` beside one comes first.

declare module "*.glsl" {
  const source: string;
  export default source;
}

declare module "*.wgsl" {
  const source: string;
  export default source;
}

declare module "*.vert" {
  const source: string;
  export default source;
}

declare module "*.frag" {
  const source: string;
  export default source;
}

declare module "*.vs" {
  const source: string;
  export default source;
}

declare module "*.fs" {
  const source: string;
  export default source;
}
