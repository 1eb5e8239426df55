import { watchDisplay } from './display.js';
import { loadShaders, Outcome } from './engine.js';
import { fromAddress, fromFiles, handOver, listenToDrops, open, pickFiles } from './files.js';
import { openWebGl, openWebGpu, requestWebGpuDevice } from './graphics.js';
import { hasGamepad, listenToKeys, listenToPointers, pollGamepads, Rumble } from './input.js';
import { Sound } from './sound.js';

/** @import { Engine } from './engine.js' */
/** @import { Graphics } from './graphics.js' */
/** @import { Controls, MountOptions, Settings, Stats } from './lowbeam.js' */

const framesBetweenTimings = 120;
const longestAdvanceS = 3600;
// A display's frames come a little early or late, and one that is nearly due must not be skipped.
const frameSlackMs = 4;
const longestHoldMs = 600;

/** Lets the browser deliver whatever has come. */
export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * @param {Engine} engine
 * @param {Settings} settings
 */
export function applySettings(engine, settings) {
  for (const [name, value] of Object.entries(settings)) {
    const flag = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (value !== undefined) engine.attempt('set_option', flag, String(value).slice(0, 100));
  }
}

/** A world running on a canvas. `mount` makes one. */
export class Game {
  /** While true, the picture is drawn but time stands still. */
  paused = false;

  #engine;
  #canvas;
  #options;
  #sound;
  #rumble = new Rumble();
  /** @type {Graphics | null} */
  #graphics = null;
  #listening = new AbortController();
  #isVisible = () => false;
  #hasSeenGamepad = hasGamepad();
  #destroyed = false;
  #request = 0;
  #lastFrameMs = 0;
  #frames = 0;
  #timing = false;
  #frameMs = 0;
  #firstFrameMs = 0;
  #opening = Promise.resolve();

  /**
   * @internal
   * @param {Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {MountOptions} options
   */
  constructor(engine, canvas, options) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.#options = options;
    this.#sound = new Sound(engine);
    this.paused = options.paused ?? false;
  }

  /** A canvas keeps its first API for life, so falling back to WebGL2 puts a copy in its place. */
  get canvas() {
    return this.#canvas;
  }

  /**
   * Changes settings during the drive. Throws an Error that names any that is wrong.
   * @param {Settings} settings
   */
  set(settings) {
    applySettings(this.#running(), settings);
  }

  /**
   * Changes to the car file or glTF model at an address. Rejects with an Error that gives the cause.
   * @param {string} address
   */
  openCar(address) {
    return this.#inTurn(() => open(() => this.#running(), fromAddress(address), 'car'));
  }

  /**
   * Starts a new drive in the world at an address. Rejects with an Error that gives the cause.
   * @param {string} address
   */
  openWorld(address) {
    return this.#inTurn(() => open(() => this.#running(), fromAddress(address), 'world'));
  }

  /**
   * Drives on at once, without drawing: by `controls` if they are given, or else as before.
   * @param {number} seconds
   * @param {Controls} [controls]
   */
  advance(seconds, controls) {
    const { steer = 0, throttle = 0, brake = 0, handbrake = false } = controls ?? {};
    if (!(seconds >= 0 && seconds <= longestAdvanceS)) {
      throw new RangeError(`seconds: expected a number from 0 to ${longestAdvanceS}`);
    }
    if (!(Math.abs(steer) <= 1 && [throttle, brake].every((pedal) => pedal >= 0 && pedal <= 1))) {
      throw new RangeError('expected steer from -1 to 1, and throttle and brake from 0 to 1');
    }
    this.#running().call('advance', seconds, controls !== undefined, steer, throttle, brake, Boolean(handbrake));
  }

  /** @returns {Stats} */
  stats() {
    return { ...JSON.parse(this.#running().ask('stats')), first_frame_ms: this.#firstFrameMs, gpu_ms: {} };
  }

  /** Stops the game and frees its GPU memory. The canvas can then be mounted again. */
  destroy() {
    if (this.#destroyed) return;
    this.#destroyed = true;
    cancelAnimationFrame(this.#request);
    this.#listening.abort();
    this.#sound.close();
    this.#engine.call('destroy');
    this.#graphics?.close();
    this.#graphics = null;
  }

  /**
   * Rejects if neither API can be had.
   * @internal
   * @param {GPUDevice | null} device
   */
  async start(device) {
    this.#listen();
    if (!await this.#open(device)) {
      throw new Error('Lowbeam needs WebGPU or WebGL2, and this browser offers neither. ' +
        'Turning on hardware acceleration, or a newer browser, should help.');
    }
    this.#tick(performance.now());
    this.#workWhileWaiting();
  }

  /** What is built while the shaders compile is spared the first seconds of play. */
  async #workWhileWaiting() {
    // With WebGL2 the browser's next paint blocks until the first frame is done, so this cannot yield.
    // The driver's compiling for that frame takes longer than this work does.
    const yieldsFromMs = performance.now() + (this.#graphics?.api === 'webgl2' ? longestHoldMs : 0);
    while (!this.#destroyed && this.#firstFrameMs === 0 && this.#engine.call('work_ahead')) {
      if (performance.now() >= yieldsFromMs) await nextTask();
    }
  }

  #running() {
    if (this.#destroyed) throw new Error('This game has been destroyed.');
    return this.#engine;
  }

  /**
   * The engine gathers the files of one thing at a time.
   * @param {() => Promise<void>} opening
   */
  #inTurn(opening) {
    const opened = this.#opening.then(opening);
    this.#opening = opened.catch(() => {});
    return opened;
  }

  /** @param {Promise<Map<string, File>>} given By the player, who is told of any fault. */
  async #openFiles(given) {
    try {
      const source = fromFiles(await given);
      await this.#inTurn(() => open(() => this.#running(), source));
      this.#canvas.focus({ preventScroll: true });
    } catch (error) {
      if (!this.#destroyed) this.#engine.call('notify', /** @type {Error} */ (error).message.slice(0, 400));
    }
  }

  /** @param {number} outcome Of the frame that has just been drawn. */
  #runErrands(outcome) {
    const engine = this.#engine;
    if (outcome & Outcome.opensFile) this.#openFiles(pickFiles());
    if (outcome & Outcome.keepsFile) {
      const bytes = engine.call('take_kept_file');
      handOver(engine.ask('kept_name'), engine.copy(engine.call('kept_bytes'), bytes));
    }
    // Now, since the canvas is cleared once the browser has shown it.
    if (outcome & Outcome.savesPicture) this.#canvas.toBlob((picture) => picture && handOver('lowbeam.png', picture));
    if (outcome & Outcome.togglesFullscreen) {
      (document.fullscreenElement ? document.exitFullscreen() : this.#canvas.requestFullscreen())
        .catch(() => {}); // a gamepad's press does not count as a gesture
    }
  }

  #listen() {
    this.#listening.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    listenToKeys(this.#engine, this.#canvas, signal);
    listenToPointers(this.#engine, this.#canvas, signal);
    listenToDrops(this.#canvas, (files) => this.#openFiles(files), signal);
    this.#sound.listen(this.#canvas, signal);
    window.addEventListener('gamepadconnected', () => this.#hasSeenGamepad = true, { signal });
    this.#isVisible = watchDisplay(this.#engine, this.#canvas, signal);
  }

  #replaceCanvas() {
    const copy = /** @type {HTMLCanvasElement} */ (this.#canvas.cloneNode(true));
    const focused = document.activeElement === this.#canvas;
    this.#canvas.replaceWith(copy);
    this.#canvas = copy;
    if (focused) copy.focus({ preventScroll: true });
    this.#listen();
  }

  /** @param {GPUDevice | null} device */
  async #open(device) {
    const wgsl = device && await loadShaders('webgpu');
    let graphics = device && wgsl && openWebGpu(this.#running(), this.#canvas, wgsl, device);
    if (!graphics) {
      device?.destroy();
      const glsl = await loadShaders('webgl2');
      graphics = openWebGl(this.#running(), this.#canvas, glsl);
      if (!graphics) {
        this.#replaceCanvas();
        graphics = openWebGl(this.#engine, this.#canvas, glsl);
      }
    }
    this.#graphics = graphics;
    graphics?.ended.then((how) => this.#recover(graphics, how));
    return graphics !== null;
  }

  /**
   * @param {Graphics} ended
   * @param {'lost' | 'broken'} how
   */
  async #recover(ended, how) {
    if (this.#graphics !== ended) return;
    this.#graphics = null;
    const tryAgain = this.#engine.call('lose_device') && how === 'lost';
    ended.close();
    if (ended.api === 'webgl2' && !tryAgain) {
      this.#fail('The graphics keep failing on this device. Reloading the page may help.');
      return;
    }
    const device = ended.api === 'webgpu' && tryAgain ? await requestWebGpuDevice() : null;
    const reusable = await ended.canReuseCanvas();
    if (this.#destroyed) {
      device?.destroy();
      return;
    }
    if (!reusable) this.#replaceCanvas();
    const opened = await this.#open(device).catch(() => false);
    if (!opened && !this.#destroyed) this.#fail('The graphics were lost and could not be restarted.');
  }

  /** @param {string} message */
  #fail(message) {
    this.destroy();
    (this.#options.onError ?? reportError)(new Error(message));
  }

  /** @param {number} nowMs */
  #tick(nowMs) {
    this.#request = requestAnimationFrame((next) => this.#tick(next));
    const engine = this.#engine, graphics = this.#graphics;
    // The first frame compiles the shaders, and frames queued behind it would only delay it.
    const compiling = this.#timing && this.#firstFrameMs === 0;
    if (!graphics || compiling || !this.#isVisible()) {
      this.#sound.update();
      return;
    }
    if (this.#hasSeenGamepad && pollGamepads(engine)) this.#sound.wake();
    const elapsedMs = Math.max(0, nowMs - this.#lastFrameMs);
    if (elapsedMs + frameSlackMs < engine.frameIntervalS() * 1000) return;
    this.#lastFrameMs = nowMs;

    const startMs = performance.now();
    const outcome = engine.frame(this.paused ? 0 : elapsedMs / 1000, this.#frameMs);
    if (outcome & Outcome.failed) {
      console.warn(engine.ask('failure'));
      this.#recover(graphics, 'broken');
      return;
    }
    this.#sound.update();
    if (this.#hasSeenGamepad) this.#rumble.update(engine, nowMs);
    if (outcome & Outcome.drew && this.#frames++ % framesBetweenTimings === 0) this.#time(graphics, startMs);
    if (outcome > Outcome.drew) this.#runErrands(outcome);
  }

  /**
   * @param {Graphics} graphics
   * @param {number} startMs
   */
  async #time(graphics, startMs) {
    if (this.#timing) return;
    this.#timing = true;
    await graphics.finished();
    this.#timing = false;
    this.#frameMs = performance.now() - startMs;
    if (this.#firstFrameMs > 0) return;
    this.#firstFrameMs = Math.round(performance.now());
    this.#options.onFirstFrame?.();
  }
}
