export type Scalar = "float" | "int" | "uint" | "bool";

/** A scalar has one row, and only a matrix has more than one column. */
export interface Shape {
  scalar: Scalar;
  columns: number;
  rows: number;
}

const SCALARS: Record<string, Scalar> = { FLOAT: "float", INT: "int", UNSIGNED_INT: "uint", BOOL: "bool" };
const PREFIXES = { float: "", int: "i", uint: "u", bool: "b" };
const SAMPLER_WORDS: Record<string, string> = { CUBE: "Cube", ARRAY: "Array", SHADOW: "Shadow" };

export function isSampler(type: string): boolean {
  return type.includes("SAMPLER");
}

/** Reads the name of a GL enum, such as `FLOAT_MAT2x3`. A sampler has the shape of its texels' components. */
export function shapeOf(type: string): Shape {
  const [, scalar = "", kind, first = 1, second = first] =
    /^(FLOAT|INT|UNSIGNED_INT|BOOL)(?:_(VEC|MAT)(\d)(?:x(\d))?)?/.exec(type) ?? [];
  return { scalar: SCALARS[scalar] ?? "float", columns: kind === "MAT" ? Number(first) : 1, rows: Number(second) };
}

export function glslName(type: string): string {
  // OpenGL's other types keep the names of their enums.
  if (/DOUBLE|IMAGE|ATOMIC|BUFFER|RECT|MULTISAMPLE|MAP/.test(type)) return type;
  const { scalar, columns, rows } = shapeOf(type);
  if (isSampler(type)) {
    const words = type.replace(/.*SAMPLER_/, "").split("_");
    return `${PREFIXES[scalar]}sampler${words.map((word) => SAMPLER_WORDS[word] ?? word).join("")}`;
  }
  if (columns > 1) return columns === rows ? `mat${columns}` : `mat${columns}x${rows}`;
  return rows > 1 ? `${PREFIXES[scalar]}vec${rows}` : scalar;
}
