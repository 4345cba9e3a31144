import { LENS } from "../scene/viewpoint.js";
import { call, oneAtATime } from "../server.js";
import * as THREE from "../three.js";
import { element } from "../ui/dom.js";
import { named } from "../ui/format.js";
import { toast } from "../ui/messages.js";

/**
 * @typedef {object} Outcome As the server's Walkers gives it.
 * @property {number[]} at
 * @property {number} rise
 * @property {"GROUNDED" | "SLIDING" | "AIRBORNE" | "CRUSHED"} state
 * @property {import("../server.js").Named | null} ground
 * @property {string} stop
 * @property {import("../server.js").Named | null} obstacle
 * @property {boolean} ceiling
 * @property {boolean} bottomless
 */

const EYE_HEIGHT = 1.65;
const WIDE_LENS = 68;

/** In metres a second. A fall this fast, with nothing below, is ended. */
const WALKING = 4;
const RUNNING = 10;
const LOST = -20;

/** How long a stop is still shown after the body has got free. */
const STOP_MS = 2000;

/** @type {Record<string, string>} */
const STOPS = {
  WALL: "a wall or a ledge",
  SLOPE: "a slope over 50°",
  DROP: "a drop",
  HOLE: "a hole",
  INVALID: "a position that is no number",
  LIMIT: "the limit of one move",
};

/** A first-person body. The server moves it, with Talus's own `move`. */
export class Walker {
  #stage;
  #keyboard;
  #id = Math.floor(Math.random() * 2 ** 48);

  /** @type {{at: number[], rise: number, safe: number[]} | null} Null unless the user walks. */
  #body = null;
  #jump = false;
  #stoppedAt = 0;

  /** Moves the body until it rests and no key is held. */
  wake = oneAtATime(() => this.#run());

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {import("./keyboard.js").Keyboard} keyboard
   */
  constructor(stage, keyboard) {
    this.#stage = stage;
    this.#keyboard = keyboard;
    keyboard.onPress.push(() => {
      this.#jump ||= keyboard.holds("Space");
      if (this.#jump || keyboard.steering.ahead || keyboard.steering.right) void this.wake();
    });
  }

  /** @param {import("../tools/inspect.js").Spot} spot where to stand, or the wall to drop from */
  start({ point, normal }) {
    const clear = normal[2] < 0.5 ? 0.5 : 0;
    const at = point.map((part, axis) => part + clear * normal[axis]);
    this.#body = { at, rise: 0, safe: at };
    this.#jump = false;
    this.#stage.view.pitch = 0;
    this.#stage.view.distance = 20;
    this.#stage.view.camera.fov = WIDE_LENS;
    element("walk-stop").textContent = "";
    void this.wake();
  }

  stop() {
    if (!this.#body) return;
    const { view, town } = this.#stage;
    view.pitch = -35;
    view.camera.fov = LENS;
    view.lookAt(new THREE.Vector3(...this.#body.at), 40);
    this.#body = null;
    town.marked = "";
    this.#stage.redraw();
  }

  async #run() {
    const body = this.#body;
    let last = performance.now() - 1000 / 60;
    while (body && body === this.#body) {
      const { ahead, right, fast } = this.#keyboard.steering;
      const way = this.#stage.view.level(ahead, right).setLength(fast ? RUNNING : WALKING);
      const now = performance.now();
      const fields = { at: body.at, rise: body.rise, east: way.x, north: way.y, jump: this.#jump };
      this.#jump = false;
      /** @type {Outcome} */
      const outcome = await call("walk", { ...fields, body: this.#id, seconds: Math.min((now - last) / 1000, 0.25) });
      if (body !== this.#body) return;
      last = now;
      const lost = outcome.bottomless && outcome.rise < LOST;
      if (lost) toast("You fell through a hole or off the edge of the world, and are back on the last ground.");
      const still = outcome.at.every((part, axis) => part === body.at[axis]);
      body.at = lost ? body.safe : outcome.at;
      body.rise = lost ? 0 : outcome.rise;
      if (outcome.state === "GROUNDED") body.safe = body.at;
      this.#show(body.at, outcome, Boolean(ahead || right));
      if (still && outcome.state !== "AIRBORNE" && !ahead && !right) return;
      await new Promise(requestAnimationFrame);
    }
  }

  /**
   * @param {number[]} at
   * @param {Outcome} outcome
   * @param {boolean} walking
   */
  #show([x, y, z], { state, ground, stop, obstacle, ceiling }, walking) {
    const { view, town } = this.#stage;
    const on = ground ? named(ground) : "the terrain";
    const states = { GROUNDED: `On ${on}`, SLIDING: `Sliding on ${on}`, AIRBORNE: "In the air", CRUSHED: "Crushed" };
    element("walk-state").textContent = states[state];
    if (stop !== "NONE" || ceiling) {
      const cause = `Stopped by ${ceiling ? "a ceiling" : STOPS[stop]}`;
      element("walk-stop").textContent = obstacle ? `${cause}: ${named(obstacle)}` : cause;
      town.marked = obstacle?.id ?? "";
      this.#stoppedAt = performance.now();
    } else if (walking && performance.now() - this.#stoppedAt > STOP_MS) {
      element("walk-stop").textContent = town.marked = "";
    }
    view.eye.set(x, y, z + EYE_HEIGHT);
    this.#stage.redraw();
  }
}
