// Starts WebGPU, and joins the page's controls to the picture.

import { Camera } from './camera.js';
import { imageControl, valueControl } from './controls.js';
import { readFragment } from './fragment.js';
import { placement } from './matrix.js';
import { Player } from './player.js';
import { Renderer } from './renderer.js';
import { listenForSteering } from './steering.js';

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const root = document.documentElement;

/** @type {(heading: string, detail: string) => void} Puts the first fault in place of the picture. */
function fail(heading, detail) {
  if (root.dataset.state === 'failed') return;
  root.dataset.state = 'failed';
  find('#notice').hidden = false;
  find('#notice h2').textContent = heading;
  find('#notice p').textContent = detail;
}

/** @param {unknown} error */
function failToDraw(error) {
  console.error(error);
  fail('This material cannot be drawn', /** @type {Error} */ (error).message);
}

async function openDevice() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) {
    const advice = navigator.gpu
      ? 'The browser has it, but found no graphics card that it can use. Check that hardware acceleration is on.'
      : isSecureContext
        ? 'This browser does not have it. Try a recent Chrome, Edge, Firefox or Safari.'
        : 'Browsers allow it only over HTTPS, on localhost or from a file.';
    return fail('This page needs WebGPU', advice);
  }
  const device = await adapter.requestDevice({
    requiredLimits: {
      maxBufferSize: adapter.limits.maxBufferSize,
      maxTextureDimension2D: adapter.limits.maxTextureDimension2D,
    },
  });
  device.addEventListener('uncapturederror', ({ error }) => failToDraw(error));
  device.lost.then(() => fail('The graphics card stopped drawing', 'Reload the page to start again.'));
  return device;
}

/**
 * Fills the panel.
 * @param {Show} show
 * @param {Renderer} renderer
 * @param {Player} player
 * @returns {(values: number[][]) => void} Sets every parameter that is not a texture.
 */
function addParameters(show, { material, textures }, player) {
  const { parameters, textures: slots } = material.manifest;
  const ownTextures = new Map(material.textures);
  /** @type {Map<string | undefined, HTMLElement>} */
  const rows = new Map();
  const changed = () => {
    const isOwn =
      parameters.every(({ offset, default: own }) =>
        own.every((part, at) => Math.fround(part) === material.parameters[offset / 4 + at]),
      ) && slots.every(({ binding }) => material.textures.get(binding) === ownTextures.get(binding));
    find('#reset').ariaDisabled = `${isOwn}`;
    player.redraw();
  };

  const setters = parameters.map((parameter) => {
    /** @param {number[]} value */
    const set = (value) => {
      material.parameters.set(value, parameter.offset / 4);
      control.display(value);
      changed();
    };
    const control = valueControl(parameter, set);
    rows.set(parameter.name, control.row);
    return set;
  });
  const resetters = slots.map((slot) => {
    /** @param {GPUTexture | undefined} texture */
    const set = (texture) => {
      const last = material.textures.get(slot.binding);
      if (last !== ownTextures.get(slot.binding)) last?.destroy();
      if (texture) material.textures.set(slot.binding, texture);
      changed();
    };
    const control = imageControl(slot.name ?? '', slot.uri, (file) => textures.decode(file, slot).then(set));
    rows.set(slot.name, control.row);
    return () => {
      set(ownTextures.get(slot.binding));
      control.reset();
    };
  });

  find('#reset').onclick = () => {
    setters.forEach((set, at) => set(parameters[at].default));
    resetters.forEach((reset) => reset());
  };
  find('#parameters').append(...show.order.map((name) => rows.get(name)));
  find('#parameters').hidden = show.order.length === 0;
  return (values) => setters.forEach((set, at) => set(values[at]));
}

/**
 * Works the play button and the time's field.
 * @param {Player} player
 * @param {boolean} isAnimated
 * @returns {(isPlaying: boolean) => void}
 */
function addClock(player, isAnimated) {
  /** @param {boolean} isPlaying */
  const play = (isPlaying) => {
    player.isPlaying = isPlaying && isAnimated;
    find('#play').ariaLabel = player.isPlaying ? 'Pause' : 'Play';
  };
  find('#play').hidden = find('#clock').hidden = !isAnimated;
  find('#play').onclick = () => play(!player.isPlaying);
  find('#time').onpointerdown = find('#time').onbeforeinput = () => play(false);
  find('#time').oninput = () => {
    if (Number.isFinite(find('#time').valueAsNumber)) player.time = find('#time').valueAsNumber;
    player.redraw();
  };
  return play;
}

async function start() {
  /** @type {Show} */
  const show = JSON.parse(find('#show').textContent);
  /** @type {HTMLCanvasElement} */
  const canvas = find('canvas');
  let settings = readFragment(location.hash, show);
  let camera = new Camera(settings.viewpoint);
  root.classList.toggle('bare', !settings.hasControls);
  const device = await openDevice();
  if (!device) return;
  const renderer = await Renderer.create(
    device,
    /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu')),
    show,
  );

  const player = new Player(canvas, async (delta) => {
    if (root.dataset.state === 'failed') return void (player.isPlaying = false);
    const { time } = player;
    renderer.draw(
      { ...camera.uniforms([canvas.width, canvas.height]), time, delta_time: delta },
      settings.background,
    );
    if (player.isPlaying || document.activeElement !== find('#time'))
      find('#time').value = time.toFixed(time < 1000 ? 2 : 0);
    await device.queue.onSubmittedWorkDone();
    if (root.dataset.state === 'loading') root.dataset.state = 'ready';
  });
  const setValues = addParameters(show, renderer, player);
  const play = addClock(player, show.material.manifest.animated);
  const goHome = () => {
    camera = new Camera(settings.viewpoint);
    player.redraw();
  };
  const followFragment = () => {
    root.classList.toggle('bare', !settings.hasControls);
    renderer.material.transform = placement(settings.rotate, settings.translate);
    player.time = settings.time;
    play(settings.isPlaying);
    setValues(settings.values);
    goHome();
  };
  followFragment();

  addEventListener('hashchange', () => {
    settings = readFragment(location.hash, show);
    followFragment();
  });
  listenForSteering(canvas, (move) => {
    move(camera);
    player.redraw();
  });
  find('#home').onclick = canvas.ondblclick = goHome;
  find('#fold').onclick = () => (find('#fold').ariaExpanded = `${!root.classList.toggle('folded')}`);
  addEventListener('keydown', (event) => {
    if (event.target !== canvas && event.target !== document.body) return;
    if (event.key === ' ') play(!player.isPlaying);
    else if (event.key === 'Home') goHome();
    else return;
    event.preventDefault();
  });
}

addEventListener('unhandledrejection', ({ reason }) => failToDraw(reason));
start();
