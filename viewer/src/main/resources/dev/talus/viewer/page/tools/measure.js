import { call, oneAtATime } from "../server.js";
import * as THREE from "../three.js";
import { element, field, fillTable, numberIn } from "../ui/dom.js";
import { degrees, metres, named } from "../ui/format.js";
import { drawProfile } from "../ui/profile.js";
import { pick } from "./inspect.js";

/**
 * @typedef {object} Section As the server's Ruler gives it.
 * @property {(number | null)[]} terrain
 * @property {(number | null)[]} top
 * @property {boolean} blocked
 * @property {{point: number[], placement: import("../server.js").Named | null} | null} obstacle
 */

/** The distance, the profile and the sight line between two points. */
export class Measure {
  #stage;

  /** @type {THREE.Vector3[]} */
  #points = [];

  /** @type {{eyes: THREE.Vector3[], obstacle: THREE.Vector3 | null} | null} */
  #sight = null;

  refresh = oneAtATime(() => this.#ask());

  /** @param {import("../scene/stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    field("measure-eye").addEventListener("input", this.refresh);
  }

  /** @param {THREE.Vector2} pixel */
  async click(pixel) {
    const spot = await pick(this.#stage.view.ray(pixel), this.#stage.town);
    if (!spot) return;
    if (this.#points.length === 2) this.clear();
    this.#points = [...this.#points, new THREE.Vector3(...spot.point)];
    this.#stage.redraw();
    await this.refresh();
  }

  clear() {
    this.#points = [];
    this.#sight = null;
    element("measure-result").hidden = true;
  }

  async #ask() {
    const points = this.#points;
    if (points.length < 2) return;
    const [from, to] = points;
    const eye = numberIn("measure-eye");
    /** @type {Section} */
    const section = await call("measure", { from: from.toArray(), to: to.toArray(), eye });
    if (points !== this.#points) return;
    const level = Math.hypot(to.x - from.x, to.y - from.y);
    const eyes = points.map((point) => point.clone().setZ(point.z + eye));
    const obstacle = section.obstacle && new THREE.Vector3(...section.obstacle.point);
    const cause = section.obstacle?.placement ? named(section.obstacle.placement) : "the terrain";
    this.#sight = { eyes, obstacle };
    fillTable("measure-facts", [
      ["Distance", metres(from.distanceTo(to))],
      ["Level distance", metres(level)],
      ["Rise", `${metres(to.z - from.z)} (${degrees(THREE.MathUtils.radToDeg(Math.atan2(to.z - from.z, level)))})`],
      ["Sight line", section.blocked ? "blocked" : "clear"],
      obstacle && ["By", cause],
      obstacle && ["After", metres(obstacle.distanceTo(eyes[0]))],
    ]);
    const clearShare = obstacle ? obstacle.distanceTo(eyes[0]) / from.distanceTo(to) : 1;
    drawProfile(element("measure-profile"), section, eyes[0].z, eyes[1].z, clearShare);
    element("measure-result").hidden = false;
    this.#stage.redraw();
  }

  /** @param {import("../ui/overlay.js").Overlay} overlay */
  annotate(overlay) {
    if (this.#sight) {
      const { eyes, obstacle } = this.#sight;
      eyes.forEach((eye, n) => overlay.line(this.#points[n], eye, "guide"));
      overlay.line(eyes[0], obstacle ?? eyes[1], "clear");
      if (obstacle) overlay.line(obstacle, eyes[1], "blocked");
    }
    this.#points.forEach((point, n) => {
      overlay.label(point, "AB"[n]);
      overlay.pin(point);
    });
  }
}
