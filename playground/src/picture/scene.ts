import { identity, multiply, perspective, rotation, translation, type Matrix } from "./matrices";
import type { MeshName } from "./meshes";
import type { Pointer } from "./pointer";

const CAMERA_DISTANCE = 4;
const FIELD_OF_VIEW = 0.72;
const RADIANS_PER_SECOND = 0.3;
const RESTING = { yaw: 0.6, pitch: 0.7 };

export interface Moment {
  time: number;
  delta: number;
  frame: number;
}

/** All that the playground can tell a shader about one frame. */
export interface Scene extends Moment {
  width: number;
  height: number;
  pointer: Pointer;
  camera: number[];
  model: Matrix;
  view: Matrix;
  modelView: Matrix;
  projection: Matrix;
}

export function sceneOf(moment: Moment, canvas: HTMLCanvasElement, pointer: Pointer, mesh: MeshName): Scene {
  const { width, height } = canvas;
  const common = { ...moment, width, height, pointer, camera: [0, 0, CAMERA_DISTANCE] };
  // The quad fills the picture whichever matrices a shader applies.
  if (mesh === "quad") {
    return { ...common, model: identity(), view: identity(), modelView: identity(), projection: identity() };
  }
  const yaw = RESTING.yaw + moment.time * RADIANS_PER_SECOND + pointer.travel.x * 2 * Math.PI;
  const model = rotation(yaw, RESTING.pitch - pointer.travel.y * Math.PI);
  const view = translation(0, 0, -CAMERA_DISTANCE);
  const projection = perspective(FIELD_OF_VIEW, width / height, 0.1, 100);
  return { ...common, model, view, modelView: multiply(view, model), projection };
}
