import type { Answer, Request } from "chamfer";

/** Long enough to fetch the WebAssembly on a slow line. */
const PATIENCE_MS = 30_000;

type Reply = { answer: Answer } | { failure: string };

/** Chamfer in a worker. Only the newest request matters, so at most one waits. */
export class Compiler {
  #worker: Worker | undefined;
  #newest: Request | undefined;
  #running: Promise<unknown> = Promise.resolve();

  /** Gives `undefined` if a newer request has come in the meantime. A failure is an answer with an `error`. */
  compile(request: Request): Promise<Answer | undefined> {
    this.#newest = request;
    const answered = this.#running.then(async () => {
      const answer = request === this.#newest ? await this.#ask(request) : undefined;
      return request === this.#newest ? answer : undefined;
    });
    this.#running = answered;
    return answered;
  }

  /** Drops the answers that are still to come. */
  cancel(): void {
    this.#newest = undefined;
  }

  async #ask(request: Request): Promise<Answer> {
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    let timer: number | undefined;
    const reply = await new Promise<Reply>((resolve) => {
      timer = window.setTimeout(() => resolve({ failure: "it took too long" }), PATIENCE_MS);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = () => resolve({ failure: "it could not be loaded" });
      worker.postMessage(request);
    });
    clearTimeout(timer);
    if ("answer" in reply) return reply.answer;

    worker.terminate();
    this.#worker = undefined;
    return { id: null, ok: false, log: "", diagnostics: [], error: `The compiler stopped: ${reply.failure}` };
  }
}
