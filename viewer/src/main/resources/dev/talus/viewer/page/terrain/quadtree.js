import { CELLS, Tile } from "./tile.js";

/** More tiles than this are kept only while they are in use. */
const MOST_TILES = 512;

/** Chooses the tiles to draw and those to load. It neither draws nor loads. */
export class Quadtree {
  #updates = 0;

  /** @param {import("./grid.js").Grid} grid */
  constructor(grid) {
    const cells = Math.max(grid.columns, grid.rows) - 1;
    this.root = new Tile(grid, null, Math.max(0, Math.ceil(Math.log2(cells / CELLS))), 0, 0);
  }

  /**
   * Gives tiles that cover the grid once, and those whose data is missing or stale. A tile stays
   * until all that replace it have arrived.
   * @param {(tile: Tile) => boolean} tooCoarse
   */
  update(tooCoarse) {
    /** @type {Tile[]} */
    const leaves = [];
    /** @type {Tile[]} */
    const wanted = [];
    /** @param {Tile} tile */
    const visit = (tile) => {
      if (tile.level > 0 && tile.revision >= 0 && tooCoarse(tile)) {
        if (tile.children.length === 0) tile.children = tile.quarters();
        tile.splitAt = this.#updates;
        tile.split ||= tile.children.every((child) => child.fresh);
        if (!tile.split) wanted.push(...[tile, ...tile.children].filter((each) => !each.fresh));
      } else if (tile.fresh) {
        join(tile);
      } else {
        wanted.push(tile);
      }
      if (tile.split) tile.children.forEach(visit);
      else if (tile.revision >= 0) leaves.push(tile);
    };
    this.#updates++;
    visit(this.root);
    return { leaves, wanted };
  }

  /**
   * @param {import("./grid.js").Area} area
   * @param {number} revision
   */
  markChanged(area, revision, tile = this.root) {
    if (tile.meets(area)) {
      tile.changedAt = revision;
      tile.children.forEach((child) => this.markChanged(area, revision, child));
    }
  }

  /**
   * The tile that is drawn at a position, in the grid's cells.
   * @param {number} u
   * @param {number} v
   */
  leafAt(u, v) {
    /** @type {Tile | undefined} */
    let tile = this.root.holds(u, v) ? this.root : undefined;
    while (tile?.split) tile = tile.children.find((child) => child.holds(u, v));
    return tile;
  }

  /**
   * How much coarser each neighbour of a leaf is, as the mesher wants it.
   * @param {Tile} tile
   */
  steps(tile) {
    const { left, bottom, width, depth } = tile;
    return [
      this.leafAt(left - 0.5, bottom + 0.5),
      this.leafAt(left + width + 0.5, bottom + 0.5),
      this.leafAt(left + 0.5, bottom - 0.5),
      this.leafAt(left + 0.5, bottom + depth + 0.5),
    ].map((other) => Math.min(CELLS, Math.max(1, (other?.stride ?? 1) / tile.stride)));
  }

  /** Drops the tiles that have been out of use for longest, if there are too many, and returns them. */
  prune() {
    const all = descendants(this.root);
    /** @type {Tile[]} */
    const dropped = [];
    if (all.length > MOST_TILES) {
      const idle = all.filter((tile) => !tile.split && tile.splitAt < this.#updates);
      for (const tile of idle.sort((a, b) => a.splitAt - b.splitAt || a.level - b.level)) {
        if (all.length - dropped.length <= MOST_TILES) break;
        dropped.push(...descendants(tile));
        tile.children = [];
      }
    }
    return dropped;
  }
}

/** @param {Tile} tile */
function join(tile) {
  if (tile.split) tile.children.forEach(join);
  tile.split = false;
}

/**
 * @param {Tile} tile
 * @returns {Tile[]}
 */
function descendants(tile) {
  return tile.children.flatMap((child) => [child, ...descendants(child)]);
}
