// The page's modules that need no browser.
import assert from "node:assert/strict";
import { it } from "node:test";
import { parsePosition } from "../../main/resources/dev/talus/viewer/page/control/coordinates.js";
import { triangles, vertices } from "../../main/resources/dev/talus/viewer/page/terrain/mesher.js";
import { Quadtree } from "../../main/resources/dev/talus/viewer/page/terrain/quadtree.js";
import { TILE_BYTES } from "../../main/resources/dev/talus/viewer/page/terrain/tile.js";

function treeOf(columns, rows, fold = "MAIN") {
  return new Quadtree({ columns, rows, fold, firstI: -3, firstJ: 0, stepX: 1, stepY: 1 });
}

/** Loads level tiles until the tree wants no more, and gives its leaves. */
function settle(tree, tooCoarse, revision = 0) {
  for (;;) {
    const { leaves, wanted } = tree.update(tooCoarse);
    if (wanted.length === 0) return leaves;
    wanted.forEach((tile) => tile.fill(new ArrayBuffer(TILE_BYTES), revision));
  }
}

for (const [columns, rows, fold, u, v] of [
  [513, 513, "MAIN", 255, 255],
  [600, 331, "ANTI", 513, 320],
  [1030, 259, "CHECKERBOARD", 1000, 250],
]) {
  it(`tiles of very different levels share every inner edge on ${columns} x ${rows}`, () => {
    const tree = treeOf(columns, rows, fold);
    const leaves = settle(tree, (tile) => tile.holds(u, v));
    assert.ok(leaves.some((tile) => Math.max(...tree.steps(tile)) >= 4));
    const open = new Set();
    let area = 0;
    for (const tile of leaves) {
      const { positions } = vertices(tile);
      const corners = triangles(tile, tree.steps(tile)).ground.map((n) => [
        tile.left + positions[3 * n],
        tile.bottom + positions[3 * n + 1],
      ]);
      for (let n = 0; n < corners.length; n += 3) {
        const [a, b, c] = corners.slice(n, n + 3);
        if (new Set([a, b, c].map(String)).size < 3) continue;
        area += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        for (const [from, to] of [
          [a, b],
          [b, c],
          [c, a],
        ]) {
          if (!open.delete(`${to},${from}`)) open.add(`${from},${to}`);
        }
      }
    }
    const onBorder = ([u0, v0, u1, v1]) =>
      (u0 === u1 && u0 % (columns - 1) === 0) || (v0 === v1 && v0 % (rows - 1) === 0);
    assert.deepEqual(
      [...open].filter((edge) => !onBorder(edge.split(",").map(Number))),
      [],
    );
    assert.equal(area, (columns - 1) * (rows - 1));
  });
}

it("a tile that went stale while hidden is loaded again before it is shown", () => {
  const tree = treeOf(129, 129);
  settle(tree, () => true);
  tree.markChanged({ i: 10, j: 10, columns: 2, rows: 2 }, 1);
  assert.equal(settle(tree, () => true, 1).filter((tile) => tile.revision === 1).length, 1);
  const { leaves, wanted } = tree.update(() => false);
  assert.deepEqual([leaves.length, wanted.length, wanted[0] === tree.root], [4, 1, true]);
});

it("a long flight keeps a bounded number of tiles", () => {
  const tree = treeOf(65_537, 65_537);
  const count = (tile) => tile.children.reduce((sum, child) => sum + count(child), 1);
  let dropped = 0;
  for (let u = 0; u < 20_000; u += 100) {
    settle(tree, (tile) => tile.holds(u, u));
    dropped += tree.prune().length;
    assert.ok(count(tree.root) <= 513);
    assert.equal(tree.leafAt(u, u).level, 0);
  }
  assert.ok(dropped > 0);
});

it("reads positions as people type them", () => {
  for (const text of [
    "12.5,-40",
    "12.5, -40",
    " (12.5 −40) ",
    "12,5; -40",
    "12,5 -40",
    "12.5\t-40",
    "4s 1.25E",
    "mars 4S 1.25e 270",
  ]) {
    assert.deepEqual(parsePosition(text), [12.5, -40], text);
  }
  assert.deepEqual(parsePosition("1,2,3"), [1, 2, 3]);
  assert.deepEqual(parsePosition("12.5N 3W -0.2a"), [-30, 125, -2]);
  for (const text of ["", "5", "1,", "a b", "1 2 3 4", "1e99 0"]) assert.equal(parsePosition(text), null, text);
});
