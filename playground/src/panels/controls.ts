import { element } from "../page/dom";
import { isColour, type Slot } from "../picture/slots";
import type { Scalar } from "../picture/types";

const LIMITS = {
  float: { min: -3.4e38, max: 3.4e38 },
  int: { min: -(2 ** 31), max: 2 ** 31 - 1 },
  uint: { min: 0, max: 2 ** 32 - 1 },
  bool: { min: 0, max: 1 },
};

/** An input that shows some of a uniform's components. */
interface Control {
  input: HTMLInputElement;
  show: (value: number[]) => void;
  /** The value with this input's part changed, or nothing while it holds no number. */
  read: (value: number[]) => number[] | undefined;
}

/** The inputs for one uniform, which keep each other in step. */
export function controlsFor(slot: Slot, initial: number[], onChange: (value: number[]) => void): HTMLElement {
  const { scalar, columns, rows } = slot.shape;
  const fields = initial.map((_, at) =>
    (scalar === "bool" ? checkbox : numberField)(componentName(slot, at), at, scalar),
  );
  const hasSlider = scalar !== "bool" && initial.length === 1;
  const controls = [...(hasSlider ? [slider(slot)] : isColour(slot) ? [colourWell(slot)] : []), ...fields];

  let value = initial;
  for (const control of controls) {
    control.show(value);
    control.input.addEventListener("input", () => {
      value = control.read(value) ?? value;
      for (const other of controls) if (other !== control) other.show(value);
      onChange(value);
    });
    control.input.addEventListener("blur", () => control.show(value));
  }

  const box = element(
    "div",
    { className: columns > 1 ? "controls matrix" : "controls" },
    ...controls.map(({ input }) => input),
  );
  box.style.setProperty("--rows", String(rows));
  return box;
}

function componentName(slot: Slot, at: number): string {
  const { columns, rows } = slot.shape;
  if (columns > 1) return `${slot.name}[${Math.floor(at / rows)}][${at % rows}]`;
  return rows > 1 ? `${slot.name}.${(isColour(slot) ? "rgba" : "xyzw").charAt(at)}` : slot.name;
}

function checkbox(ariaLabel: string, at: number): Control {
  const input = element("input", { type: "checkbox", ariaLabel });
  return {
    input,
    show: (value) => (input.checked = Boolean(value[at])),
    read: (value) => value.with(at, Number(input.checked)),
  };
}

function numberField(ariaLabel: string, at: number, scalar: Scalar): Control {
  const input = element("input", { type: "number", step: scalar === "float" ? "any" : "1", ariaLabel });
  return {
    input,
    show: (value) => (input.value = String(value[at])),
    read: (value) => {
      const typed = clamp(input.valueAsNumber, LIMITS[scalar]);
      return Number.isNaN(typed) ? undefined : value.with(at, scalar === "float" ? typed : Math.trunc(typed));
    },
  };
}

/** Its range is the power of two that holds the number last typed, with room to spare. */
function slider({ name, shape: { scalar } }: Slot): Control {
  const input = element("input", { type: "range", ariaLabel: `${name} slider` });
  const isFloat = scalar === "float";
  let slidTo: number | undefined;
  return {
    input,
    show: ([number = 0]) => {
      if (number === slidTo) return;
      slidTo = undefined;
      const least = isFloat ? 1 : 16;
      const reach = Math.abs(number) <= least ? least : 2 ** Math.ceil(Math.log2(Math.abs(number) * 1.25));
      input.min = String(number < 0 ? -reach : 0);
      input.max = String(Math.min(reach, LIMITS[scalar].max));
      input.step = String(isFloat ? 10 ** Math.floor(Math.log10(reach / 100)) : 1);
      input.value = String(number);
    },
    read: () => [(slidTo = input.valueAsNumber)],
  };
}

function colourWell({ name }: Slot): Control {
  const input = element("input", { type: "color", ariaLabel: `${name} colour` });
  const toHex = (channel: number) =>
    Math.round(clamp(channel, { min: 0, max: 1 }) * 255)
      .toString(16)
      .padStart(2, "0");
  const channel = (at: number) => Number((parseInt(input.value.slice(1 + 2 * at, 3 + 2 * at), 16) / 255).toFixed(3));
  return {
    input,
    show: (value) => (input.value = `#${value.slice(0, 3).map(toHex).join("")}`),
    read: (value) => value.map((alpha, at) => (at < 3 ? channel(at) : alpha)),
  };
}

function clamp(number: number, { min, max }: { min: number; max: number }): number {
  return Math.min(Math.max(number, min), max);
}
