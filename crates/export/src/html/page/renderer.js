// Draws one frame: the scenery, the material over it, and the 8-bit picture of both.

import { Drawable, TARGET } from './drawable.js';
import { Filters } from './filters.js';
import { Textures } from './textures.js';

/** The instance index that makes the `display` filter show a picture as it is. */
const OPAQUE_LOOK = 0;

export class Renderer {
  /** @type {Record<string, GPUTexture>} All that has the canvas's size. */
  #targets = {};
  /** @type {GPUTexture | undefined} */
  environment;

  /**
   * @param {GPUDevice} device
   * @param {GPUCanvasContext} context
   * @param {Show} show
   */
  static async create(device, context, show) {
    const [material, ...scenery] = await Promise.all(
      [show.material, ...show.scenery].map((model) => Drawable.create(device, model)),
    );
    scenery.forEach((prop, at) => {
      prop.transform = show.scenery[at].transform;
      prop.parameters.set(show.scenery[at].parameters);
    });
    const renderer = new Renderer(device, context, show, material, scenery);
    for (const [at, texture] of material.manifest.textures.entries()) {
      material.textures.set(texture.binding, await renderer.textures.embedded(show.images[at], texture));
    }
    if (show.environment)
      renderer.environment = await renderer.textures.embedded(show.environment, { viewDimension: 'cube' });
    return renderer;
  }

  /**
   * @param {GPUDevice} device
   * @param {GPUCanvasContext} context
   * @param {Show} show
   * @param {Drawable} material
   * @param {Drawable[]} scenery
   */
  constructor(device, context, show, material, scenery) {
    this.device = device;
    this.context = context;
    this.material = material;
    this.scenery = scenery;
    this.filters = new Filters(device, show.filters);
    this.textures = new Textures(this.filters, show.arrangements);
    this.constants = {
      ...material.manifest.preview.lighting,
      bounds_min: show.bounds[0],
      bounds_max: show.bounds[1],
    };
    this.readsScene = material.manifest.bindGroups[0].entries.some(({ role }) => role.startsWith('scene-'));
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  }

  /**
   * @param {Uniforms} changing The camera and the clock.
   * @param {number[]} background
   */
  draw(changing, background) {
    const screen = this.context.getCurrentTexture();
    const { samples, depths, color, ...scene } = this.#targetsFor([screen.width, screen.height]);
    const uniforms = { ...this.constants, ...changing };
    const encoder = this.device.createCommandEncoder();

    /** @type {(drawables: Drawable[], result: GPUTexture, loadOp: GPULoadOp, storeOp: GPUStoreOp) => void} */
    const drawAll = (drawables, result, loadOp, storeOp) => {
      const pass = encoder.beginRenderPass({
        colorAttachments: [
          {
            view: samples.createView(),
            resolveTarget: result.createView(),
            clearValue: background,
            loadOp,
            storeOp,
          },
        ],
        depthStencilAttachment: {
          view: depths.createView(),
          depthClearValue: 0,
          depthLoadOp: loadOp,
          depthStoreOp: storeOp,
        },
      });
      drawables.forEach((drawable) =>
        drawable.draw(pass, uniforms, { ...scene, environment: this.environment }),
      );
      pass.end();
    };
    /** @type {(entryPoint: string, source: GPUTexture, target: GPUTexture, instance: number) => void} */
    const filter = (entryPoint, source, target, instance) =>
      this.filters.run(
        encoder,
        entryPoint,
        source.createView(),
        { view: target.createView(), format: target.format },
        instance,
      );

    if (this.readsScene) {
      drawAll(this.scenery, scene['scene-color'], 'clear', 'store');
      filter('farthest', depths, scene['scene-depth'], 0);
      drawAll([this.material], color, 'load', 'discard');
    } else {
      drawAll([...this.scenery, this.material], color, 'clear', 'discard');
    }
    filter('display', color, screen, OPAQUE_LOOK);
    this.device.queue.submit([encoder.finish()]);
  }

  /** @param {number[]} size */
  #targetsFor(size) {
    const { color } = this.#targets;
    if (color?.width === size[0] && color.height === size[1]) return this.#targets;
    Object.values(this.#targets).forEach((texture) => texture.destroy());
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    /** @type {(format: GPUTextureFormat, sampleCount?: number) => GPUTexture} */
    const target = (format, sampleCount) => this.device.createTexture({ size, format, sampleCount, usage });
    return (this.#targets = {
      samples: target(TARGET.color, TARGET.samples),
      depths: target(TARGET.depth, TARGET.samples),
      color: target(TARGET.color),
      ...(this.readsScene && { 'scene-color': target(TARGET.color), 'scene-depth': target('r32float') }),
    });
  }
}
