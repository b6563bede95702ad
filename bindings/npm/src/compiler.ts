/** `compile`, for any way to load the modules. */

import * as full from "../build/wasm/full.js";
import * as small from "../build/wasm/small.js";
import { inParts, whole } from "./encoding.js";
import type { Answer, NativeSpec, Request, Spec, Stage } from "./protocol.js";
import type { System } from "./system.js";

/** WebAssembly gives no memory back, so an instance that has grown past this is replaced. */
const MOST_IDLE_BYTES = 128 << 20;

const NATIVE_SPECS: readonly unknown[] = ["gles31", "gles32", "opengl"] satisfies NativeSpec[];

export interface Surroundings {
  system: System;
  loadSmall(): Promise<Response | BufferSource>;
  loadFull(): Promise<Response | BufferSource>;
}

/** What wasm-bindgen's script has for any module. */
interface Glue {
  default(options: { module_or_path: Promise<Response | BufferSource> }): Promise<unknown>;
  /** Once the module is loaded, this only gives its exports. */
  initSync(options: never): { memory: WebAssembly.Memory };
  __wbg_reset_state(): void;
}

/** A module that is loaded when it is first needed. */
class Lazy {
  private loading: Promise<unknown> | undefined;

  constructor(
    private readonly glue: Glue,
    private readonly load: () => Promise<Response | BufferSource>,
  ) {}

  async call<T>(work: () => T): Promise<T> {
    // A download that has failed may work the next time.
    this.loading ??= this.glue.default({ module_or_path: this.load() }).catch((cause: unknown) => {
      this.loading = undefined;
      throw new Error(`cannot load Chamfer's WebAssembly: ${String(cause)}`, { cause });
    });
    await this.loading;

    let isSound = false;
    try {
      const result = work();
      isSound = this.glue.initSync(undefined as never).memory.buffer.byteLength <= MOST_IDLE_BYTES;
      return result;
    } finally {
      // Nor can an instance be trusted after it has run out of memory or of stack.
      if (!isSound) {
        this.glue.__wbg_reset_state();
      }
    }
  }
}

/** The small module has only a browser's specs and stages, so it is not even loaded for the others. */
function isForBrowsers({ spec, stage }: { spec?: Spec; stage?: Stage }): boolean {
  return !NATIVE_SPECS.includes(spec) && (stage == null || stage === "vertex" || stage === "fragment");
}

export function compiler({ system, loadSmall, loadFull }: Surroundings): (request: Request) => Promise<Answer> {
  const smallModule = new Lazy(small, loadSmall);
  const fullModule = new Lazy(full, loadFull);
  return async (given) => {
    // The caller may change it while a module is loaded.
    const request = { ...given };
    const quick = isForBrowsers(request) ? await smallModule.call(() => small.answer(...inParts(request))) : undefined;
    const answer = quick ?? (await fullModule.call(() => full.answer(system, whole(request))));
    return JSON.parse(answer) as Answer;
  };
}
