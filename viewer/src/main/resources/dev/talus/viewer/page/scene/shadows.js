import * as THREE from "../three.js";
import { CASTERS } from "../town/model.js";
import { look } from "./materials.js";

const TEXELS = 2048;
const LEAST_REACH = 64;

/** The town's shadows around what the user looks at. They show whether a mesh stands or floats. */
export class Shadows {
  #depths = new THREE.DepthTexture(TEXELS, TEXELS);
  #target = new THREE.WebGLRenderTarget(TEXELS, TEXELS, { depthTexture: this.#depths, format: THREE.RedFormat });
  #material = new THREE.MeshBasicMaterial({ colorWrite: false, side: THREE.DoubleSide });
  #sun = new THREE.OrthographicCamera();

  constructor() {
    this.#depths.compareFunction = THREE.LessEqualCompare;
    this.#depths.magFilter = this.#depths.minFilter = THREE.LinearFilter;
    look.uShadows.value = this.#depths;
    this.#sun.layers.set(CASTERS);
    this.#sun.up.set(0, 0, 1);
    this.#sun.lookAt(look.uSun.value.clone().negate());
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {import("./viewpoint.js").Viewpoint} view
   */
  render(renderer, scene, view) {
    const sun = this.#sun;
    const ahead = Math.min(view.distance, 4 * view.clearance + LEAST_REACH / 2);
    // Sizes in steps, and whole texels, so that the edges do not crawl as the eye moves.
    const reach = 2 ** (Math.ceil(2 * Math.log2(Math.max(LEAST_REACH, ahead))) / 2);
    const texel = (2 * reach) / TEXELS;
    sun.position.copy(view.eye).addScaledVector(view.forward, ahead);
    sun.position.applyQuaternion(sun.quaternion.clone().invert()).divideScalar(texel).round();
    sun.position.multiplyScalar(texel).applyQuaternion(sun.quaternion);
    Object.assign(sun, { left: -reach, right: reach, bottom: -reach, top: reach, near: -3 * reach, far: 3 * reach });
    sun.updateProjectionMatrix();
    scene.overrideMaterial = this.#material;
    renderer.setRenderTarget(this.#target);
    renderer.render(scene, sun);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
    look.uShadowTexel.value = texel;
    look.uToShadows.value
      .makeTranslation(view.eye)
      .premultiply(sun.matrixWorldInverse)
      .premultiply(sun.projectionMatrix);
  }
}
