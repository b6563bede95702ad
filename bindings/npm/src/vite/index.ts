/** The plug-in for Vite and Rollup. */

import { isAbsolute, relative } from "node:path";

import { createFilter } from "@rollup/pluginutils";
import type { Plugin } from "vite";

import { Checker } from "./checker.js";
import { Modules } from "./modules.js";
import { type PluginOptions, withDefaults } from "./options.js";
import { type Log, logOf, type Problem } from "./problems.js";
import { Reloads } from "./reloads.js";

export type { PluginOptions };

const NAME = "chamfer";

/**
 * Makes each shader file a module whose default export is its text, with its includes in place. It checks
 * those, and the shaders in scripts and pages.
 */
export default function chamfer(given: PluginOptions = {}): { name: string } {
  const options = withDefaults(given);
  const isShader = createFilter(options.include, options.exclude);
  const isWanted = createFilter(undefined, options.exclude);
  // Plain Rollup calls none of Vite's hooks, which replace these.
  let checker = new Checker(process.cwd(), options);
  let modules = new Modules(checker, options, options.minify);
  let reloads: Reloads | undefined;
  let warnOfPage: ((log: Log) => void) | undefined;
  /** A script and the shader file that it imports have the same warnings. */
  const warned = new Set<string>();

  /** Throws the errors, if there are any. */
  function report(file: string, problems: Problem[], warn: (log: Log) => void): void {
    for (const warning of problems.filter(({ is_error, report }) => !is_error && !warned.has(report))) {
      warned.add(warning.report);
      warn(logOf([warning]));
    }
    const [first, ...others] = problems.filter(({ is_error }) => is_error);
    if (first) {
      // No one needs to know where in the plug-in it was thrown.
      throw Object.assign(new Error(), logOf([first, ...others]), { plugin: NAME, stack: "" });
    }
    reloads?.note(file, false);
  }

  const plugin: Plugin = {
    name: NAME,
    enforce: "pre",

    // Before version 8, Vite would move the package's script away from its WebAssembly.
    config: () => ({ optimizeDeps: { exclude: [NAME] } }),

    configResolved({ root, command, logger }) {
      checker.close();
      checker = new Checker(isWithin(root, process.cwd()) ? process.cwd() : root, options);
      modules = new Modules(checker, options, options.minify && command === "build");
      warnOfPage = command === "serve" ? ({ frame }) => logger.warn(frame) : undefined;
    },

    configureServer(server) {
      reloads = new Reloads(server);
    },

    watchChange(file) {
      warned.clear();
      const doubtful = checker.refresh();
      reloads?.afterChange(file, options.check === true ? doubtful : [], checker);
    },

    closeBundle() {
      checker.close();
    },

    async transform(source, id) {
      if (!isWanted(id)) {
        return null;
      }
      reloads?.note(id, true);
      const warn = (log: Log) => this.warn(log);
      if (!isShader(id)) {
        report(id, modules.script(id), warn);
        return null;
      }
      const resolver = async (name: string, from: string) => (await this.resolve(name, from).catch(() => null))?.id;
      const { text, included, problems } = await modules.shader(id, source, resolver);
      if (options.watch) {
        included.forEach((file) => this.addWatchFile(file));
      }
      report(id, problems, warn);
      return { code: `export default ${JSON.stringify(text)};`, map: { mappings: "" }, moduleType: "js" };
    },

    // In a build, a page comes to `transform`.
    transformIndexHtml: {
      order: "pre",
      handler(_, { filename }) {
        if (warnOfPage && isWanted(filename)) {
          reloads?.note(filename, true);
          report(filename, modules.script(filename), warnOfPage);
        }
      },
    },
  };
  return plugin;
}

/** Minifies GLSL of which nothing else is known, so it may be a piece. */
export function minify(shader: string): string {
  loneChecker ??= new Checker(process.cwd(), withDefaults({}));
  return loneChecker.minify(shader);
}

let loneChecker: Checker | undefined;

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !way.startsWith("..") && !isAbsolute(way);
}
