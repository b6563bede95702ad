import type { Port, Reflection, Uniform } from "chamfer";
import { button, byId, element } from "../page/dom";
import { copy } from "../page/notice";
import { streamFor } from "../picture/feeds";
import { glslName } from "../picture/types";

const MOST_ROWS = 200;
const panel = byId("reflection", HTMLElement);

type Columns<Row> = Record<string, (row: Row) => string | number | undefined>;

const VARIABLE: Columns<Port | Uniform> = {
  Name: ({ name }) => name,
  Type: ({ precision = "", type, size }) => `${precision} ${glslName(type)}${size > 1 ? `[${size}]` : ""}`.trim(),
  Active: ({ active }) => (active ? "yes" : "no"),
};
const PORT: Columns<Port> = { ...VARIABLE, Location: ({ location }) => location };
const ATTRIBUTE: Columns<Port> = { ...PORT, "Fed with": ({ name, type }) => streamFor(name, type) ?? "a constant" };
const UNIFORM: Columns<Uniform> = {
  ...VARIABLE,
  Stages: ({ stages }) => stages.join(", "),
  Block: ({ block, offset }) => block && `${block} + ${offset}`,
};
const BLOCK: Columns<Reflection["blocks"][number]> = {
  Name: ({ name }) => name,
  Bytes: ({ size }) => size,
  Binding: ({ binding }) => binding,
  Stages: ({ stages }) => stages.join(", "),
};

export function showReflection(reflection: Reflection | undefined): void {
  if (!reflection) {
    panel.replaceChildren(element("p", { className: "hint" }, "The interface appears here when the shader compiles."));
    return;
  }
  panel.replaceChildren(
    ...table("Attributes", reflection.attributes, ATTRIBUTE),
    ...table("Varyings", reflection.varyings, PORT),
    ...table("Outputs", reflection.outputs, PORT),
    ...table("Uniforms", reflection.uniforms, UNIFORM),
    ...table("Uniform blocks", reflection.blocks, BLOCK),
    ...table("Storage blocks", reflection.storage_blocks ?? [], BLOCK),
    ...table("Their members", reflection.storage_members ?? [], UNIFORM),
    button("Copy as JSON", () => void copy(JSON.stringify(reflection, null, 2), "Reflection")),
  );
}

function table<Row>(title: string, rows: Row[], columns: Columns<Row>): HTMLElement[] {
  if (rows.length === 0) return [];
  const caption = rows.length > MOST_ROWS ? `${title}: the first ${MOST_ROWS} of ${rows.length}` : title;
  const heads = Object.keys(columns).map((head) => element("th", { scope: "col" }, head));
  const cells = (row: Row) => Object.values(columns).map((cell) => element("td", {}, String(cell(row) ?? "")));
  return [
    element(
      "table",
      {},
      element("caption", {}, caption),
      element("thead", {}, element("tr", {}, ...heads)),
      element("tbody", {}, ...rows.slice(0, MOST_ROWS).map((row) => element("tr", {}, ...cells(row)))),
    ),
  ];
}
