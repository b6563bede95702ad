import assert from "node:assert/strict";
import { essl100, essl300 } from "./playground";
import { visit } from "./site";

const DECLARATIONS = `
  struct Lamp { float power[2]; };
  uniform float level; uniform int count; uniform uvec2 sizes; uniform bvec2 flags;
  uniform mat2x3 basis; uniform Lamp lamps[2];
  uniform Block { float pad; layout(row_major) mat2x3 rows; ivec2 pairs[2]; bool on; } block[2];`;

/** An expression that is 0.2 once the field has the value, with that field's name. */
const EDITS = [
  { expression: "level", field: "level", value: "0.2" },
  { expression: "float(count) / -15.0", field: "count", value: "-3" },
  { expression: "float(sizes.y) / 35.0", field: "sizes.y", value: "7" },
  { expression: "basis[1][2]", field: "basis[1][2]", value: "0.2" },
  { expression: "lamps[1].power[1]", field: "lamps[1].power[1]", value: "0.2" },
  { expression: "block[1].rows[1][2]", field: "Block.rows[1][2]", value: "0.2" },
  { expression: "float(block[0].pairs[1].y) / 20.0", field: "Block.pairs[1].y", value: "4" },
];

visit("each kind of uniform has an editor that changes the picture", async (playground) => {
  const list = EDITS.map(({ expression }) => expression).join(", ");
  const colour = `float[](${list})[int(uv.x * ${EDITS.length}.0)], flags.y, block[0].on`;
  await playground.open({ fragment: essl300(colour, `${DECLARATIONS} in vec2 uv;`) });

  for (const [at, { field, value }] of EDITS.entries()) {
    await playground.field(field).fill(value);
    await playground.shows([51, 0, 0], (at + 0.5) / EDITS.length);
  }
  await playground.field("flags.y").check();
  await playground.field("Block.on").check();
  await playground.shows([51, 255, 255]);
});

visit("a value outlasts edits, and goes into the link", async (playground) => {
  const declarations = "uniform vec3 tint; uniform float gain;";
  await playground.open({ fragment: essl100("tint * gain", declarations) });
  await playground.field("tint colour").fill("#ff6600");
  await playground.field("gain slider").press("End");
  assert.equal(await playground.field("tint.g").inputValue(), "0.4");
  assert.equal(await playground.field("gain").inputValue(), "1");

  await playground.type(essl100("0.0, 0.0, 0.0"));
  await playground.type(essl300("tint.bgr * gain", declarations));
  await playground.shows([0, 102, 255]);

  await playground.press("Copy link");
  await playground.sees("Link copied");
  const link = await playground.clipboard();
  await playground.page.evaluate(() => localStorage.clear());
  await playground.page.goto("about:blank");
  await playground.page.goto(link);
  await playground.checked();
  await playground.shows([0, 102, 255]);
});

visit("a long array is shown a page at a time, and reflection lists what is unused too", async (playground) => {
  await playground.open({ fragment: essl300("many[59], 0.0, 0.0", "uniform float many[60]; uniform vec2 idle;") });
  assert.equal(await playground.field("many[59]").count(), 0);
  await playground.press("Show more");
  await playground.field("many[59]").fill("1");
  await playground.shows([255, 0, 0]);

  await playground.tab("Reflection");
  assert.match(await playground.page.getByRole("row", { name: "idle" }).innerText(), /highp vec2\s+no/);
});
