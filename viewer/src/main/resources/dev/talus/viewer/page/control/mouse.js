import * as THREE from "../three.js";

/**
 * @typedef {object} Drag What happens while a button is down.
 * @property {(pixel: THREE.Vector2, by: THREE.Vector2) => void} move
 * @property {() => void} [end]
 */

/**
 * @typedef {object} Tool What the left button does.
 * @property {(pixel: THREE.Vector2) => unknown} [click]
 * @property {(pixel: THREE.Vector2) => Drag | null} [grab] null leaves the drag to the camera
 * @property {(pixel: THREE.Vector2 | null) => void} [hover]
 * @property {() => void} clear lets go of what it shows
 * @property {() => unknown} [refresh] after an edit
 * @property {(overlay: import("../ui/overlay.js").Overlay) => void} [annotate]
 */

/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 4;

/**
 * Shares the mouse between the tool and the camera.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./navigation.js").Navigation} navigation
 * @param {() => Tool} tool the one in use
 */
export function listenToMouse(canvas, navigation, tool) {
  /** @type {{drag: Drag, last: THREE.Vector2, moved: boolean} | null} */
  let press = null;
  /** @param {MouseEvent} event */
  const pixelOf = (event) => new THREE.Vector2(event.offsetX, event.offsetY);

  canvas.addEventListener("pointerdown", (event) => {
    if (press) return;
    const pixel = pixelOf(event);
    const slides = event.button === 1 || event.shiftKey;
    const grabbed = event.button === 0 && !slides ? tool().grab?.(pixel) : null;
    press = { drag: grabbed ?? (slides ? navigation.slide(pixel) : navigation.turn()), last: pixel, moved: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (press && (press.moved || pixel.distanceTo(press.last) >= CLICK_PIXELS)) {
      press.drag.move(pixel, pixel.clone().sub(press.last));
      press.last = pixel;
      press.moved = true;
    }
    tool().hover?.(pixel);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !press.moved && event.button === 0) tool().click?.(press.last);
  });
  canvas.addEventListener("lostpointercapture", () => {
    press?.drag.end?.();
    press = null;
  });
  canvas.addEventListener("pointerleave", () => tool().hover?.(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      navigation.zoom(pixelOf(event), event.deltaY);
    },
    { passive: false },
  );
}
