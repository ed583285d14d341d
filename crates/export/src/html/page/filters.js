// Passes that make one texture from another.

export class Filters {
  /** @type {Map<string, GPURenderPipeline>} */
  #pipelines = new Map();

  /**
   * @param {GPUDevice} device
   * @param {string} code
   */
  constructor(device, code) {
    this.device = device;
    this.module = device.createShaderModule({ code });
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {string} entryPoint
   * @param {GPUTextureView} source
   * @param {{view: GPUTextureView, format: GPUTextureFormat, depthSlice?: number}} target
   * @param {number} instance The slice to fill, or whatever else the entry point takes it for.
   */
  run(encoder, entryPoint, source, { view, format, depthSlice }, instance) {
    const { device, module } = this;
    const key = `${entryPoint} ${format}`;
    const pipeline =
      this.#pipelines.get(key) ??
      device.createRenderPipeline({
        layout: 'auto',
        vertex: { module, entryPoint: 'vertex' },
        fragment: { module, entryPoint, targets: [{ format }] },
      });
    this.#pipelines.set(key, pipeline);
    const entries = [{ binding: 0, resource: source }];
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, depthSlice, loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3, 1, 0, instance);
    pass.end();
  }
}
