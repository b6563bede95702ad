// Projects in temporary folders, and the programs that run in them.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
export const WASM_COMMAND = [process.execPath, join(PACKAGE, "dist/cli.cjs")];
export const NATIVE_COMMAND = [resolve(process.env.CHAMFER ?? join(PACKAGE, "../../target/debug/chamfer"))];

export const VERTEX = "attribute vec4 position;\nvoid main() { gl_Position = position; }\n";
export const FRAGMENT = "precision mediump float;\nuniform vec4 tint;\nvoid main() { gl_FragColor = tint; }\n";
export const WRONG = "precision mediump float;\nvoid main() {\n  float x = 1;\n}\n";

/** A script whose depth only a real parser sees. */
export function deepScript(depth) {
  return `export const fragmentShader = \`${WRONG}\`; 1. / ${"(".repeat(depth)}a${")".repeat(depth)} / 2;`;
}

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export class Project {
  /** @param {Record<string, string | Uint8Array>} files */
  constructor(files = {}) {
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), "chamfer-")));
    folders.push(this.folder);
    Object.entries(files).forEach(([name, contents]) => this.write(name, contents));
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
  }

  /** The output is in Latin-1, which keeps any bytes. */
  run([program, ...words], { input = "", env = {} } = {}) {
    const options = { cwd: this.folder, input: Buffer.from(input), env: { ...process.env, ...env }, encoding: "latin1" };
    const { error, status, stdout, stderr } = spawnSync(program, words, { ...options, maxBuffer: Infinity });
    if (error) {
      throw error;
    }
    return { status, stdout, stderr };
  }
}
