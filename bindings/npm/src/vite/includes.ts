/** Puts included files in place, as vite-plugin-glsl does: in every `#if` group, and without comments. */

import { readFileSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";

import { BLANK, tidied, withCommentsBlanked } from "./comments.js";
import type { Options } from "./options.js";
import { type Problem, problemAt } from "./problems.js";

/** As in the checker. */
const MOST_DEPTH = 200;
const MOST_INCLUDES = 50_000;
const MOST_CHARACTERS = 64 << 20;

const ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;

export interface Expansion {
  text: string;
  /** The files that it has included, also before an error. */
  files: string[];
  problems: Problem[];
}

/** Finds a name as the bundler finds an import: by an alias, or in a package. */
export type Resolver = (name: string, from: string) => Promise<string | undefined>;

interface Source {
  path: string;
  text: string;
  /** The same with its comments blanked. */
  code: string;
}

export async function expand(path: string, text: string, options: Options, resolver: Resolver): Promise<Expansion> {
  const attempt = (guarded: string[]) => new Expander(options, resolver, guarded).run(resolve(path), text);
  const { repeatedOnce, ...expansion } = await attempt([]);
  // A browser does not know `#pragma once`. Only a guard is right if an include is in an `#if` group.
  return repeatedOnce.length > 0 ? attempt(repeatedOnce) : expansion;
}

class Expander {
  private readonly directive: RegExp;
  private readonly sources = new Map<string, Source>();
  private readonly repeated = new Set<Source>();
  private readonly chain: string[] = [];
  private readonly problems: Problem[] = [];
  private includeCount = 0;
  private characterCount = 0;

  constructor(
    private readonly options: Options,
    private readonly resolver: Resolver,
    private readonly guarded: string[],
  ) {
    const words = options.importKeywords.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    const name = `"([^"\r\n]+)"|'([^'\r\n]+)'|([^\\s<>;${BLANK}]+)`;
    this.directive = new RegExp(`(?:${words.join("|") || "(?!)"})[ \t${BLANK}]+(?:${name});?`, "gi");
  }

  async run(path: string, text: string): Promise<Expansion & { repeatedOnce: string[] }> {
    const expanded = await this.expand(this.add(path, text));
    const repeatedOnce = [...this.repeated].filter(({ code }) => ONCE.test(code)).map(({ path }) => path);
    return { text: expanded, files: [...this.sources.keys()].slice(1), problems: this.problems, repeatedOnce };
  }

  private add(path: string, text: string): Source {
    const keeps = (comment: string) =>
      comment.startsWith("///") && !/\/\*|\*\//.test(comment) && comment.search(this.directive) < 0;
    const source = { path, text, code: withCommentsBlanked(text, { nests: extname(path) === ".wgsl", keeps }) };
    if (text.includes("\0")) {
      this.problems.push(problemAt(source, 0, "error", "this file is not in UTF-8, which is all that a bundler reads"));
    }
    this.sources.set(path, source);
    return source;
  }

  private async expand(source: Source): Promise<string> {
    this.chain.push(source.path);
    this.characterCount += source.code.length;
    let text = "";
    let done = 0;
    for (const match of source.code.matchAll(this.directive)) {
      if (this.problems.some(({ is_error }) => is_error)) {
        break;
      }
      const name = match[1] ?? match[2] ?? match[3] ?? "";
      text += source.code.slice(done, match.index) + (await this.include(name, source, match.index));
      done = match.index + match[0].length;
    }
    this.chain.pop();
    text = tidied(text + source.code.slice(done));

    const number = this.guarded.indexOf(source.path);
    const guard = `CHAMFER_ONCE_${number}`;
    return number < 0 ? text : `#ifndef ${guard}\n#define ${guard}\n${text.replace(ONCE, "")}\n#endif`;
  }

  private async include(name: string, from: Source, offset: number): Promise<string> {
    const fail = (message: string): string => {
      this.problems.push(problemAt(from, offset, "error", message));
      return "";
    };
    const path = await this.find(name, from.path);
    if (path === undefined) {
      return fail(`cannot find the file "${name}"`);
    }
    const known = this.sources.get(path);
    if (known && this.options.removeDuplicatedImports) {
      return "";
    }
    if (this.chain.includes(path)) {
      return fail(`"${name}" includes itself`);
    }
    if (this.chain.length > MOST_DEPTH || ++this.includeCount > MOST_INCLUDES || this.characterCount > MOST_CHARACTERS) {
      return fail(`includes may nest ${MOST_DEPTH} deep, number ${MOST_INCLUDES}, and have 64 MiB in all`);
    }
    if (known && !this.repeated.has(known)) {
      this.repeated.add(known);
      if (this.options.warnDuplicatedImports && !ONCE.test(known.code)) {
        this.problems.push(problemAt(from, offset, "warning", `"${name}" is included more than once`));
      }
    }
    return this.expand(known ?? this.add(path, readFileSync(path, "utf8")));
  }

  private async find(name: string, from: string): Promise<string | undefined> {
    const { root, defaultExtension } = this.options;
    const whole = extname(name) ? name : `${name}.${defaultExtension}`;
    const path = name.startsWith("/") ? join(process.cwd(), root, whole) : resolve(dirname(from), whole);
    const found = isFile(path) ? path : await this.resolver(whole, from);
    return found !== undefined && isFile(found) ? resolve(found) : undefined;
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
