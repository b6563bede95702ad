import { byId } from "./dom";
import { store, stored } from "./storage";

/** Follows the system's theme, unless the switch has chosen the other one. */
export function startTheme(): void {
  const toggle = byId("theme", HTMLButtonElement);
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (systemIsDark.matches ? "dark" : "light");
  const current = () => stored("theme") || system();

  const apply = () => {
    document.documentElement.dataset.theme = current();
    toggle.ariaPressed = String(current() === "dark");
  };

  toggle.addEventListener("click", () => {
    const other = current() === "dark" ? "light" : "dark";
    store("theme", other === system() ? "" : other);
    apply();
  });
  systemIsDark.addEventListener("change", apply);
  apply();
}
