const PREFIX = "chamfer:";

/** What the browser refused to store, being full or set to block it. It lasts as long as the page. */
const unstored = new Map<string, string>();

export function store(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export function stored(key: string): string | null {
  try {
    return unstored.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}
