import * as THREE from "../three.js";

const DEGREES_A_PIXEL = 0.25;
const DEGREES_A_SECOND = 90;
const NEAREST = 1;
const FARTHEST = 1e7;

/** Moves the viewpoint by mouse and keys. While the user walks, it only turns the head. */
export class Navigation {
  /** @type {"orbit" | "fly" | "walk"} */
  mode = "orbit";

  #stage;
  #keyboard;

  /** When the held keys last moved the view, or 0 if none is held. */
  #steeredAt = 0;

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {import("./keyboard.js").Keyboard} keyboard
   */
  constructor(stage, keyboard) {
    this.#stage = stage;
    this.#keyboard = keyboard;
    keyboard.onPress.push(() => {
      if (!this.#steeredAt) this.#steer();
    });
  }

  /** @returns {import("./mouse.js").Drag} */
  turn() {
    this.#settlePivot();
    return { move: (_, by) => this.#turn(by.x * DEGREES_A_PIXEL, -by.y * DEGREES_A_PIXEL) };
  }

  /** Puts the pivot on the ground in the middle of the picture, without moving the eye. */
  #settlePivot() {
    const ground = this.#stage.groundAt();
    if (ground && this.mode === "orbit") this.#stage.view.distance = ground.distanceTo(this.#stage.view.eye);
  }

  /**
   * @param {number} right degrees
   * @param {number} up degrees
   */
  #turn(right, up) {
    const { view } = this.#stage;
    const { pivot } = view;
    view.turn(right, up);
    if (this.mode === "orbit") view.lookAt(pivot);
    this.#stage.redraw();
  }

  /**
   * Drags the ground along under the mouse.
   * @param {THREE.Vector2} pixel
   * @returns {import("./mouse.js").Drag}
   */
  slide(pixel) {
    if (this.mode === "walk") return this.turn();
    const { view } = this.#stage;
    const metresAPixel = this.#aim(pixel).distanceTo(view.eye) / view.focalLength;
    const foreshortening = Math.max(0.25, Math.abs(view.forward.z));
    return {
      move: (_, by) => {
        view.eye.addScaledVector(view.level(by.y / foreshortening, -by.x), metresAPixel);
        this.#stage.redraw();
      },
    };
  }

  /**
   * Moves towards or away from what is under the mouse.
   * @param {THREE.Vector2} pixel
   * @param {number} wheel about 100 a notch
   */
  zoom(pixel, wheel) {
    if (this.mode === "walk") return;
    const { view } = this.#stage;
    const aim = this.#aim(pixel);
    const metres = aim.distanceTo(view.eye);
    const factor = THREE.MathUtils.clamp(metres * Math.exp(wheel / 600), NEAREST, FARTHEST) / metres;
    view.eye.lerp(aim, 1 - factor);
    view.distance *= factor;
    this.#settlePivot();
    this.#stage.redraw();
  }

  /** @param {THREE.Vector2} pixel */
  #aim(pixel) {
    const { view } = this.#stage;
    return this.#stage.groundAt(pixel) ?? view.ray(pixel).at(view.distance, new THREE.Vector3());
  }

  #steer() {
    const { ahead, right, up, turn, fast } = this.#keyboard.steering;
    const moves = this.mode !== "walk" && Boolean(ahead || right || up);
    if (!moves && !turn) {
      this.#steeredAt = 0;
      return;
    }
    const now = performance.now();
    const seconds = this.#steeredAt ? Math.min((now - this.#steeredAt) / 1000, 0.25) : 1 / 60;
    this.#steeredAt = now;
    if (moves) {
      const { view } = this.#stage;
      const way =
        this.mode === "fly" ? view.level(0, right).addScaledVector(view.forward, ahead) : view.level(ahead, right);
      way.z += up;
      view.eye.addScaledVector(way, Math.max(8, view.clearance) * (fast ? 4 : 1) * seconds);
    }
    this.#turn(turn * DEGREES_A_SECOND * seconds, 0);
    requestAnimationFrame(() => this.#steer());
  }
}
