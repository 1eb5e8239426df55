// Gets the engine a GPU, by WebGPU or WebGL2, and says when it is lost.

/** @import { Engine, Shaders } from './engine.js' */

/**
 * @typedef {object} Graphics
 * @property {'webgpu' | 'webgl2'} api
 * @property {Promise<'lost' | 'broken'>} ended Broken means that this API is not worth another try.
 * @property {() => Promise<unknown>} finished Settles once the GPU has done all that it was given.
 * @property {() => Promise<boolean>} canReuseCanvas After a loss.
 * @property {() => void} close
 */

const restoreWaitMs = 2000;

/** Null where WebGPU is missing or refuses. */
export async function requestWebGpuDevice() {
  try {
    const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
    /** @type {GPUFeatureName[]} */
    const wanted = ['rg11b10ufloat-renderable'];
    const requiredFeatures = wanted.filter((feature) => adapter?.features.has(feature));
    return await adapter?.requestDevice({ requiredFeatures }) ?? null;
  } catch {
    return null;
  }
}

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {Shaders} shaders
 * @param {GPUDevice} device
 * @returns {Graphics | null}
 */
export function openWebGpu(engine, canvas, shaders, device) {
  const context = canvas.getContext('webgpu');
  if (!context) return null;
  const info = device.adapterInfo ?? {};
  engine.aimAt(canvas, shaders, device);
  engine.call('use_webgpu', [info.vendor, info.architecture, info.description].join(' ').trim());
  return {
    api: 'webgpu',
    // Whatever the reason: an iPhone that takes the GPU away says "destroyed".
    ended: new Promise((resolve) => {
      device.lost.then(() => resolve('lost'));
      device.addEventListener('uncapturederror', (event) => {
        resolve(event.error instanceof GPUOutOfMemoryError ? 'lost' : 'broken');
      });
    }),
    finished: () => device.queue.onSubmittedWorkDone().catch(() => {}),
    canReuseCanvas: async () => true,
    close() {
      context.unconfigure();
      device.destroy();
    },
  };
}

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {Shaders} shaders
 * @returns {Graphics | null}
 */
export function openWebGl(engine, canvas, shaders) {
  engine.aimAt(canvas, shaders);
  const gl = engine.call('use_webgl') ? canvas.getContext('webgl2') : null;
  if (!gl) return null;
  const listening = new AbortController();
  return {
    api: 'webgl2',
    ended: new Promise((resolve) => {
      canvas.addEventListener('webglcontextlost', (event) => {
        event.preventDefault(); // or the browser would never restore it
        resolve('lost');
      }, { signal: listening.signal });
    }),
    async finished() {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      const startMs = performance.now();
      gl.flush();
      while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
        await new Promise((resolve) => setTimeout(resolve, (performance.now() - startMs) / 32));
      }
      gl.deleteSync(fence);
    },
    canReuseCanvas: () => new Promise((resolve) => {
      canvas.addEventListener('webglcontextrestored', () => resolve(true), { once: true });
      setTimeout(() => resolve(!gl.isContextLost()), restoreWaitMs);
    }),
    close: () => listening.abort(),
  };
}
