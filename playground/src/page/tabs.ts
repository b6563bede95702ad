import { byId } from "./dom";

/** A tab list with one tab stop, in which the arrow keys choose. A tab is known by its panel's id. */
export class Tabs {
  readonly #tabs: HTMLButtonElement[];
  readonly #onSelect: (panel: string) => void;

  constructor(id: string, onSelect: (panel: string) => void = () => undefined) {
    this.#tabs = [...byId(id, HTMLElement).querySelectorAll("button")];
    this.#onSelect = onSelect;
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.select(panelOf(tab)));
      tab.addEventListener("keydown", (event) => this.#move(event, tab));
    }
    this.#show(this.#tabs.map(panelOf)[0]);
  }

  select(panel: string): void {
    this.#show(panel);
    this.#onSelect(panel);
  }

  #show(panel: string | undefined): void {
    for (const tab of this.#tabs) {
      const selected = panelOf(tab) === panel;
      tab.ariaSelected = String(selected);
      tab.tabIndex = selected ? 0 : -1;
      byId(panelOf(tab), HTMLElement).hidden = !selected;
    }
  }

  #move(event: KeyboardEvent, from: HTMLButtonElement): void {
    const shown = this.#tabs.filter((tab) => !tab.hidden);
    const at = shown.indexOf(from);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : shown.at(to % shown.length);
    if (!tab) return;
    event.preventDefault();
    this.select(panelOf(tab));
    tab.focus();
  }
}

function panelOf(tab: HTMLElement): string {
  return tab.getAttribute("aria-controls") ?? "";
}
