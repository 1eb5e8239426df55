// Hands each frame's sound scene to the worklet that mixes it. Until the player's first gesture it
// does nothing, and downloads nothing.

/** @import { Engine } from './engine.js' */

const sampleRate = 48_000;
const fadeMs = 200;

export class Sound {
  #engine;
  #sceneBytes;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {MessagePort | null} */
  #port = null;
  #running = true;
  #sleepTimer = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#sceneBytes = engine.call('sound_scene_bytes');
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal
   */
  listen(canvas, signal) {
    // iOS counts a finger's lifting as the gesture, not its landing.
    for (const type of ['keydown', 'mousedown', 'touchend']) {
      canvas.addEventListener(type, () => this.wake(), { signal });
    }
    // A hidden page gets no more frames.
    document.addEventListener('visibilitychange', () => this.update(), { signal });
  }

  /** Starts the sound, or brings it back after a phone call or the like. Call it within a gesture. */
  wake() {
    // Escape, for one, is no gesture. Insecure pages have no worklets.
    if (navigator.userActivation?.hasBeenActive === false || !window.AudioWorkletNode) return;
    if (this.#context) {
      this.#resume();
      return;
    }
    const context = this.#context = new AudioContext({ sampleRate });
    context.addEventListener('statechange', () => this.#resume());
    this.#resume();
    this.#connect(context).catch((error) => {
      if (this.#context === context) console.warn(`Lowbeam has no sound: ${error.message}`);
    });
  }

  /** Call after each frame, and in place of one that is not drawn. */
  update() {
    if (!this.#port) return;
    const loopBytes = this.#engine.call('pack_new_loops');
    if (loopBytes >= 0) {
      const bytes = this.#engine.copy(this.#engine.call('packed_loops'), loopBytes);
      this.#port.postMessage({ kind: 'loops', bytes }, [bytes.buffer]);
    }
    const scene = this.#engine.copy(this.#engine.call('hear'), this.#sceneBytes);
    const running = scene[0] !== 0;
    if (running || this.#running) this.#port.postMessage({ kind: 'scene', bytes: scene });
    if (running === this.#running) return;
    this.#running = running;
    clearTimeout(this.#sleepTimer);
    if (running) this.#resume();
    // Once it has faded, a suspended context spares the battery.
    else this.#sleepTimer = setTimeout(() => this.#context?.suspend(), fadeMs);
  }

  close() {
    clearTimeout(this.#sleepTimer);
    this.#context?.close();
    this.#context = this.#port = null;
  }

  #resume() {
    // Refused during an interruption; the next gesture or change of state tries again.
    if (this.#running && this.#context?.state !== 'running') this.#context?.resume().catch(() => {});
  }

  /** @param {AudioContext} context */
  async #connect(context) {
    const [response] = await Promise.all([
      fetch(new URL('sound-core.wasm', import.meta.url)),
      context.audioWorklet.addModule(new URL('sound-worklet.js', import.meta.url)),
    ]);
    if (!response.ok) throw new Error(`its mixer could not be downloaded (${response.status})`);
    const wasm = await response.arrayBuffer();
    if (this.#context !== context) return;
    const node = new AudioWorkletNode(context, 'lowbeam', { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { wasm } });
    node.connect(context.destination);
    this.#port = node.port;
    this.update();
  }
}
