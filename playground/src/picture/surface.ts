import { buildMesh, STREAM_WIDTHS, type MeshName, type Stream } from "./meshes";
import { bindNewTexture } from "./textures";

/** The extensions that change the shading language. */
export const SHADER_EXTENSIONS = [
  "OES_standard_derivatives",
  "EXT_frag_depth",
  "EXT_shader_texture_lod",
  "WEBGL_draw_buffers",
  "WEBGL_multi_draw",
  "WEBGL_blend_func_extended",
  "WEBGL_clip_cull_distance",
  "OVR_multiview2",
  "EXT_conservative_depth",
  "NV_shader_noperspective_interpolation",
  "OES_sample_variables",
  "OES_shader_multisample_interpolation",
];

export type Version = 1 | 2;

interface MeshBuffers {
  streams: Map<Stream, WebGLBuffer>;
  indices: WebGLBuffer;
  count: number;
}

/** A context, with the meshes and textures that its programs share. A restored context needs a new one. */
export class Surface {
  /** WebGL 1 has this type too, since a shader of that version leads to no call that it lacks. */
  readonly gl: WebGL2RenderingContext;
  readonly extensions: string[];
  readonly #meshes = new Map<MeshName, MeshBuffers>();
  readonly #samplerTypes: string[] = [];

  static on(canvas: HTMLCanvasElement, version: Version): Surface | undefined {
    // The buffer is kept so that the browser's "Save image" works on a paused picture.
    const gl = canvas.getContext(version === 2 ? "webgl2" : "webgl", { alpha: false, preserveDrawingBuffer: true });
    return gl ? new Surface(gl as WebGL2RenderingContext) : undefined;
  }

  private constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.extensions = SHADER_EXTENSIONS.filter((name) => gl.getExtension(name));
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.clearColor(0.055, 0.063, 0.082, 1);
  }

  /** All samplers of one type share a unit and its texture. */
  textureUnit(samplerType: string): number {
    if (!this.#samplerTypes.includes(samplerType)) {
      this.gl.activeTexture(this.gl.TEXTURE0 + this.#samplerTypes.length);
      bindNewTexture(this.gl, samplerType);
      this.#samplerTypes.push(samplerType);
    }
    return this.#samplerTypes.indexOf(samplerType);
  }

  /** Draws with the program in use, whose attributes take these streams, by location. */
  drawMesh(name: MeshName, attributes: Map<number, Stream>): void {
    const { gl } = this;
    const mesh = this.#meshes.get(name) ?? this.#upload(name);
    for (const [location, stream] of attributes) {
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.streams.get(stream) ?? null);
      gl.vertexAttribPointer(location, STREAM_WIDTHS[stream], gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(location);
    }
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
    gl.drawElements(gl.TRIANGLES, mesh.count, gl.UNSIGNED_SHORT, 0);
    for (const location of attributes.keys()) gl.disableVertexAttribArray(location);
  }

  #upload(name: MeshName): MeshBuffers {
    const { gl } = this;
    const bufferOf = (target: GLenum, data: ArrayBufferView) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    };
    const { streams, indices } = buildMesh(name);
    const kinds = Object.keys(streams) as Stream[];
    const mesh = {
      streams: new Map(kinds.map((kind) => [kind, bufferOf(gl.ARRAY_BUFFER, new Float32Array(streams[kind]))])),
      indices: bufferOf(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices)),
      count: indices.length,
    };
    this.#meshes.set(name, mesh);
    return mesh;
  }
}
