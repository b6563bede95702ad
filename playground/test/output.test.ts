import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { essl100, essl300, type Playground } from "./playground";
import { visit } from "./site";

const SPIRV_MAGIC = 0x07230203;
const FRAGMENT = essl100("twice(gain), 0.0, 0.0", "uniform float gain;\nfloat twice(float x) { return x + x; }");

const SIGNS: Record<string, RegExp> = {
  WGSL: /@fragment/,
  "SPIR-V": /OpEntryPoint Fragment/,
  MSL: /metal::/,
  HLSL: /SV_Target/,
  ESSL: /^precision highp float;.*\n {4}gl_FragColor = /s,
  "ESSL 3.00": /^#version 300 es/,
  "ESSL 3.10": /^#version 310 es/,
  "ESSL 3.20": /^#version 320 es/,
  "ESSL, minified": /gl_FragColor/,
  "GLSL 1.20": /^#version 120/,
  ...Object.fromEntries(
    ["1.30", "1.40", "1.50", "3.30", "4.00", "4.10", "4.20", "4.30", "4.40", "4.50", "4.60"].map((version) => [
      `GLSL ${version}`,
      new RegExp(`^#version ${version.replace(".", "")}`),
    ]),
  ),
  Preprocessed: /float twice\(float x\) \{ return x \+ x; \}/,
  "Typed tree": /twice/,
  IR: /twice/,
};

/** Through the clipboard, since the page draws only the lines in view. */
async function outputOf(playground: Playground): Promise<string> {
  await playground.page.locator("#output[aria-busy=false]").waitFor();
  await playground.page.getByRole("button", { name: "Copy", exact: true }).press("Enter");
  return playground.clipboard();
}

visit("every target has its output", async (playground) => {
  await playground.open({ fragment: FRAGMENT });
  await playground.tab("Output");
  assert.deepEqual(await playground.field("Target").locator("option").allTextContents(), Object.keys(SIGNS));
  for (const [target, sign] of Object.entries(SIGNS)) {
    await playground.pick("Target", target);
    assert.match(await outputOf(playground), sign, target);
  }
});

visit(
  "the output follows the stage, the optimiser and the text, and SPIR-V downloads as a binary",
  async (playground) => {
    const { page } = playground;
    await playground.open({ fragment: FRAGMENT, target: "spirv" });
    await playground.tab("Output");
    assert.match(await outputOf(playground), /OpFunctionCall/);
    await playground.field("Optimise").check();
    assert.doesNotMatch(await outputOf(playground), /OpFunctionCall/);
    await playground.pick("Stage of the output", "Vertex");
    assert.match(await outputOf(playground), /OpEntryPoint Vertex/);

    const [download] = await Promise.all([page.waitForEvent("download"), playground.press("Download binary")]);
    assert.equal(download.suggestedFilename(), "vertex.spv");
    assert.equal((await readFile(await download.path())).readUInt32LE(), SPIRV_MAGIC);

    await playground.pick("Target", "GLSL 1.20");
    await playground.type(essl300("1.0, 0.0, 0.0"));
    await playground.sees(/No GLSL 1.20 output: .*ask for 130 or later/);
  },
);

visit("minified ESSL has no needless spaces", async (playground) => {
  await playground.open({ fragment: FRAGMENT, target: "minified" });
  await playground.tab("Output");
  assert.match(await outputOf(playground), /main\(\)\{/);
});
