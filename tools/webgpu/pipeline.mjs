// Makes a program's pipelines and bind groups from its reflection alone, with `layout: "auto"`.

/**
 * @typedef {{ type: string, size: number, location?: number, blend_index: number }} Port
 * @typedef {{ kind: string, group: number, binding: number, sampler_group: number | null }} Resource
 * @typedef {{ entry_point: string, group: number, binding: number, size: number }} Points
 * @typedef {object} Reflection
 * @property {Port[]} attributes
 * @property {Port[]} outputs
 * @property {{ type: string, size: number, binding?: number }[]} uniforms
 * @property {{ size: number, binding: number }[]} blocks
 * @property {{ size: number, binding: number }[]} default_blocks
 * @property {Resource[]} resources
 * @property {Points} [points]
 * @property {Record<string, number>} [webgpu_limits]
 * @property {GPUFeatureName[]} [webgpu_features]
 */

const PARAMETER_BYTES = 32;

/**
 * Any fault is a validation error of the device.
 * @param {GPUDevice} device
 * @param {Reflection} reflection
 * @param {GPUShaderModule} vertex
 * @param {GPUShaderModule} fragment
 */
export function bindProgram(device, reflection, vertex, fragment) {
  for (const points of reflection.points ? [undefined, reflection.points] : [undefined]) {
    const pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: {
        module: vertex,
        entryPoint: points?.entry_point ?? "vertex_main",
        buffers: [{ arrayStride: 16, stepMode: points ? "instance" : "vertex", attributes: attributes(reflection) }],
      },
      fragment: { module: fragment, targets: targets(reflection) },
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
    });
    for (const [group, entries] of groups(device, reflection, points)) {
      device.createBindGroup({
        layout: pipeline.getBindGroupLayout(group),
        entries: [...entries].map(([binding, resource]) => ({ binding, resource })),
      });
    }
  }
}

/**
 * @template T
 * @param {string} type as GL names it
 * @param {{ float: T, sint: T, uint: T }} choices
 */
function byScalar(type, choices) {
  if (type.startsWith("UNSIGNED")) return choices.uint;
  return type.startsWith("INT") ? choices.sint : choices.float;
}

/** @param {Port} port */
function locations({ type, size, location }) {
  if (location === undefined) return [];
  const columns = Number(/MAT(\d)/.exec(type)?.[1] ?? 1);
  return Array.from({ length: size * columns }, (_, at) => location + at);
}

/** @param {Reflection} reflection */
function attributes(reflection) {
  /** @type {GPUVertexAttribute[]} */
  const list = [];
  for (const port of reflection.attributes) {
    const format = byScalar(port.type, /** @type {const} */ ({ float: "float32x4", sint: "sint32x4", uint: "uint32x4" }));
    for (const shaderLocation of locations(port)) list.push({ shaderLocation, format, offset: 0 });
  }
  return list;
}

/** @param {Reflection} reflection */
function targets(reflection) {
  /** @type {(GPUColorTargetState | null)[]} */
  const list = [];
  for (const port of reflection.outputs) {
    // Eight of these fit in the bytes that every device has for a sample.
    const format = byScalar(port.type, /** @type {const} */ ({ float: "r8unorm", sint: "rgba8sint", uint: "rgba8uint" }));
    for (const location of locations(port)) list[location] = { format };
  }
  return Array.from(list, (target) => target ?? null);
}

/**
 * @param {GPUDevice} device
 * @param {Reflection} reflection
 * @param {Points | undefined} points
 */
function groups(device, reflection, points) {
  /** @type {Map<number, Map<number, GPUBindingResource>>} */
  const all = new Map();
  /** @type {(group: number, binding: number, resource: GPUBindingResource) => void} */
  const bind = (group, binding, resource) => {
    all.set(group, (all.get(group) ?? new Map()).set(binding, resource));
  };
  /** @param {number} size */
  const buffer = (size) => ({ buffer: device.createBuffer({ size, usage: GPUBufferUsage.UNIFORM }) });

  for (const { kind, group, binding, sampler_group } of reflection.resources) {
    if (kind === "parameters") {
      bind(group, binding, buffer(PARAMETER_BYTES));
    } else if (kind === "buffer") {
      const block = [...reflection.default_blocks, ...reflection.blocks].find((it) => it.binding === binding);
      if (!block) throw new Error(`no block has binding ${binding}`);
      bind(group, binding, buffer(block.size));
    } else {
      const uniform = reflection.uniforms.find(
        (it) => it.binding !== undefined && it.binding <= binding && binding < it.binding + it.size,
      );
      if (!uniform) throw new Error(`no sampler has binding ${binding}`);
      bind(group, binding, texture(device, uniform.type));
      const compare = uniform.type.includes("SHADOW") ? "less-equal" : undefined;
      if (sampler_group !== null) bind(sampler_group, binding, device.createSampler({ compare }));
    }
  }
  if (points) bind(points.group, points.binding, buffer(points.size));
  return all;
}

/**
 * @param {GPUDevice} device
 * @param {string} type of the sampler
 */
function texture(device, type) {
  const views = /** @type {const} */ ([["CUBE", "cube"], ["3D", "3d"], ["ARRAY", "2d-array"]]);
  const dimension = views.find(([word]) => type.includes(word))?.[1] ?? "2d";
  const color = byScalar(type, /** @type {const} */ ({ float: "rgba8unorm", sint: "rgba8sint", uint: "rgba8uint" }));
  const made = device.createTexture({
    size: [1, 1, dimension === "cube" ? 6 : 1],
    dimension: dimension === "3d" ? "3d" : "2d",
    format: type.includes("SHADOW") ? "depth32float" : color,
    usage: GPUTextureUsage.TEXTURE_BINDING,
  });
  return made.createView({ dimension });
}
