import type { Port, Reflection } from "chamfer";
import type { Values } from "../sketch/sketch";
import { streamFor } from "./feeds";
import type { MeshName, Stream } from "./meshes";
import type { Scene } from "./scene";
import { slotsOf, valueOf, type Slot } from "./slots";
import type { Surface } from "./surface";
import { isSampler, shapeOf } from "./types";
import { Blocks, uniformSetter, type Setter } from "./uniforms";

/** Chamfer's ESSL, with what it takes to feed it. */
export interface Translation {
  /** Left out under a preset that has only a fragment stage. */
  vertex: string | undefined;
  fragment: string;
  reflection: Reflection;
  renamed: Record<string, string>;
}

const QUAD_VERTEX = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }`;

/** A translation that the browser has linked. */
export class Program {
  readonly #surface: Surface;
  readonly #program: WebGLProgram;
  readonly #blocks: Blocks;
  readonly #streams = new Map<number, Stream>();
  readonly #inputs: { slot: Slot; set: Setter }[] = [];
  readonly #onlyMesh: MeshName | undefined;
  #valuesSet: Values | undefined;

  /** Throws the browser's log if it refuses the shaders. */
  constructor(surface: Surface, { vertex, fragment, reflection, renamed }: Translation) {
    const { gl } = surface;
    const spellings = new Map(Object.entries(renamed));
    const spell = (name: string) => name.replace(/\w+/g, (word) => spellings.get(word) ?? word);

    this.#surface = surface;
    this.#onlyMesh = vertex === undefined ? "quad" : undefined;
    this.#program = link(gl, vertex ?? QUAD_VERTEX, fragment);
    this.#blocks = new Blocks(gl, this.#program, reflection.blocks, spell);
    gl.useProgram(this.#program);

    for (const port of reflection.attributes)
      this.#connect(port, gl.getAttribLocation(this.#program, spell(port.name)));
    for (const slot of slotsOf(reflection)) {
      const { block, type } = slot.uniform;
      const set = block
        ? this.#blocks.setter(slot)
        : uniformSetter(gl, gl.getUniformLocation(this.#program, spell(slot.name)), slot);
      if (isSampler(type)) set([surface.textureUnit(type)]);
      else this.#inputs.push({ slot, set });
    }

    if (!this.#canDraw()) {
      this.dispose();
      throw new Error("it cannot draw to a canvas, which takes one output of floats, and one view.");
    }
  }

  draw(scene: Scene, values: Values, mesh: MeshName): void {
    this.#surface.gl.useProgram(this.#program);
    for (const { slot, set } of this.#inputs) {
      if (slot.feed) set(slot.feed.read(scene));
      else if (values !== this.#valuesSet) set(valueOf(slot, values));
    }
    this.#valuesSet = values;
    this.#blocks.upload();
    this.#surface.drawMesh(this.#onlyMesh ?? mesh, this.#streams);
  }

  dispose(): void {
    this.#blocks.dispose();
    this.#surface.gl.deleteProgram(this.#program);
  }

  /** WebGL matches a program's outputs with the framebuffer only when it draws. */
  #canDraw(): boolean {
    const { gl } = this.#surface;
    this.#blocks.upload();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return gl.getError() === gl.NO_ERROR;
  }

  /** An attribute that the mesh lacks is a constant: the identity if it is a matrix, and else (0, 0, 0, 1). */
  #connect({ name, type }: Port, location: number): void {
    if (location < 0) return;
    const { gl } = this.#surface;
    const stream = streamFor(name, type);
    const { scalar, columns } = shapeOf(type);
    if (stream) this.#streams.set(location, stream);
    else if (scalar === "int") gl.vertexAttribI4i(location, 0, 0, 0, 1);
    else if (scalar === "uint") gl.vertexAttribI4ui(location, 0, 0, 0, 1);
    else {
      for (let column = 0; column < columns; column++) {
        const one = columns > 1 ? column : 3;
        gl.vertexAttrib4fv(
          location + column,
          [0, 1, 2, 3].map((row) => Number(row === one)),
        );
      }
    }
  }
}

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [[gl.VERTEX_SHADER, vertex] as const, [gl.FRAGMENT_SHADER, fragment] as const].map(
    ([stage, text]) => {
      const shader = gl.createShader(stage);
      if (!shader) throw new Error("the context is lost");
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    },
  );
  gl.linkProgram(program);
  const isLinked: unknown = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = isLinked
    ? ""
    : [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join(" ");
  for (const shader of shaders) gl.deleteShader(shader);
  if (isLinked) return program;
  gl.deleteProgram(program);
  throw new Error(log.replaceAll("\0", "").trim());
}
