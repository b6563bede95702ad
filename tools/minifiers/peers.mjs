// Minifies with the minifiers that npm has. Each line of input is a case with `stage` and `source`, and
// gets a line that has, for each minifier, its outputs under the options that keep the interface's names.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { minify } from "shaderkit";

// These two come as CommonJS.
const require = createRequire(import.meta.url);
const { GlslMinify } = require("webpack-glsl-minify/build/minify.js");
const { spglslAngleCompile } = require("spglsl");

/** @typedef {{ stage: "vertex" | "fragment", source: string }} Case */

/** @type {Record<string, (shader: Case, mangle: boolean) => Promise<string | null>>} */
const MINIFIERS = {
  shaderkit: async ({ source }, mangle) => minify(source, { mangle, mangleExternals: false }),
  "webpack-glsl-minify": async ({ source }, mangle) => {
    const minifier = new GlslMinify({ preserveUniforms: true, preserveAll: !mangle });
    return (await minifier.execute(source)).sourceCode;
  },
  spglsl: async ({ stage, source }, mangle) => {
    const language = stage === "vertex" ? "Vertex" : "Fragment";
    const options = { mainSourceCode: source, language, minify: true, mangle };
    return (await spglslAngleCompile({ ...options, compileMode: "Optimize" })).output;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const shader = JSON.parse(line);
  /** @type {Record<string, string[]>} */
  const outputs = {};
  for (const [name, run] of Object.entries(MINIFIERS)) {
    const made = [];
    for (const mangle of [true, false]) {
      made.push(await run(shader, mangle).catch(() => null));
    }
    outputs[name] = made.filter((text) => typeof text === "string");
  }
  console.log(JSON.stringify(outputs));
}
