// Chromium, and what a page shows.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"];

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) {
    throw new Error("these tests need chromium on the PATH");
  }
  return chromium.launch({ executablePath, args: FLAGS });
}

/** A module that draws `shaders/a.frag` over a canvas, and puts the colour in the page's title. */
export const DRAWING = `
import fragment from "./shaders/a.frag";

const vertex = "attribute vec4 at; void main() { gl_Position = at; gl_PointSize = 9.0; }";
const gl = new OffscreenCanvas(1, 1).getContext("webgl");
const program = gl.createProgram();
for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
  const shader = gl.createShader(stage);
  gl.shaderSource(shader, text);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.uniform1f(gl.getUniformLocation(program, "opacity"), 1);
gl.drawArrays(gl.POINTS, 0, 1);
const pixel = new Uint8Array(4);
gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
document.title = pixel.join(" ");
`;

export const PAGE = '<!doctype html><title></title><script type="module" src="./main.js"></script>';

/** Fails unless the title comes to be this. */
export async function waitForTitle(page, title) {
  await page.waitForFunction((wanted) => document.title === wanted, title);
}

/** The text of Vite's overlay, once it has these words. */
export async function overlay(page, words) {
  const window = page.locator("vite-error-overlay .window", { hasText: words });
  return window.innerText();
}
