/** Active Worlds counts in tens of metres. */
const COORDINATE = 10;
const NUMBER = String.raw`(\d+\.?\d*|\.\d+)`;
const COMPASS = new RegExp(
  String.raw`(?:^|\s)${NUMBER}([ns])[\s,]+${NUMBER}([ew])(?:[\s,]+([+-]?)${NUMBER}a)?(?:\s|$)`,
  "i",
);

/**
 * Reads "x, y", "x y z", "12,5; 40" or Active Worlds' "12.5N 3W 0.2a" as two or three lengths in
 * metres. Gives null for anything else.
 * @param {string} text
 */
export function parsePosition(text) {
  const compass = COMPASS.exec(text);
  if (compass) {
    const [, north, ns, east, ew, sign, up] = compass;
    const level = [Number(east) * (/e/i.test(ew) ? 1 : -1), Number(north) * (/n/i.test(ns) ? 1 : -1)];
    return (up ? [...level, Number(sign + up)] : level).map((part) => part * COORDINATE);
  }
  const bare = text.replaceAll("−", "-").replace(/^[\s([]+|[\s)\]]+$/g, "");
  // Where semicolons or spaces alone part the numbers, a comma is a decimal mark.
  const parts = /;|\d\s+[^,\s]/.test(bare) ? bare.replaceAll(",", ".").split(/[;\s]+/) : bare.split(",");
  const numbers = parts.map((part) => (part.trim() === "" ? NaN : Number(part)));
  return [2, 3].includes(numbers.length) && numbers.every((number) => Math.abs(number) < 1e15) ? numbers : null;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function activeWorldsPosition(x, y) {
  const [east, north] = [x, y].map((metres) => Math.abs(metres / COORDINATE).toFixed(2));
  return `${north}${y < 0 ? "S" : "N"} ${east}${x > 0 ? "E" : "W"}`;
}
