import { pause } from "../server.js";
import { cellSize } from "../terrain/grid.js";
import * as THREE from "../three.js";
import { look, skyMaterial } from "./materials.js";
import { Shadows } from "./shadows.js";
import { Viewpoint } from "./viewpoint.js";

/** While data is still arriving, it is drawn only this often. */
const STREAMING_MS = 400;
const RETRY_MS = 2000;

/** Loads what the view needs, and draws a frame only when something has changed. */
export class Stage {
  view = new Viewpoint();

  /** @type {(() => void)[]} Run before each frame, when the camera is in place. */
  beforeFrame = [];

  #renderer;
  #scene = new THREE.Scene();
  #shadows = new Shadows();
  #frame = 0;
  #timer = 0;

  /** The parts that are waiting for the server. */
  #loading = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} context
   * @param {import("../terrain/terrain.js").Terrain} terrain
   * @param {import("../town/town.js").Town} town
   */
  constructor(canvas, context, terrain, town) {
    this.canvas = canvas;
    this.terrain = terrain;
    this.town = town;
    this.#renderer = new THREE.WebGLRenderer({ canvas, context });
    const sky = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), skyMaterial);
    sky.frustumCulled = false;
    sky.renderOrder = -2;
    this.#scene.add(sky, terrain.object, town.object);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
  }

  #resize() {
    this.view.size.set(Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight));
    look.uPixelRatio.value = Math.min(devicePixelRatio, 2);
    this.#renderer.setDrawingBufferSize(this.view.size.x, this.view.size.y, look.uPixelRatio.value);
    this.redraw();
  }

  /** Asks for a frame, after the view or a setting has changed. */
  redraw() {
    this.canvas.ariaBusy = "true";
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** Loads what has become needed, and draws when it is there. */
  refresh() {
    this.canvas.ariaBusy = "true";
    this.#plan();
    if (this.#loading.size === 0) this.redraw();
    else this.#timer ||= setTimeout(() => this.redraw(), STREAMING_MS);
  }

  /**
   * Where a pixel shows the terrain, roughly, or null.
   * @param {THREE.Vector2Like} [pixel] by default the middle one
   */
  groundAt(pixel) {
    return this.terrain.meet(this.view.ray(pixel), this.view.horizon);
  }

  #plan() {
    const { view, terrain } = this;
    const ground = terrain.heightAt(view.eye.x, view.eye.y);
    view.clearance = Math.abs(view.eye.z - (Number.isNaN(ground) ? terrain.usualHeight : ground));
    look.uHaze.value = Math.max(3000 * Math.max(1, cellSize(terrain.grid)), 10 * view.clearance, 4 * view.distance);
    view.horizon = 2.5 * look.uHaze.value;
    view.update();
    for (const part of [terrain, this.town]) {
      const load = part.plan(view);
      if (load && !this.#loading.has(part)) void this.#load(part, load);
    }
  }

  /**
   * @param {object} part
   * @param {() => Promise<void>} load
   */
  async #load(part, load) {
    this.#loading.add(part);
    try {
      await load();
    } catch (error) {
      reportError(error);
      await pause(RETRY_MS);
    }
    this.#loading.delete(part);
    this.refresh();
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#frame = this.#timer = 0;
    this.#plan();
    this.beforeFrame.forEach((task) => task());
    this.terrain.prepare(this.view);
    this.town.prepare();
    look.uEyeHeight.value = this.view.eye.z;
    this.#shadows.render(this.#renderer, this.#scene, this.view);
    this.#renderer.render(this.#scene, this.view.camera);
    this.canvas.ariaBusy = String(this.#loading.size > 0 || this.#frame !== 0);
  }
}
