import assert from "node:assert/strict";
import { after, test } from "node:test";

import chamfer from "chamfer/vite";
import { createServer } from "vite";

import { DRAWING, launch, overlay, PAGE, waitForTitle } from "./support/browser.js";
import { Project, WRONG } from "./support/project.js";

const SHADER = "precision mediump float;\n#include ../lib/tint\nuniform float opacity;\nvoid main() { gl_FragColor = vec4(tint, opacity); }";
const tint = (value) => `// The colour.\nconst vec3 tint = ${value};\n`;

const browser = await launch();
after(() => browser.close());

/** Vite's development server on a page that draws. */
async function open(context, files) {
  const project = new Project({ "index.html": PAGE, "main.js": DRAWING, "shaders/a.frag": SHADER, ...files });
  const server = await createServer({ root: project.folder, configFile: false, logLevel: "silent", plugins: [chamfer()] });
  await server.listen();
  const page = await browser.newPage();
  context.after(() => Promise.all([page.close(), server.close()]));
  await page.goto(server.resolvedUrls.local[0]);
  return { project, page };
}

test("an edit of an included file is drawn, and a mistake there is shown at its line", async (context) => {
  const { project, page } = await open(context, { "lib/tint.glsl": tint("vec3(1, 0, 0)") });
  await waitForTitle(page, "255 0 0 255");
  project.write("lib/tint.glsl", tint("vec3(0, 1, 0)"));
  await waitForTitle(page, "0 255 0 255");

  project.write("lib/tint.glsl", tint("1.0 /* <b>bold</b> */"));
  const shown = await overlay(page, "expected `vec3`, found `float`");
  assert.ok(shown.includes(`${project.path("lib/tint.glsl")}:2:18`), shown);
  assert.ok(shown.includes("<b>bold</b>"), shown);

  project.write("lib/tint.glsl", tint("vec3(0, 0, 1)"));
  await waitForTitle(page, "0 0 255 255");
});

test("a page that has never loaded does so once the missing file is made", async (context) => {
  const { project, page } = await open(context, {});
  assert.match(await overlay(page, "cannot find the file"), /shaders\/a\.frag:2:0/);
  project.write("lib/tint.glsl", tint("vec3(1)"));
  await waitForTitle(page, "255 255 255 255");
});

test("a change to the settings breaks a shader, and mends it", async (context) => {
  const { project, page } = await open(context, { "lib/tint.glsl": tint("vec3(1)"), "chamfer.toml": "" });
  await waitForTitle(page, "255 255 255 255");
  project.write("chamfer.toml", "defines.opacity = 7");
  await overlay(page, "a.frag:3");
  await page.evaluate(() => (document.title = ""));
  project.write("chamfer.toml", "");
  await waitForTitle(page, "255 255 255 255");
});

test("the shaders in a script and in the page are checked", async (context) => {
  const inPage = `${PAGE}\n<script type="x-shader/x-fragment">${WRONG}</script>`;
  const files = { "index.html": inPage, "lib/tint.glsl": tint("vec3(1)") };
  const { project, page } = await open(context, { ...files, "main.js": `export const fs = \`${WRONG}\`;` });
  await overlay(page, "index.html:4:12");
  project.write("index.html", PAGE);
  await overlay(page, "main.js:3:12");
  project.write("main.js", DRAWING);
  await waitForTitle(page, "255 255 255 255");
});
