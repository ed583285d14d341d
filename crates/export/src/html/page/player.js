// Keeps the time and the canvas's size, and draws when either, or anything else, has changed.

/** Larger than any screen needs, and within every GPU's limit. */
const LARGEST_SIDE = 4096;
/** More would let a slow GPU fall behind the pointer. */
const MOST_FRAMES_WAITING = 2;
/** A still is taken as one of 60 frames a second. */
const STILL_DELTA = 1 / 60;

export class Player {
  /** Seconds. */
  time = 0;
  #isPlaying = false;
  #isStale = true;
  #isRequested = false;
  #isSeen = true;
  #framesWaiting = 0;
  /** @type {number | undefined} When the last frame began, while they follow one another. */
  #lastStamp;
  /** @type {number[] | undefined} */
  #size;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(delta: number) => Promise<unknown>} draw Settles once the GPU has finished the frame.
   */
  constructor(canvas, draw) {
    this.canvas = canvas;
    this.draw = draw;
    const observer = new ResizeObserver(([entry]) => this.#measure(entry));
    try {
      observer.observe(canvas, { box: 'device-pixel-content-box' });
    } catch {
      // Safari does not know that box.
      observer.observe(canvas);
    }
    new IntersectionObserver((entries) => {
      this.#isSeen = entries[entries.length - 1].isIntersecting;
      this.#resume();
    }).observe(canvas);
    document.addEventListener('visibilitychange', () => this.#resume());
  }

  get isPlaying() {
    return this.#isPlaying;
  }

  set isPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#resume();
  }

  /** Says that the picture is out of date. */
  redraw() {
    this.#isStale = true;
    this.#request();
  }

  /** Goes on without counting the time since the last frame. */
  #resume() {
    this.#lastStamp = undefined;
    this.#request();
  }

  /** @param {ResizeObserverEntry} entry */
  #measure({ contentRect, devicePixelContentBoxSize }) {
    const rough = [contentRect.width, contentRect.height].map((side) => side * devicePixelRatio);
    const box = devicePixelContentBoxSize?.[0];
    // The exact box ignores a pixel ratio that developer tools emulate.
    const sides = box && Math.abs(box.inlineSize - rough[0]) < 2 ? [box.inlineSize, box.blockSize] : rough;
    const scale = Math.min(1, LARGEST_SIDE / Math.max(...sides));
    this.#size = sides.map((side) => Math.max(Math.round(side * scale), 1));
    this.redraw();
  }

  #request() {
    const isWanted = this.#isStale || (this.#isPlaying && this.#isSeen);
    if (!isWanted || this.#isRequested || this.#framesWaiting >= MOST_FRAMES_WAITING) return;
    this.#isRequested = true;
    requestAnimationFrame((stamp) => this.#frame(stamp));
  }

  /** @param {number} stamp */
  async #frame(stamp) {
    this.#isRequested = false;
    if (!this.#size) return;
    const passed = this.#isPlaying ? (stamp - (this.#lastStamp ?? stamp)) / 1000 : 0;
    [this.time, this.#lastStamp, this.#isStale] = [this.time + passed, stamp, false];
    const { canvas } = this;
    // Resizing clears a canvas, so it waits until there is something to put there.
    if (canvas.width !== this.#size[0] || canvas.height !== this.#size[1])
      [canvas.width, canvas.height] = this.#size;
    this.#framesWaiting++;
    const finished = this.draw(passed || STILL_DELTA);
    this.#request();
    await finished;
    this.#framesWaiting--;
    this.#request();
  }
}
