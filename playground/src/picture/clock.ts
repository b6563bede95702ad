import { byId } from "../page/dom";
import type { Moment } from "./scene";

/** A longer gap is a hidden tab or a stall, and not time that the shader should see pass. */
const LONGEST_STEP = 0.25;

/** The picture's time, with its controls. It asks for a frame only while it runs, or when told to. */
export class Clock {
  readonly #pause = byId("pause", HTMLButtonElement);
  readonly #readout = byId("clock", HTMLElement);
  readonly #draw: (moment: Moment) => boolean;
  #moment: Moment = { time: 0, delta: 0, frame: 0 };
  #isPaused = false;
  #isFrameRequested = false;
  #lastFrameAt: number | undefined;

  /** `draw` says whether there was anything to draw. */
  constructor(draw: (moment: Moment) => boolean) {
    this.#draw = draw;
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    reducedMotion.addEventListener("change", () => this.#setPaused(reducedMotion.matches));
    this.#pause.addEventListener("click", () => this.#setPaused(!this.#isPaused));
    this.#setPaused(reducedMotion.matches);
  }

  restart(): void {
    this.#moment = { time: 0, delta: 0, frame: 0 };
    this.#lastFrameAt = undefined;
    this.requestFrame();
  }

  requestFrame(): void {
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame((now) => this.#tick(now));
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Play" : "Pause";
    this.#lastFrameAt = undefined;
    this.requestFrame();
  }

  #tick(now: number): void {
    this.#isFrameRequested = false;
    if (this.#lastFrameAt !== undefined) {
      const delta = Math.min((now - this.#lastFrameAt) / 1000, LONGEST_STEP);
      this.#moment = { time: this.#moment.time + delta, delta, frame: this.#moment.frame + 1 };
    }
    this.#readout.textContent = `${this.#moment.time.toFixed(1)} s`;
    const goesOn = this.#draw(this.#moment) && !this.#isPaused;
    this.#lastFrameAt = goesOn ? now : undefined;
    if (goesOn) this.requestFrame();
  }
}
