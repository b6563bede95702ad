/** Where the WebAssembly is. Every built script lies beside it. */

export const SMALL_MODULE = new URL("./chamfer-small.wasm", import.meta.url);
export const FULL_MODULE = new URL("./chamfer-full.wasm", import.meta.url);
