import { CELLS } from "./tile.js";

/** @typedef {import("./tile.js").Tile} Tile */

/** Vertices along a tile's side. */
export const SIDE = CELLS + 1;

/**
 * A tile's vertices, in the grid's cells from its corner and metres up, and their normals.
 * @param {Tile} tile
 */
export function vertices(tile) {
  const { grid, stride } = tile;
  const across = (/** @type {number} */ c) => Math.max(-tile.left, Math.min(c * stride, grid.columns - 1 - tile.left));
  const along = (/** @type {number} */ r) => Math.max(-tile.bottom, Math.min(r * stride, grid.rows - 1 - tile.bottom));
  const positions = new Float32Array(3 * SIDE * SIDE);
  const normals = new Float32Array(3 * SIDE * SIDE);
  for (let r = 0; r <= tile.rows; r++) {
    for (let c = 0; c <= tile.columns; c++) {
      const at = 3 * (r * SIDE + c);
      const east =
        (tile.height(c + 1, r) - tile.height(c - 1, r)) / ((across(c + 1) - across(c - 1)) * grid.stepX) || 0;
      const north = (tile.height(c, r + 1) - tile.height(c, r - 1)) / ((along(r + 1) - along(r - 1)) * grid.stepY) || 0;
      const length = Math.sqrt(east * east + north * north + 1);
      positions[at] = across(c);
      positions[at + 1] = along(r);
      positions[at + 2] = tile.height(c, r) || 0;
      normals[at] = -east / length;
      normals[at + 1] = -north / length;
      normals[at + 2] = 1 / length;
    }
  }
  return { positions, normals };
}

/**
 * The triangles of a tile's ground, and those of its holes.
 *
 * Beside a coarser tile, each border vertex gives way to the nearest one that the neighbour has
 * too. So both have the very same edges, and no crack can open.
 * @param {Tile} tile
 * @param {number[]} steps how many of its cells a cell of the neighbour spans: at the first and
 *   last column, and at the first and last row
 */
export function triangles(tile, steps) {
  /**
   * @param {number} c
   * @param {number} r
   */
  const vertex = (c, r) => {
    const column = shared(c, r === 0 ? steps[2] : r === CELLS ? steps[3] : 1, tile.columns);
    const row = shared(r, c === 0 ? steps[0] : c === CELLS ? steps[1] : 1, tile.rows);
    return Number.isNaN(tile.height(column, row)) ? r * SIDE + c : row * SIDE + column;
  };
  const { fold, firstI, firstJ } = tile.grid;
  /** @type {number[]} */
  const ground = [];
  /** @type {number[]} */
  const holes = [];
  for (let r = 0; r < tile.rows; r++) {
    for (let c = 0; c < tile.columns; c++) {
      if (Number.isNaN(tile.height(c, r) + tile.height(c + 1, r) + tile.height(c, r + 1) + tile.height(c + 1, r + 1)))
        continue;
      const first = vertex(c, r);
      const second = vertex(c + 1, r);
      const third = vertex(c + 1, r + 1);
      const fourth = vertex(c, r + 1);
      const list = tile.holes[r * CELLS + c] ? holes : ground;
      if (fold === "MAIN" || (fold === "CHECKERBOARD" && (firstI + c + firstJ + r) % 2 === 0)) {
        list.push(first, second, third, first, third, fourth);
      } else {
        list.push(first, second, fourth, second, third, fourth);
      }
    }
  }
  return { ground, holes };
}

/**
 * The nearest multiple of a step. Ties go towards the nearer corner, or its triangles would fold over.
 * @param {number} index
 * @param {number} step
 * @param {number} last the index at which the grid or the tile ends
 */
function shared(index, step, last) {
  if (step === 1 || index === last) return index;
  const multiples = index < CELLS / 2 ? Math.ceil(index / step - 0.5) : Math.round(index / step);
  return Math.min(multiples * step, last);
}
