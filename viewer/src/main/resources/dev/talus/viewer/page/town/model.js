import { townMaterial } from "../scene/materials.js";
import { materialColour } from "../scene/palette.js";
import { call } from "../server.js";
import * as THREE from "../three.js";

const HASH_BYTES = 64;
const HEAD_BYTES = HASH_BYTES + 32;

/** The layer of what casts shadows. */
export const CASTERS = 1;

/** One mesh of the town, drawn once for each of its placements. */
export class Model {
  /**
   * @param {THREE.Vector3} origin where the geometry's origin is, in the mesh's own coordinates
   * @param {THREE.BufferGeometry} geometry
   */
  constructor(origin, geometry) {
    this.origin = origin;
    this.geometry = geometry;
    this.triangles = geometry.attributes.position.count / 3;
    this.instances = this.#withRoomFor(1);
  }

  /** @param {number} count */
  #withRoomFor(count) {
    const instances = new THREE.InstancedMesh(this.geometry, townMaterial, count);
    instances.layers.enable(CASTERS);
    return instances;
  }

  /**
   * The matrix that takes the geometry into the world.
   * @param {import("./catalogue.js").Pose} pose
   */
  matrix(pose) {
    return new THREE.Matrix4().fromArray(pose.matrix).multiply(new THREE.Matrix4().makeTranslation(this.origin));
  }

  /**
   * @param {import("./catalogue.js").Pose[]} poses
   * @param {THREE.Vector3} centre the floating origin
   */
  place(poses, centre) {
    if (poses.length > this.instances.instanceMatrix.count) {
      this.instances.dispose();
      this.instances = this.#withRoomFor(2 * poses.length);
    }
    const back = new THREE.Matrix4().makeTranslation(centre.clone().negate());
    poses.forEach((pose, n) => this.instances.setMatrixAt(n, this.matrix(pose).premultiply(back)));
    this.instances.count = poses.length;
    this.instances.instanceMatrix.needsUpdate = true;
    this.instances.computeBoundingSphere();
    return this.instances;
  }

  dispose() {
    this.instances.dispose();
    this.geometry.dispose();
  }
}

/**
 * Loads the meshes of some placements, or of the first few, by their hashes.
 * @param {string[]} ids
 */
export async function loadModels(ids) {
  /** @type {ArrayBuffer} */
  const bytes = await call("meshes", { ids });
  /** @type {Map<string, Model>} */
  const models = new Map();
  for (let at = 0; at < bytes.byteLength;) {
    const key = new TextDecoder().decode(new Uint8Array(bytes, at, HASH_BYTES));
    const head = new DataView(bytes, at + HASH_BYTES);
    const origin = new THREE.Vector3(...[0, 8, 16].map((offset) => head.getFloat64(offset, true)));
    const vertices = new Float32Array(bytes, at + HEAD_BYTES, 3 * head.getInt32(24, true));
    const corners = new Int32Array(bytes, vertices.byteOffset + vertices.byteLength, 3 * head.getInt32(28, true));
    const materials = new Int32Array(bytes, corners.byteOffset + corners.byteLength, corners.length / 3);
    models.set(key, new Model(origin, geometryOf(vertices, corners, materials)));
    at = materials.byteOffset + materials.byteLength;
  }
  return models;
}

/**
 * Gives each triangle vertices of its own, since it has its own colour.
 * @param {Float32Array} vertices
 * @param {Int32Array} corners
 * @param {Int32Array} materials
 */
function geometryOf(vertices, corners, materials) {
  const positions = new Float32Array(3 * corners.length);
  const paints = new Uint8Array(4 * corners.length);
  corners.forEach((vertex, n) => {
    for (let axis = 0; axis < 3; axis++) positions[3 * n + axis] = vertices[3 * vertex + axis];
    const material = materials[Math.floor(n / 3)];
    if (material !== 0) paints.set([...materialColour(material), 255], 4 * n);
  });
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("paint", new THREE.BufferAttribute(paints, 4, true));
}
