import assert from "node:assert/strict";
import { essl300, GREEN } from "./playground";
import { visit } from "./site";

const DESKTOP = "#version 330 core\nout vec4 o;\nvoid main() { o = vec4(0, 1, 0, 1) * 1; }";

visit("desktop GLSL is offered its spec, and is drawn through ESSL 3.00", async (playground) => {
  await playground.open({ fragment: DESKTOP });
  await playground.sees("1 error");
  await playground.press("Use the OpenGL 4.6 preset");
  await playground.checked();
  await playground.sees("No problems");
  await playground.shows(GREEN);
});

visit("a stage that WebGL lacks is checked in its own tab, and is not drawn", async (playground) => {
  const geometry = `#version 330
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_Position = gl_in[0].gl_Position; EmitVertx(); }`;
  await playground.open({ fragment: DESKTOP, geometry, preset: "opengl" });
  await playground.press("Fix");
  await playground.sees("No problems");
  assert.match(await playground.editor("Geometry").innerText(), /EmitVertex\(\)/);
  await playground.sees("WebGL cannot draw this program");

  await playground.pick("Preset", "No preset");
  assert.ok(await playground.editor().isVisible());
  assert.equal(await playground.page.getByRole("tab", { name: "Geometry" }).count(), 0);
});

visit("the compute example is reflected and translated", async (playground) => {
  await playground.open({ fragment: essl300("1.0, 0.0, 0.0") });
  await playground.pick("Example or draft", "Histogram (compute)");
  await playground.sees("No problems");
  assert.ok(await playground.editor("Compute").isVisible());
  await playground.tab("Reflection");
  await playground.sees("Storage blocks");
  await playground.tab("Output");
  await playground.pick("Target", "ESSL 3.10");
  await playground.sees("local_size_x", playground.page.locator("#output"));
});
