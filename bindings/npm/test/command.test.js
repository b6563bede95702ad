import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { transform } from "esbuild";

import { deepScript, FRAGMENT, NATIVE_COMMAND, PACKAGE, Project, VERTEX, WASM_COMMAND, WRONG } from "./support/project.js";

function project() {
  const made = new Project({
    ".git/info/exclude": "excluded.frag\n",
    ".gitignore": "/built\n*.old.frag\n!kept.old.frag\n",
    ".hidden/a.frag": WRONG,
    "a.vert": VERTEX,
    "a.frag": FRAGMENT,
    "built/a.frag": WRONG,
    "excluded.frag": WRONG,
    "mine/.ignore": "b.frag\n",
    "mine/b.frag": WRONG,
    "mine/built/é.frag": WRONG,
    "mine/c.old.frag": WRONG,
    "mine/kept.old.frag": Buffer.from(`\ufeff${WRONG}`, "utf16le"),
    "mine/inner/.git/HEAD": "",
    "mine/inner/d.old.frag": WRONG,
    "node_modules/e/e.frag": WRONG,
    "script.ts": `const fragmentShader: string = \`${WRONG}\`;`,
    "settings/.config/git/ignore": "mine.frag\n",
    "mine.frag": WRONG,
  });
  symlinkSync("mine", made.path("linked"));
  symlinkSync("a.frag", made.path("link.frag"));
  chmodSync(made.path("a.frag"), 0o640);
  return made;
}

/** The mode and the bytes of each file. */
function contents({ folder }) {
  const names = readdirSync(folder, { recursive: true }).sort();
  const files = names.map((name) => [name, statSync(`${folder}/${name}`)]).filter(([, found]) => found.isFile());
  return files.map(([name, { mode }]) => [name, mode, readFileSync(`${folder}/${name}`, "latin1")]);
}

function framed(...messages) {
  const texts = messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  return texts.map((text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`).join("");
}

/** A command line, its exit status, and what gives its input. */
const RUNS = [
  ["check .", 1],
  ["check mine linked --format sarif", 1],
  ["check --fix mine script.ts", 0],
  ["check missing.frag a.vert/b", 2],
  ["check - --stage fragment", 1, () => WRONG],
  ["fmt .", 0],
  ["types a.frag", 0],
  ["compile a.vert a.frag -o out/lit --depfile lit.d", 0],
  ["compile a.frag --to msl", 0],
  ["compile a.frag --to essl --minify", 0],
  ["compile a.vert", 0],
  ["compile a.frag -o link.frag", 2],
  ["compile a.frag -o /dev/null", 0],
  ["compile a.frag -o mine", 2],
  ["reflect a.vert a.frag", 0],
  ["glslang a.frag", 0],
  ["explain syntax", 0],
  ["--help", 0],
  ["chek", 2],
  ["batch", 0, () => `${JSON.stringify({ vertex: VERTEX, fragment: FRAGMENT, to: "spirv" })}\n`.repeat(300)],
  [
    "lsp",
    0,
    (made) => {
      const uri = pathToFileURL(made.path("a.frag")).href;
      return framed(
        { id: 1, method: "initialize", params: { capabilities: {} } },
        { method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "glsl", version: 1, text: WRONG } } },
        { id: 2, method: "textDocument/definition", params: { textDocument: { uri }, position: { line: 2, character: 8 } } },
        { id: 3, method: "shutdown" },
        { method: "exit" },
      );
    },
  ],
];

for (const [line, status, input] of RUNS) {
  test(`\`${line}\` does as the native program does`, () => {
    const [native, wasm] = [NATIVE_COMMAND, WASM_COMMAND].map((command) => {
      const made = project();
      const env = { HOME: made.path("settings"), XDG_CONFIG_HOME: "", CLICOLOR_FORCE: "1", NO_COLOR: "" };
      const run = made.run([...command, ...line.split(" ")], { input: input?.(made), env });
      return JSON.parse(JSON.stringify({ ...run, files: contents(made) }).replaceAll(made.folder, "FOLDER"));
    });
    assert.deepEqual(wasm, native);
    assert.equal(wasm.status, status, wasm.stderr);
  });
}

test("--watch checks again after each change", async (context) => {
  const made = new Project({ "shaders/a.frag": FRAGMENT });
  const [program, ...words] = [...WASM_COMMAND, "check", ".", "--watch"];
  const child = spawn(program, words, { cwd: made.folder });
  context.after(() => child.kill());
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const hear = async (summary) => {
    while (!said.endsWith(`${summary}\nwaiting for changes\n`)) {
      await once(child.stderr, "data");
    }
  };
  await hear("1 shader whole, 0 in part, 0 not read: 0 errors, 0 warnings");
  made.write("shaders/new/b.frag", WRONG);
  await hear("2 shaders whole, 0 in part, 0 not read: 1 error, 0 warnings");
  made.write("shaders/new/b.frag", FRAGMENT);
  await hear("2 shaders whole, 0 in part, 0 not read: 0 errors, 0 warnings");
});

test("a very deep script is read, or ends the run with a message", () => {
  const check = (depth) => new Project({ "a.js": deepScript(depth) }).run([...WASM_COMMAND, "check", "a.js"]);
  assert.match(check(20_000).stdout, /expected `float`/);
  const { status, stderr } = check(900_000);
  assert.equal(status, 2);
  assert.match(stderr, /^error: Chamfer's WebAssembly has stopped.*very large or deep/);
});

test("Windows's paths go to the module and back", async () => {
  const { code } = await transform(readFileSync(`${PACKAGE}/src/node/paths.ts`), { loader: "ts" });
  const { WINDOWS } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const paths = [
    ["C:\\a\\b.frag", "/C:/a/b.frag", "C:/a/b.frag"],
    ["\\\\host\\share\\a", "/UNC:/host/share/a", "//host/share/a"],
    ["..\\a", "../a", "../a"],
  ];
  for (const [given, inModule, back] of paths) {
    assert.deepEqual([WINDOWS.toModule(given), WINDOWS.fromModule(inModule)], [inModule, back]);
  }
  assert.equal(WINDOWS.fromModule("/c:"), "c:/");
});
