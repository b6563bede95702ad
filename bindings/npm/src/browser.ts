/** The package in a page or a worker. Bundlers know this form of `new URL`, and copy the files. */

import { compiler } from "./compiler.js";
import { NO_SYSTEM } from "./system.js";

export const compile = compiler({
  system: NO_SYSTEM,
  loadSmall: () => download(new URL("./chamfer-small.wasm", import.meta.url)),
  loadFull: () => download(new URL("./chamfer-full.wasm", import.meta.url)),
});

async function download(url: URL): Promise<Response> {
  const response = await fetch(url);
  // A server for one-page applications answers with that page for a file that it lacks.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`it is not at ${url.href}`);
  }
  return response;
}
