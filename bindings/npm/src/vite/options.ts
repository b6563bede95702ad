/** The options of vite-plugin-glsl, and Chamfer's own. */

export type Patterns = string | RegExp | readonly (string | RegExp)[];

export interface PluginOptions {
  /** The files that are imported as text. By default `.glsl`, `.wgsl`, `.vert`, `.frag`, `.vs` and `.fs`. */
  include?: Patterns;
  /** Files to leave alone, scripts among them. */
  exclude?: Patterns;
  /** For an included name that has none. By default `glsl`. */
  defaultExtension?: string;
  /** Whether to warn of a file that a shader includes twice. On by default. */
  warnDuplicatedImports?: boolean;
  /** Whether a shader gets each file only once. Off by default. */
  removeDuplicatedImports?: boolean;
  /** By default only `#include`. */
  importKeywords?: readonly string[];
  /** Gives the text to export in place of a shader's. It comes last. */
  onComplete?: (shader: string, path: string) => string | undefined | Promise<string | undefined>;
  /** Whether a build minifies the imported shaders. Off by default. */
  minify?: boolean;
  /** Whether a change to an included file reloads its users. On by default. */
  watch?: boolean;
  /** The folder, from the current one, of an included name that starts with `/`. */
  root?: string;
  /** `"warn"` reports a mistake and goes on. `false` checks nothing. */
  check?: boolean | "warn";
  /** Whether to write a `.d.ts` with its uniforms beside each imported shader. Off by default. */
  types?: boolean;
}

export type Options = Required<Omit<PluginOptions, "onComplete">> & PluginOptions;

const DEFAULTS: Options = {
  include: ["glsl", "wgsl", "vert", "frag", "vs", "fs"].map((extension) => `**/*.${extension}`),
  exclude: [],
  defaultExtension: "glsl",
  warnDuplicatedImports: true,
  removeDuplicatedImports: false,
  importKeywords: ["#include"],
  onComplete: undefined,
  minify: false,
  watch: true,
  root: "/",
  check: true,
  types: false,
};

/** What earlier versions of vite-plugin-glsl called them. */
const FORMER_NAMES = new Map([
  ["compress", "`minify`, or `onComplete` for a function"],
  ["importKeyword", "`importKeywords`, with a list"],
]);

export function withDefaults(given: PluginOptions): Options {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name] of entries.filter(([name]) => !(name in DEFAULTS))) {
    const advice = FORMER_NAMES.get(name) ?? `one of ${Object.keys(DEFAULTS).join(", ")}`;
    throw new Error(`chamfer has no option \`${name}\`: use ${advice}`);
  }
  return { ...DEFAULTS, ...Object.fromEntries(entries) };
}
