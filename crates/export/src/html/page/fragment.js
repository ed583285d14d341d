// Reads the settings in the address's fragment, such as #time=2&camera=0,1,3&set.speed=0.5.

/**
 * Settings that make no sense are left out, with a warning in the console.
 * @param {string} hash
 * @param {Show} show
 */
export function readFragment(hash, show) {
  const given = new URLSearchParams(hash.slice(1));
  const unused = new Set(given.keys());

  /** @type {(key: string, counts: number[], isSound?: (number: number) => boolean) => number[] | undefined} */
  const numbers = (key, counts, isSound = Number.isFinite) => {
    const parts = given
      .get(key)
      ?.split(',')
      .map((part) => SWITCHES.get(part) ?? (part.trim() ? Number(part) : NaN));
    if (!parts || !counts.includes(parts.length) || !parts.every(isSound)) return undefined;
    unused.delete(key);
    return parts;
  };
  /** @type {(degrees: number) => number} */
  const radians = (degrees) => (degrees * Math.PI) / 180;

  /** @type {(parameter: Parameter) => number[]} One number fills a vector, and three make an opaque colour. */
  const value = ({ name, type, default: own }) => {
    const parts = numbers(`set.${name}`, [1, own.length, type === 'color' ? 3 : 1]) ?? own;
    if (type === 'bool') return [+(parts[0] !== 0)];
    return own.map((_, at) => parts[at] ?? (type === 'color' && at === 3 ? 1 : parts[0]));
  };

  const [time, position] = [numbers('time', [1])?.[0], numbers('camera', [3])];
  const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const settings = {
    time: time ?? 0,
    isPlaying: Boolean(numbers('play', [1])?.[0] ?? (time === undefined && !isCalm)),
    hasControls: Boolean(numbers('controls', [1])?.[0] ?? true),
    viewpoint: {
      position: position ?? show.camera.position,
      target: numbers('target', [3]) ?? (position ? [0, 0, 0] : show.camera.target),
      fov: numbers('fov', [1], (angle) => angle > 0 && angle < 180)?.map(radians)[0] ?? show.camera.fov,
      ortho: numbers('ortho', [1], (length) => length > 0 && length < Infinity)?.[0],
    },
    rotate: numbers('rotate', [3])?.map(radians) ?? [0, 0, 0],
    translate: numbers('translate', [3]) ?? [0, 0, 0],
    background: [...(numbers('background', [3, 4]) ?? show.background).slice(0, 3), 1],
    values: show.material.manifest.parameters.map(value),
  };
  unused.forEach((key) => console.warn(`The address's ${key}=${given.get(key)} is not understood.`));
  return settings;
}

const SWITCHES = new Map([
  ['true', 1],
  ['on', 1],
  ['false', 0],
  ['off', 0],
]);
