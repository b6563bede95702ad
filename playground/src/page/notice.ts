import { button, byId, element } from "./dom";

const BRIEF_MS = 3000;
const area = byId("notice", HTMLElement);

export interface Action {
  label: string;
  run: () => void;
}

/** Shows a message in place of the last, until it is dismissed. */
export function notify(message: string, action?: Action): void {
  const actions = action ? [button(action.label, action.run)] : [];
  area.replaceChildren(element("p", {}, message), ...actions, button("Dismiss", dismiss));
}

export function dismiss(): void {
  area.replaceChildren();
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard outside HTTPS and localhost, so leave the copying to the user.
    const field = element("textarea", { value: text, readOnly: true, rows: 1, ariaLabel: what });
    notify("The clipboard is not available. Copy this:");
    area.firstChild?.after(field);
    field.select();
    return;
  }
  const message = element("p", {}, `${what} copied.`);
  area.replaceChildren(message);
  setTimeout(() => message.remove(), BRIEF_MS);
}
