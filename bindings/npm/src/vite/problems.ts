/** What is wrong with a shader, and how a bundler is told of it. */

import { relative } from "node:path";

/** An overlay has no room for more. */
const MOST_SHOWN = 10;
const MOST_QUOTED = 120;
/** Those that move the cursor, recolour a terminal or reorder a line. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** As `src/command/bundler.rs` gives it. */
export interface Problem {
  is_error: boolean;
  code: string;
  message: string;
  file: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
  /** The message with its place, for people. */
  report: string;
}

/** The fields that Vite and Rollup show of an error or a warning. */
export interface Log {
  message: string;
  id: string;
  loc: { file: string; line: number; column: number };
  frame: string;
  pluginCode: string;
}

export function problemAt(
  { path, text }: { path: string; text: string },
  offset: number,
  severity: "error" | "warning",
  cause: string,
): Problem {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  const column = lines.at(-1)?.length ?? 0;
  const message = printable(cause);
  const place = `${printable(relative(".", path))}:${lines.length}:${column + 1}`;
  const directive = printable(text.slice(offset, offset + MOST_QUOTED).split(/[\r\n]/, 1)[0] ?? "");
  const margin = " ".repeat(String(lines.length).length);
  const report = `${severity}[include]: ${message}\n${margin} ┌─ ${place}\n${lines.length} │ ${directive}\n`;
  return { is_error: severity === "error", code: "include", message, file: path, line: lines.length, column, report };
}

/** One log for them all, at the place of the first. */
export function logOf(problems: readonly [Problem, ...Problem[]]): Log {
  const [{ message, file, line, column, code }, ...others] = problems;
  const reports = problems.slice(0, MOST_SHOWN).map(({ report }) => report.trimEnd());
  return {
    message: others.length > 0 ? `${message} (and ${others.length} more)` : message,
    id: file,
    loc: { file, line, column },
    // Vite's overlay shows a frame only if its margin is drawn as Vite's own is.
    frame: reports.join("\n\n").replace(/^( *\d* )│/gm, "$1|") + "\n",
    pluginCode: code,
  };
}

function printable(text: string): string {
  return text.replace(CONTROLS, "\ufffd");
}
