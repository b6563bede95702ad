/** Column-major, as WebGL takes them. */
export type Matrix = readonly number[];

export function identity(columns = 4, rows = columns): Matrix {
  return Array.from({ length: columns * rows }, (_, at) => Number(Math.floor(at / rows) === at % rows));
}

export function multiply(left: Matrix, right: Matrix): Matrix {
  return left.map((_, at) => {
    const row = at % 4;
    return right.slice(at - row, at - row + 4).reduce((sum, factor, k) => sum + factor * (left[4 * k + row] ?? 0), 0);
  });
}

export function perspective(fieldOfView: number, aspect: number, near: number, far: number): Matrix {
  // The field spans the shorter side, so that a mesh fits a picture of any shape.
  const y = Math.min(aspect, 1) / Math.tan(fieldOfView / 2);
  const depth = near - far;
  return [y / aspect, 0, 0, 0, 0, y, 0, 0, 0, 0, (far + near) / depth, -1, 0, 0, (2 * far * near) / depth, 0];
}

export function translation(x: number, y: number, z: number): Matrix {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

/** Turns about the y axis, and then about the x axis. */
export function rotation(yaw: number, pitch: number): Matrix {
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return [cy, sp * sy, -cp * sy, 0, 0, cp, sp, 0, sy, -sp * cy, cp * cy, 0, 0, 0, 0, 1];
}

/** The first three rows of the first three columns. */
export function linearPart(matrix: Matrix): Matrix {
  return matrix.filter((_, at) => at < 12 && at % 4 < 3);
}
