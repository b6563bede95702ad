/** What is wrong with a shader, and how a bundler is told of it. */

import { resolve } from "node:path";

import { fromModule } from "../node/paths.js";

/** An overlay has no room for more. */
const MOST_SHOWN = 10;

/** As `src/command/bundler.rs` gives it. */
export interface Problem {
  is_error: boolean;
  code: string;
  message: string;
  /** As the module spells it. */
  file: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
  /** As `chamfer check` prints it. */
  report: string;
}

/** The fields that Vite and Rollup show of an error or a warning. */
export interface Log {
  message: string;
  id?: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
  pluginCode?: string;
}

export function fileOf({ file }: Problem): string {
  return resolve(fromModule(file));
}

export function hasErrors(problems: Problem[]): boolean {
  return problems.some(({ is_error }) => is_error);
}

/** One log for them all, at the place of the first. */
export function logOf(problems: readonly [Problem, ...Problem[]]): Log {
  const [first, ...others] = problems;
  const { message, line, column, code } = first;
  const reports = problems.slice(0, MOST_SHOWN).map(({ report }) => report.trimEnd());
  return {
    message: others.length > 0 ? `${message} (and ${others.length} more)` : message,
    id: fileOf(first),
    loc: { file: fileOf(first), line, column },
    // Vite's overlay shows a frame only if its margin is drawn as Vite's own is.
    frame: reports.join("\n\n").replace(/^( *\d* )│/gm, "$1|") + "\n",
    pluginCode: code,
  };
}

/** It has no stack, as the user need not know where in the plug-in it was thrown. */
export function userError(log: Log): Error {
  return Object.assign(new Error(), log, { plugin: "chamfer", stack: "" });
}
