import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";
import { preview } from "vite";
import { Playground } from "./playground";

// WebGL runs on the CPU, and the rest of the page is drawn faster without it.
const FLAGS = ["--disable-gpu-compositing", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

const folders = process.env.PATH?.split(delimiter) ?? [];
const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "The tests need `chromium` on the PATH.");

// Under a sub-path, since the built site must work from any.
const server = await preview({ base: "/some/folder/", preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
const browser = await chromium.launch({ executablePath, args: FLAGS });

const site = server.resolvedUrls?.local[0] ?? assert.fail("The server has no address.");
const faults: string[] = [];
// A new profile costs more than most tests do.
const sharedPage = await newPage({});

/** For a test that tampers with the browser. */
export const OWN_PROFILE: BrowserContextOptions = {};

after(async () => {
  await browser.close();
  await server.close();
});

/**
 * A test that starts with nothing stored and the picture paused. It also fails if the page throws,
 * logs an error, as for a breach of its policy, or asks for anything outside the site.
 */
export function visit(
  name: string,
  body: (playground: Playground) => Promise<void>,
  profile?: BrowserContextOptions,
): void {
  test(name, async () => {
    const page = profile ? await newPage(profile) : sharedPage;
    faults.length = 0;
    try {
      await body(new Playground(page, site));
      assert.deepEqual(faults, []);
    } finally {
      await (profile ? page.context().close() : forget(page));
    }
  });
}

async function newPage(profile: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...profile,
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(site)) faults.push(`A request for ${request.url()}`);
  });
  return context.newPage();
}

async function forget(page: Page): Promise<void> {
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
}
