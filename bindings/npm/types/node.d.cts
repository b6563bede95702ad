import type * as esm from "./node.js" with { "resolution-mode": "import" };

export type * from "./protocol.js" with { "resolution-mode": "import" };
export declare const compile: typeof esm.compile;
