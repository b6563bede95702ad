/**
 * The `chamfer` program. Its command runs in a worker, which may wait for input and can have a large
 * stack. The main thread watches folders for it.
 */

import { readFileSync } from "node:fs";
import { isMainThread, MessageChannel, Worker, workerData } from "node:worker_threads";

import * as full from "../../build/wasm/full.js";
import { FULL_MODULE } from "../node/modules.js";
import { toModule } from "../node/paths.js";
import { write } from "../node/streams.js";
import { nodeSystem } from "../node/system.js";
import { type Line, serveWatching, watchingThrough } from "./watching.js";

/** The parser of scripts has no limit of its own on depth. Pages that are not touched cost nothing. */
const STACK_MB = 256;
const STDERR = 2;
const FAULT_STATUS = 2;
/** What may stand before a path in one argument. */
const FLAG = /^(-[Io]|--[\w-]+=)?(.*)$/s;

interface Job {
  words: string[];
  line: Line;
}

function start(): void {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  serveWatching({ port: ours, answered });
  const job: Job = { words: process.argv.slice(2), line: { port: theirs, answered } };
  const worker = new Worker(new URL(import.meta.url), {
    workerData: job,
    transferList: [theirs],
    resourceLimits: { stackSizeMb: STACK_MB },
    // Else Node would open the standard streams itself, and make them stop waiting.
    stdout: true,
    stderr: true,
  });
  worker.on("error", (error: Error) => {
    const advice = "if an input is very large or deep, the native program has more room for it";
    write(STDERR, Buffer.from(`error: Chamfer's WebAssembly has stopped: ${error.message}; ${advice}\n`));
    process.exit(FAULT_STATUS);
  });
  worker.on("exit", (status) => process.exit(status));
}

function run({ words, line }: Job): number {
  full.initSync({ module: readFileSync(FULL_MODULE) });
  const respelt = words.map((word) => word.replace(FLAG, (_, flag = "", rest: string) => flag + toModule(rest)));
  return full.run({ ...nodeSystem, ...watchingThrough(line) }, ["chamfer", ...respelt]);
}

if (isMainThread) {
  start();
} else {
  process.exit(run(workerData as Job));
}
