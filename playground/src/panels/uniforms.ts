import type { Reflection } from "chamfer";
import { button, byId, element } from "../page/dom";
import { slotsOf, valueOf, type Slot } from "../picture/slots";
import { glslName, isSampler } from "../picture/types";
import type { Values } from "../sketch/sketch";
import { controlsFor } from "./controls";

/** An array may have thousands of elements. */
const PAGE = 48;

interface Store {
  values: () => Values;
  set: (values: Values) => void;
}

/** An editor for each active uniform that the playground does not set by itself. */
export class UniformsPanel {
  readonly #panel = byId("uniforms", HTMLElement);
  readonly #store: Store;
  #listed = "";

  constructor(store: Store) {
    this.#store = store;
  }

  clear(): void {
    this.#listed = "";
    this.#panel.replaceChildren(hint("The uniforms appear here when the shader compiles."));
  }

  show(reflection: Reflection): void {
    // Most edits leave the uniforms alone, and then the focus and the sliders' ranges should stay too.
    const listed = JSON.stringify(
      reflection.uniforms.map(({ name, type, size, active }) => [name, type, size, active]),
    );
    if (listed === this.#listed) return;
    this.#listed = listed;

    const slots = slotsOf(reflection);
    const editable = slots.filter((slot) => !supplyOf(slot));
    const supplied = slots.filter((slot) => slot.element === 0 && supplyOf(slot)).slice(0, PAGE);
    const advice = editable.length === 0 ? [hint("Declare a uniform and use it, and it gets an editor here.")] : [];
    this.#panel.replaceChildren(...advice, ...this.#page(editable), ...supplied.map((slot) => this.#row(slot)));
  }

  #page(slots: Slot[]): HTMLElement[] {
    const rows = slots.slice(0, PAGE).map((slot) => this.#row(slot));
    if (slots.length <= PAGE) return rows;
    const more = button(`Show more (${slots.length - PAGE} left)`, () => {
      const next = this.#page(slots.slice(PAGE));
      more.replaceWith(...next);
      next[0]?.querySelector("input")?.focus();
    });
    return [...rows, more];
  }

  #row(slot: Slot): HTMLElement {
    const supply = supplyOf(slot);
    const set = (value: number[]) => this.#store.set({ ...this.#store.values(), [slot.name]: value });
    return element(
      "div",
      { className: "uniform", role: "group", ariaLabel: `Uniform ${slot.name}` },
      element("code", {}, slot.name, " ", element("span", { className: "type" }, glslName(slot.uniform.type))),
      supply ? hint(`Set to ${supply}`) : controlsFor(slot, valueOf(slot, this.#store.values()), set),
    );
  }
}

function supplyOf({ feed, uniform }: Slot): string | undefined {
  if (isSampler(uniform.type)) return "a texture of tiles";
  return feed && `the ${feed.label}`;
}

function hint(text: string): HTMLElement {
  return element("p", { className: "hint" }, text);
}
