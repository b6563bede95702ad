import type { Reflection, Uniform } from "chamfer";
import type { Values } from "../sketch/sketch";
import { feedFor, type Feed } from "./feeds";
import { identity } from "./matrices";
import { shapeOf, type Shape } from "./types";

/** One thing to set: an active uniform, or one element of it if it is an array. */
export interface Slot {
  name: string;
  uniform: Uniform;
  element: number;
  shape: Shape;
  feed: Feed | undefined;
}

export function slotsOf({ uniforms }: Reflection): Slot[] {
  return uniforms
    .filter(({ active }) => active)
    .flatMap((uniform) =>
      Array.from({ length: uniform.size }, (_, element) => {
        const name = uniform.name.replace(/\[0\]$/, `[${element}]`);
        const ownName = uniform.block ? name.slice(name.indexOf(".") + 1) : name;
        return { name, uniform, element, shape: shapeOf(uniform.type), feed: feedFor(ownName, uniform.type) };
      }),
    );
}

export function isColour({ name, shape }: Slot): boolean {
  const isVector = shape.scalar === "float" && shape.columns === 1 && shape.rows >= 3;
  const lastPart = name.slice(name.lastIndexOf(".") + 1);
  return isVector && /colou?r|tint|albedo|diffuse|specular|ambient|emissive|background|palette|rgb/i.test(lastPart);
}

/** What the user has set, with the default for each component that is missing, as after a change of type. */
export function valueOf(slot: Slot, values: Values): number[] {
  const set = Object.hasOwn(values, slot.name) ? values[slot.name] : undefined;
  return defaultOf(slot).map((fallback, at) => set?.[at] ?? fallback);
}

/** Not zero, which would leave most pictures black. */
function defaultOf(slot: Slot): readonly number[] {
  const { scalar, columns, rows } = slot.shape;
  if (columns > 1) return identity(columns, rows);
  if (isColour(slot)) return [1, 1, 1, 1].slice(0, rows);
  return Array<number>(rows).fill({ float: 0.5, int: 1, uint: 1, bool: 0 }[scalar]);
}
