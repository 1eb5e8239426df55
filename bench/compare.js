// node bench/compare.js PROGRAM BASELINE_FOLDER [native|browser|browser-gpu [WxH]]: times Lowbeam
// and the baseline in turn, and prints each ratio beside its target.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { launchOptions } from '../tools/chromium.js';

const [program, baselineFolder, part, windowSize = '1920x1080'] = process.argv.slice(2);

/** @typedef {Record<string, number> & {device: string, api: string}} Figures */
/** @typedef {[figure: string, required: number, aim: number]} Target */

// At night in the rain, as the baseline's two scenes are.
const scenes = [{ world: 'forest', baseline: 'forest' }, { world: 'metro', baseline: 'city' }];
/** @type {Target} */
const firstFrame = ['first_frame_ms', 1 / 2, 1 / 4];

/**
 * @param {string} command
 * @param {(string | number)[]} words
 * @returns {Figures}
 */
function measure(command, ...words) {
  const output = execFileSync(command, words.map(String), { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  return JSON.parse(output.trim().split('\n').at(-1) ?? '');
}

/**
 * @param {string} row
 * @param {Figures} ours
 * @param {Figures} theirs
 * @param {Target[]} targets
 */
function compare(row, ours, theirs, targets) {
  for (const target of targets) {
    const [figure] = target;
    judge([row, figure, ours[figure], theirs[figure]], ours[figure] / theirs[figure], target);
  }
}

/**
 * @param {string} row
 * @param {number} bytes
 * @param {Target} target
 */
function weigh(row, bytes, target) {
  judge([row, target[0], '', ''], bytes / 1e6, target);
}

/**
 * @param {(string | number)[]} cells
 * @param {number} result
 * @param {Target} target
 */
function judge(cells, result, [, required, aim]) {
  const verdict = result <= aim ? 'aim met' : result <= required ? 'met' : 'MISSED';
  console.log(`| ${[...cells, ...[result, required, aim].map((value) => value.toFixed(2)), verdict].join(' | ')} |`);
}

/** @param {string} title */
function heading(title) {
  console.log(`\n${title}\n\n| Scene | Figure | Lowbeam | Baseline | Result | Required | Aim | |\n${'|---'.repeat(8)}|`);
}

function compareNative() {
  const nightRain = ['--json', '--time', '23:00', '--rain', 1];
  /** @type {(world: string, size: number[], frames: number, quality?: string) => Figures} */
  const ours = (world, size, frames, quality = 'medium') => measure(program, 'bench', world, ...nightRain, '--quality', quality, '--size', size.join('x'), '--frames', frames);
  /** @type {(scene: string, size: number[], frames: number) => Figures} */
  const theirs = (scene, size, frames) => measure(process.execPath, join(baselineFolder, 'native.js'), scene, ...size, frames);

  // This also fills the driver's shader cache, for both alike.
  const [{ device }] = scenes.flatMap(({ world, baseline }) => [ours(world, [64, 64], 1), theirs(baseline, [64, 64], 1)]);
  const isSoftware = device.includes('llvmpipe');
  const [sizes, frames] = isSoftware ? [[[320, 180]], 20] : [[[1920, 1080], [3840, 2160]], 150];
  heading(`Native, on ${device}${isSoftware ? '. This is no GPU, so frame_ms says nothing of one.' : ''}`);
  for (const { world, baseline } of scenes) {
    for (const size of sizes) {
      const row = `${world}, ${size.join('x')}`, other = theirs(baseline, size, frames);
      compare(row, ours(world, size, frames), other, [['cpu_ms', 1 / 5, 1 / 10], ['frame_ms', 1 / 2, 1 / 4], firstFrame]);
      compare(`${row}, high`, ours(world, size, frames, 'high'), other, [['frame_ms', 1, 1 / 2]]);
    }
    weigh(`${world}, 1280x720, eco`, ours(world, [1280, 720], 5, 'eco').gpu_bytes, ['MB on the GPU', 96, 48]);
  }
}

/** @param {import('../tools/chromium.js').Rig} rig */
function compareInChromium(rig) {
  // With fewer frames, the collection that V8 makes once, soon after loading, falls among the timed ones.
  const [size, frames] = rig === 'gpu' ? [windowSize.split('x'), 150] : [[320, 180], 40];
  const devices = new Set();
  heading(`Chromium, at ${size.join('x')}`);
  for (const { world, baseline } of scenes) {
    for (const [api, required] of Object.entries({ webgpu: 1 / 5, webgl2: 1 / 3 })) {
      /** @type {(count: number) => Figures} */
      const timeOurs = (count) => measure(process.execPath, join(import.meta.dirname, 'browser.js'), api, ...size, count, `world=${world}&time=23:00&rain=1`, rig);
      /** @type {(count: number) => Figures} */
      const timeTheirs = (count) => measure(process.execPath, join(baselineFolder, 'browser.js'), baseline, ...size, count, api, JSON.stringify(launchOptions(rig)));
      // This fills the driver's shader cache, for both alike. SwiftShader keeps none.
      if (rig === 'gpu' && timeOurs(1).api === api) timeTheirs(1);
      const ours = timeOurs(frames);
      if (ours.api !== api) {
        console.log(`| ${world}, ${api} | This Chromium does not offer it |`);
        continue;
      }
      devices.add(`${api} on ${ours.device}`);
      compare(`${world}, ${api}`, ours, timeTheirs(frames), [['thread_ms', required, required / 2], firstFrame]);
      weigh(`${world}, ${api}`, ours.brotli_bytes, ['MB downloaded', 1, 0.7]);
    }
  }
  console.log(`\nDrawn by ${[...devices].join(', and ')}.`);
}

if (!part || part === 'native') compareNative();
if (part !== 'native') compareInChromium(part === 'browser-gpu' ? 'gpu' : 'swiftshader');
console.log('\nThe baseline draws no traffic, damage, sky, street lamps, antialiasing or interface, and its\nbuildings are boxes. It has no occlusion culling.');
