/** In fractions of the picture, from its lower left corner. */
interface Point {
  x: number;
  y: number;
}

const KEY_STEP = 0.04;
const KEY_MOVES: Record<string, Point> = {
  ArrowLeft: { x: -KEY_STEP, y: 0 },
  ArrowRight: { x: KEY_STEP, y: 0 },
  ArrowDown: { x: 0, y: -KEY_STEP },
  ArrowUp: { x: 0, y: KEY_STEP },
};

/** Follows the mouse, a finger or the arrow keys over the picture. */
export class Pointer {
  at: Point = { x: 0.5, y: 0.5 };
  pressedAt: Point = { x: 0, y: 0 };
  draggedTo: Point = { x: 0, y: 0 };
  /** The sum of all drags. */
  travel: Point = { x: 0, y: 0 };
  isDown = false;

  constructor(view: HTMLElement, onMove: () => void) {
    const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
      const box = view.getBoundingClientRect();
      return { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
    };
    view.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      view.setPointerCapture(event.pointerId);
      this.at = this.pressedAt = this.draggedTo = pointOf(event);
      this.isDown = true;
      onMove();
    });
    view.addEventListener("pointermove", (event) => {
      if (this.isDown) this.#dragTo(pointOf(event));
      else this.at = pointOf(event);
      onMove();
    });
    view.addEventListener("lostpointercapture", () => {
      this.isDown = false;
      onMove();
    });
    view.addEventListener("keydown", (event) => {
      const move = KEY_MOVES[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#dragTo({ x: this.at.x + move.x, y: this.at.y + move.y });
      onMove();
    });
  }

  reset(): void {
    this.at = { x: 0.5, y: 0.5 };
    this.pressedAt = this.draggedTo = this.travel = { x: 0, y: 0 };
  }

  #dragTo(to: Point): void {
    this.travel = { x: this.travel.x + to.x - this.at.x, y: this.travel.y + to.y - this.at.y };
    this.at = this.draggedTo = to;
  }
}
