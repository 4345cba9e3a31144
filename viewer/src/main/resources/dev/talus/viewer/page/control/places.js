import { call } from "../server.js";
import { cellSize } from "../terrain/grid.js";
import { toast } from "../ui/messages.js";
import { parsePosition } from "./coordinates.js";

/** @typedef {import("../scene/stage.js").Stage} Stage */

/**
 * Shows the part of the world that the server chose for a start.
 * @param {Stage} stage
 * @param {import("../main.js").World["start"]} start
 */
export function goHome(stage, start) {
  Object.assign(stage.view, { bearing: -20, pitch: -42 });
  stage.view.lookAt(start, Math.max(1.25 * start.width, 20));
  // The near half looks larger than the far one.
  stage.view.eye.add(stage.view.level(-start.width / 10, 0));
  stage.redraw();
}

/**
 * Jumps to coordinates, or to a placement given as "#12".
 * @param {Stage} stage
 * @param {string} text
 * @returns {Promise<number[] | null>} the point that is now in the middle of the picture
 */
export async function goTo(stage, text) {
  const id = /^\s*#\s*(\d+)\s*$/.exec(text)?.[1];
  const sphere = id ? stage.town.catalogue.entries.get(id) : undefined;
  const position = sphere ? [sphere.x, sphere.y] : parsePosition(text);
  if (!position) {
    toast(
      id
        ? `There is no placement #${id}.`
        : "Type x, y in metres, Active Worlds coordinates such as 12N 3W, or # and a placement's id.",
    );
    return null;
  }
  const [x, y] = position;
  const z = position[2] ?? (await topAt(x, y));
  if (z === null) toast("There is no ground at that position.");
  const { view, terrain } = stage;
  const pivot = { x, y, z: z ?? terrain.usualHeight };
  view.pitch = -40;
  view.lookAt(pivot, sphere ? 6 * sphere.radius + 1 : 100 * cellSize(terrain.grid));
  if (((await topAt(view.eye.x, view.eye.y)) ?? -Infinity) > view.eye.z) {
    view.pitch = -85;
    view.lookAt(pivot);
  }
  stage.redraw();
  return [x, y, pivot.z];
}

/**
 * @param {number} x
 * @param {number} y
 */
async function topAt(x, y) {
  /** @type {import("../tools/inspect.js").Finding[]} */
  const findings = await call("probe", { at: [x, y, 0] });
  return findings.find((finding) => finding.mode === "down")?.z ?? null;
}

/**
 * Keeps the view after the # of the page's address, so that it outlasts a reload.
 * @param {Stage} stage
 */
export function keepViewInAddress(stage) {
  const { view } = stage;
  const read = () => {
    const numbers = location.hash.slice(1).split(",").map(Number);
    if (numbers.length === 6 && numbers.every((number) => Math.abs(number) < 1e15) && numbers[5] > 0) {
      view.eye.fromArray(numbers);
      [view.bearing, view.pitch, view.distance] = numbers.slice(3);
      stage.redraw();
    }
  };
  const write = () => {
    const numbers = [...view.eye, view.bearing, view.pitch, view.distance];
    history.replaceState(null, "", `#${numbers.map((number) => Number(number.toFixed(2))).join()}`);
  };
  read();
  addEventListener("hashchange", read);
  let timer = 0;
  stage.beforeFrame.push(() => {
    // Browsers limit how often the address may change.
    timer ||= setTimeout(() => {
      timer = 0;
      write();
    }, 500);
  });
}
