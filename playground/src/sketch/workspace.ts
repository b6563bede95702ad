import { dismiss, notify } from "../page/notice";
import { messageOf } from "../page/text";
import { drafts, saveDraft } from "./drafts";
import { EXAMPLES } from "./examples";
import { decodeLink, encodeLink } from "./link";
import { BLANK, isObject, type Sketch } from "./sketch";
import { ALL_STAGES } from "./stages";

/** Browsers limit how often a page may replace its address. */
const ADDRESS_DELAY_MS = 350;
const LINK_TITLE = "Shader from a link";

/** An example, a link or, if it has an id, a draft. */
export interface Entry {
  id?: number;
  title: string;
  sketch: Sketch;
}

interface Listener {
  /** Another sketch has taken the place of the open one. */
  opened: (entry: Entry) => void;
  becameDraft: (entry: Entry) => void;
}

/**
 * Holds the open sketch, and keeps it from being lost. Typing saves a draft at once, the address
 * follows each change, and each sketch that is opened gets its own step in the browser's history.
 */
export class Workspace {
  readonly #listener: Listener;
  #entry: Entry = { title: "", sketch: BLANK };
  #addressTimer: number | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("popstate", () => void this.openAddress());
  }

  get entry(): Entry {
    return this.#entry;
  }

  get sketch(): Sketch {
    return this.#entry.sketch;
  }

  change(changes: Partial<Sketch>): void {
    const startsDraft = this.#entry.id === undefined && ALL_STAGES.some((stage) => stage in changes);
    const { title } = this.#entry;
    const id = startsDraft ? Date.now() : this.#entry.id;
    const sketch = { ...this.sketch, ...changes };
    this.#entry = { id, title, sketch };
    if (id !== undefined) saveDraft({ id, title, sketch });
    if (startsDraft) {
      history.replaceState({ id, title }, "");
      this.#listener.becameDraft(this.#entry);
      dismiss();
    }
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => void this.#writeAddress(), ADDRESS_DELAY_MS);
  }

  open(entry: Entry): void {
    history.pushState({ id: entry.id, title: entry.title }, "");
    this.#show(entry);
    void this.#writeAddress();
  }

  /** Opens what this step of the history held: a draft, which may be newer than the address, or else a link. */
  async openAddress(): Promise<void> {
    clearTimeout(this.#addressTimer);
    const state = isObject(history.state) ? history.state : {};
    const { hash } = location;
    const draft = drafts().find(({ id }) => id === state.id);
    if (draft || !hash) {
      this.#show(draft ?? EXAMPLES[0]);
      return draft && this.#writeAddress();
    }
    try {
      const sketch = await decodeLink(hash);
      if (location.hash !== hash) return;
      this.#show({ title: typeof state.title === "string" ? state.title : LINK_TITLE, sketch });
    } catch (error) {
      if (this.sketch === BLANK) this.#show(EXAMPLES[0]);
      notify(`This link cannot be opened: ${messageOf(error)}.`);
      await this.#writeAddress();
    }
  }

  #show(entry: Entry): void {
    const left = this.#entry;
    this.#entry = entry;
    this.#listener.opened(entry);
    if (left.id === undefined || left.id === entry.id) dismiss();
    else
      notify("Your edits are kept as a draft, in the menu of examples.", {
        label: "Go back to them",
        run: () => this.open(left),
      });
  }

  async #writeAddress(): Promise<void> {
    const entry = this.#entry;
    const before = location.hash;
    // A sketch that is too large for a link must not leave an older link in the address.
    const address = await encodeLink(entry.sketch).catch(() => location.pathname + location.search);
    if (entry === this.#entry && location.hash === before) {
      history.replaceState({ id: entry.id, title: entry.title }, "", address);
    }
  }
}
