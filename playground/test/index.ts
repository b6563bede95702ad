import { readdirSync } from "node:fs";

// In one process, so that all the files share one browser.
for (const file of readdirSync(import.meta.dirname)) {
  if (file.endsWith(".test.ts")) await import(`./${file}`);
}
