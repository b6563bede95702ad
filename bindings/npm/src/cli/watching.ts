/** Node tells of changes only to a thread that does not wait, so the worker asks the main thread. */

import { once, EventEmitter } from "node:events";
import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";

import { fromModule, toModule } from "../node/paths.js";
import type { System } from "../system.js";

/** Saving a file is several events, which come within this time. */
const SETTLING_MS = 50;

/** One end of the way between the two threads. */
export interface Line {
  port: MessagePort;
  /** Its one element is 1 once an answer is on the port. */
  answered: Int32Array;
}

/** A folder to watch, or none to wait for changes. */
type Question = { folder?: string };
type Reply = { changes: string[] } | { failure: Partial<NodeJS.ErrnoException> };

/** The worker's side. */
export function watchingThrough({ port, answered }: Line): Pick<System, "watch" | "nextChanges"> {
  function ask(question: Question): string[] {
    Atomics.store(answered, 0, 0);
    port.postMessage(question);
    Atomics.wait(answered, 0, 0);
    const reply = receiveMessageOnPort(port)?.message as Reply;
    if ("failure" in reply) {
      throw Object.assign(new Error(), reply.failure);
    }
    return reply.changes;
  }
  return {
    watch: (folder) => void ask({ folder: fromModule(folder) }),
    nextChanges: () => ask({}).map(toModule),
  };
}

/** The main thread's side. */
export function serveWatching({ port, answered }: Line): void {
  const folders = new Folders();
  port.on("message", async ({ folder }: Question) => {
    let reply: Reply = { changes: [] };
    try {
      if (folder === undefined) {
        reply = { changes: await folders.nextChanges() };
      } else {
        folders.watch(folder);
      }
    } catch (error) {
      // A copy of an error for another thread would lose its code.
      const { code, errno, message } = error as NodeJS.ErrnoException;
      reply = { failure: { code, errno, message } };
    }
    port.postMessage(reply);
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
}

class Folders {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly events = new EventEmitter();
  private changed = new Set<string>();

  /** A folder that is watched already may have been made anew since. */
  watch(folder: string): void {
    const watcher = watch(folder, (_, name) => this.note(join(folder, name ?? "")));
    watcher.on("error", () => this.note(folder));
    this.watchers.get(folder)?.close();
    this.watchers.set(folder, watcher);
  }

  async nextChanges(): Promise<string[]> {
    if (this.changed.size === 0) {
      await once(this.events, "change");
    }
    await setTimeout(SETTLING_MS);
    const changes = [...this.changed];
    this.changed = new Set();
    return changes;
  }

  private note(path: string): void {
    this.changed.add(path);
    this.events.emit("change");
  }
}
