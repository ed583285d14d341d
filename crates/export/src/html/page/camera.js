// A camera that circles a point, with +Y up. Depth is reversed: 1 near and 0 far.

import { addScaled, inverse, multiply, placement } from './matrix.js';

/**
 * @typedef {object} Viewpoint
 * @property {number[]} position
 * @property {number[]} target
 * @property {number} fov The angle across the picture's shorter side, in radians.
 * @property {number} [ortho] For parallel rays, the length across that side.
 */

export class Camera {
  /** @param {Viewpoint} viewpoint */
  constructor({ position, target, fov, ortho }) {
    const [x, y, z] = addScaled(position, target, -1);
    this.target = target;
    this.distance = Math.hypot(x, y, z) || 1;
    this.yaw = Math.atan2(x, z);
    this.pitch = Math.atan2(y, Math.hypot(x, z));
    this.isParallel = Boolean(ortho);
    /** What the shorter side spans at the target, for each unit of distance. */
    this.spread = ortho ? ortho / this.distance : 2 * Math.tan(fov / 2);
  }

  /** @type {(right: number, down: number) => void} Turns the scene by these angles. */
  orbit(right, down) {
    this.yaw -= right;
    this.pitch = Math.max(-Math.PI / 2, Math.min(this.pitch + down, Math.PI / 2));
  }

  /** @type {(right: number, down: number) => void} Moves the scene by shares of the shorter side. */
  pan(right, down) {
    const axes = this.#axes();
    const span = this.spread * this.distance;
    this.target = addScaled(addScaled(this.target, axes, -right * span), axes.slice(4), down * span);
  }

  /** @param {number} factor How many times larger the scene should look. */
  zoom(factor) {
    this.distance = Math.max(1e-4, Math.min(this.distance / factor, 1e7));
  }

  #axes() {
    return placement([-this.pitch, this.yaw, 0], [0, 0, 0]);
  }

  /**
   * What shaders know of the camera, by their own names.
   * @param {number[]} size The picture's width and height in pixels.
   */
  uniforms(size) {
    const position = addScaled(this.target, this.#axes().slice(8), this.distance);
    const worldFromView = placement([-this.pitch, this.yaw, 0], position);
    const [x, y] = size.map((side) => (2 / this.spread) * (Math.min(...size) / side));
    const { distance } = this;
    const [near, far] = this.isParallel
      ? [0, distance * (1 + this.spread) * 50]
      : [distance * 1e-5, distance * 100];
    const clipFromView = this.isParallel
      ? [x / distance, 0, 0, 0, 0, y / distance, 0, 0, 0, 0, 1 / far, 0, 0, 0, 1, 1]
      : [x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, -1, 0, 0, near, 0];
    return {
      camera_position: position,
      camera_range: [near, far],
      screen_size: size,
      clip_from_world: multiply(clipFromView, inverse(worldFromView)),
      view_from_world: inverse(worldFromView),
      world_from_view: worldFromView,
      clip_from_view: clipFromView,
      view_from_clip: inverse(clipFromView),
    };
  }
}
