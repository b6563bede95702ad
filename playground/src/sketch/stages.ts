import type { Stage } from "chamfer";

/** In the order of their tabs. */
export const STAGES = {
  fragment: { label: "Fragment", whenEmpty: "Type a fragment shader, or pick an example." },
  vertex: {
    label: "Vertex",
    whenEmpty: "While this is empty, the playground supplies a vertex shader.\nOutput shows it.",
  },
  tess_control: { label: "Control", whenEmpty: "A tessellation control shader, if the program has one." },
  tess_evaluation: { label: "Evaluation", whenEmpty: "A tessellation evaluation shader, if the program has one." },
  geometry: { label: "Geometry", whenEmpty: "A geometry shader, if the program has one." },
  compute: { label: "Compute", whenEmpty: "While this has text, it is checked in place of the other stages." },
} satisfies Record<Stage, { label: string; whenEmpty: string }>;

export const ALL_STAGES = Object.keys(STAGES) as Stage[];

export function byStage<Value>(valueOf: (stage: Stage) => Value): Record<Stage, Value> {
  return Object.fromEntries(ALL_STAGES.map((stage) => [stage, valueOf(stage)])) as Record<Stage, Value>;
}
