/** Makes an element. A child that is a string becomes text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found;
}

/** Fills a menu from a table, and reports the key that is picked. */
export function menu<Key extends string>(
  id: string,
  table: Record<Key, { label: string }>,
  onPick: (key: Key) => void,
): HTMLSelectElement {
  const select = byId(id, HTMLSelectElement);
  select.append(...Object.entries<{ label: string }>(table).map(([key, { label }]) => new Option(label, key)));
  select.addEventListener("change", () => onPick(select.value as Key));
  return select;
}

/** Chamfer's messages quote code in backticks. */
export function withCode(message: string): (Node | string)[] {
  return message.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}
