import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";
import type { Sketch } from "../src/sketch/sketch";

export type Colour = [red: number, green: number, blue: number];

export const RED: Colour = [255, 0, 0];
export const GREEN: Colour = [0, 255, 0];
export const BLUE: Colour = [0, 0, 255];

/** A fragment shader for WebGL 1 that paints one expression. */
export function essl100(colour: string, declarations = ""): string {
  return `precision highp float;\n${declarations}\nvoid main() { gl_FragColor = vec4(${colour}, 1.0); }`;
}

export function essl300(colour: string, declarations = ""): string {
  return `#version 300 es\nprecision highp float;\n${declarations}\nout vec4 o;\nvoid main() { o = vec4(${colour}, 1.0); }`;
}

/** Written apart from the page's encoder, so that links which people hold go on working. */
export function linkTo(content: unknown): string {
  return `#v1=${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

/** What a user does and sees. */
export class Playground {
  constructor(
    readonly page: Page,
    readonly site: string,
  ) {}

  async open(sketch: Partial<Sketch>): Promise<void> {
    await this.page.goto(this.site + linkTo(sketch));
    await this.checked();
  }

  async checked(): Promise<void> {
    await this.page.locator("#source[aria-busy=false]").waitFor();
  }

  editor(stage: "Fragment" | "Vertex" | "Geometry" | "Compute" = "Fragment"): Locator {
    return this.page.getByRole("textbox", { name: `${stage} shader` });
  }

  async type(text: string): Promise<void> {
    await this.editor().press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.checked();
  }

  async pick(menu: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
    await this.checked();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name }).first().click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  async sees(text: string | RegExp, within = this.page.locator("body")): Promise<void> {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The colour in the next frame, at fractions of the picture from its lower left corner. */
  pixel(x = 0.5, y = 0.5): Promise<number[]> {
    return this.page.locator("canvas").evaluate(
      async (canvas: HTMLCanvasElement, at) => {
        await new Promise(requestAnimationFrame);
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy?.drawImage(canvas, -Math.floor(at.x * canvas.width), -Math.floor((1 - at.y) * canvas.height));
        return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
      },
      { x, y },
    );
  }

  async shows(expected: Colour, x?: number, y?: number): Promise<void> {
    const actual = await this.pixel(x, y);
    const isClose = expected.every((channel, at) => Math.abs(channel - (actual[at] ?? NaN)) <= 3);
    assert.ok(isClose, `The picture has ${actual}, and not ${expected}.`);
  }
}
