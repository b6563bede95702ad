// Draws cases in the browser's own WebGL, as examples/replay draws them on a driver.
"use strict";

/**
 * The fields are those of examples/replay/case.rs. Only floats are supported, as attributes and as
 * scalar or vector uniforms.
 * @typedef {object} Case
 * @property {string} spec
 * @property {string[]} [extensions]
 * @property {string} vertex
 * @property {string} fragment
 * @property {number} vertex_count
 * @property {boolean} [points]
 * @property {number} [targets]
 * @property {{test: "LESS" | "LEQUAL" | "GREATER" | "GEQUAL" | "EQUAL" | "NOTEQUAL" | "NEVER" | "ALWAYS", clear: number}} [depth]
 * @property {Record<string, number[][]>} [attributes]
 * @property {Record<string, number[]>} [uniforms]
 */

/** @typedef {WebGLRenderingContext | WebGL2RenderingContext} Context */

const SIDE = 16;

/** @param {Case} draw @returns {Context} */
function openContext(draw) {
  const canvas = document.createElement("canvas");
  const gl = draw.spec === "webgl1" ? canvas.getContext("webgl") : canvas.getContext("webgl2");
  if (!gl) throw new Error(`the browser has no ${draw.spec} context`);
  for (const name of draw.extensions ?? []) {
    if (!gl.getExtension(name)) throw new Error(`the browser lacks ${name}`);
  }
  gl.disable(gl.DITHER);
  gl.viewport(0, 0, SIDE, SIDE);
  return gl;
}

/** @param {Context} gl @param {Case} draw */
function useProgram(gl, draw) {
  const program = gl.createProgram();
  const stages = new Map([[gl.VERTEX_SHADER, draw.vertex], [gl.FRAGMENT_SHADER, draw.fragment]]);
  for (const [stage, source] of stages) {
    const shader = gl.createShader(stage);
    if (!shader) throw new Error("the context is lost");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  return program;
}

/** @param {Context} gl @param {WebGLProgram} program @param {Case} draw */
function setInputs(gl, program, draw) {
  for (const [name, columns] of Object.entries(draw.attributes ?? {})) {
    const first = gl.getAttribLocation(program, name);
    if (first < 0) continue;
    for (const [column, numbers] of columns.entries()) {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(first + column);
      gl.vertexAttribPointer(first + column, 4, gl.FLOAT, false, 0, 0);
    }
  }
  const setters = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv];
  for (const [name, numbers] of Object.entries(draw.uniforms ?? {})) {
    const set = setters[numbers.length - 1];
    if (!set) throw new Error(`this page cannot set ${name}`);
    set.call(gl, gl.getUniformLocation(program, name), numbers);
  }
}

/** @param {Context} gl @param {boolean[]} enabled */
function enableTargets(gl, enabled) {
  const buffers = enabled.map((isEnabled, at) => (isEnabled ? gl.COLOR_ATTACHMENT0 + at : gl.NONE));
  if (gl instanceof WebGL2RenderingContext) gl.drawBuffers(buffers);
  else if (buffers.length > 1) gl.getExtension("WEBGL_draw_buffers")?.drawBuffersWEBGL(buffers);
}

/** Binds a cleared framebuffer, and gives its colour textures. @param {Context} gl @param {Case} draw */
function makeTargets(gl, draw) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  const textures = Array.from({ length: draw.targets ?? 1 }, () => gl.createTexture());
  for (const [at, texture] of textures.entries()) {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIDE, SIDE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, texture, 0);
  }
  if (draw.depth) {
    const format = gl instanceof WebGL2RenderingContext ? gl.DEPTH_COMPONENT32F : gl.DEPTH_COMPONENT16;
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, format, SIDE, SIDE);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, buffer);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl[draw.depth.test]);
    gl.clearDepth(draw.depth.clear);
  }
  enableTargets(gl, textures.map(() => true));
  gl.clearColor(0.2, 0.4, 0.6, 0.8);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  return textures;
}

/**
 * WebGL refuses a draw to a target that has no output, so a draw to no pixels tells which have one.
 * @param {Context} gl @param {number} count @param {() => void} submit
 */
function targetsWithOutputs(gl, count, submit) {
  const found = [];
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 0, 0);
  for (let target = 0; target < count; target++) {
    enableTargets(gl, Array.from({ length: count }, (_, at) => at === target));
    submit();
    found.push(gl.getError() === gl.NO_ERROR);
  }
  gl.disable(gl.SCISSOR_TEST);
  return found;
}

/** Each target in turn from its bottom row, in base64. @param {Context} gl @param {WebGLTexture[]} textures */
function readTargets(gl, textures) {
  let text = "";
  const pixels = new Uint8Array(SIDE * SIDE * 4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  for (const texture of textures) {
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    text += String.fromCharCode(...pixels);
  }
  return btoa(text);
}

/** @param {Context} gl */
function requireNoError(gl) {
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`GL error 0x${error.toString(16)}`);
}

/** @param {Case} draw @returns {{pixels: string} | {log: string}} */
function answer(draw) {
  let gl;
  try {
    const context = (gl = openContext(draw));
    setInputs(gl, useProgram(gl, draw), draw);
    const textures = makeTargets(gl, draw);
    requireNoError(gl);
    const submit = () => context.drawArrays(draw.points ? context.POINTS : context.TRIANGLES, 0, draw.vertex_count);
    const written = targetsWithOutputs(gl, textures.length, submit);
    enableTargets(gl, written);
    if (written.includes(true)) submit();
    const pixels = readTargets(gl, textures);
    requireNoError(gl);
    return { pixels };
  } catch (error) {
    return { log: String(error) };
  } finally {
    // A page may have only a few contexts at once.
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

const { cases } = /** @type {{cases: Case[]}} */ (/** @type {unknown} */ (window));
document.getElementById("answers")?.append(JSON.stringify(cases.map(answer)));
