/** Reads and writes that wait, as the module expects of them. */

import { readSync, writeSync } from "node:fs";
import { isatty } from "node:tty";

/** Between two tries of a descriptor that does not wait by itself. */
const PAUSE_MS = 2;
const NEVER_SET = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

export function read(descriptor: number, into: Uint8Array): number {
  try {
    return patiently(() => readSync(descriptor, into, 0, into.length, null));
  } catch (error) {
    // So a pipe ends on Windows.
    if (hasCode(error, "EOF")) {
      return 0;
    }
    throw error;
  }
}

export function write(descriptor: number, bytes: Uint8Array): number {
  return patiently(() => writeSync(descriptor, bytes));
}

/** By the rules that the native program has from the crate `anstream`. */
export function hasColor(descriptor: number): boolean {
  const { NO_COLOR, CLICOLOR_FORCE, CLICOLOR, TERM, CI } = process.env;
  if (NO_COLOR || CLICOLOR_FORCE) {
    return !NO_COLOR;
  }
  const isCapable = TERM === undefined ? process.platform === "win32" : TERM !== "dumb";
  return CLICOLOR !== "0" && isatty(descriptor) && (isCapable || CLICOLOR !== undefined || CI !== undefined);
}

/** Another process that shares a pipe or a terminal, as npm does, may have told it not to wait. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!hasCode(error, "EAGAIN")) {
        throw error;
      }
      Atomics.wait(NEVER_SET, 0, 0, PAUSE_MS);
    }
  }
}

function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}
