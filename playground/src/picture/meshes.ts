type Vector = [number, number, number];

/** Maps the unit square to a surface, whose outside is the side from which u turns to v anticlockwise. */
type Patch = (u: number, v: number) => { position: Vector; normal: Vector; tangent: Vector };

const TURN = 2 * Math.PI;

const square: Patch = (u, v) => ({ position: [2 * u - 1, 2 * v - 1, 0], normal: [0, 0, 1], tangent: [1, 0, 0] });

/** Sweeps an arc about the y axis, with its centre at a distance from that axis. */
function lathe(distance: number, radius: number, arc: number): Patch {
  return (u, v) => {
    const [sin, cos] = [Math.sin(u * TURN), Math.cos(u * TURN)];
    const [up, out] = [Math.sin((v - 0.5) * arc), Math.cos((v - 0.5) * arc)];
    const reach = distance + radius * out;
    return {
      position: [reach * sin, radius * up, reach * cos],
      normal: [out * sin, up, out * cos],
      tangent: [cos, 0, -sin],
    };
  };
}

const CUBE_TURNS: ((vector: Vector) => Vector)[] = [
  ([x, y, z]) => [x, y, z],
  ([x, y, z]) => [z, y, -x],
  ([x, y, z]) => [-x, y, -z],
  ([x, y, z]) => [-z, y, x],
  ([x, y, z]) => [x, z, -y],
  ([x, y, z]) => [x, -z, y],
];

const cube = CUBE_TURNS.map((turn): Patch => (u, v) => ({
  position: turn([1.4 * u - 0.7, 1.4 * v - 0.7, 0.7]),
  normal: turn([0, 0, 1]),
  tangent: turn([1, 0, 0]),
}));

export const MESHES = {
  quad: { label: "Quad", patches: [square], steps: 1 },
  sphere: { label: "Sphere", patches: [lathe(0, 1, TURN / 2)], steps: 72 },
  torus: { label: "Torus", patches: [lathe(0.9, 0.38, TURN)], steps: 64 },
  cube: { label: "Cube", patches: cube, steps: 8 },
};

export type MeshName = keyof typeof MESHES;

/** The numbers that each vertex has of each kind. */
export const STREAM_WIDTHS = { position: 3, normal: 3, tangent: 3, uv: 2, color: 3 };

export type Stream = keyof typeof STREAM_WIDTHS;

export function buildMesh(name: MeshName): { streams: Record<Stream, number[]>; indices: number[] } {
  const { patches, steps } = MESHES[name];
  const streams: Record<Stream, number[]> = { position: [], normal: [], tangent: [], uv: [], color: [] };
  const indices = [];
  for (const patch of patches) {
    for (let row = 0; row <= steps; row++) {
      for (let column = 0; column <= steps; column++) {
        const here = streams.uv.length / 2;
        const above = here + steps + 1;
        if (row < steps && column < steps) indices.push(here, here + 1, above, above, here + 1, above + 1);

        const { position, normal, tangent } = patch(column / steps, row / steps);
        streams.position.push(...position);
        streams.normal.push(...normal);
        streams.tangent.push(...tangent);
        streams.uv.push(column / steps, row / steps);
        streams.color.push(...position.map((coordinate) => 0.5 + coordinate / 2));
      }
    }
  }
  return { streams, indices };
}
