import { createSvg, element } from "./dom.js";

/** @typedef {import("../three.js").Vector3} Vector3 */

const LINE_PIXELS = 17;

/** Marks and labels over the picture, at points of the world. Nothing hides them. */
export class Overlay {
  #view;

  /** @type {import("../three.js").Vector2 | null} */
  #lastLabel = null;

  /** @param {import("../scene/viewpoint.js").Viewpoint} view */
  constructor(view) {
    this.#view = view;
  }

  clear() {
    element("overlay").replaceChildren();
    this.#lastLabel = null;
  }

  /**
   * @param {Vector3} from
   * @param {Vector3} to
   * @param {"guide" | "clear" | "blocked"} kind
   */
  line(from, to, kind) {
    const [a, b] = this.#view.pixels(from, to) ?? [];
    if (a) element("overlay").append(createSvg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind }));
  }

  /** @param {Vector3} point */
  pin(point) {
    const [at] = this.#view.pixels(point) ?? [];
    if (at) element("overlay").append(createSvg("circle", { cx: at.x, cy: at.y, r: 5, class: "pin" }));
  }

  /**
   * A label that would cover the one before moves down.
   * @param {Vector3} point
   * @param {string} text
   */
  label(point, text) {
    const [at] = this.#view.pixels(point) ?? [];
    if (!at) return;
    element("overlay").append(createSvg("circle", { cx: at.x, cy: at.y, r: 3 }));
    const last = this.#lastLabel;
    if (last && Math.abs(at.x - last.x) < LINE_PIXELS && Math.abs(at.y - last.y) < 2 * LINE_PIXELS)
      at.y = Math.max(at.y, last.y + LINE_PIXELS);
    this.#lastLabel = at;
    element("overlay").append(createSvg("text", { x: at.x + 11, y: at.y + 4 }, text));
  }
}
