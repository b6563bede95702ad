/**
 * Has the development server take a module again when a change to another file bears on its verdict.
 * Vite knows of imports and includes, but not that a script's `defines` mend or break a shader.
 */

import type { ViteDevServer } from "vite";

import type { Checker } from "./checker.js";
import { hasErrors } from "./problems.js";

export class Reloads {
  private readonly failed = new Set<string>();

  constructor(private readonly server: ViteDevServer) {}

  /** Gives what `take` does, and notes whether that has failed. */
  async attempt<T>(id: string, take: () => T | Promise<T>): Promise<T> {
    const file = id.replace(/\?.*/, "");
    this.failed.delete(file);
    try {
      return await take();
    } catch (error) {
      this.failed.add(file);
      throw error;
    }
  }

  /** `doubtful` are the files whose verdicts may have changed. */
  afterChange(changed: string, doubtful: string[], checker: Checker): void {
    const broken = doubtful.filter((file) => !this.failed.has(file) && failsNow(checker, file));
    for (const file of [...this.failed, ...broken]) {
      this.failed.delete(file);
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
    return hasErrors(checker.check(file));
  } catch {
    // It is reported when the module is taken again.
    return true;
  }
}
