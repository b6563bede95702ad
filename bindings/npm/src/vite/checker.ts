/** The plug-in's questions to the WebAssembly. `src/command/bundler.rs` answers them. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import * as full from "../../build/wasm/full.js";
import { jsonOf } from "../encoding.js";
import { FULL_MODULE } from "../node/modules.js";
import { fromModule, toModule } from "../node/paths.js";
import { nodeSystem } from "../node/system.js";
import type { Options } from "./options.js";
import { type Problem, userError } from "./problems.js";

export interface Surroundings {
  /** It has the project, unless a repository or a `chamfer.toml` says otherwise. */
  folder: string;
  /** Each name with the path that it stands for. */
  aliases: [string, string][];
}

/** A shader file with its includes in place. */
export interface Expanded {
  text: string;
  included: string[];
  /** What keeps the text from being whole. */
  failures: Problem[];
  /** Includes of a file that it has already. */
  repeats: Problem[];
  /** What is left for a tool that the project does not seem to have. */
  unserved: Problem[];
}

/** All checkers share one instance of the module. This counts those that have had to be replaced. */
let generation = 0;

export class Checker {
  private session: { bundler: full.Bundler; generation: number } | undefined;

  constructor(
    private readonly options: Options,
    private readonly surroundings: Surroundings,
  ) {}

  /** `text` stands in place of the file's own. */
  expand(file: string, text?: string): Expanded {
    return this.ask({ expand: { file: toModule(file), text } });
  }

  /** `text` stands in place of the file's own. */
  check(file: string, text?: string): Problem[] {
    return this.ask({ check: { file: toModule(file), text } });
  }

  /** Looks at the disk again, and gives the checked files whose verdicts may have changed. */
  refresh(): string[] {
    return this.session ? this.ask<string[]>("refresh").map(fromModule) : [];
  }

  writeTypes(file: string): void {
    this.ask({ write_types: { file: toModule(file) } });
  }

  /** `expanded` is what has come of `file`. With no file, anything may be added to it. */
  minify(expanded: string, file?: string): string {
    return this.ask({ minify: { expanded, file: file && toModule(file) } });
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
      throw userError({ message: answer.fault });
    }
    return answer.value;
  }

  private send(request: unknown): string {
    const bundler = this.session?.generation === generation ? this.session.bundler : this.start();
    try {
      return bundler.answer(jsonOf(request));
    } catch (cause) {
      // An instance cannot be trusted after it has run out of memory or of stack.
      full.__wbg_reset_state();
      generation += 1;
      const advice = "if a file is very large or deep, name it in `exclude`";
      throw userError({ message: `Chamfer's WebAssembly has stopped: ${String(cause)}; ${advice}` });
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
      aliases: this.surroundings.aliases.map(([name, path]) => [name, toModule(path)]),
    };
    this.ask({ start: { root: toModule(this.surroundings.folder), plugin } });
    return bundler;
  }
}
