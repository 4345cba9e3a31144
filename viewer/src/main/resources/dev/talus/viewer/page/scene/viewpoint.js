import * as THREE from "../three.js";

const { clamp, degToRad } = THREE.MathUtils;
const STEEPEST = 89.9;

/** Degrees from the bottom of the picture to its top. */
export const LENS = 50;

/** Where the user looks from. All of it is in doubles and in the world's coordinates, with z up. */
export class Viewpoint {
  camera = new THREE.PerspectiveCamera(LENS);
  eye = this.camera.position;
  frustum = new THREE.Frustum();

  /** Degrees clockwise from north, and up from level. */
  bearing = 0;
  pitch = 0;

  /** Metres ahead to the point that an orbit goes around. */
  distance = 100;

  /** Metres from the eye to the ground below, and to where the haze hides everything. */
  clearance = 100;
  horizon = Infinity;

  /** In CSS pixels: the size of the picture, and that of a metre at a distance of one metre. */
  size = new THREE.Vector2(1, 1);
  focalLength = 1;

  get forward() {
    const [bearing, pitch] = [degToRad(this.bearing), degToRad(this.pitch)];
    return new THREE.Vector3(Math.sin(bearing) * Math.cos(pitch), Math.cos(bearing) * Math.cos(pitch), Math.sin(pitch));
  }

  get pivot() {
    return this.eye.clone().addScaledVector(this.forward, this.distance);
  }

  /**
   * The level direction that is so far ahead and so far to the right.
   * @param {number} ahead
   * @param {number} right
   */
  level(ahead, right) {
    return new THREE.Vector3(right, ahead, 0).applyAxisAngle(new THREE.Vector3(0, 0, -1), degToRad(this.bearing));
  }

  /**
   * @param {number} right degrees
   * @param {number} up degrees
   */
  turn(right, up) {
    this.bearing = (this.bearing + right) % 360;
    this.pitch = clamp(this.pitch + up, -STEEPEST, STEEPEST);
  }

  /**
   * Moves the eye so that it looks at a point, in the present direction.
   * @param {THREE.Vector3Like} pivot
   * @param {number} distance
   */
  lookAt(pivot, distance = this.distance) {
    this.distance = distance;
    this.eye.copy(pivot).addScaledVector(this.forward, -distance);
  }

  /** Brings the camera in line with the fields. */
  update() {
    const { camera } = this;
    camera.rotation.set(degToRad(90 + this.pitch), 0, degToRad(-this.bearing), "ZXY");
    camera.aspect = this.size.x / this.size.y;
    camera.near = Math.max(0.05, Math.min(this.clearance, this.distance) / 50);
    camera.far = Math.max(this.horizon, 4 * this.distance);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.focalLength = (this.size.y / 2) * camera.projectionMatrix.elements[5];
    this.frustum.setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse));
  }

  /**
   * The ray through a pixel, by default the middle one.
   * @param {THREE.Vector2Like} pixel
   */
  ray(pixel = this.size.clone().divideScalar(2)) {
    this.update();
    const direction = new THREE.Vector3(pixel.x - this.size.x / 2, this.size.y / 2 - pixel.y, -this.focalLength);
    return new THREE.Ray(this.eye.clone(), direction.transformDirection(this.camera.matrixWorld));
  }

  /**
   * The pixels at the ends of the part of a line that is in front of the eye, or null if none is.
   * @param {THREE.Vector3} from
   * @param {THREE.Vector3} to
   */
  pixels(from, to = from) {
    const limit = -this.camera.near;
    const ends = [from, to].map((end) => end.clone().applyMatrix4(this.camera.matrixWorldInverse));
    if (ends.every((end) => end.z > limit)) return null;
    return ends.map((end, n) => {
      const seen = end.z > limit ? end.clone().lerp(ends[1 - n], (end.z - limit) / (end.z - ends[1 - n].z)) : end;
      const scale = this.focalLength / -seen.z;
      return new THREE.Vector2(this.size.x / 2 + seen.x * scale, this.size.y / 2 - seen.y * scale);
    });
  }
}
