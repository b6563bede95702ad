// Makes `dist` from `src`, and from the modules that `tools/pack-npm` has put in `build/wasm`.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { notices } from "./notices.js";

/** @type {import("esbuild").BuildOptions} */
const FOR_NODE = { bundle: true, platform: "node", target: "node18", format: "esm", metafile: true };

/**
 * @param {{ before?: string, after?: string }} text What to put around the script.
 * @returns {import("esbuild").BuildOptions}
 */
function commonJs({ before = "", after = "" }) {
  const url = `const importMetaUrl = require("node:url").pathToFileURL(__filename).href;`;
  return {
    ...FOR_NODE,
    format: "cjs",
    define: { "import.meta.url": "importMetaUrl" },
    banner: { js: `${before}"use strict";\n${url}` },
    footer: { js: after },
  };
}

/** @type {[string, string, import("esbuild").BuildOptions][]} */
const SCRIPTS = [
  ["browser.ts", "browser.js", { bundle: true, format: "esm", target: "es2022", minify: true }],
  ["node.ts", "node.js", FOR_NODE],
  ["node.ts", "node.cjs", commonJs({})],
  ["vite/index.ts", "vite.js", FOR_NODE],
  // So that `require` gives the function itself.
  ["vite/index.ts", "vite.cjs", commonJs({ after: "module.exports = Object.assign(chamfer, module.exports);" })],
  ["cli/index.ts", "cli.cjs", commonJs({ before: "#!/usr/bin/env node\n" })],
];

/** The declarations that the package's own lead to. */
const PUBLIC_TYPES = ["node", "protocol", "vite/index", "vite/options"];

rmSync("dist", { recursive: true, force: true });
const inputs = [];
for (const [source, output, options] of SCRIPTS) {
  const { metafile } = await build({ ...options, entryPoints: [`src/${source}`], outfile: `dist/${output}` });
  inputs.push(...Object.keys(metafile?.inputs ?? {}));
}
for (const name of ["small", "full"]) {
  cpSync(`build/wasm/${name}.wasm`, `dist/chamfer-${name}.wasm`);
}

const tsc = ["node_modules/typescript/bin/tsc", "--declaration", "--emitDeclarationOnly", "--outDir", "build/types"];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
for (const name of PUBLIC_TYPES) {
  cpSync(`build/types/src/${name}.d.ts`, `dist/types/${name}.d.ts`);
}
cpSync("types", "dist/types", { recursive: true });
writeFileSync("dist/LICENSES.txt", notices(inputs));
