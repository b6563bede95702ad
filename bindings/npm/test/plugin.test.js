import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";

import chamfer from "chamfer/vite";
import glsl from "vite-plugin-glsl";

import { tokens } from "../tools/tokens.js";
import { bundle, BUNDLER_NAMES, exporting } from "./support/bundle.js";
import { deepScript, FRAGMENT, Project, WRONG } from "./support/project.js";

const HALF = "float half_of(float x) { return x / 2.0; } // not / this\n";
const MAIN = "void main() { gl_PointSize = half_of(1.0); }\n";
const THREE = { "package.json": '{"dependencies": {"three": "0.170.0"}}' };

/** What it shows, the options, the text of `src/a.vert`, and other files. */
const ALIKE = [
  ["every spelling", {}, `#include b;\n#include "./c.glsl"\n#include '../d';\n#include half\n${MAIN}`],
  ["comments", {}, `// #include no\n/* #include\nnone */ #version 300 es\n/// kept\n#include half.glsl // yes\n${MAIN}`],
  ["root", { root: "/src/deep" }, `#include /half\n${MAIN}`, { "src/deep/half.glsl": "#include ../half" }],
  ["defaultExtension", { defaultExtension: "h" }, `#include e\n${MAIN}`, { "src/e.h": HALF }],
  ["removeDuplicatedImports", { removeDuplicatedImports: true }, `#include half\n#include half\n${MAIN}`],
  ["importKeywords", { importKeywords: ["#use", "#import"] }, `#import half;\n${MAIN}`],
  ["onComplete", { onComplete: async (text, path) => `${HALF}${text} int ${path.slice(-4)};` }, MAIN],
  ["a chunk of three.js", {}, `#include <common>\n#include half\n${MAIN}`, THREE],
];

for (const [topic, options, text, others] of ALIKE) {
  test(`it gives the tokens of vite-plugin-glsl: ${topic}`, async () => {
    const pieces = { "src/b.glsl": "int b;", "src/c.glsl": "int c;\r\n", "d.glsl": "\ufeffint d;", "src/half.glsl": HALF };
    const project = new Project({ ...exporting("src/a.vert"), "src/a.vert": text, ...pieces, ...others });
    const ours = await bundle(project, () => [chamfer(options)], "vite");
    const theirs = await bundle(project, () => [glsl(options)], "vite");
    assert.deepEqual(tokens(ours.text), tokens(theirs.text));
    assert.deepEqual(ours.warnings, []);
  });
}

/** What it shows, the files, where the error is, and some of its words. */
const MISTAKES = [
  ["a shader file", { ...exporting("a.frag"), "a.frag": WRONG }, "a.frag:3:13", "expected `float`"],
  [
    "an included file",
    { ...exporting("a.vert"), "a.vert": `#include lib/half\n${MAIN}`, "lib/half.glsl": `\n${HALF.replace("2.0", "2")}` },
    "lib/half.glsl:2:35",
    "`/`",
  ],
  ["a missing file", { ...exporting("a.vert"), "a.vert": "/*\n*/ #include no" }, "a.vert:2:4", 'cannot find the file "no"'],
  ["a circle", { ...exporting("a.vert"), "a.vert": "#include b", "b.glsl": "\n#include a.vert" }, "b.glsl:2:1", "itself"],
  ["a kept comment", { ...exporting("a.vert"), "a.vert": "/// A note.\n#version 300 es\nvoid main() {}" }, "a.vert:2:2", "#version"],
  ["a script", { "main.js": `export const fragmentShader = \`\n${WRONG}\`;` }, "main.js:4:13", "expected `float`"],
  [
    "a program",
    {
      ...THREE,
      "main.js": `import vertexShader from "./a.vert"; import fragmentShader from "./a.frag";
        export const make = (THREE) => new THREE.ShaderMaterial({ vertexShader, fragmentShader });`,
      "a.vert": "void main() { gl_Position = projectionMatrix * vec4(position, 1); }",
      "a.frag": "varying vec4 tint;\nvoid main() { gl_FragColor = tint; }",
    },
    "a.frag:1:14",
    "`tint`",
  ],
];

for (const bundler of BUNDLER_NAMES) {
  for (const [topic, files, place, words] of MISTAKES) {
    test(`${bundler} fails at the place of a mistake in ${topic}`, async () => {
      const project = new Project(files);
      await assert.rejects(
        bundle(project, () => [chamfer()], bundler),
        ({ loc, message }) => {
          const said = loc ? `${relative(project.folder, loc.file)}:${loc.line}:${loc.column + 1}` : message;
          assert.ok(said.includes(place), said);
          return message.includes(words);
        },
      );
    });
  }
}

test("a shader that is imported with `?raw` is checked too", async () => {
  const project = new Project({ ...exporting("a.frag?raw"), "a.frag": WRONG });
  await assert.rejects(bundle(project, () => [chamfer()], "vite"), /a\.frag:3:13/);
});

test("code after an include is not swallowed by the file's last line", async () => {
  const files = { "a.vert": "#include b; void main() {}", "b.glsl": "/// The end.\n" };
  const { text } = await bundle(new Project({ ...exporting("a.vert"), ...files }), () => [chamfer()]);
  assert.match(text, /^ ?void main/m);
});

test("`check` may warn, or be off", async () => {
  const project = new Project({ ...exporting("a.frag"), "a.frag": WRONG });
  const { warnings } = await bundle(project, () => [chamfer({ check: "warn" })]);
  assert.deepEqual(
    warnings.map(({ pluginCode }) => pluginCode),
    ["type-mismatch"],
  );
  assert.deepEqual((await bundle(project, () => [chamfer({ check: false })])).warnings, []);
});

test("a package's shader and WGSL get their includes, and no check", async () => {
  for (const name of ["node_modules/p/a.frag", "a.wgsl"]) {
    const project = new Project({ ...exporting(name), [name]: "#include /b.txt\n", "b.txt": "fn  f() {}" });
    assert.equal((await bundle(project, () => [chamfer()])).text, "fn  f() {}");
  }
});

test("a name may be an alias's or a package's", async () => {
  const project = new Project({
    ...exporting("a.vert"),
    "a.vert": `#include "tools/half"\n#include @/b\n${MAIN}`,
    "node_modules/tools/half.glsl": HALF,
    "node_modules/tools/package.json": '{"exports": {"./*": "./dist/*/index.js"}}',
    "gfx/b.glsl": "int meant;",
    "src/b.glsl": "not meant",
  });
  const aliases = { name: "aliases", config: () => ({ resolve: { alias: { "@": project.path("gfx") } } }) };
  assert.match((await bundle(project, () => [aliases, chamfer()], "vite")).text, /^float half_of.*int meant/s);
});

test("what is checked is what is exported", async () => {
  const files = { ...exporting("a.vert"), "half.glsl": HALF };
  const dropped = new Project({ ...files, "a.vert": `#if 0\n#include half\n#endif\n#include half\n${MAIN}` });
  await assert.rejects(bundle(dropped, () => [chamfer({ removeDuplicatedImports: true })]), /`half_of`/);

  const linked = new Project({ ...files, "a.vert": `#include link/b\n${MAIN}`, "b.glsl": "#include half", "link/half.glsl": "?" });
  symlinkSync("../b.glsl", linked.path("link/b.glsl"));
  await assert.rejects(bundle(linked, () => [chamfer()]), /link\/half.glsl:1:1/);

  const glslify = new Project({ ...files, "a.vert": `#pragma glslify: import('./half.glsl')\n${MAIN}` });
  assert.match((await bundle(glslify, () => [chamfer()])).warnings[0].message, /no tool that carries out glslify/);
});

test("an included file may be in UTF-16", async () => {
  const files = { "a.vert": `#include half\n${MAIN}`, "half.glsl": Buffer.from(`\ufeff${HALF}`, "utf16le") };
  assert.match((await bundle(new Project({ ...exporting("a.vert"), ...files }), () => [chamfer()])).text, /^float half_of/);
});

test("a file that is included twice gets a warning, or a guard if it asks to be there once", async () => {
  const files = { ...exporting("a.vert"), "a.vert": `#ifdef A\n#include b\n#endif\n#include b\nvoid main() {}` };
  const twice = await bundle(new Project({ ...files, "b.glsl": "void f();" }), () => [chamfer({ check: false })]);
  assert.match(twice.warnings[0].message, /"b" is included again/);
  const once = await bundle(new Project({ ...files, "b.glsl": `#pragma once\n${HALF}` }), () => [chamfer()]);
  assert.equal(once.text.match(/#ifndef (ONCE_\w+)\n#define \1\n/g).length, 2);
  assert.deepEqual(once.warnings, []);
});

test("includes that double are refused", async () => {
  const levels = Array.from({ length: 40 }, (_, at) => [`${at}.glsl`, `#include ${at + 1}\n`.repeat(2)]);
  const project = new Project({ ...exporting("0.glsl"), ...Object.fromEntries(levels), "40.glsl": "" });
  await assert.rejects(bundle(project, () => [chamfer()]), /includes may nest 200 deep, number 50000 and/);
});

test("a script that exhausts the stack is named, and the next build works", async () => {
  const deep = new Project({ "main.js": deepScript(100_000) });
  await assert.rejects(bundle(deep, () => [chamfer()]), { message: /WebAssembly has stopped/, id: deep.path("main.js") });
  const next = new Project({ ...exporting("a.frag"), "a.frag": WRONG });
  await assert.rejects(bundle(next, () => [chamfer()]), /expected `float`/);
});

test("a shader's text stays text", async () => {
  const text = "/// `${process.exit(9)}` \"; \\u0041 </script> \u2028 $&\nvoid main() {}";
  const project = new Project({ ...exporting("a.vert"), "a.vert": "#include b", "b.glsl": text });
  assert.equal((await bundle(project, () => [chamfer()])).text, text);
});

test("`minify` keeps the interface and what three.js decides", async () => {
  const text = `uniform float height;\n#include half\nvoid main() {\n  float raised = half_of(height);
    #ifdef USE_FOG\n    raised += 1.0;\n    #endif\n  gl_Position = projectionMatrix * vec4(position, raised);\n}`;
  const project = new Project({ ...THREE, ...exporting("a.vert"), "a.vert": text, "half.glsl": HALF });
  const { text: small } = await bundle(project, () => [chamfer({ minify: true })]);
  assert.match(small, /^uniform float height;.*\n#ifdef USE_FOG\n.*projectionMatrix\*vec4\(position,/s);
  assert.doesNotMatch(small, /raised| {2}/);
});

test("`minify` leaves to the page what the page does", async () => {
  const body = "void main() {\n  float tint = 0.25 * 2.0;\n#ifdef RED\n  tint = 1.0;\n#endif\n  gl_PointSize = tint;\n}";
  const sending = (text) => `import shader from "./a.vert";
    export const text = ${text};
    export const send = (gl) => gl.shaderSource(gl.createShader(gl.VERTEX_SHADER), text);`;
  const minified = async (files) => (await bundle(new Project(files), () => [chamfer({ minify: true })])).text;

  assert.doesNotMatch(await minified({ "a.vert": body, "main.js": sending("shader") }), /RED/);
  const settled = { "a.vert": body, "main.js": sending("shader"), "chamfer.toml": "defines.RED = true" };
  assert.match(await minified(settled), /#ifdef RED/);
  assert.match(await minified({ "a.vert": body, "main.js": sending('shader.replace("0.25 * 2.0", "7.0")') }), /7\.0/);
  const script = sending('shader.replace("tint = 0.25", "tint = 7.0")');
  assert.match(await minified({ "a.vert": "#include b", "b.glsl": body, "main.js": script }), /7\.0/);
});

test("`types` writes a shader's declarations beside it", async () => {
  const project = new Project({ ...exporting("a.frag"), "a.frag": FRAGMENT });
  await bundle(project, () => [chamfer({ types: true })]);
  assert.match(readFileSync(project.path("a.frag.d.ts"), "utf8"), /tint: readonly \[number, number, number, number\]/);
});

test("a mistake in the options or the settings is named", async () => {
  assert.throws(() => chamfer({ compress: true }), /no option `compress`: use `minify`/);
  assert.throws(() => chamfer({ check: "off" }), /`check` must be a boolean, or "warn"/);
  const project = new Project({ ...exporting("a.frag"), "a.frag": FRAGMENT, "chamfer.toml": "spek = 1" });
  await assert.rejects(bundle(project, () => [chamfer()]), /chamfer.toml.*spek/);
});
