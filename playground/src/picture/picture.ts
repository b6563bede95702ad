import { isEssl300 } from "../compiler/request";
import { button, byId, element } from "../page/dom";
import { messageOf } from "../page/text";
import type { Sketch } from "../sketch/sketch";
import { Clock } from "./clock";
import { Pointer } from "./pointer";
import { Program, type Translation } from "./program";
import { sceneOf, type Moment } from "./scene";
import { SHADER_EXTENSIONS, Surface, type Version } from "./surface";
import { mayRunLong } from "./work";

const MOST_PIXEL_RATIO = 2;

interface Shown {
  translation: Translation;
  program: Program;
  version: Version;
}

/** Draws the last translation that could be drawn, and says so when that is not the text in the editor. */
export class Picture {
  readonly #view = byId("view", HTMLElement);
  readonly #note = byId("picture-note", HTMLElement);
  // A canvas keeps its first kind of context, so each version has its own.
  readonly #canvases = { 1: element("canvas"), 2: element("canvas") };
  readonly #surfaces = new Map<Version, Surface | undefined>();
  readonly #clock = new Clock((moment) => this.#draw(moment));
  readonly #pointer = new Pointer(this.#view, () => this.#clock.requestFrame());
  readonly #sketch: () => Sketch;
  #lastGood: Translation | undefined;
  /** Why the text in the editor has no picture. */
  #excuse: string | undefined;
  #allowsLongRuns = false;
  #shown: Shown | undefined;

  constructor(sketch: () => Sketch) {
    this.#sketch = sketch;
    new ResizeObserver(() => this.redraw()).observe(this.#view);
    byId("restart", HTMLElement).addEventListener("click", () => this.#restart());
  }

  /** Those that this browser has for the sketch's version, or all if it lacks that version and can only check. */
  get extensions(): string[] {
    const { preset, fragment } = this.#sketch();
    return this.#surface(preset !== "none" || isEssl300(fragment) ? 2 : 1)?.extensions ?? SHADER_EXTENSIONS;
  }

  /** Forgets all about the sketch that was open. */
  clear(): void {
    this.#lastGood = undefined;
    this.#excuse = undefined;
    this.#allowsLongRuns = false;
    this.#replace(undefined);
    this.#restart();
    this.#update();
  }

  /** Takes `undefined` for a text that cannot be drawn, and then shows the excuse. */
  show(translation: Translation | undefined, excuse = "The shader has errors."): void {
    this.#excuse = translation ? undefined : excuse;
    this.#lastGood = translation ?? this.#lastGood;
    this.#update();
    this.redraw();
  }

  redraw(): void {
    this.#clock.requestFrame();
  }

  #restart(): void {
    this.#pointer.reset();
    this.#clock.restart();
  }

  #surface(version: Version): Surface | undefined {
    if (!this.#surfaces.has(version)) this.#attach(version);
    return this.#surfaces.get(version);
  }

  #attach(version: Version): void {
    const canvas = this.#canvases[version];
    this.#surfaces.set(version, Surface.on(canvas, version));
    canvas.addEventListener("webglcontextlost", (event) => {
      // This is what asks the browser to restore it.
      event.preventDefault();
      // The shader may be the cause, so one that could be has to be allowed again.
      this.#allowsLongRuns = false;
      if (this.#shown?.version === version) this.#replace(undefined);
      this.#update();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#surfaces.set(version, Surface.on(canvas, version));
      this.#update();
    });
  }

  #update(): void {
    const obstacle = this.#lastGood ? this.#load(this.#lastGood) : [];
    const reason = this.#excuse === undefined ? obstacle : [this.#excuse];
    const stale = reason.length > 0 && this.#shown ? [" This is the last good picture."] : [];
    const note = element("p", {}, ...reason.slice(0, 1), ...stale, ...reason.slice(1));
    if (note.textContent !== this.#note.textContent) this.#note.replaceChildren(...(reason.length > 0 ? [note] : []));
  }

  /** Makes a translation the one that is drawn, or gives the reason why not, and perhaps a way past it. */
  #load(translation: Translation): (string | Node)[] {
    const { vertex = "", fragment } = translation;
    const shown = this.#shown?.translation;
    if (shown && (shown.vertex ?? "") === vertex && shown.fragment === fragment) return [];

    const version = isEssl300(fragment) ? 2 : 1;
    const surface = this.#surface(version);
    if (!surface) return [`This browser has no WebGL ${version}, so the shader is only checked.`];
    if (surface.gl.isContextLost())
      return ["The WebGL context is lost. The picture returns when the browser restores it."];
    if (!this.#allowsLongRuns && [vertex, fragment].some(mayRunLong)) {
      return ["This shader may run for long enough to freeze the page.", button("Draw it anyway", () => this.#allow())];
    }
    try {
      this.#replace({ translation, version, program: new Program(surface, translation) });
      return [];
    } catch (error) {
      return [`This browser's WebGL refuses the shader: ${messageOf(error)}`];
    }
  }

  #allow(): void {
    this.#allowsLongRuns = true;
    this.#view.focus();
    this.#update();
  }

  #replace(next: Shown | undefined): void {
    this.#shown?.program.dispose();
    this.#shown = next;
    this.#view.replaceChildren(...(next ? [this.#canvases[next.version]] : []));
    byId("api", HTMLElement).textContent = next ? `WebGL ${next.version}` : "";
    this.redraw();
  }

  #draw(moment: Moment): boolean {
    if (!this.#shown) return false;
    const canvas = this.#canvases[this.#shown.version];
    const pixels = (length: number) => Math.max(1, Math.round(length * Math.min(devicePixelRatio, MOST_PIXEL_RATIO)));
    const size = { width: pixels(this.#view.clientWidth), height: pixels(this.#view.clientHeight) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);

    const { values, mesh } = this.#sketch();
    this.#shown.program.draw(sceneOf(moment, canvas, this.#pointer, mesh), values, mesh);
    return true;
  }
}
