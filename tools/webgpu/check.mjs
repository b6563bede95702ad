// Translates each request on standard input to WGSL, and has Dawn compile it. For a program it also
// makes the pipelines and bind groups, on a device with just what the reflection asks for.
//
// A request whose source has errors is passed over. A valid one that WGSL is refused for fails,
// unless its id starts a line of the `--except` file.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { create, globals } from "webgpu";
import { bindProgram } from "./pipeline.mjs";

/**
 * @typedef {import("./pipeline.mjs").Reflection} Reflection
 * @typedef {object} Answer
 * @property {string} id
 * @property {boolean} ok
 * @property {string} log
 * @property {{ code: string }[]} [diagnostics]
 * @property {Record<string, string>} code by stage
 * @property {Reflection} reflection
 */

const { values, positionals } = parseArgs({
  options: { optimize: { type: "boolean", short: "O", default: false }, except: { type: "string" } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error("usage: tools/check-wgsl [-O] [--except FILE] CHAMFER <requests.jsonl");
  process.exit(2);
}
const exceptLines = values.except ? readFileSync(values.except, "utf8").split("\n") : [];
const excepted = new Set(exceptLines.map((line) => line.split(" ")[0]));

Object.assign(globalThis, globals);
// This back end validates everything and draws nothing.
const gpu = create(["backend=null"]);
/** @type {Map<string, { device: GPUDevice, hasLimits: boolean }>} */
const devices = new Map();

/**
 * A device with what the reflection asks for, or with the features alone if no adapter has the limits.
 * @param {Reflection} reflection
 */
async function deviceFor({ webgpu_limits: limits = {}, webgpu_features: requiredFeatures = [] }) {
  const key = JSON.stringify([limits, requiredFeatures]);
  let found = devices.get(key);
  if (!found) {
    const adapter = await gpu.requestAdapter();
    if (!adapter) throw new Error("Dawn has no adapter");
    const hasLimits = Object.entries(limits).every(([name, needed]) => Reflect.get(adapter.limits, name) >= needed);
    const device = await adapter.requestDevice({ requiredFeatures, requiredLimits: hasLimits ? limits : {} });
    found = { device, hasLimits };
    devices.set(key, found);
  }
  return found;
}

/**
 * Throws if anything is refused.
 * @param {Answer} answer
 * @returns {Promise<string>} how far it was checked
 */
async function judge({ id, ok, log, diagnostics, code, reflection }) {
  if (!ok) {
    if (!diagnostics?.some((it) => it.code.startsWith("target-"))) return "not valid";
    if (excepted.has(id)) return "excepted";
    throw new Error(log);
  }
  const { device, hasLimits } = await deviceFor(reflection);
  device.pushErrorScope("validation");
  const modules = new Map(Object.entries(code).map(([stage, text]) => [stage, device.createShaderModule({ code: text })]));
  const [vertex, fragment] = [modules.get("vertex"), modules.get("fragment")];
  if (vertex && fragment && hasLimits) bindProgram(device, reflection, vertex, fragment);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  if (!hasLimits) return "compiled, past the adapter's limits";
  return vertex && fragment ? "bound" : "compiled";
}

const chamfer = spawn(positionals[0], ["batch"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: chamfer.stdout })[Symbol.asyncIterator]();
/** @type {Record<string, number>} */
const counts = {};
for await (const line of createInterface({ input: process.stdin })) {
  chamfer.stdin.write(JSON.stringify({ ...JSON.parse(line), to: "wgsl", optimize: values.optimize }) + "\n");
  const next = await answers.next();
  if (next.done) throw new Error("chamfer has stopped");
  /** @type {Answer} */
  const answer = JSON.parse(next.value);
  const outcome = await judge(answer).catch((/** @type {Error} */ error) => {
    console.log(`${answer.id}: ${error.message.trim().split("\n").slice(0, 3).join("\n    ")}`);
    return "failed";
  });
  counts[outcome] = (counts[outcome] ?? 0) + 1;
}
chamfer.stdin.end();
console.log(Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`).join("; "));
// Dawn keeps the process alive.
process.exit("failed" in counts || !("compiled" in counts || "bound" in counts) ? 1 : 0);
