import blobFragment from "../../examples/blob.frag?raw";
import blobVertex from "../../examples/blob.vert?raw";
import contours from "../../examples/contours.frag?raw";
import histogram from "../../examples/histogram.comp?raw";
import litFragment from "../../examples/lit.frag?raw";
import litVertex from "../../examples/lit.vert?raw";
import march from "../../examples/march.frag?raw";
import mistakes from "../../examples/mistakes.frag?raw";
import ripples from "../../examples/ripples.frag?raw";
import starter from "../../examples/starter.frag?raw";
import { toSketch, type Sketch } from "./sketch";

export interface Example {
  title: string;
  sketch: Sketch;
}

const example = (title: string, sketch: Partial<Sketch>): Example => ({ title, sketch: toSketch(sketch) });

export const EXAMPLES: [Example, ...Example[]] = [
  example("Contours (WebGL 2)", {
    fragment: contours,
    values: { lowColor: [0.04, 0, 0.25], highColor: [0.3, 1, 0.85], zoom: [3], levels: [10], outlined: [1] },
  }),
  example("Ripples (WebGL 1)", {
    fragment: ripples,
    values: { frequency: [40], depth: [0.5], waterColor: [0.02, 0.42, 0.6] },
  }),
  example("Lit mesh", {
    fragment: litFragment,
    vertex: litVertex,
    mesh: "torus",
    values: {
      shininess: [48],
      stripes: [10],
      "lights[0].color": [1, 0.55, 0.16],
      "lights[0].direction": [0.7, 0.8, 0.5],
      "lights[1].color": [0.1, 0.35, 1],
      "lights[1].direction": [-0.9, -0.3, 0.3],
    },
  }),
  example("Ray marching (Shadertoy)", {
    fragment: march,
    preset: "shadertoy",
    values: { chamfer: [0.3], metalColor: [1, 0.68, 0.25] },
  }),
  example("Blob (three.js)", {
    fragment: blobFragment,
    vertex: blobVertex,
    preset: "three",
    mesh: "sphere",
    values: { swell: [0.2], "colors[0]": [0.2, 0.1, 0.55], "colors[1]": [1, 0.4, 0.5], "colors[2]": [0.5, 0.95, 1] },
  }),
  example("Histogram (compute)", { fragment: "", compute: histogram, preset: "gles32" }),
  example("Mistakes to fix", {
    fragment: mistakes,
    values: { skyColor: [0.1, 0.35, 0.7], sunColor: [1, 0.8, 0.2] },
  }),
  example("Starter", { fragment: starter }),
];
