import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Only the built page has the policy, since the dev server injects inline styles. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

/** Vite lists the licences of the scripts that it bundles, but cannot see into the WebAssembly. */
const compilerLicences: Plugin = {
  name: "compiler-licences",
  generateBundle() {
    const source = readFileSync(new URL("../bindings/npm/dist/LICENSES.txt", import.meta.url));
    this.emitFile({ type: "asset", fileName: "licenses/compiler.txt", source });
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, compilerLicences],
  build: { license: { fileName: "licenses/page.md" } },
  worker: { format: "es" },
  server: { fs: { allow: [".", "../bindings/npm"] } },
});
