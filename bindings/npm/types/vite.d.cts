import type * as esm from "./vite/index.js" with { "resolution-mode": "import" };

declare const chamfer: typeof esm.default & typeof esm;
declare namespace chamfer {
  type PluginOptions = esm.PluginOptions;
}
export = chamfer;
