import { byId, element } from "../page/dom";
import { drafts } from "./drafts";
import { EXAMPLES } from "./examples";
import type { Entry } from "./workspace";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const keyOf = ({ id, title }: Entry) => String(id ?? title);
const labelOf = ({ id, title }: Entry) => (id === undefined ? title : `${title}, edited ${WHEN.format(id)}`);
const optionOf = (entry: Entry) => new Option(labelOf(entry), keyOf(entry));

/** The menu of examples and drafts. */
export class OpenMenu {
  readonly #select = byId("open", HTMLSelectElement);

  constructor(onPick: (entry: Entry) => void) {
    this.#select.addEventListener("change", () => {
      const picked = [...EXAMPLES, ...drafts()].find((entry) => keyOf(entry) === this.#select.value);
      if (picked) onPick(picked);
    });
  }

  show(current: Entry): void {
    // In the order of their making, so that none moves while the arrow keys step through them.
    const saved = drafts().sort((a, b) => b.id - a.id);
    const isListed = [...EXAMPLES, ...saved].some((entry) => keyOf(entry) === keyOf(current));
    this.#select.replaceChildren(
      ...(isListed ? [] : [optionOf(current)]),
      element("optgroup", { label: "Examples" }, ...EXAMPLES.map(optionOf)),
      ...(saved.length > 0 ? [element("optgroup", { label: "Your drafts" }, ...saved.map(optionOf))] : []),
    );
    this.#select.value = keyOf(current);
  }
}
