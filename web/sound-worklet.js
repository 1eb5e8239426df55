// Runs the mixer of src/app/web/sound_exports.cpp on the audio thread, where slow frames cannot
// starve it.

/**
 * @typedef {{memory: WebAssembly.Memory, _initialize: () => void} &
 *   Record<`sound_${string}`, (worklet?: number) => number>} Exports
 * @typedef {{
 *   AudioWorkletProcessor: new () => {port: MessagePort},
 *   registerProcessor: (name: string, processor: unknown) => void,
 * }} WorkletScope
 */

const { AudioWorkletProcessor, registerProcessor } = /** @type {WorkletScope} */ (/** @type {unknown} */ (globalThis));
const blockSize = 128;

registerProcessor('lowbeam', class extends AudioWorkletProcessor {
  #mix;
  #channels;

  /** @param {{processorOptions: {wasm: ArrayBuffer}}} options */
  constructor({ processorOptions }) {
    super();
    const core = /** @type {Exports} */ (new WebAssembly.Instance(new WebAssembly.Module(processorOptions.wasm)).exports);
    core._initialize();
    const worklet = core.sound_create();
    // Its memory never grows, so these views last.
    const { buffer } = core.memory;
    const scene = new Uint8Array(buffer, core.sound_scene(worklet));
    const block = new Float32Array(buffer, core.sound_block(worklet), 2 * blockSize);
    this.#channels = [block.subarray(0, blockSize), block.subarray(blockSize)];
    this.#mix = () => core.sound_mix(worklet);
    this.port.onmessage = ({ data }) => {
      scene.set(data);
      core.sound_take_scene(worklet);
    };
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    this.#mix();
    outputs[0][0].set(this.#channels[0]);
    outputs[0][1].set(this.#channels[1]);
    return true;
  }
});
