/**
 * @param {number} value
 * @param {number} digits
 */
export function fixed(value, digits = 2) {
  // Through a number, so that nothing shows as -0.00.
  return Number(value.toFixed(digits)).toFixed(digits);
}

/** @param {number} value */
export function metres(value) {
  return `${fixed(value)} m`;
}

/** @param {number} value */
export function degrees(value) {
  return `${fixed(value, 1)}°`;
}

/** @param {import("../server.js").Named} placement */
export function named({ id, name }) {
  return `${name || "placement"} #${id}`;
}
