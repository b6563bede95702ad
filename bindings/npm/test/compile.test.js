import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { compile } from "chamfer";

import { FRAGMENT, NATIVE_COMMAND, Project, VERTEX, WRONG } from "./support/project.js";

const TARGETS = [undefined, "essl", "glsl330", "spirv", "spvasm", "wgsl", "msl", "hlsl", "preprocessed", "tree", "ir"];
const COMPUTE = "#version 310 es\nlayout(local_size_x = 4) in;\nbuffer B { uint n; };\nvoid main() { atomicAdd(n, 1u); }";

test("each answer is that of the native batch", async () => {
  const project = new Project({ "lib/tint.glsl": "const lowp vec4 tint = vec4(1);" });
  const program = { vertex: VERTEX, fragment: FRAGMENT };
  const requests = [
    ...TARGETS.flatMap((to) => [
      { ...program, to },
      { ...program, to, optimize: true },
      { stage: "vertex", source: VERTEX, with: FRAGMENT, to },
      { stage: "fragment", source: FRAGMENT, with: VERTEX, to },
    ]),
    { id: { any: ["value"] }, stage: "fragment", source: `// é😀\n${WRONG}` },
    { ...program, to: "essl", minify: true },
    { stage: "fragment", source: "void mainImage(out vec4 c, vec2 p) { c = iMouse; }", preset: "shadertoy", to: "essl" },
    { stage: "vertex", source: "void main() { gl_PointSize = N; }", defines: { N: "2.0" }, to: "essl" },
    { stage: "fragment", source: "#include <tint>\nvoid main() { gl_FragColor = tint; }", include: [project.path("lib")] },
    { stage: "fragment", source: `void main() { ${"(".repeat(100_000)} }` },
    { stage: "vertex", source: "void main() { gl_Position = vec4(acos(-1.), tan(4.), exp(2.), pow(3., .7)); }", to: "essl" },
    { stage: "compute", source: COMPUTE, spec: "gles31", to: "spirv" },
    { stage: "compute", source: COMPUTE },
    { compute: COMPUTE, spec: "opengl", to: "essl" },
    { ...program, spec: "gles32" },
    { id: 7, stage: "pixel", source: "" },
    { ...program, to: "essl", flip_y: true },
    {},
  ];
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const { stdout } = project.run([...NATIVE_COMMAND, "batch"], { input });
  const native = Buffer.from(stdout, "latin1").toString().trim().split("\n").map(JSON.parse);
  assert.deepEqual(await Promise.all(requests.map(compile)), native);
  assert.ok(native.filter(({ ok }) => ok).length > 40);
});

test("what is no request gets a refusal", async () => {
  for (const request of [undefined, null, "void main() {}", { stage: "vertex", source: 7 }]) {
    const { ok, error } = await compile(request);
    assert.ok(!ok && error, String(request));
  }
});

test("half of a surrogate pair in a comment does no harm in either module", async () => {
  for (const to of ["essl", "wgsl"]) {
    assert.equal((await compile({ stage: "vertex", source: `// \ud800 \\ud800\n${VERTEX}`, to })).ok, true);
  }
});

test("a shader that takes much memory does not keep the next from working", async () => {
  const source = `void main() { ${"gl_PointSize += 1.0;".repeat(700_000)} }`;
  assert.equal((await compile({ stage: "vertex", source })).ok, true);
  assert.match((await compile({ stage: "vertex", source: VERTEX, to: "essl" })).code.vertex, /gl_Position/);
});

test("CommonJS has the same", async () => {
  const require = createRequire(import.meta.url);
  const request = { stage: "fragment", source: FRAGMENT, to: "wgsl" };
  assert.deepEqual(await require("chamfer").compile(request), await compile(request));
  const plugin = require("chamfer/vite");
  assert.deepEqual([plugin().name, plugin.default().name], ["chamfer", "chamfer"]);
  assert.equal(plugin.minify("float  x ; // y"), "float x;");
});

test("it works in a worker", async () => {
  const script = `const { parentPort, workerData: [path, request] } = require("node:worker_threads");
    require(path).compile(request).then((answer) => parentPort.postMessage(answer));`;
  const workerData = [createRequire(import.meta.url).resolve("chamfer"), { stage: "fragment", source: WRONG }];
  const answer = await new Promise((resolve) => new Worker(script, { eval: true, workerData }).on("message", resolve));
  assert.equal(answer.diagnostics[0].line, 3);
});
