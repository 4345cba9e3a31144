import { look } from "../scene/materials.js";
import { pause } from "../server.js";
import { cellSize } from "../terrain/grid.js";
import * as THREE from "../three.js";
import { choice, element, field, numberIn } from "../ui/dom.js";

const MOST_RADIUS_CELLS = 256;

/** While the mouse rests, strokes follow each other this closely, after a wait that lets a click be just one. */
const STROKE_MS = 80;
const FIRST_REPEAT_MS = 300;

/** Strokes the terrain under the mouse. */
export class Brush {
  #stage;
  #edits;

  /** @type {THREE.Vector3 | null} */
  #centre = null;

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {import("./edits.js").Edits} edits
   * @param {import("../control/keyboard.js").Keyboard} keyboard
   */
  constructor(stage, edits, keyboard) {
    this.#stage = stage;
    this.#edits = edits;
    const cell = cellSize(stage.terrain.grid);
    Object.assign(field("brush-radius"), { min: cell / 2, max: MOST_RADIUS_CELLS * cell, value: 12 * cell });
    field("brush-amount").valueAsNumber = cell / 2;
    element("brush").addEventListener("input", () => this.#showSettings());
    keyboard.bind("[", () => this.#resize(0.8));
    keyboard.bind("]", () => this.#resize(1.25));
    stage.beforeFrame.push(() => this.#outline());
    this.#showSettings();
  }

  /** @param {number} factor */
  #resize(factor) {
    field("brush-radius").valueAsNumber = Number((numberIn("brush-radius") * factor).toPrecision(3));
    field("brush-radius").valueAsNumber = numberIn("brush-radius");
    this.#stage.redraw();
  }

  #showSettings() {
    for (const row of element("brush").querySelectorAll("[data-for]")) {
      row.toggleAttribute("hidden", !row.getAttribute("data-for")?.split(" ").includes(choice("brush")));
    }
    this.#stage.redraw();
  }

  #outline() {
    const { eye } = this.#stage.view;
    const { x, y } = this.#centre ?? eye;
    const radius = this.#centre ? numberIn("brush-radius") : 0;
    const fades = !field("brush-falloff").closest("[hidden]");
    look.uBrush.value.set(x - eye.x, y - eye.y, radius, radius * (fades ? 1 - numberIn("brush-falloff") : 1));
    look.uSquare.value = field("brush-square").checked;
  }

  /** @param {THREE.Vector2 | null} pixel */
  hover(pixel) {
    this.#centre = pixel && this.#stage.groundAt(pixel);
    this.#stage.redraw();
  }

  clear() {
    this.#centre = null;
  }

  /**
   * @param {THREE.Vector2} pixel
   * @returns {import("../control/mouse.js").Drag | null}
   */
  grab(pixel) {
    this.hover(pixel);
    if (!this.#centre) return null;
    const drag = { held: true, path: [this.#centre] };
    void this.#edits.series((send) => this.#stroke(drag, send));
    return {
      move: (to) => {
        const point = this.#stage.groundAt(to);
        if (point) extend(drag.path, point, numberIn("brush-radius") / 3);
      },
      end: () => (drag.held = false),
    };
  }

  /**
   * Strokes each point of the path as it grows, and its last one again while the mouse rests.
   * @param {{held: boolean, path: THREE.Vector3[]}} drag
   * @param {(name: string, fields: object) => Promise<void>} send
   */
  async #stroke(drag, send) {
    const names = ["radius", "amount", "strength", "falloff", "height", "material"];
    const settings = {
      ...Object.fromEntries(names.map((name) => [name, numberIn(`brush-${name}`)])),
      brush: choice("brush"),
      square: field("brush-square").checked,
      level: drag.path[0].z,
      drag: Math.floor(Math.random() * 2 ** 48),
    };
    let repeatAt = 0;
    for (let done = 0; drag.held || done < drag.path.length;) {
      if (done < drag.path.length || performance.now() >= repeatAt) {
        const first = repeatAt === 0;
        const { x, y } = drag.path[done < drag.path.length ? done++ : done - 1];
        await send("stroke", { ...settings, x, y });
        repeatAt = performance.now() + (first ? FIRST_REPEAT_MS : STROKE_MS);
      } else {
        await pause(STROKE_MS / 4);
      }
    }
  }
}

/** A jump of the mouse over more strokes than this, as across a ridge, is not filled in. */
const MOST_BETWEEN = 24;

/**
 * Adds evenly spaced points on the way to a new one, so that a quick drag leaves no gaps.
 * @param {THREE.Vector3[]} path
 * @param {THREE.Vector3} to
 * @param {number} spacing
 */
function extend(path, to, spacing) {
  const from = path[path.length - 1];
  const count = Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / spacing);
  for (let n = count > MOST_BETWEEN ? count : 1; n <= count; n++) {
    path.push(new THREE.Vector3().lerpVectors(from, to, n / count));
  }
}
