// Makes `dist`: the extension's script, and the npm package's program as its server.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";

import { build } from "esbuild";

const PACKAGE = "../../bindings/npm/dist";
const SERVER_FILES = ["cli.cjs", "chamfer-full.wasm", "LICENSES.txt"];

if (!existsSync(PACKAGE)) {
  execFileSync("sh", ["../../tools/pack-npm"], { stdio: "inherit" });
}
for (const name of SERVER_FILES) {
  cpSync(`${PACKAGE}/${name}`, `dist/server/${name}`);
}
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
