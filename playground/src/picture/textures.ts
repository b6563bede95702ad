import { shapeOf } from "./types";

export const TEXTURE_SIZE = 256;
const VOLUME_SIZE = 32;
const TILES = 8;
/** Only for the constants, which a browser with no WebGL 2 lacks and has no use for. */
const GL = globalThis.WebGL2RenderingContext ?? globalThis.WebGLRenderingContext ?? {};

const FORMATS = {
  float: {
    internal: GL.RGBA,
    format: GL.RGBA,
    type: GL.UNSIGNED_BYTE,
    pack: (texels: number[]) => Uint8Array.from(texels),
  },
  uint: {
    internal: GL.RGBA8UI,
    format: GL.RGBA_INTEGER,
    type: GL.UNSIGNED_BYTE,
    pack: (texels: number[]) => Uint8Array.from(texels),
  },
  int: {
    internal: GL.RGBA16I,
    format: GL.RGBA_INTEGER,
    type: GL.SHORT,
    pack: (texels: number[]) => Int16Array.from(texels),
  },
  depth: {
    internal: GL.DEPTH_COMPONENT16,
    format: GL.DEPTH_COMPONENT,
    type: GL.UNSIGNED_SHORT,
    pack: (texels: number[]) =>
      Uint16Array.from(
        texels.filter((_, at) => at % 4 === 0),
        (red) => red * 257,
      ),
  },
};

const TARGETS = [
  { word: "CUBE", target: GL.TEXTURE_CUBE_MAP },
  { word: "3D", target: GL.TEXTURE_3D },
  { word: "ARRAY", target: GL.TEXTURE_2D_ARRAY },
];

/** Binds a new texture of coloured tiles to the active unit, of the kind that a sampler of this type reads. */
export function bindNewTexture(gl: WebGL2RenderingContext, samplerType: string): void {
  const { scalar } = shapeOf(samplerType);
  const kind = samplerType.endsWith("SHADOW") ? "depth" : scalar === "bool" ? "float" : scalar;
  const { internal, format, type, pack } = FORMATS[kind];
  const target = TARGETS.find(({ word }) => samplerType.includes(word))?.target ?? GL.TEXTURE_2D;

  gl.bindTexture(target, gl.createTexture());
  if (target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY) {
    const side = VOLUME_SIZE;
    gl.texImage3D(target, 0, internal, side, side, side, 0, format, type, pack(tiles(side, side)));
  } else {
    const texels = pack(tiles(TEXTURE_SIZE, 1));
    const faces =
      target === GL.TEXTURE_2D ? [target] : [0, 1, 2, 3, 4, 5].map((n) => GL.TEXTURE_CUBE_MAP_POSITIVE_X + n);
    for (const face of faces) gl.texImage2D(face, 0, internal, TEXTURE_SIZE, TEXTURE_SIZE, 0, format, type, texels);
  }

  const isFiltered = kind === "float";
  if (isFiltered) gl.generateMipmap(target);
  gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, isFiltered ? GL.LINEAR_MIPMAP_LINEAR : GL.NEAREST);
  gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, isFiltered ? GL.LINEAR : GL.NEAREST);
  if (kind === "depth") gl.texParameteri(target, GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
}

/** A chequerboard whose hue waves along each axis, so that it repeats with no seam. */
function tiles(side: number, depth: number): number[] {
  const texels = [];
  for (let at = 0; at < side * side * depth; at++) {
    const place = [at % side, Math.floor(at / side) % side, Math.floor(at / side / side)].map((n) => n / side);
    const isLight = place.reduce((sum, n) => sum + Math.floor(n * TILES), 0) % 2 === 0;
    texels.push(...place.map((n) => (isLight ? 215 : 70) + 40 * Math.cos(2 * Math.PI * n)), 255);
  }
  return texels;
}
