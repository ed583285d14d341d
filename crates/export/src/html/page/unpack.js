// Reads the numbers that pack.rs wrote.

/** @param {string} base64 */
export function decodeBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Fills an array with a table's rows, one after another.
 * @template {Int32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint8Array<ArrayBuffer>} T
 * @param {Table} table
 * @param {new (length: number) => T} Numbers
 */
export async function unpack({ rows, columns, data }, Numbers) {
  const stream = new Blob([decodeBase64(data)]).stream().pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const numbers = new Numbers(rows * columns.length);
  let place = 0;
  columns.forEach((taps, column) => {
    const [lags, weights] = [0, 1].map((part) => Int32Array.from(taps, (tap) => tap[part]));
    for (let at = column; at < numbers.length; at += columns.length) {
      let code = 0;
      for (let shift = 0, byte = 128; byte > 127; shift += 7) {
        byte = bytes[place++];
        code |= (byte & 127) << shift;
      }
      let number = (code >>> 1) ^ -(code & 1);
      for (let tap = 0; tap < lags.length; tap++) {
        if (lags[tap] <= at) number += Math.imul(weights[tap], numbers[at - lags[tap]]);
      }
      numbers[at] = number;
    }
  });
  return numbers;
}

/** @param {PackedMesh} mesh */
export async function unpackMesh({ vertices, steps, indices }) {
  const whole = await unpack(vertices, Int32Array);
  // A column with no step holds the bits of its floats.
  const floats = new Float32Array(whole.buffer);
  for (let at = 0; at < whole.length; at++) {
    const step = steps[at % steps.length];
    if (step) floats[at] = whole[at] * step;
  }
  return { vertices: floats, indices: await unpack(indices, Int32Array) };
}

/** @param {PackedSlices} slices */
export async function unpackTexels({ texels, halfShift }) {
  if (halfShift === null) return unpack(texels, Uint8Array);
  return (await unpack(texels, Uint16Array)).map((half) => half << halfShift);
}
