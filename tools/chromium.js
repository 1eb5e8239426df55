// Chromium and a loopback server, for the browser tests and benchmark.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { machine } from 'node:os';
import { delimiter, join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';

// The packages are under .toolchain/, and only `require` follows NODE_PATH there.
export const requirePackage = createRequire(import.meta.url);

export const siteFolder = join(import.meta.dirname, '../build/site');

const base = '/games/lowbeam/';

export const chromiumPath = (process.env.PATH ?? '').split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

const quiet = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

// Without all six, WebGPU draws nothing in headless Chromium.
const onSwiftShader = [
  '--enable-unsafe-webgpu',
  '--enable-unsafe-swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
];

const throughVulkan = ['--enable-features=Vulkan', '--use-angle=vulkan', '--ignore-gpu-blocklist', '--disable-vulkan-surface'];

// Several times as fast, and it keeps compiled shaders from one page to the next, but only WebGL2
// draws on it.
const onLavapipe = ['--use-vulkan=native', ...throughVulkan];
const lavapipe = join(import.meta.dirname, `../.toolchain/native/share/vulkan/icd.d/lvp_icd.${machine()}.json`);

// Until a window of its own has loaded, or a minute has passed, Chromium updates no service worker.
const withWindow = ['--app=data:text/html,Lowbeam'];

// On Linux, WebGPU draws on a real GPU only in a window, and with these.
const onOwnGpu = ['--enable-unsafe-webgpu', '--enable-gpu', ...throughVulkan];

const rigs = {
  swiftshader: { args: [...quiet, ...onSwiftShader] },
  lavapipe: {
    args: [...quiet, ...onLavapipe, ...withWindow],
    ignoreDefaultArgs: ['--no-startup-window'],
    env: { ...process.env, VK_DRIVER_FILES: lavapipe },
  },
  gpu: { args: [...quiet, ...onOwnGpu], headless: false },
};

/** @typedef {keyof typeof rigs} Rig What Chromium draws with. */

/** @param {Rig} rig */
export const launchOptions = (rig) => ({ executablePath: chromiumPath, ...rigs[rig] });

/** @param {Rig} rig */
export function launchChromium(rig = 'swiftshader') {
  return requirePackage('playwright-core').chromium.launch(launchOptions(rig));
}

/**
 * Serves a folder under a sub-path, as a plain static host would.
 * @param {string} folder
 */
export async function serve(folder) {
  const files = requirePackage('sirv')(folder, { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url?.startsWith(base) ? request.url.slice(base.length - 1) : '/nothing';
    files(request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(null)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * @param {{on: (event: 'response', hear: (response: {url: () => string}) => void) => void}} page
 * @returns {() => number} What the page has fetched of the site since, in bytes with Brotli.
 */
export function watchDownload(page) {
  /** @type {string[]} */
  const paths = [];
  page.on('response', (response) => paths.push(new URL(response.url()).pathname.slice(base.length) || 'index.html'));
  return () => paths.reduce((sum, path) => sum + brotliCompressSync(readFileSync(join(siteFolder, path))).length, 0);
}
