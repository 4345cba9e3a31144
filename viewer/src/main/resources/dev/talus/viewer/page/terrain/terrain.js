import { look } from "../scene/materials.js";
import { call } from "../server.js";
import * as THREE from "../three.js";
import { cellSize, toCells } from "./grid.js";
import { Quadtree } from "./quadtree.js";
import { TileMesh } from "./tile-mesh.js";
import { TILE_BYTES } from "./tile.js";

/** @typedef {import("./tile.js").Tile} Tile */

/** A tile is split when one of its cells would look larger than this. */
const CELL_PIXELS = 6;
const TILES_A_CALL = 32;

/** The floating origin moves by whole pages, so that the lines of the page grid stay put. */
const PAGE_CELLS = 128;

/** Streams the terrain in by distance, and keeps it in the scene. */
export class Terrain {
  object = new THREE.Group();
  #tree;

  /** @type {Tile[]} */
  #wanted = [];

  /** @type {Tile[]} */
  #visible = [];

  /** @type {Map<Tile, TileMesh>} */
  #meshes = new Map();

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {number} usualHeight stands in for the heights of tiles that have no data
   */
  constructor(grid, usualHeight) {
    this.grid = grid;
    this.usualHeight = usualHeight;
    this.#tree = new Quadtree(grid);
    this.object.scale.set(grid.stepX, grid.stepY, 1);
  }

  /** @param {import("../feed.js").News} news */
  apply(news) {
    news.areas.forEach((area) => this.#tree.markChanged(area, Number(news.revision)));
  }

  /**
   * Chooses what to show, and returns the loading that is needed next, if any.
   * @param {import("../scene/viewpoint.js").Viewpoint} view
   */
  plan(view) {
    const longerSide = Math.max(Math.abs(this.grid.stepX), Math.abs(this.grid.stepY));
    /** @param {THREE.Box3} box */
    const inSight = (box) => box.distanceToPoint(view.eye) < view.horizon && view.frustum.intersectsBox(box);
    const { leaves, wanted } = this.#tree.update((tile) => {
      const box = this.#box(tile);
      return inSight(box) && tile.stride * longerSide * view.focalLength > CELL_PIXELS * box.distanceToPoint(view.eye);
    });
    this.#visible = leaves.filter((tile) => inSight(this.#box(tile)));
    this.#wanted = wanted;
    return wanted.length > 0 ? () => this.#load() : null;
  }

  async #load() {
    const tiles = this.#wanted.slice(0, TILES_A_CALL);
    /** @type {ArrayBuffer} */
    const bytes = await call("tiles", { tiles: tiles.flatMap((tile) => [tile.level, tile.column, tile.row]) });
    const revision = new DataView(bytes).getFloat64(0, true);
    tiles.forEach((tile, n) => tile.fill(bytes.slice(8 + n * TILE_BYTES, 8 + (n + 1) * TILE_BYTES), revision));
    for (const tile of this.#tree.prune()) {
      this.#meshes.get(tile)?.dispose();
      this.#meshes.delete(tile);
    }
  }

  /**
   * Puts the planned tiles into the scene. They all share one matrix and count whole cells from a
   * sample near the eye, so floats are exact at any coordinates and shared vertices coincide.
   * @param {import("../scene/viewpoint.js").Viewpoint} view
   */
  prepare(view) {
    const { grid } = this;
    const [u, v] = toCells(grid, view.eye.x, view.eye.y).map((cells) => Math.round(cells / PAGE_CELLS) * PAGE_CELLS);
    this.object.position.set(grid.x + u * grid.stepX, grid.y + v * grid.stepY, 0);
    this.object.clear();
    for (const tile of this.#visible) {
      let mesh = this.#meshes.get(tile);
      if (mesh?.revision !== tile.revision) {
        mesh?.dispose();
        mesh = new TileMesh(tile);
        this.#meshes.set(tile, mesh);
      }
      mesh.stitch(this.#tree.steps(tile));
      mesh.corner.set(tile.left - u, tile.bottom - v);
      this.object.add(mesh);
    }
    const { low, high } = this.#tree.root;
    if (low <= high) look.uHeights.value.set(low, high);
  }

  /** @param {Tile} tile */
  #box(tile) {
    const { x, y, stepX, stepY } = this.grid;
    const [low, high] = tile.low <= tile.high ? [tile.low, tile.high] : [this.usualHeight, this.usualHeight];
    // A peak may lie between a coarse tile's samples.
    const margin = (tile.stride - 1) * cellSize(this.grid);
    return new THREE.Box3().setFromPoints([
      new THREE.Vector3(x + tile.left * stepX, y + tile.bottom * stepY, low - margin),
      new THREE.Vector3(x + (tile.left + tile.width) * stepX, y + (tile.bottom + tile.depth) * stepY, high + margin),
    ]);
  }

  /**
   * Roughly the height that is drawn, also over a hole, or NaN. It is for steering; the server
   * gives the exact one.
   * @param {number} x
   * @param {number} y
   */
  heightAt(x, y) {
    const [u, v] = toCells(this.grid, x, y);
    const tile = this.#tree.leafAt(u, v);
    if (!tile) return NaN;
    const across = (u - tile.left) / tile.stride;
    const along = (v - tile.bottom) / tile.stride;
    const [c, r] = [Math.floor(across), Math.floor(along)];
    const { lerp } = THREE.MathUtils;
    return lerp(
      lerp(tile.height(c, r), tile.height(c + 1, r), across - c),
      lerp(tile.height(c, r + 1), tile.height(c + 1, r + 1), across - c),
      along - r,
    );
  }

  /**
   * Where a ray first goes under {@link heightAt}, within some metres.
   * @param {THREE.Ray} ray
   * @param {number} range
   */
  meet(ray, range) {
    const point = new THREE.Vector3();
    /** @param {number} metres */
    const under = (metres) => ray.at(metres, point).z < this.heightAt(point.x, point.y);
    let near = 0;
    let far = cellSize(this.grid) / 8;
    while (!under(far)) {
      if (far > range) return null;
      [near, far] = [far, far * 1.01];
    }
    for (let halving = 0; halving < 16; halving++) {
      const middle = (near + far) / 2;
      if (under(middle)) far = middle;
      else near = middle;
    }
    return near > 0 ? ray.at(far, point) : null;
  }
}
