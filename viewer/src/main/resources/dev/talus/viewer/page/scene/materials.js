import * as THREE from "../three.js";
import * as shaders from "./shaders.js";

/** The level of the water when there is none. */
export const NO_WATER = -3e38;

/** The uniforms that all materials share. Lengths are metres. */
export const look = {
  uEyeHeight: { value: 0 },
  uWater: { value: NO_WATER },
  /** The distance at which the haze hides about two thirds. */
  uHaze: { value: 1 },
  uSun: { value: new THREE.Vector3(-0.62, -0.45, 0.64).normalize() },
  uShadows: { value: /** @type {THREE.Texture | null} */ (null) },
  uToShadows: { value: new THREE.Matrix4() },
  uShadowTexel: { value: 0 },
  /** The lowest and the highest ground. */
  uHeights: { value: new THREE.Vector2(0, 1) },
  /** By material, by height or by slope. */
  uColouring: { value: 0 },
  /** The height between contours, or 0 for none. */
  uContours: { value: 0 },
  uCells: { value: false },
  /** The brush's offset from the eye, its radius or 0 for none, and where its falloff starts. */
  uBrush: { value: new THREE.Vector4(0, 0, 0, 0) },
  uSquare: { value: false },
  uPixelRatio: { value: 1 },
};

/**
 * @param {string} vertexShader
 * @param {string} fragmentShader
 * @param {THREE.ShaderMaterialParameters} more
 */
function material(vertexShader, fragmentShader, more = {}) {
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    side: THREE.DoubleSide,
    ...more,
    uniforms: { ...look, ...more.uniforms },
  });
}

/**
 * @param {THREE.Vector2} corner
 * @param {number} stride
 * @param {THREE.Texture} colours
 */
export function groundMaterial(corner, stride, colours) {
  const uniforms = { uCorner: { value: corner }, uStride: { value: stride }, uColours: { value: colours } };
  return material(shaders.TILE_VERTEX, shaders.GROUND_FRAGMENT, { uniforms });
}

/**
 * A hole is dark, but hides nothing: a cellar under it is drawn over it.
 * @param {THREE.Vector2} corner
 */
export function pitMaterial(corner) {
  return material(shaders.TILE_VERTEX, shaders.PIT_FRAGMENT, {
    uniforms: { uCorner: { value: corner } },
    depthWrite: false,
    side: THREE.FrontSide,
  });
}

export const townMaterial = material(shaders.TOWN_VERTEX, shaders.TOWN_FRAGMENT);
export const dotMaterial = material(shaders.DOT_VERTEX, shaders.DOT_FRAGMENT);
export const skyMaterial = material(shaders.SKY_VERTEX, shaders.SKY_FRAGMENT, { depthTest: false, depthWrite: false });

export const markMaterial = new THREE.MeshBasicMaterial({
  color: 0xffc247,
  opacity: 0.45,
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -4,
});
