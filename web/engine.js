// The WebAssembly module, and the calls that src/app/web/exports.cpp offers.
import createModule from './engine-core.js';
import { wasmBytes } from './build-info.js';

/**
 * @typedef {{
 *   ccall: (name: string, returns: string | null, types: string[], values: unknown[]) => unknown,
 *   UTF8ToString: (pointer: number) => string,
 *   HEAPU8: Uint8Array,
 *   specialHTMLTargets: Record<string, HTMLCanvasElement>,
 *   preinitializedWebGPUDevice?: GPUDevice,
 *   shaders?: Shaders,
 *   [exported: `_page_${string}`]: (...values: unknown[]) => number,
 * }} Core
 */

/** @typedef {Record<string, string>} Shaders By file name. */

/**
 * Each API's are fetched once, and only if it is used.
 * @param {'webgpu' | 'webgl2'} api
 * @returns {Promise<Shaders>}
 */
export async function loadShaders(api) {
  return (await import(`./shaders-${api}.js`)).default;
}

/**
 * Compiles while it downloads, whatever type the host serves it as.
 * @param {(share: number) => void} onProgress
 */
async function compile(onProgress) {
  const response = await fetch(new URL('engine-core.wasm', import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`The game could not be downloaded (${response.status}).`);
  }
  let received = 0;
  const counted = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      onProgress(received / wasmBytes);
      stream.enqueue(chunk);
    },
  }));
  return WebAssembly.compileStreaming(
    new Response(counted, { headers: { 'Content-Type': 'application/wasm' } }),
  );
}

/** The bits of what `Engine.frame` returns. */
export const Outcome = { drew: 1, togglesFullscreen: 2, savesPicture: 4, keepsFile: 8, opensFile: 16, failed: 32 };

export class Engine {
  #core;
  #page;

  /** @param {(share: number) => void} onProgress */
  static async load(onProgress) {
    const compiled = await compile(onProgress);
    /** @type {Core} */
    const core = await new Promise((resolve, reject) => {
      createModule({
        /**
         * @param {WebAssembly.Imports} imports
         * @param {(instance: WebAssembly.Instance) => void} accept
         */
        instantiateWasm(imports, accept) {
          WebAssembly.instantiate(compiled, imports).then(accept, reject);
        },
      }).then(resolve, reject);
    });
    return new Engine(core);
  }

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    this.#page = core.ccall('page_create', 'number', [], []);
  }

  /** The least time that should pass between frames. */
  frameIntervalS() {
    return this.#core._page_frame_interval_s(this.#page);
  }

  /**
   * @param {number} elapsedS
   * @param {number} lastFrameMs
   */
  frame(elapsedS, lastFrameMs) {
    return this.#core._page_frame(this.#page, elapsedS, lastFrameMs);
  }

  /**
   * @param {string} name
   * @param {...(string | number | boolean)} values
   */
  call(name, ...values) {
    // Most calls have no text for `ccall` to copy.
    if (!values.some((value) => typeof value === 'string')) return this.#core[`_page_${name}`](this.#page, ...values);
    const all = [this.#page, ...values];
    const types = all.map((value) => typeof value === 'string' ? 'string' : 'number');
    return Number(this.#core.ccall(`page_${name}`, 'number', types, all));
  }

  /**
   * For a call that returns text.
   * @param {string} name
   * @param {...(string | number | boolean)} values
   */
  ask(name, ...values) {
    return this.#core.UTF8ToString(this.call(name, ...values));
  }

  /**
   * For a call that can fail.
   * @param {string} name
   * @param {...(string | number | boolean)} values
   */
  attempt(name, ...values) {
    const failure = this.ask(name, ...values);
    if (failure) throw new Error(failure);
  }

  /**
   * @param {number} pointer
   * @param {number} bytes
   */
  copy(pointer, bytes) {
    return this.#core.HEAPU8.slice(pointer, pointer + bytes);
  }

  /**
   * @param {number} pointer
   * @param {Uint8Array} bytes
   */
  paste(pointer, bytes) {
    this.#core.HEAPU8.set(bytes, pointer);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Shaders} shaders
   * @param {GPUDevice} [device]
   */
  aimAt(canvas, shaders, device) {
    this.#core.shaders = shaders;
    this.#core.specialHTMLTargets['!canvas'] = canvas;
    this.#core.preinitializedWebGPUDevice = device;
  }
}
