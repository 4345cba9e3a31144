/** Cells along a tile's side. */
export const CELLS = 64;

/** A tile has one more sample on each side, for shading its border. */
const SAMPLES = CELLS + 3;

const HEIGHT_BYTES = 4 * SAMPLES * SAMPLES;
export const TILE_BYTES = HEIGHT_BYTES + 3 * CELLS * CELLS;

/** A square of the terrain that has every 2^level-th sample, and a node of the quadtree. */
export class Tile {
  /** @type {Tile[]} */
  children = [];

  /** Whether its children are drawn in its place, and the last update in which they were. */
  split = false;
  splitAt = 0;

  /** The revision of its data, and the last one that changed its ground. */
  revision = -1;
  changedAt = 0;

  heights = new Float32Array();
  materials = new Uint16Array();
  holes = new Uint8Array();

  /** The heights seen here so far, at this level or a finer one. */
  low = Infinity;
  high = -Infinity;

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {Tile | null} parent
   * @param {number} level
   * @param {number} column
   * @param {number} row
   */
  constructor(grid, parent, level, column, row) {
    this.grid = grid;
    this.parent = parent;
    this.level = level;
    this.column = column;
    this.row = row;
    this.stride = 2 ** level;
    // These four count the grid's cells, from its first sample.
    this.left = column * CELLS * this.stride;
    this.bottom = row * CELLS * this.stride;
    this.width = Math.min(CELLS * this.stride, grid.columns - 1 - this.left);
    this.depth = Math.min(CELLS * this.stride, grid.rows - 1 - this.bottom);
    // And these its own.
    this.columns = Math.ceil(this.width / this.stride);
    this.rows = Math.ceil(this.depth / this.stride);
  }

  get fresh() {
    return this.revision >= this.changedAt;
  }

  /** Its quarters, less those that lie outside the grid. */
  quarters() {
    return [0, 1, 2, 3]
      .map((n) => new Tile(this.grid, this, this.level - 1, 2 * this.column + (n & 1), 2 * this.row + (n >> 1)))
      .filter((quarter) => quarter.width > 0 && quarter.depth > 0);
  }

  /**
   * @param {ArrayBuffer} bytes as the server's Tiles writes them
   * @param {number} revision
   */
  fill(bytes, revision) {
    this.revision = revision;
    this.heights = new Float32Array(bytes, 0, SAMPLES * SAMPLES);
    this.materials = new Uint16Array(bytes, HEIGHT_BYTES, CELLS * CELLS);
    this.holes = new Uint8Array(bytes, HEIGHT_BYTES + 2 * CELLS * CELLS);
    for (const height of this.heights) {
      if (height < this.low) this.low = height;
      if (height > this.high) this.high = height;
    }
    for (let above = this.parent; above; above = above.parent) {
      above.low = Math.min(above.low, this.low);
      above.high = Math.max(above.high, this.high);
    }
  }

  /**
   * The height of a sample, or NaN for no data. Both indices run from -1 to 65.
   * @param {number} c
   * @param {number} r
   */
  height(c, r) {
    return this.heights[(r + 1) * SAMPLES + c + 1];
  }

  /**
   * Whether a position, in the grid's cells, lies in it.
   * @param {number} u
   * @param {number} v
   */
  holds(u, v) {
    return u >= this.left && u <= this.left + this.width && v >= this.bottom && v <= this.bottom + this.depth;
  }

  /**
   * Whether a change to an area can show in it or in the shading of its border.
   * @param {import("./grid.js").Area} area
   */
  meets(area) {
    const u = area.i - this.grid.firstI - this.left;
    const v = area.j - this.grid.firstJ - this.bottom;
    return (
      u <= this.width + this.stride &&
      u + area.columns > -this.stride &&
      v <= this.depth + this.stride &&
      v + area.rows > -this.stride
    );
  }
}
