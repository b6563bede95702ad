// What `tools/pack-npm` has made, as a user gets it: in an empty folder, with no Rust on the PATH.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { createServer, preview, version as viteVersion } from "vite";

import { DRAWING, launch, PAGE, waitForTitle } from "./support/browser.js";
import { FRAGMENT, PACKAGE, Project, WRONG } from "./support/project.js";

const MOST_GZIPPED_BYTES = 400_000;

const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
const hasRust = (folder) => ["cargo", "rustc", "chamfer"].some((program) => existsSync(join(folder, program)));
const env = { PATH: process.env.PATH.split(delimiter).filter((folder) => !hasRust(folder)).join(delimiter) };
const project = new Project({ "package.json": '{"type": "module"}' });

function succeed(line) {
  const { status, stdout, stderr } = project.run(line.split(" "), { env });
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

project.write("chamfer.tgz", readFileSync(join(PACKAGE, `../../target/npm/chamfer-${version}.tgz`)));
succeed(`npm install --ignore-scripts --no-audit --prefer-offline ./chamfer.tgz vite@${viteVersion}`);
const browser = await launch();
after(() => browser.close());

test("the command checks and compiles", () => {
  project.write("shaders/b.frag", FRAGMENT);
  assert.equal(succeed("npx chamfer --version"), `chamfer ${version}\n`);
  assert.match(succeed("npx chamfer check ."), /^checked 1 shader whole/);
  succeed("npx chamfer compile shaders/b.frag -o b.spv");
  assert.equal(readFileSync(project.path("b.spv")).readUInt32LE(), 0x07230203);
});

test("a minified Vite build draws, and a mistake fails it", async (context) => {
  const config = 'import chamfer from "chamfer/vite";\nexport default { plugins: [chamfer({ minify: true })] };';
  const shader = `precision mediump float;\nuniform float opacity;
    void main() { vec3 some_colour = vec3(0, 1, 1); gl_FragColor = vec4(some_colour, opacity); }`;
  Object.entries({ "vite.config.js": config, "index.html": PAGE, "main.js": DRAWING, "shaders/a.frag": WRONG }).forEach(
    (file) => project.write(...file),
  );
  const failed = project.run(["npx", "vite", "build"], { env });
  assert.ok(failed.status !== 0 && failed.stderr.includes("shaders/a.frag:3:13"), failed.stderr);

  project.write("shaders/a.frag", shader);
  succeed("npx vite build");
  const server = await preview({ root: project.folder, configFile: false, logLevel: "silent" });
  context.after(() => server.close());
  const page = await browser.newPage();
  const script = page.waitForResponse(/\.js$/);
  await page.goto(server.resolvedUrls.local[0]);
  await waitForTitle(page, "0 255 255 255");
  assert.doesNotMatch(await (await script).text(), /some_colour/);
});

test("a page and its worker compile, and load the full module only when they need it", async (context) => {
  const request = (to) => JSON.stringify({ stage: "fragment", source: FRAGMENT, to });
  project.write("site/index.html", PAGE);
  project.write("site/worker.js", `import { compile } from "chamfer"; compile(${request("wgsl")}).then(postMessage);`);
  project.write(
    "site/main.js",
    `import { compile } from "chamfer";
    compile(${request("essl")}).then(({ code }) => (document.title = code.fragment.includes("gl_FragColor")));
    globalThis.inWorker = () => new Promise((resolve) => {
      new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => resolve(data);
    });`,
  );
  succeed("npx vite build site");
  const settings = { root: project.path("site"), configFile: false, logLevel: "silent" };
  for (const server of [await preview(settings), await (await createServer(settings)).listen()]) {
    context.after(() => server.close());
    const page = await browser.newPage();
    const modules = [];
    page.on("request", (asked) => modules.push(...(asked.url().match(/chamfer-(?:small|full)/) ?? [])));
    await page.goto(server.resolvedUrls.local[0]);
    await waitForTitle(page, "true");
    assert.deepEqual(modules, ["chamfer-small"]);
    assert.match((await page.evaluate(() => globalThis.inWorker())).code.fragment, /@fragment/);
  }
});

test("what a page loads to check and write ESSL is within its budget", () => {
  const files = ["browser.js", "chamfer-small.wasm"].map((name) => project.path(`node_modules/chamfer/dist/${name}`));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes < MOST_GZIPPED_BYTES, `${bytes} bytes`);
});

test("TypeScript knows the package from either kind of module, and a shader's uniforms", () => {
  const use = `
    const request: Request = { stage: "vertex", source: "", to: "glsl330" };
    export const line: Promise<number | undefined> = compile(request).then(({ diagnostics }) => diagnostics[0]?.line);
    export const name: string = chamfer({ minify: true }).name;
    // @ts-expect-error: no such target
    compile({ vertex: "", fragment: "", to: "glsl331" });
    // @ts-expect-error: no such option
    chamfer({ compress: true });`;
  const imports = 'import { compile, type Request } from "chamfer"; import chamfer from "chamfer/vite";';
  project.write("typed/esm.mts", imports + use);
  project.write("typed/common.cts", imports + use);
  project.write("typed/lit.frag", `struct Light { lowp vec3 color; }; uniform Light lights[2]; ${FRAGMENT}`);
  project.write("typed/plain.vert", "void main() {}");
  project.write(
    "typed/shaders.ts",
    `/// <reference types="chamfer/ext" />
    import lit, { type UniformName, type Uniforms } from "./lit.frag";
    import type { Uniforms as None } from "./plain.vert";
    import other from "../shaders/b.frag";
    export const texts: string[] = [lit, other];
    export const values: Uniforms = { tint: [1, 1, 1, 1], lights: [{ color: new Float32Array(3) }] };
    export const names: UniformName[] = ["tint", "lights[1].color"];
    // @ts-expect-error: misspelt
    export const name: UniformName = "tnit";
    // @ts-expect-error: misspelt
    export const misspelt: Partial<Uniforms> = { tnit: [1, 1, 1, 1] };
    // @ts-expect-error: too short
    export const short: Partial<Uniforms> = { tint: [1, 1, 1] };
    // @ts-expect-error: it has no uniforms
    export const none: None = { tint: 1 };`,
  );
  succeed("npx chamfer types typed");
  const tsc = `node ${join(PACKAGE, "node_modules/typescript/bin/tsc")} --strict --noEmit --target es2022 --lib es2022`;
  succeed(`${tsc} --module node16 typed/esm.mts typed/common.cts`);
  succeed(`${tsc} --module esnext --moduleResolution bundler typed/esm.mts typed/shaders.ts`);
});
