import { createSvg } from "./dom.js";
import { fixed } from "./format.js";

// As the chart's viewBox in index.html.
const WIDTH = 240;
const HEIGHT = 120;
const MARGIN = 15;

/**
 * Draws the ground between two points from the side, with the sight line over it.
 * @param {Element} chart
 * @param {import("../tools/measure.js").Section} section
 * @param {number} from the altitude at which the sight line starts
 * @param {number} to the altitude at which it ends
 * @param {number} clearShare how much of it lies before the first obstacle
 */
export function drawProfile(chart, { terrain, top }, from, to, clearShare) {
  const heights = [...terrain, ...top, from, to].filter((z) => z !== null);
  const low = Math.min(...heights);
  const high = Math.max(...heights);
  /** @param {number} z */
  const y = (z) => HEIGHT - MARGIN - ((z - low) / Math.max(high - low, 1)) * (HEIGHT - 2 * MARGIN);

  /** @param {(number | null)[]} levels null leaves a gap */
  const area = (levels) =>
    levels
      .map((z, n) => {
        if (z === null) return "";
        const x = (n / (levels.length - 1)) * WIDTH;
        const opens = typeof levels[n - 1] === "number" ? "" : `M${x} ${HEIGHT}`;
        const closes = typeof levels[n + 1] === "number" ? "" : `V${HEIGHT}Z`;
        return `${opens}L${x} ${y(z)}${closes}`;
      })
      .join("");

  const stop = { x: clearShare * WIDTH, y: y(from + (to - from) * clearShare) };
  chart.replaceChildren(
    createSvg("path", { d: area(top), class: "town" }),
    createSvg("path", { d: area(terrain), class: "terrain" }),
    createSvg("line", { x1: 0, y1: y(from), x2: stop.x, y2: stop.y, class: "clear" }),
    createSvg("line", { x1: stop.x, y1: stop.y, x2: WIDTH, y2: y(to), class: "blocked" }),
    createSvg("text", { x: 4, y: 11 }, `${fixed(high, 1)} m`),
    createSvg("text", { x: 4, y: HEIGHT - 4 }, `${fixed(low, 1)} m`),
  );
}
