/** The files and streams of this machine. */

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";

import { NO_SYSTEM, type System } from "../system.js";
import { draft } from "./draft.js";
import { fromModule, toModule } from "./paths.js";
import { hasColor, read, write } from "./streams.js";

/** It cannot watch, as that takes a second thread. */
export const nodeSystem: System = {
  ...NO_SYSTEM,

  kind(path) {
    const found = orAbsent(() => fs.statSync(fromModule(path), { throwIfNoEntry: false }));
    return found && (found.isFile() ? "file" : found.isDirectory() ? "folder" : "other");
  },
  // An error costs more than a second look, and most paths that are tried lead nowhere.
  canonicalize: (path) =>
    fs.existsSync(fromModule(path)) ? orAbsent(() => toModule(fs.realpathSync.native(fromModule(path)))) : undefined,
  readLink: (path) =>
    orAbsent(() => {
      const isLink = fs.lstatSync(fromModule(path), { throwIfNoEntry: false })?.isSymbolicLink();
      return isLink ? toModule(fs.readlinkSync(fromModule(path))) : undefined;
    }),
  list: (folder) => fs.readdirSync(fromModule(folder)),
  globalIgnoreFile: () => (globalIgnoreFile ??= toModule(findGlobalIgnoreFile())),
  createFolder: (path) => void fs.mkdirSync(fromModule(path), { recursive: true }),

  draft: (path, contents) => draft(fromModule(path), contents),
  rename: (name, path) => fs.renameSync(name, fromModule(path)),
  remove: (name) => fs.unlinkSync(name),

  open: (path, flags) => fs.openSync(fromModule(path), flags),
  read,
  write,
  close: fs.closeSync,
  isTerminal: isatty,
  hasColor,
};

let globalIgnoreFile: string | undefined;

function findGlobalIgnoreFile(): string {
  // Not in the project's folder, where Windows would look for the program first.
  const options = { cwd: homedir(), encoding: "utf8", windowsHide: true } as const;
  const setting = spawnSync("git", ["config", "--global", "--path", "core.excludesFile"], options);
  const byDefault = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  return setting.status === 0 ? setting.stdout.trim() : byDefault;
}

function orAbsent<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
