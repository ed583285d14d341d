// Moves the camera by mouse, touch and keyboard.

/** @import { Camera } from './camera.js' */

const RADIANS_PER_PIXEL = 0.009;
const PIXELS_PER_KEY = 16;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { '+': 1.15, '=': 1.15, '-': 1 / 1.15 };

/**
 * @param {HTMLElement} surface
 * @param {(move: (camera: Camera) => void) => void} steer Applies a move to the camera.
 */
export function listenForSteering(surface, steer) {
  /** @type {Map<number, number[]>} Where each pointer that is down was last. */
  const pointers = new Map();

  /** @type {(right: number, down: number, isPanning: boolean) => void} */
  const drag = (right, down, isPanning) => {
    const side = Math.min(surface.clientWidth, surface.clientHeight);
    steer((camera) => {
      if (isPanning) camera.pan(right / side, down / side);
      else camera.orbit(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
    });
  };

  /** @type {(from: number[], to: number[], other: number[]) => void} What is between the fingers stays there. */
  const pinch = (from, to, other) => {
    const { x, y, width, height } = surface.getBoundingClientRect();
    const [before, after] = [from, to].map((finger) => ({
      right: (finger[0] + other[0] - width) / 2 - x,
      down: (finger[1] + other[1] - height) / 2 - y,
      gap: Math.max(Math.hypot(finger[0] - other[0], finger[1] - other[1]), 1),
    }));
    drag(-before.right, -before.down, true);
    steer((camera) => camera.zoom(after.gap / before.gap));
    drag(after.right, after.down, true);
  };

  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  };
  surface.onpointerup = surface.onpointercancel = (event) => pointers.delete(event.pointerId);
  surface.onpointermove = ({ pointerId, clientX, clientY, shiftKey, buttons }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    pointers.set(pointerId, [clientX, clientY]);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) pinch(last, [clientX, clientY], other);
    else drag(clientX - last[0], clientY - last[1], shiftKey || buttons !== 1);
  };
  surface.oncontextmenu = (event) => event.preventDefault();

  surface.onwheel = (event) => {
    // Inside another page, the wheel scrolls that page until the picture has been clicked.
    const isChosen = document.hasFocus() && document.activeElement === surface;
    if (window.parent !== window && !isChosen && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad comes as a small turn of the wheel with Ctrl.
    const share = Math.max(-0.4, Math.min(pixels / (event.ctrlKey ? 100 : 700), 0.4));
    steer((camera) => camera.zoom(Math.exp(-share)));
  };

  surface.addEventListener('keydown', (event) => {
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom)) return;
    event.preventDefault();
    if (arrow) drag(arrow[0] * PIXELS_PER_KEY, arrow[1] * PIXELS_PER_KEY, event.shiftKey);
    else steer((camera) => camera.zoom(zoom));
  });
}
