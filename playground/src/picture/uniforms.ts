import type { Reflection } from "chamfer";
import type { Slot } from "./slots";
import { isSampler, type Scalar } from "./types";

export type Setter = (value: readonly number[]) => void;

type Rows = 1 | 2 | 3 | 4;
type MatrixSize = "2" | "3" | "4" | "2x3" | "2x4" | "3x2" | "3x4" | "4x2" | "4x3";

const SUFFIXES = { float: "fv", int: "iv", uint: "uiv", bool: "iv" } as const;
const WRITERS = {
  float: "setFloat32",
  int: "setInt32",
  uint: "setUint32",
  bool: "setUint32",
} as const satisfies Record<Scalar, keyof DataView>;

/** Sets a uniform that is in no block, of the program in use. */
export function uniformSetter(gl: WebGL2RenderingContext, location: WebGLUniformLocation | null, slot: Slot): Setter {
  const { scalar, columns, rows } = slot.shape;
  if (columns > 1) {
    const size = (columns === rows ? `${columns}` : `${columns}x${rows}`) as MatrixSize;
    return (value) => gl[`uniformMatrix${size}fv`](location, false, value);
  }
  const suffix = isSampler(slot.uniform.type) ? "iv" : SUFFIXES[scalar];
  return (value) =>
    gl[`uniform${rows as Rows}${suffix}`](
      location,
      Array.from({ length: rows }, (_, at) => value[at] ?? 0),
    );
}

/** The buffers of a program's uniform blocks. The elements of an array of blocks share one. */
export class Blocks {
  readonly #gl: WebGL2RenderingContext;
  readonly #buffers = new Map<string, { buffer: WebGLBuffer; bytes: DataView; binding: number }>();

  constructor(
    gl: WebGL2RenderingContext,
    program: WebGLProgram,
    blocks: Reflection["blocks"],
    spell: (name: string) => string,
  ) {
    this.#gl = gl;
    for (const { name, size } of blocks) {
      const index = gl.getUniformBlockIndex(program, spell(name));
      if (index === gl.INVALID_INDEX) continue;
      const shared = this.#buffers.get(stemOf(name)) ?? {
        buffer: gl.createBuffer(),
        bytes: new DataView(new ArrayBuffer(size)),
        binding: this.#buffers.size,
      };
      this.#buffers.set(stemOf(name), shared);
      gl.uniformBlockBinding(program, index, shared.binding);
    }
  }

  setter({ uniform, element, shape }: Slot): Setter {
    const bytes = this.#buffers.get(stemOf(uniform.block ?? ""))?.bytes;
    const start = (uniform.offset ?? 0) + element * uniform.array_stride;
    const [columnStride, rowStride] = uniform.row_major ? [4, uniform.matrix_stride] : [uniform.matrix_stride, 4];
    const strides = shape.columns > 1 ? { column: columnStride, row: rowStride } : { column: 0, row: 4 };
    return (value) => {
      value.slice(0, shape.columns * shape.rows).forEach((component, at) => {
        const offset = start + Math.floor(at / shape.rows) * strides.column + (at % shape.rows) * strides.row;
        bytes?.[WRITERS[shape.scalar]](offset, component, true);
      });
    };
  }

  upload(): void {
    const gl = this.#gl;
    for (const { buffer, bytes, binding } of this.#buffers.values()) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
    }
  }

  dispose(): void {
    for (const { buffer } of this.#buffers.values()) this.#gl.deleteBuffer(buffer);
  }
}

function stemOf(block: string): string {
  return block.replace(/\[\d+\]$/, "");
}
