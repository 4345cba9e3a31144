import { dotMaterial, markMaterial } from "../scene/materials.js";
import * as THREE from "../three.js";
import { Catalogue } from "./catalogue.js";
import { loadModels } from "./model.js";

/** @typedef {import("./catalogue.js").Entry} Entry */
/** @typedef {import("./catalogue.js").Pose} Pose */
/** @typedef {import("./model.js").Model} Model */

/** A placement whose radius looks smaller than this is a dot. So are the smallest beyond the limits. */
const LEAST_PIXELS = 2;
const MOST_PLACEMENTS = 4000;
const MOST_TRIANGLES = 6_000_000;
const IDS_A_CALL = 256;

/** Streams in the placements that look large enough, and shows the others as dots. */
export class Town {
  object = new THREE.Group();
  catalogue = new Catalogue();

  /** The placement that is lit up, and a transform in the world that previews its move. */
  marked = "";
  preview = new THREE.Matrix4();
  mark = new THREE.Mesh(undefined, markMaterial);

  /** @type {Map<string, Model>} */
  #models = new Map();

  /** @type {Entry[]} */
  #chosen = [];
  #chosenFor = 0;
  #rebuild = true;
  #dots = new THREE.Points(undefined, dotMaterial);

  /** Holds the models and the dots. It is the floating origin, and was the eye when they were chosen. */
  #near = new THREE.Group();

  constructor() {
    this.mark.matrixAutoUpdate = false;
    this.#dots.frustumCulled = false;
    this.object.add(this.#near, this.mark);
  }

  /** @param {import("../feed.js").News} news */
  async apply(news) {
    await this.catalogue.apply(news);
    if (news.placed?.length !== 0 || news.removed.length > 0) this.#chosenFor = 0;
  }

  /**
   * Chooses what to show, and returns the loading that is needed next, if any.
   * @param {import("../scene/viewpoint.js").Viewpoint} view
   */
  plan(view) {
    if (!this.object.visible) return null;
    const moved = view.eye.distanceTo(this.#near.position) > Math.max(5, view.clearance / 10);
    if (moved || this.#chosenFor !== view.focalLength) this.#choose(view);
    const stale = this.#chosen.filter((entry) => !entry.fresh).slice(0, IDS_A_CALL);
    if (stale.length > 0) return () => this.catalogue.loadPoses(stale).then(() => this.#changed());
    const lacking = [...this.#posesByMesh()].filter(([key]) => !this.#models.has(key)).slice(0, IDS_A_CALL);
    return lacking.length > 0 ? () => this.#loadModels(lacking.map(([, poses]) => poses[0])) : null;
  }

  #changed() {
    this.#rebuild = true;
  }

  /** @param {import("../scene/viewpoint.js").Viewpoint} view */
  #choose(view) {
    const large = [];
    for (const entry of this.catalogue.entries.values()) {
      const pixels = (entry.radius * view.focalLength) / view.eye.distanceTo(entry);
      if (pixels >= LEAST_PIXELS) large.push({ entry, pixels });
    }
    large.sort((a, b) => b.pixels - a.pixels);
    this.#chosen = large.slice(0, MOST_PLACEMENTS).map(({ entry }) => entry);
    this.#chosenFor = view.focalLength;
    this.#near.position.copy(view.eye);
    this.#changed();
  }

  /** The chosen placements whose poses are known and that fit the limit of triangles. */
  #posesByMesh() {
    /** @type {Map<string, Pose[]>} */
    const byMesh = new Map();
    let triangles = 0;
    for (const { pose } of this.#chosen) {
      if (pose && triangles + pose.triangles <= MOST_TRIANGLES) {
        triangles += pose.triangles;
        const poses = byMesh.get(pose.mesh) ?? [];
        poses.push(pose);
        byMesh.set(pose.mesh, poses);
      }
    }
    return byMesh;
  }

  /** @param {Pose[]} poses one for each mesh */
  async #loadModels(poses) {
    for (const [key, model] of await loadModels(poses.map((pose) => pose.id))) {
      if (!this.#models.has(key)) this.#models.set(key, model);
    }
    // The first is always sent, unless an edit has just changed it.
    const first = this.#chosen.find((entry) => entry.pose === poses[0]);
    if (first && !this.#models.has(poses[0].mesh)) first.fresh = false;
    this.#changed();
  }

  prepare() {
    if (this.#rebuild) this.#build();
    this.#rebuild = false;
    const pose = this.catalogue.entries.get(this.marked)?.pose;
    const model = pose && this.#models.get(pose.mesh);
    this.mark.visible = Boolean(model);
    if (pose && model) {
      this.mark.geometry = model.geometry;
      this.mark.matrix.multiplyMatrices(this.preview, model.matrix(pose));
    }
  }

  #build() {
    const centre = this.#near.position;
    const byMesh = this.#posesByMesh();
    const drawn = new Set();
    this.#near.clear();
    for (const [key, poses] of byMesh) {
      const model = this.#models.get(key);
      if (model) {
        this.#near.add(model.place(poses, centre));
        poses.forEach((pose) => drawn.add(pose.id));
      }
    }
    const dots = [];
    for (const { id, x, y, z, radius } of this.catalogue.entries.values()) {
      if (!drawn.has(id)) dots.push(x - centre.x, y - centre.y, z + radius - centre.z);
    }
    this.#dots.geometry.dispose();
    this.#dots.geometry = new THREE.BufferGeometry().setAttribute(
      "position",
      new THREE.Float32BufferAttribute(dots, 3),
    );
    this.#near.add(this.#dots);
    this.#forgetModels(byMesh);
  }

  /**
   * Frees the meshes that are out of use, once the limits are passed.
   * @param {Map<string, unknown>} inUse
   */
  #forgetModels(inUse) {
    const triangles = [...this.#models.values()].reduce((sum, model) => sum + model.triangles, 0);
    if (triangles <= MOST_TRIANGLES && this.#models.size <= 2 * MOST_PLACEMENTS) return;
    for (const [key, model] of this.#models) {
      if (!inUse.has(key)) {
        model.dispose();
        this.#models.delete(key);
      }
    }
  }
}
