/** @typedef {{i: number, j: number, columns: number, rows: number}} Area Samples, by index. */

/**
 * @typedef {object} Grid
 * @property {number} firstI
 * @property {number} firstJ
 * @property {number} columns of samples
 * @property {number} rows of samples
 * @property {number} x of the first sample
 * @property {number} y of the first sample
 * @property {number} stepX may be negative
 * @property {number} stepY may be negative
 * @property {"MAIN" | "ANTI" | "CHECKERBOARD"} fold
 * @property {number | null} defaultHeight
 */

/**
 * The shorter side of a cell, in metres.
 * @param {Grid} grid
 */
export function cellSize(grid) {
  return Math.min(Math.abs(grid.stepX), Math.abs(grid.stepY));
}

/**
 * A position in cells from the grid's first sample.
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 */
export function toCells(grid, x, y) {
  return [(x - grid.x) / grid.stepX, (y - grid.y) / grid.stepY];
}
