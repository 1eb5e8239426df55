// Runs the mixer of src/app/web/sound_exports.cpp on the audio thread, where slow frames cannot
// starve it.

/**
 * @typedef {{memory: WebAssembly.Memory, _initialize: () => void} &
 *   Record<`sound_${string}`, (...values: number[]) => number>} Exports
 * @typedef {{
 *   AudioWorkletProcessor: new () => {port: MessagePort},
 *   registerProcessor: (name: string, processor: unknown) => void,
 * }} WorkletScope
 */

const { AudioWorkletProcessor, registerProcessor } = /** @type {WorkletScope} */ (/** @type {unknown} */ (globalThis));
const blockSize = 128;

registerProcessor('lowbeam', class extends AudioWorkletProcessor {
  #core;
  #worklet;
  /** @type {Float32Array[]} */
  #channels = [];

  /** @param {{processorOptions: {wasm: ArrayBuffer}}} options */
  constructor({ processorOptions }) {
    super();
    const imports = { env: { emscripten_notify_memory_growth: () => this.#channels = [] } };
    this.#core = /** @type {Exports} */ (new WebAssembly.Instance(new WebAssembly.Module(processorOptions.wasm), imports).exports);
    this.#core._initialize();
    this.#worklet = this.#core.sound_create();
    this.port.onmessage = ({ data }) => this.#take(data.kind, data.bytes);
  }

  /**
   * @param {'scene' | 'loops'} kind
   * @param {Uint8Array} bytes
   */
  #take(kind, bytes) {
    const pointer = this.#core[`sound_${kind}`](this.#worklet, bytes.length);
    new Uint8Array(this.#core.memory.buffer).set(bytes, pointer);
    this.#core[`sound_take_${kind}`](this.#worklet);
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    const pointer = this.#core.sound_mix(this.#worklet);
    if (this.#channels.length === 0) {
      const block = new Float32Array(this.#core.memory.buffer, pointer, 2 * blockSize);
      this.#channels = [block.subarray(0, blockSize), block.subarray(blockSize)];
    }
    outputs[0][0].set(this.#channels[0]);
    outputs[0][1].set(this.#channels[1]);
    return true;
  }
});
