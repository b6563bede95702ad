// compare-plugins FOLDER...
//
// Builds each project's shader files with vite-plugin-glsl and with Chamfer's plug-in, and lists those
// whose tokens differ, or that fail the build.

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

import chamfer from "chamfer/vite";
import { rollup } from "rollup";
import glsl from "vite-plugin-glsl";

import { tokens } from "./tokens.js";

const SHADER = /\.(?:glsl|vert|frag|vs|fs)$/;

/**
 * @param {string[]} files
 * @param {unknown} plugin
 * @returns {Promise<string[][]>} The tokens of each.
 */
async function built(files, plugin) {
  const bundle = await rollup({ input: files, plugins: [/** @type {import("rollup").Plugin} */ (plugin)] });
  const { output } = await bundle.generate({});
  const codes = new Map(output.map((chunk) => (chunk.type === "chunk" ? [chunk.facadeModuleId, chunk.code] : ["", ""])));
  const modules = files.map((file) => import(`data:text/javascript,${encodeURIComponent(codes.get(file) ?? "")}`));
  return (await Promise.all(modules)).map((module) => tokens(module.default));
}

for (const folder of process.argv.slice(2).map((path) => resolve(path))) {
  process.chdir(folder);
  const names = readdirSync(".", { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => SHADER.test(name) && !name.includes("node_modules")).map((name) => resolve(name));
  const ours = await built(files, chamfer());
  const theirs = await built(files, await glsl());
  const different = files.filter((_, at) => !isDeepStrictEqual(ours[at], theirs[at]));
  console.log([`${folder}: ${different.length} of ${files.length} shaders differ`, ...different].join("\n"));
  if (different.length > 0 || files.length === 0) {
    process.exitCode = 1;
  }
}
