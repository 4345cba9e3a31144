/** The colours of materials 1 to 11. Talus gives materials no meaning, so these only tell them apart. */
const FIRST = [
  0xdccb9a, 0x7fa35f, 0x9a9088, 0xa9794f, 0xeef1f4, 0x4f7a55, 0x6b7280, 0xc9a24b, 0xb4655a, 0x6f9fb0, 0x9580b0,
];

/**
 * Red, green and blue, from 0 to 255.
 * @param {number} material from 1 up
 */
export function materialColour(material) {
  if (material <= FIRST.length) return [16, 8, 0].map((shift) => (FIRST[material - 1] >> shift) & 255);
  // Steps of the golden angle keep the hues of neighbouring numbers apart.
  return [0, 1, 2].map((third) => Math.round(150 + 55 * Math.cos(material * 2.39996 + (third * 2 * Math.PI) / 3)));
}
