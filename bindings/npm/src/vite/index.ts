/** The plug-in for Vite and Rollup. */

import { isAbsolute, relative, resolve } from "node:path";

import { createFilter, normalizePath } from "@rollup/pluginutils";
import type { Plugin, ResolvedConfig } from "vite";

import { Checker, type Surroundings } from "./checker.js";
import { Modules } from "./modules.js";
import { type PluginOptions, withDefaults } from "./options.js";
import { type Log, logOf, type Problem, userError } from "./problems.js";
import { Reloads } from "./reloads.js";

export type { PluginOptions };

const NAME = "chamfer";
const FILE_EVENTS = ["add", "change", "unlink"] as const;

/**
 * Makes each shader file a module whose default export is its text, with its includes in place. It checks
 * those, and the shaders in scripts and pages.
 */
export default function chamfer(given: PluginOptions = {}): { name: string } {
  const options = withDefaults(given);
  const isShader = createFilter(options.include, options.exclude);
  const isWanted = createFilter(undefined, options.exclude);
  // Plain Rollup calls none of Vite's hooks, which replace these.
  let checker = new Checker(options, { folder: process.cwd(), aliases: [] });
  let modules = new Modules(checker, options, options.minify);
  let server: { reloads: Reloads; warn(log: Log): void } | undefined;
  /** A script and the shader file that it imports have the same warnings. */
  const warned = new Set<string>();

  /** Throws the errors, if there are any. */
  function tell(problems: Problem[], warn: (log: Log) => void, respell = (log: Log) => log): void {
    for (const warning of problems.filter(({ is_error, report }) => !is_error && !warned.has(report))) {
      warned.add(warning.report);
      warn(respell(logOf([warning])));
    }
    const [first, ...others] = problems.filter(({ is_error }) => is_error);
    if (first) {
      throw userError(respell(logOf([first, ...others])));
    }
  }

  function refresh(): string[] {
    warned.clear();
    return checker.refresh();
  }

  const plugin: Plugin = {
    name: NAME,
    enforce: "pre",

    // Before version 8, Vite would move the package's script away from its WebAssembly.
    config: () => ({ optimizeDeps: { exclude: [NAME] } }),

    configResolved(config) {
      checker.close();
      checker = new Checker(options, surroundingsOf(config));
      modules = new Modules(checker, options, options.minify && config.command === "build");
    },

    configureServer(viteServer) {
      const reloads = new Reloads(viteServer);
      server = { reloads, warn: ({ frame }) => viteServer.config.logger.warn(frame ?? "") };
      // Before Vite's own listeners, so that nothing is taken again from what was read before.
      for (const event of FILE_EVENTS) {
        viteServer.watcher.prependListener(event, (file: string) => {
          const doubtful = refresh();
          reloads.afterChange(normalizePath(file), options.check === true ? doubtful : [], checker);
        });
      }
    },

    watchChange() {
      if (!server) {
        refresh();
      }
    },

    // What is kept of a shader, and its verdict, also depend on the scripts that use it.
    shouldTransformCachedModule: ({ id }) => isShader(id) || null,

    closeBundle() {
      checker.close();
    },

    transform(source, id) {
      if (!isWanted(id)) {
        return null;
      }
      const warn = (log: Log) => this.warn(log);
      const respell = server ? undefined : (log: Log) => forBuild(log, id);
      const take = async () => {
        if (!isShader(id)) {
          tell(modules.other(id, isShader), warn, respell);
          return null;
        }
        const { text, included, problems } = await modules.shader(id, source);
        if (options.watch) {
          included.forEach((file) => this.addWatchFile(file));
        }
        tell(problems, warn, respell);
        return { code: `export default ${JSON.stringify(text)};`, map: { mappings: "" }, moduleType: "js" };
      };
      return server ? server.reloads.attempt(id, take) : take();
    },

    // In a build, a page comes to `transform`.
    transformIndexHtml: {
      order: "pre",
      async handler(_, { filename }) {
        if (server && isWanted(filename)) {
          const { reloads, warn } = server;
          await reloads.attempt(filename, () => tell(modules.other(filename, isShader), warn));
        }
      },
    },
  };
  return plugin;
}

let loneChecker: Checker | undefined;

/** Minifies GLSL of which nothing else is known, so it may be a piece. */
export function minify(shader: string): string {
  loneChecker ??= new Checker(withDefaults({}), { folder: process.cwd(), aliases: [] });
  return loneChecker.minify(shader);
}

function surroundingsOf({ root, resolve: { alias } }: ResolvedConfig): Surroundings {
  const way = relative(process.cwd(), root);
  const isWithin = !way.startsWith("..") && !isAbsolute(way);
  return {
    folder: isWithin ? process.cwd() : root,
    aliases: alias.flatMap(({ find, replacement }) =>
      typeof find === "string" && isAbsolute(replacement) ? [[find, replacement] as [string, string]] : [],
    ),
  };
}

/** A bundler may print a line's number beside the module's name, so another file's goes in the message. */
function forBuild({ loc, ...log }: Log, id: string): Log {
  if (!loc || loc.file === resolve(id)) {
    return { ...log, loc };
  }
  return { ...log, message: `${relative(".", loc.file)}:${loc.line}:${loc.column + 1}: ${log.message}` };
}
