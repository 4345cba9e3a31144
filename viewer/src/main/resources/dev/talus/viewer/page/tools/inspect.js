import { activeWorldsPosition } from "../control/coordinates.js";
import { materialColour } from "../scene/palette.js";
import { call, oneAtATime } from "../server.js";
import * as THREE from "../three.js";
import { create, element, fillTable } from "../ui/dom.js";
import { degrees, fixed, metres, named } from "../ui/format.js";

/**
 * @typedef {object} Details
 * @property {number[]} at
 * @property {number} turn
 * @property {string} collision
 * @property {number} layers
 * @property {number} triangles
 */

/**
 * @typedef {object} Spot What a ray has hit.
 * @property {number[]} point
 * @property {number[]} normal on the side that the ray came from
 * @property {number} material
 * @property {(import("../server.js").Named & Details) | null} placement
 */

/** @typedef {{mode: string, z: number | null, placement: import("../server.js").Named | null}} Finding */

/** @type {Record<string, string>} */
const COLLISIONS = { GROUND: "ground", WALL: "wall", BOTH: "ground and wall" };

/**
 * Has Talus cast a ray.
 * @param {THREE.Ray} ray
 * @param {import("../town/town.js").Town} town is passed through if it is hidden
 * @returns {Promise<Spot | null>}
 */
export function pick(ray, town) {
  return call("pick", {
    from: ray.origin.toArray(),
    along: ray.direction.toArray(),
    terrainOnly: !town.object.visible,
  });
}

/** Shows what is at a point, and what the five probes find there. */
export class Inspect {
  #stage;
  #activeWorlds;

  /** @type {{ray: THREE.Ray, otherwise: THREE.Vector3 | null} | null} The second is for a ray that goes through a hole. */
  #aim = null;

  /** @type {Spot | null} */
  spot = null;

  /** @type {{point: THREE.Vector3, findings: Finding[]} | null} */
  #probed = null;

  refresh = oneAtATime(() => this.#ask());

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {boolean} activeWorlds whether to give Active Worlds' coordinates too
   */
  constructor(stage, activeWorlds) {
    this.#stage = stage;
    this.#activeWorlds = activeWorlds;
  }

  /** @param {THREE.Vector2} pixel */
  click(pixel) {
    this.#aim = { ray: this.#stage.view.ray(pixel), otherwise: this.#stage.groundAt(pixel) };
    return this.refresh();
  }

  /**
   * Inspects what is at or under a point.
   * @param {number[]} point
   */
  show([x, y, z]) {
    const ray = new THREE.Ray(new THREE.Vector3(x, y, z + 0.4), new THREE.Vector3(0, 0, -1));
    this.#aim = { ray, otherwise: new THREE.Vector3(x, y, z) };
    return this.refresh();
  }

  clear() {
    this.#aim = this.spot = this.#probed = null;
    this.#stage.town.marked = "";
    element("inspect-result").hidden = true;
  }

  async #ask() {
    const aim = this.#aim;
    if (!aim) return;
    const spot = await pick(aim.ray, this.#stage.town);
    const point = spot ? new THREE.Vector3(...spot.point) : aim.otherwise;
    /** @type {Finding[]} */
    const findings = point ? await call("probe", { at: point.toArray() }) : [];
    if (aim !== this.#aim) return;
    if (point) {
      // From now on it keeps to this position while edits raise or lower the ground.
      if (spot && !spot.placement) this.#keepTo(aim, point, findings);
      this.spot = spot;
      this.#probed = { point, findings };
      this.#stage.town.marked = spot?.placement?.id ?? "";
      this.#describe(point, findings);
    } else {
      this.clear();
    }
    this.#stage.redraw();
  }

  /**
   * Aims straight down at bare terrain from far above, unless something is in the way there.
   * @param {{ray: THREE.Ray, otherwise: THREE.Vector3 | null}} aim
   * @param {THREE.Vector3} point
   * @param {Finding[]} findings
   */
  #keepTo(aim, point, findings) {
    if (findings.some((finding) => finding.placement)) return;
    aim.ray = new THREE.Ray(point.clone().setZ(point.z + 10_000), new THREE.Vector3(0, 0, -1));
    aim.otherwise = point;
  }

  /**
   * @param {THREE.Vector3} point
   * @param {Finding[]} findings
   */
  #describe({ x, y, z }, findings) {
    const { spot } = this;
    const placement = spot?.placement;
    fillTable("inspect-facts", [
      ["Position", `${fixed(x)}, ${fixed(y)}`],
      this.#activeWorlds && ["Active Worlds", activeWorldsPosition(x, y)],
      ["Height", spot ? metres(z) : "no ground"],
      spot && ["Slope", degrees(THREE.MathUtils.radToDeg(Math.acos(Math.min(1, Math.abs(spot.normal[2])))))],
      spot && ["Material", swatch(spot.material)],
      spot && ["Placement", placement ? named(placement) : "none"],
      placement && ["Counts as", COLLISIONS[placement.collision]],
      placement && ["Layers", `0x${(placement.layers >>> 0).toString(16)}`],
      placement && ["Triangles", placement.triangles.toLocaleString("en")],
    ]);
    fillTable(
      "inspect-probes",
      findings.map(({ mode, z: level, placement: on }) =>
        level === null ? [mode, "no ground", ""] : [mode, metres(level), on ? named(on) : "terrain"],
      ),
    );
    element("inspect-result").hidden = false;
  }

  /** @param {import("../ui/overlay.js").Overlay} overlay */
  annotate(overlay) {
    if (!this.#probed) return;
    const { point, findings } = this.#probed;
    const levels = [...new Set(findings.flatMap(({ z }) => (z === null ? [] : [z])))].sort((a, b) => b - a);
    for (const z of levels) {
      const modes = findings.filter((finding) => finding.z === z).map((finding) => finding.mode);
      const level = point.clone().setZ(z);
      overlay.line(point, level, "guide");
      overlay.label(level, modes.length === findings.length ? metres(z) : `${metres(z)}  ${modes.join(", ")}`);
    }
    overlay.pin(point);
  }
}

/** @param {number} material */
function swatch(material) {
  const label = create("span", String(material));
  if (material > 0) {
    label.className = "swatch";
    label.style.setProperty("--swatch", `rgb(${materialColour(material).join()})`);
  }
  return label;
}
