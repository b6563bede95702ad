// The packed extension in code-server, with nothing else installed. The PATH must have `code-server`,
// the Node that this needs, and `chromium`, and no `chamfer`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

const WRONG = "precision mediump float;\nvoid main() {\n  float x = 1;\n}\n";
const SETTINGS = { "workbench.startupEditor": "none", "files.autoSave": "off" };
const PATIENCE_MS = 90_000;

function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** Installs the extension, and gives the address of an editor that has it. */
async function startEditor(context, home) {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const flags = ["--config", join(home, "config.yaml"), "--user-data-dir", home, "--extensions-dir", join(home, "added")];
  mkdirSync(join(home, "User"));
  writeFileSync(join(home, "User/settings.json"), JSON.stringify(SETTINGS));
  execFileSync("code-server", [...flags, "--install-extension", `chamfer-${version}.vsix`]);

  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const words = [...flags, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
  const server = spawn("code-server", words, { detached: true, env: { ...process.env, EXTENSIONS_GALLERY: "{}" } });
  context.after(() => process.kill(-server.pid));
  let said = "";
  server.stdout.on("data", (text) => (said += text));
  const address = () => said.match(/http:\/\/127\S+/)?.[0];
  while (!address()) {
    await once(server.stdout, "data");
  }
  return address();
}

test("a mistake is shown in a shader and in a script, and goes when it is mended", async (context) => {
  assert.equal(onPath("chamfer"), undefined);
  const home = mkdtempSync(join(tmpdir(), "chamfer-"));
  const project = join(home, "project");
  mkdirSync(project);
  writeFileSync(join(project, "a.frag"), WRONG);
  writeFileSync(join(project, "b.js"), `export const fragmentShader = \`${WRONG.replace("1", "true")}\`;`);
  const address = await startEditor(context, home);
  const browser = await chromium.launch({ executablePath: onPath("chromium") });
  context.after(() => browser.close());
  context.after(() => rmSync(home, { recursive: true, maxRetries: 5 }));

  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
  const problem = (words) => page.locator(".markers-panel .monaco-list-row", { hasText: words });

  await page.getByRole("treeitem", { name: "b.js" }).dblclick();
  await page.keyboard.press("Control+Shift+M");
  await problem("expected `float`, found `bool`").waitFor();
  await page.locator(".explorer-item", { hasText: "a.frag" }).dblclick();
  await problem("expected `float`, found `int`").waitFor();
  await page.locator(".view-line", { hasText: /x\s=\s1;/ }).click();
  for (const key of ["End", "ArrowLeft", ".", "0"]) {
    await page.keyboard.press(key);
  }
  await problem("found `int`").waitFor({ state: "detached" });
  assert.match(await page.locator(".view-lines").first().innerText(), /x\s=\s1\.0/);
});
