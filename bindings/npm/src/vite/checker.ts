/** The plug-in's questions to the WebAssembly. `src/command/bundler.rs` answers them. */

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import * as full from "../../build/wasm/full.js";
import { FULL_MODULE } from "../node/modules.js";
import { fromModule, toModule } from "../node/paths.js";
import { nodeSystem } from "../node/system.js";
import type { Options } from "./options.js";
import type { Problem } from "./problems.js";

/** Why something could not be done at all, such as a mistake in `chamfer.toml`. */
export class Fault extends Error {}

/** All checkers share one instance of the module. This counts those that have had to be replaced. */
let generation = 0;

export class Checker {
  private session: { bundler: full.Bundler; generation: number } | undefined;

  /** `folder` has the project, unless a repository or a `chamfer.toml` says otherwise. */
  constructor(
    private readonly folder: string,
    private readonly options: Options,
  ) {}

  /** `text` stands in place of the file's own. */
  check(file: string, text?: string): Problem[] {
    const problems = this.ask<Problem[]>({ check: { file: toModule(file), text } });
    return problems.map((problem) => ({ ...problem, file: resolve(fromModule(problem.file)) }));
  }

  /** Looks at the disk again, and gives the checked files whose verdicts may have changed. */
  refresh(): string[] {
    return this.session ? this.ask<string[]>("refresh").map(fromModule) : [];
  }

  writeTypes(file: string): void {
    this.ask({ write_types: { file: toModule(file) } });
  }

  /** `text` is that of `file`, with its includes in place. With no file, anything may be added to it. */
  minify(text: string, file?: string): string {
    return this.ask({ minify: { text, file: file && toModule(file) } });
  }

  /** Gives back its memory. It may be used again. */
  close(): void {
    if (this.session?.generation === generation) {
      this.session.bundler.free();
    }
    this.session = undefined;
  }

  private ask<T>(request: unknown): T {
    const answer = JSON.parse(this.send(request)) as { value: T } | { fault: string };
    if ("fault" in answer) {
      throw new Fault(answer.fault);
    }
    return answer.value;
  }

  private send(request: unknown): string {
    const bundler = this.session?.generation === generation ? this.session.bundler : this.start();
    try {
      return bundler.answer(JSON.stringify(request));
    } catch (cause) {
      // An instance cannot be trusted after it has run out of memory or of stack.
      full.__wbg_reset_state();
      generation += 1;
      const advice = "if a file is very large or deep, name it in `exclude`, or under `skip` in chamfer.toml";
      throw new Fault(`Chamfer's WebAssembly has stopped: ${String(cause)}; ${advice}`, { cause });
    }
  }

  private start(): full.Bundler {
    full.initSync({ module: readFileSync(FULL_MODULE) });
    const bundler = new full.Bundler(nodeSystem);
    this.session = { bundler, generation };
    const { root, defaultExtension, removeDuplicatedImports, importKeywords } = this.options;
    const plugin = {
      root: toModule(join(process.cwd(), root)),
      default_extension: defaultExtension,
      includes_once: removeDuplicatedImports,
      include_words: importKeywords,
    };
    this.ask({ start: { root: toModule(this.folder), plugin } });
    return bundler;
  }
}
