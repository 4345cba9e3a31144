import { groundMaterial, pitMaterial } from "../scene/materials.js";
import { materialColour } from "../scene/palette.js";
import * as THREE from "../three.js";
import { triangles, vertices } from "./mesher.js";
import { CELLS } from "./tile.js";

/** What three.js draws for one revision of a tile. */
export class TileMesh extends THREE.Group {
  #steps = "";
  #colours;
  #attributes;
  #ground;
  #pits;

  /** Its corner, in cells from the floating origin. */
  corner = new THREE.Vector2();

  /** @param {import("./tile.js").Tile} tile */
  constructor(tile) {
    super();
    this.tile = tile;
    this.revision = tile.revision;
    const { positions, normals } = vertices(tile);
    this.#attributes = {
      position: new THREE.BufferAttribute(positions, 3),
      normal: new THREE.BufferAttribute(normals, 3),
    };
    const colours = new Uint8Array(4 * CELLS * CELLS);
    tile.materials.forEach((material, n) => {
      // Material 0 stays transparent, and takes its colour from the height and the slope.
      if (material !== 0) colours.set([...materialColour(material), 255], 4 * n);
    });
    this.#colours = new THREE.DataTexture(colours, CELLS, CELLS);
    this.#colours.magFilter = this.#colours.minFilter = THREE.LinearFilter;
    this.#colours.needsUpdate = true;
    this.#ground = new THREE.Mesh(undefined, groundMaterial(this.corner, tile.stride, this.#colours));
    this.#pits = new THREE.Mesh(undefined, pitMaterial(this.corner));
    this.#pits.renderOrder = -1;
    this.#ground.frustumCulled = this.#pits.frustumCulled = false;
    this.add(this.#ground, this.#pits);
  }

  /** @param {number[]} steps how much coarser its four neighbours are */
  stitch(steps) {
    if (this.#steps === steps.join()) return;
    this.#steps = steps.join();
    const { ground, holes } = triangles(this.tile, steps);
    this.#setTriangles(this.#ground, ground);
    this.#setTriangles(this.#pits, holes);
  }

  /**
   * @param {THREE.Mesh} mesh
   * @param {number[]} indices
   */
  #setTriangles(mesh, indices) {
    mesh.geometry.dispose();
    mesh.geometry = new THREE.BufferGeometry()
      .setAttribute("position", this.#attributes.position.clone())
      .setAttribute("normal", this.#attributes.normal.clone())
      .setIndex(indices);
    mesh.visible = indices.length > 0;
  }

  dispose() {
    this.#colours.dispose();
    for (const mesh of [this.#ground, this.#pits]) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }
}
