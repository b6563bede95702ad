import { linearPart, multiply, type Matrix } from "./matrices";
import type { Stream } from "./meshes";
import type { Scene } from "./scene";
import { TEXTURE_SIZE } from "./textures";

/** A uniform that the playground sets. One with more components than its type drops the rest. */
export interface Feed {
  label: string;
  /** Matches a name as `plainName` gives it. */
  names: RegExp;
  types: RegExp;
  read: (scene: Scene) => readonly number[];
}

const SCALAR = /^(FLOAT|INT|UNSIGNED_INT)$/;
const VECTOR = /^(FLOAT|INT)_VEC\d$/;

const feed = (label: string, names: RegExp, types: RegExp, read: Feed["read"]): Feed => ({ label, names, types, read });

const matrix = (label: string, names: string, read: (scene: Scene) => Matrix) =>
  feed(`${label} matrix`, new RegExp(`^(${names})(mat|matrix)?$`), /^FLOAT_MAT4$/, read);

const FEEDS = [
  feed("time", /^(global|elapsed)?time$/, /^FLOAT$/, ({ time }) => [time]),
  feed("time step", /^(timedelta|deltatime|delta)$/, /^FLOAT$/, ({ delta }) => [delta]),
  feed("frame rate", /^framerate$/, SCALAR, ({ delta }) => [delta > 0 ? 1 / delta : 60]),
  feed("frame number", /^frame(count)?$/, SCALAR, ({ frame }) => [frame]),
  feed("date", /^date$/, /^FLOAT_VEC4$/, today),
  feed("resolution", /^(resolution|screensize)$/, VECTOR, ({ width, height }) => [width, height, 1]),
  feed("aspect ratio", /^aspect(ratio)?$/, /^FLOAT$/, ({ width, height }) => [width / height]),
  feed("texture size", /^channelresolution\d$/, VECTOR, () => [TEXTURE_SIZE, TEXTURE_SIZE, 1]),
  feed("mouse", /^(mouse|pointer)$/, /^FLOAT_VEC4$/, shadertoyMouse),
  feed("mouse", /^(mouse|pointer)$/, VECTOR, ({ pointer: { at }, width, height }) => [at.x * width, at.y * height]),
  feed("camera position", /^(camera|eye|view)pos(ition)?$/, /^FLOAT_VEC3$/, ({ camera }) => camera),
  matrix("model", "m|model|world", ({ model }) => model),
  matrix("view", "v|view", ({ view }) => view),
  matrix("projection", "p|proj|projection", ({ projection }) => projection),
  matrix("model-view", "mv|modelview|worldview", ({ modelView }) => modelView),
  matrix("view-projection", "vp|viewproj|viewprojection", ({ projection, view }) => multiply(projection, view)),
  matrix("model-view-projection", "mvp|(model|world)viewprojection|matrix", ({ projection, modelView }) =>
    multiply(projection, modelView),
  ),
  // The model is only ever turned, so its inverse transpose is itself.
  matrix("normal", "n|normal|worldinversetranspose", ({ model }) => model),
  feed("normal matrix", /^(n|normal)(mat|matrix)$/, /^FLOAT_MAT3$/, ({ model }) => linearPart(model)),
];

/** The bare name `mouse` comes from GLSL Sandbox, where it runs from 0 to 1. */
const SANDBOX_MOUSE = feed("mouse", /^mouse$/, /^FLOAT_VEC2$/, ({ pointer: { at } }) => [at.x, at.y]);

const STREAMS: [Stream, RegExp][] = [
  ["position", /^(vertex|mesh)?(position|pos)$|^vertex$/],
  ["normal", /^(vertex)?normal$/],
  ["tangent", /^(vertex)?tangent$/],
  ["uv", /^(vertex|mesh)?(uv|st|texcoords?|texturecoords?)0?$/],
  ["color", /^(vertex)?colou?r$/],
];

export function feedFor(name: string, type: string): Feed | undefined {
  const fits = (candidate: string) => (row: Feed) => row.names.test(candidate) && row.types.test(type);
  return fits(name)(SANDBOX_MOUSE) ? SANDBOX_MOUSE : FEEDS.find(fits(plainName(name)));
}

export function streamFor(attribute: string, type: string): Stream | undefined {
  if (!/^FLOAT(_VEC\d)?$/.test(type)) return undefined;
  return STREAMS.find(([, names]) => names.test(plainName(attribute)))?.[0];
}

/** Makes `time` of `u_time`, `uTime` and `iTime`. */
function plainName(name: string): string {
  return name
    .replace(/^(u|a|i|in)(?=[_A-Z])/, "")
    .replace(/[_[\]]/g, "")
    .toLowerCase();
}

function shadertoyMouse({ pointer: { draggedTo, pressedAt, isDown }, width, height }: Scene): number[] {
  const sign = isDown ? 1 : -1;
  return [draggedTo.x * width, draggedTo.y * height, sign * pressedAt.x * width, sign * pressedAt.y * height];
}

function today(): number[] {
  const now = new Date();
  const seconds = (now.getTime() - new Date(now).setHours(0, 0, 0, 0)) / 1000;
  return [now.getFullYear(), now.getMonth(), now.getDate(), seconds];
}
