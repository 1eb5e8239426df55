// Lowbeam in any page: `const game = await mount(canvas, { gloom: 0.6 })`.
import { Engine, loadShaders } from './engine.js';
import { fromAddress, isAddress, open } from './files.js';
import { applySettings, Game, nextTask } from './game.js';
import { requestWebGpuDevice } from './graphics.js';

export { Game };

/**
 * What can change during a drive.
 * @typedef {object} Settings
 * @property {string} [time] HH:MM.
 * @property {number} [rain] From 0 to 1.
 * @property {number} [timeScale] How fast the clock runs, up to 3600; 0 stops it.
 * @property {'steady' | 'changing' | 'storm'} [weather]
 * @property {boolean} [flashes] Whether lightning flashes, and lamps flicker.
 * @property {number} [gloom] From 0 to 1: how far the fog closes in.
 * @property {number} [volume] From 0 to 1, as are the three below.
 * @property {number} [engineVolume]
 * @property {number} [effectsVolume]
 * @property {number} [ambienceVolume]
 * @property {string} [car] A built-in car's name. `mount` also takes the address of a car file or a glTF model.
 * @property {string} [paint] A name such as red, or #rrggbb.
 * @property {string} [assists] arcade, simulation, none, or a list of abs, traction, stability and counter-steer.
 * @property {'automatic' | 'manual'} [gears]
 * @property {boolean} [steadyCamera] No roll, shake or widening view.
 * @property {number} [brightness] From 0.5 to 2.5.
 * @property {'metric' | 'imperial'} [units]
 * @property {'normal' | 'large' | 'largest'} [textSize]
 * @property {boolean} [autopilot]
 * @property {boolean} [highBeam]
 * @property {'auto' | 'eco' | 'low' | 'medium' | 'high'} [quality]
 * @property {'chase' | 'far' | 'bonnet' | 'bumper' | 'orbit' | 'front' | 'rear' | 'side' | 'verge' | 'above' | 'showroom'} [camera]
 */

/**
 * @typedef {object} StartOptions
 * @property {string} [world] A built-in world's name, or the address of a world's file or folder.
 * @property {number} [seed] Varies the scatter and the autopilot's route.
 * @property {number} [traffic] How many other cars there are.
 * @property {'webgpu' | 'webgl2'} [api] With `webgl2`, WebGPU is not tried.
 * @property {boolean} [adapt] With false it keeps one tier, full resolution and every frame.
 * @property {boolean} [hud] With false it draws no dial, hints or menu.
 * @property {boolean} [title] With true it starts at the title, and not at the wheel.
 * @property {boolean} [save] With true it keeps progress and settings in the browser's storage.
 * @property {boolean} [paused]
 * @property {(share: number) => void} [onProgress] The download, from 0 to 1.
 * @property {() => void} [onFirstFrame]
 * @property {(error: Error) => void} [onError] The game has stopped for good.
 */

/** @typedef {Settings & StartOptions} MountOptions */

/**
 * @typedef {object} Controls
 * @property {number} [steer] From -1, full right, to 1, full left.
 * @property {number} [throttle] From 0 to 1.
 * @property {number} [brake] From 0 to 1.
 * @property {boolean} [handbrake]
 */

/**
 * The fields of `lowbeam bench` and `lowbeam sim` so far. Those of the GPU are absent while it is lost.
 * @typedef {{
 *   api?: 'webgpu' | 'webgl2', device?: string, car: string, heap_bytes: number, frames: number, quality: string,
 *   render_scale: number, in_menu: boolean, first_frame_ms: number, cpu_ms?: number,
 *   cpu_p99_ms?: number, frame_ms?: number, gpu_ms: Record<string, number>, draws?: number,
 *   pipelines?: number, buffer_writes?: number, occluded_fraction?: number, gpu_bytes?: number,
 *   seconds: number, distance_m: number, off_road_s: number, impacts: number, resets: number,
 *   state_hash: string, world: string, notice: string, screen: string, buttons: Record<string, [number, number]>,
 * }} Stats
 */

/** @param {HTMLCanvasElement} canvas */
function prepare(canvas) {
  if (!canvas.hasAttribute('tabindex')) canvas.tabIndex = 0;
  canvas.style.touchAction = 'none';
  // Without this a canvas that CSS does not size would grow each time its pixels were set.
  canvas.style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;
  canvas.style.contain = 'size';
}

/** @param {MountOptions} options */
async function startEngine(options) {
  // eslint-disable-next-line no-unused-vars -- the rest are the engine's settings
  const { world = '', adapt = true, hud = true, save = false, onProgress = () => {}, api, paused, onFirstFrame, onError, ...settings } = options;
  /** @type {Navigator & {deviceMemory?: number}} */
  const { deviceMemory = 0, hardwareConcurrency = 0 } = navigator;
  const engine = await Engine.load(onProgress);
  if (settings.car && isAddress(settings.car)) {
    await open(() => engine, fromAddress(settings.car), 'car');
    delete settings.car;
  }
  applySettings(engine, settings);
  if (isAddress(world)) await open(() => engine, fromAddress(world), 'world');
  engine.attempt('start', String(world).slice(0, 100), matchMedia('(pointer: coarse)').matches, deviceMemory, hardwareConcurrency, Boolean(document.fullscreenEnabled), adapt, hud, save);
  return engine;
}

/**
 * Once there is a GPU its shaders come first, and the painting is done while they compile.
 * @param {Promise<unknown>} request
 * @param {Engine} engine
 */
async function paintUntil(request, engine) {
  const isAnswered = await Promise.race([request.then(() => true), nextTask()]);
  if (!isAnswered) engine.call('paint_ahead');
  return engine;
}

/**
 * Starts a world on a canvas, which follows whatever size the page gives it. Rejects with an Error
 * whose message can be shown to a player.
 * @param {HTMLCanvasElement} canvas
 * @param {MountOptions} [options]
 * @returns {Promise<Game>}
 */
export async function mount(canvas, options = {}) {
  const { api = 'webgpu' } = options;
  if (!(canvas instanceof HTMLCanvasElement)) throw new TypeError('mount needs a canvas element');
  if (api !== 'webgpu' && api !== 'webgl2') throw new Error('api: expected webgpu or webgl2');

  // A browser takes a while to wake its GPU, and the world is built and painted meanwhile.
  const request = api === 'webgpu' ? requestWebGpuDevice() : Promise.resolve(null);
  const shaders = request.then((granted) => loadShaders(granted ? 'webgpu' : 'webgl2'));
  const [engine, device] = await Promise.all([startEngine(options).then((started) => paintUntil(request, started)), request, shaders]).catch(async (error) => {
    (await request)?.destroy();
    throw error;
  });
  prepare(canvas);
  const game = new Game(engine, canvas, options);
  try {
    await game.start(device);
  } catch (error) {
    game.destroy();
    throw error;
  }
  return game;
}
