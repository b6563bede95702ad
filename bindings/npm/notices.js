// The licences of all that the built package has in it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const TARGET = "wasm32-unknown-unknown";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Part */

/**
 * @param {string[]} inputs The files that were bundled.
 * @returns {string}
 */
export function notices(inputs) {
  /** @type {Map<string, string[]>} Many have the same text. */
  const users = new Map();
  for (const { name, version, license, folder } of [...crates(), ...packages(inputs)]) {
    const files = readdirSync(folder, { withFileTypes: true });
    const texts = files
      .filter((file) => file.isFile() && LICENCE_FILE.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of texts.length > 0 ? texts : [`Its authors name the licence ${license}.`]) {
      users.set(text, [...(users.get(text) ?? []), `${name} ${version}`]);
    }
  }
  return [...users].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}\n`).join("\n");
}

/** @returns {Part[]} Chamfer among them. */
function crates() {
  /** @param {string} words */
  const cargo = (words) => execFileSync("cargo", words.split(" "), { encoding: "utf8", maxBuffer: Infinity });
  const tree = cargo(`tree --locked -p chamfer-wasm --target ${TARGET} -e normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: (Part & { manifest_path: string })[] }} */
  const metadata = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${TARGET}`));
  return metadata.packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * @param {string[]} inputs
 * @returns {Part[]}
 */
function packages(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}
