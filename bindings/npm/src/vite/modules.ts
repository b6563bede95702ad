/** What the plug-in does with one module, whichever bundler has it. */

import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";

import { fromModule } from "../node/paths.js";
import type { Checker } from "./checker.js";
import type { Options } from "./options.js";
import { fileOf, hasErrors, type Problem } from "./problems.js";

/** They get their includes, and no check. */
const OTHER_LANGUAGES = new Set([".wgsl", ".slang", ".hlsl", ".metal"]);
const MAY_HOLD_SHADERS = /\.(?:[cm]?[jt]s|[jt]sx|html?|vue|svelte)$/i;
const IN_A_PACKAGE = /[\\/]node_modules[\\/]/;

export interface Shader {
  text: string;
  included: string[];
  problems: Problem[];
}

export class Modules {
  constructor(
    private readonly checker: Checker,
    private readonly options: Options,
    private readonly minifies: boolean,
  ) {}

  /** `source` is what the bundler has of the file, which another plug-in may have made or changed. */
  async shader(file: string, source: string): Promise<Shader> {
    const { checker, options } = this;
    const changed = isFile(file) && readFileSync(file, "utf8") === source ? undefined : source;
    const expanded = checker.expand(file, changed);
    const included = expanded.included.map(fromModule);
    if (expanded.failures.length > 0) {
      return { text: expanded.text, included, problems: expanded.failures };
    }

    const isGlsl = !OTHER_LANGUAGES.has(extname(file));
    // Names that `onComplete` may look for or use are not to change.
    const isAllKnown = changed === undefined && !options.onComplete;
    const whole = expanded.text.replace(/(\r?\n)(?:[ \t]*\r?\n){2,}/g, "$1$1");
    const small = this.minifies && isGlsl ? checker.minify(whole, isAllKnown ? file : undefined) : whole;
    const text = (await options.onComplete?.(small, file)) ?? small;

    let found: Problem[] = [];
    if (isGlsl && isOwn(file) && (options.check || options.types)) {
      found = checker.check(file, changed);
      if (options.types && changed === undefined && !hasErrors(found)) {
        checker.writeTypes(file);
      }
      // What `onComplete` has added may be all that the file lacks.
      if (text !== small && hasErrors(found) && !hasErrors(checker.check(file, text))) {
        found = [];
      }
    }
    const repeats = options.warnDuplicatedImports ? expanded.repeats : [];
    return { text, included, problems: [...repeats, ...this.asWanted([...expanded.unserved, ...found])] };
  }

  /** What is wrong with the shaders in a module that stays as it is: a script, a page, or a shader with `?raw`. */
  other(id: string, isShaderFile: (file: string) => boolean): Problem[] {
    const file = id.replace(/\?raw$/, "");
    const isRaw = isShaderFile(file) && !OTHER_LANGUAGES.has(extname(file));
    if (!this.options.check || !(isRaw || MAY_HOLD_SHADERS.test(id)) || !isOwn(file)) {
      return [];
    }
    // Only the file's own module knows what `onComplete` makes of it.
    const isInSight = (problem: Problem) => isRaw || !this.options.onComplete || !isShaderFile(fileOf(problem));
    return this.asWanted(this.checker.check(file).filter(isInSight));
  }

  private asWanted(problems: Problem[]): Problem[] {
    const { check } = this.options;
    return check ? problems.map((problem) => ({ ...problem, is_error: problem.is_error && check !== "warn" })) : [];
  }
}

/** A package's mistakes are not the user's to mend, and a virtual module has no file. */
function isOwn(file: string): boolean {
  return !IN_A_PACKAGE.test(file) && isFile(file);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
