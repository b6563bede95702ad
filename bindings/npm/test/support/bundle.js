// A project's `main.js` through a bundler, and what comes of it.

import { rollup } from "rollup";
import { build } from "vite";

/** Each gives the code, and calls `warn` with each warning. */
const BUNDLERS = {
  async rollup(project, plugins, warn) {
    const bundle = await rollup({ input: project.path("main.js"), plugins, onwarn: warn });
    const { output } = await bundle.generate({});
    await bundle.close();
    return output[0].code;
  },
  async vite(project, plugins, warn) {
    const lib = { entry: "main.js", formats: ["es"] };
    const options = { lib, write: false, rollupOptions: { onwarn: warn } };
    const built = build({ root: project.folder, configFile: false, logLevel: "silent", plugins, build: options });
    const [{ output }] = await built.catch((error) => Promise.reject(error.errors?.[0] ?? error));
    return output[0].code;
  },
};

export const BUNDLER_NAMES = Object.keys(BUNDLERS);

/** The exports of the bundle, and `warnings`. It is built in the project's folder. */
export async function bundle(project, plugins, bundler = "rollup") {
  const warnings = [];
  const before = process.cwd();
  process.chdir(project.folder);
  try {
    const code = await BUNDLERS[bundler](project, await plugins(), (warning) => warnings.push(warning));
    return { ...(await import(`data:text/javascript,${encodeURIComponent(code)}`)), warnings };
  } finally {
    process.chdir(before);
  }
}

/** A `main.js` that hands on one file's text. */
export function exporting(name) {
  return { "main.js": `export { default as text } from ${JSON.stringify(`./${name}`)};` };
}
