/** The package in Node. */

import { readFile } from "node:fs/promises";

import { compiler } from "./compiler.js";
import { FULL_MODULE, SMALL_MODULE } from "./node/modules.js";
import { nodeSystem } from "./node/system.js";
import type { Answer, Request } from "./protocol.js";

export type * from "./protocol.js";

/**
 * Checks a shader or a program, reflects it, and translates it if the request has a `to`.
 *
 * A wrong shader or request gets an answer whose `ok` is `false`. The promise is rejected only if the
 * WebAssembly cannot be loaded, or runs out of memory.
 */
export const compile: (request: Request) => Promise<Answer> = compiler({
  system: nodeSystem,
  loadSmall: () => readFile(SMALL_MODULE),
  loadFull: () => readFile(FULL_MODULE),
});
