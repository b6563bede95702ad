// time FOLDER
//
// The benchmark's part in Node. It prints the gzipped bytes that a page loads to write ESSL. Then, for
// each line of its input, it takes the folder's shaders to ESSL and prints the seconds that this took.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";

import { compile } from "chamfer";

const FOR_A_PAGE = ["browser.js", "chamfer-small.wasm"];
/** Those that the benchmark's shaders may ask for. */
const EXTENSIONS = ["OES_standard_derivatives", "EXT_frag_depth", "EXT_shader_texture_lod", "WEBGL_draw_buffers"];

const [folder = "."] = process.argv.slice(2);
/** @type {import("chamfer").Request[]} */
const requests = readdirSync(folder).map((name) => ({
  stage: name.endsWith(".vert") ? "vertex" : "fragment",
  source: readFileSync(join(folder, name), "utf8"),
  extensions: EXTENSIONS,
  to: "essl",
}));

const sizes = FOR_A_PAGE.map((name) => gzipSync(readFileSync(new URL(`../dist/${name}`, import.meta.url))).length);
console.log(sizes.reduce((sum, size) => sum + size));

createInterface({ input: process.stdin }).on("line", async () => {
  const start = performance.now();
  for (const request of requests) {
    const { ok, log } = await compile(request);
    if (!ok) {
      throw new Error(log);
    }
  }
  console.log((performance.now() - start) / 1000);
});
