/**
 * Has the development server take a module again when a change to another file bears on its verdict.
 * Vite knows of imports and includes, but not that a script's `defines` mend or break a shader.
 */

import type { ViteDevServer } from "vite";

import type { Checker } from "./checker.js";

export class Reloads {
  /** Whether each file had errors when it was last taken. */
  private readonly hasFailed = new Map<string, boolean>();

  constructor(private readonly server: ViteDevServer) {}

  note(file: string, hasFailed: boolean): void {
    this.hasFailed.set(file, hasFailed);
  }

  /** `doubtful` are the files whose verdicts may have changed. */
  afterChange(changed: string, doubtful: string[], checker: Checker): void {
    const failed = [...this.hasFailed].filter(([, hasFailed]) => hasFailed).map(([file]) => file);
    const broken = doubtful.filter((file) => this.hasFailed.get(file) === false && failsNow(checker, file));
    for (const file of [...failed, ...broken]) {
      this.hasFailed.delete(file);
      this.reload(file, file === changed);
    }
  }

  private reload(file: string, isReloadedByVite: boolean): void {
    const modules = [...(this.server.moduleGraph.getModulesByFile(file) ?? [])];
    // Vite sends no update for a module that has never been loaded, and a page is no module.
    if (modules.every(({ isSelfAccepting }) => isSelfAccepting === undefined)) {
      modules.forEach((module) => this.server.moduleGraph.invalidateModule(module));
      this.server.ws.send({ type: "full-reload" });
    } else if (!isReloadedByVite) {
      modules.forEach((module) => void this.server.reloadModule(module));
    }
  }
}

function failsNow(checker: Checker, file: string): boolean {
  try {
    return checker.check(file).some(({ is_error }) => is_error);
  } catch {
    // It is reported when the module is taken again.
    return true;
  }
}
