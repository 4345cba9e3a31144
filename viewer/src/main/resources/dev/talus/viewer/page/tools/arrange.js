import { call, oneAtATime } from "../server.js";
import * as THREE from "../three.js";
import { element, field } from "../ui/dom.js";
import { named } from "../ui/format.js";
import { pick } from "./inspect.js";

const TURN_DEGREES = 15;
const FIELDS = ["arrange-x", "arrange-y", "arrange-z", "arrange-turn"];

/** Moves, turns and removes placements. */
export class Arrange {
  #stage;
  #edits;

  /** @type {import("./inspect.js").Spot["placement"]} */
  #selected = null;

  refresh = oneAtATime(async () => {
    const id = this.#selected?.id;
    const placement = id && (await call("placement", { id }));
    if (id && id === this.#selected?.id) this.#select(placement);
  });

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {import("./edits.js").Edits} edits
   * @param {import("../control/keyboard.js").Keyboard} keyboard
   */
  constructor(stage, edits, keyboard) {
    this.#stage = stage;
    this.#edits = edits;
    const remove = () => this.#selected && edits.send("remove", { id: this.#selected.id });
    element("arrange-remove").addEventListener("click", remove);
    element("arrange-left").addEventListener("click", () => this.#shift([0, 0, 0, TURN_DEGREES]));
    element("arrange-right").addEventListener("click", () => this.#shift([0, 0, 0, -TURN_DEGREES]));
    keyboard.bind("delete", remove);
    keyboard.bind("backspace", remove);
    keyboard.bind("r", (event) => this.#shift([0, 0, 0, event.shiftKey ? -TURN_DEGREES : TURN_DEGREES]));
    FIELDS.forEach((id, n) => field(id).addEventListener("change", () => this.#type(n)));
  }

  /** @param {THREE.Vector2} pixel */
  async click(pixel) {
    this.#select((await pick(this.#stage.view.ray(pixel), this.#stage.town))?.placement ?? null);
  }

  clear() {
    this.#select(null);
  }

  /** @param {import("./inspect.js").Spot["placement"]} placement */
  #select(placement) {
    const same = placement?.id === this.#selected?.id;
    this.#selected = placement;
    this.#stage.town.marked = placement?.id ?? "";
    element("arrange-result").hidden = !placement;
    if (placement) {
      element("arrange-name").textContent = named(placement);
      [...placement.at, placement.turn].forEach((value, n) => {
        // Another process's edit must not wipe out what is being typed.
        if (!same || document.activeElement !== field(FIELDS[n]))
          field(FIELDS[n]).value = String(Number(value.toFixed(3)));
      });
    }
    this.#stage.redraw();
  }

  /** @param {number} typed which of the fields */
  async #type(typed) {
    const wanted = field(FIELDS[typed]).valueAsNumber;
    if (!this.#selected || Number.isNaN(wanted)) return;
    const now = [...this.#selected.at, this.#selected.turn];
    await this.#shift(now.map((value, n) => (n === typed ? wanted - value : 0)));
    await this.refresh();
  }

  /** @param {number[]} shift metres east, north and up, and degrees anticlockwise */
  async #shift([east, north, up, turn]) {
    if (!this.#selected) return;
    const follow = field("arrange-follow").checked;
    await this.#edits.send("move", { id: this.#selected.id, by: [east, north, up], turn: turn % 360, follow });
  }

  /**
   * Drags the selected placement. Its highlight moves, and the edit is made on letting go.
   * @param {THREE.Vector2} pixel
   * @returns {import("../control/mouse.js").Drag | null}
   */
  grab(pixel) {
    const { view, town, terrain } = this.#stage;
    const sphere = town.catalogue.entries.get(town.marked);
    const caster = new THREE.Raycaster();
    caster.ray = view.ray(pixel);
    const held = town.mark.visible && caster.intersectObject(town.mark)[0]?.point;
    if (!sphere || !held) return null;
    const plane = new THREE.Plane(new THREE.Vector3(0, 0, 1), -held.z);
    const by = new THREE.Vector3();
    return {
      move: (to) => {
        const point = view.ray(to).intersectPlane(plane, new THREE.Vector3());
        if (!point || point.distanceTo(view.eye) > view.horizon) return;
        by.subVectors(point, held);
        const climb = terrain.heightAt(sphere.x + by.x, sphere.y + by.y) - terrain.heightAt(sphere.x, sphere.y);
        town.preview.makeTranslation(by.x, by.y, (field("arrange-follow").checked && climb) || 0);
        this.#stage.redraw();
      },
      end: async () => {
        if (by.lengthSq() > 0) await this.#shift([by.x, by.y, 0, 0]);
        town.preview.identity();
        this.#stage.refresh();
      },
    };
  }
}
