// Vectors, and matrices stored column by column.

/** @typedef {number[]} Vector Three numbers. */
/** @typedef {number[]} Matrix Sixteen numbers. */

/** @type {(a: Vector, b: Vector, factor: number) => Vector} */
export const addScaled = (a, b, factor) => a.map((part, at) => part + b[at] * factor);

/** @type {(a: Matrix, b: Matrix) => Matrix} */
export const multiply = (a, b) =>
  b.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (at % 4)] * b[at - (at % 4) + k], 0));

/**
 * Turns about X, then Y, then Z, and then moves.
 * @param {Vector} angles In radians.
 * @param {Vector} translation
 * @returns {Matrix}
 */
export function placement(angles, translation) {
  const [cx, cy, cz] = angles.map(Math.cos);
  const [sx, sy, sz] = angles.map(Math.sin);
  const aboutX = [1, 0, 0, 0, 0, cx, sx, 0, 0, -sx, cx, 0, 0, 0, 0, 1];
  const aboutY = [cy, 0, -sy, 0, 0, 1, 0, 0, sy, 0, cy, 0, 0, 0, 0, 1];
  const aboutZ = [cz, sz, 0, 0, -sz, cz, 0, 0, 0, 0, 1, 0, ...translation, 1];
  return multiply(aboutZ, multiply(aboutY, aboutX));
}

/**
 * By Gauss-Jordan elimination.
 * @param {Matrix} matrix
 * @returns {Matrix}
 */
export function inverse(matrix) {
  const axes = [0, 1, 2, 3];
  const lines = axes.map((at) => [...matrix.slice(4 * at, 4 * at + 4), ...axes.map((k) => +(k === at))]);
  for (const at of axes) {
    const [pivot, ...others] = lines.splice(at).sort((a, b) => Math.abs(b[at]) - Math.abs(a[at]));
    const unit = pivot.map((part) => part / pivot[at]);
    lines.push(unit, ...others);
    lines.forEach((line, k) => (lines[k] = k === at ? line : addScaled(line, unit, -line[at])));
  }
  return lines.flatMap((line) => line.slice(4));
}
