/** What the plug-in does with one module, whichever bundler has it. */

import { readFileSync } from "node:fs";
import { extname } from "node:path";

import type { Checker } from "./checker.js";
import { expand, isFile, type Resolver } from "./includes.js";
import type { Options } from "./options.js";
import type { Problem } from "./problems.js";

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

  /** `source` is what the bundler has of the file, which another plug-in may have changed. */
  async shader(file: string, source: string, resolver: Resolver): Promise<Shader> {
    const { text: whole, files: included, problems } = await expand(file, source, this.options, resolver);
    if (hasErrors(problems)) {
      return { text: whole, included, problems };
    }
    const isGlsl = !OTHER_LANGUAGES.has(extname(file));
    const isOwnGlsl = isGlsl && isOwn(file);
    const isAsSaved = isOwnGlsl && readFileSync(file, "utf8") === source;

    // Names that `onComplete` may look for or use are not to change.
    const knownFile = isAsSaved && !this.options.onComplete ? file : undefined;
    const small = this.minifies && isGlsl ? this.checker.minify(whole, knownFile) : whole;
    const text = (await this.options.onComplete?.(small, file)) ?? small;

    let found = isOwnGlsl && (this.options.check || this.options.types) ? this.checker.check(file) : [];
    const isValid = !hasErrors(found);
    // What another step has added may be all that the file lacks.
    if (!isValid && (!isAsSaved || text !== small) && !hasErrors(this.checker.check(file, text))) {
      found = [];
    }
    if (this.options.types && isOwnGlsl && isValid) {
      this.checker.writeTypes(file);
    }
    return { text, included, problems: [...problems, ...this.asWanted(found)] };
  }

  /** What is wrong with the shaders in a script or a page. Any other file has none. */
  script(file: string): Problem[] {
    const isChecked = this.options.check && MAY_HOLD_SHADERS.test(file) && isOwn(file);
    return isChecked ? this.asWanted(this.checker.check(file)) : [];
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

function hasErrors(problems: Problem[]): boolean {
  return problems.some(({ is_error }) => is_error);
}
