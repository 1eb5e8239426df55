import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requirePackage } from '../../tools/chromium.js';
import { apis, difference, inBrowser, small } from './harness.js';

const size = { width: 384, height: 216 };

function nativePicture(seconds, { world = 'forest', ...settings }) {
  const folder = mkdtempSync(join(tmpdir(), 'lowbeam-'));
  const flags = Object.entries({ ...settings, after: seconds, size: `${size.width}x${size.height}`, out: join(folder, 'view.png') });
  execFileSync(join(import.meta.dirname, '../../build/native/lowbeam'), ['render', world, ...flags.map(([name, value]) => `--${name}=${value}`)]);
  const picture = requirePackage('pngjs').PNG.sync.read(readFileSync(join(folder, 'view.png')));
  rmSync(folder, { recursive: true });
  return picture;
}

// Lets a test leave out every draw of one shader, which WebGPU knows by its label.
function allowSkipping() {
  const { setPipeline, drawIndexed } = GPURenderPassEncoder.prototype;
  let label;
  Object.assign(GPURenderPassEncoder.prototype, {
    setPipeline(pipeline) {
      label = pipeline.label;
      setPipeline.call(this, pipeline);
    },
    drawIndexed(...values) {
      if (label !== window.skipped) drawIndexed.apply(this, values);
    },
  });
}

// Each tolerance allows for how two GPUs choose mip levels, and each effect must matter more than that.
const views = [
  { seconds: 8, settings: { quality: 'medium' }, tolerance: 14, effects: ['air_cones', 'bloom_sum', 'glow', 'grass', 'lettering', 'sky'] },
  { seconds: 22, settings: { quality: 'low', time: '12:00' }, tolerance: 24, effects: ['contact', 'foliage', 'caster', 'leaf_caster'] },
  { seconds: 48, settings: { quality: 'high', rain: 1 }, tolerance: 38, effects: ['smear'] },
  { seconds: 5, settings: { quality: 'low', world: 'metro' }, tolerance: 36, effects: ['sign', 'street'] },
  { seconds: 5, settings: { quality: 'eco', world: 'coast' }, tolerance: 36, effects: ['terrain', 'built'] },
];

for (const api of apis) {
  for (const { seconds, settings, tolerance, effects } of views) {
    inBrowser(`${api}: looks as it does natively, ${JSON.stringify(settings)}`, { viewport: size }, async (tab) => {
      await tab.page.addInitScript(allowSkipping);
      await tab.mount({ ...settings, api, paused: true, autopilot: true, adapt: false, hud: false });
      await tab.page.evaluate(`lowbeam.advance(${seconds})`);
      const native = nativePicture(seconds, settings);
      const differenceWithout = async (effect) => {
        await tab.page.evaluate((name) => window.skipped = name, effect);
        // The sun's shadows are kept from frame to frame, until the tier changes.
        for (const quality of effect.endsWith('caster') ? ['eco', settings.quality] : []) {
          await tab.page.evaluate(`lowbeam.set({quality: '${quality}'})`);
          await tab.frames(1);
        }
        await tab.frames(2);
        return difference(await tab.picture(), native);
      };
      const whole = await differenceWithout('nothing');
      assert.ok(whole < tolerance, `differs by ${whole}`);
      for (const effect of api === 'webgpu' ? effects : []) {
        const without = await differenceWithout(effect);
        assert.ok(without > tolerance, `the measure misses ${effect}: ${without}, against ${whole}`);
      }
    });
  }

  inBrowser(`${api}: a lost device is rebuilt with the drive intact`, small, async (tab) => {
    tab.expectedComplaints = /context ?_?lost|destroyed/i;
    await tab.mount({ api, paused: true, autopilot: true, quality: 'eco', adapt: false });
    await tab.page.evaluate('lowbeam.advance(8)');
    await tab.frames(3);
    const [before, picture] = [await tab.stats(), await tab.picture()];
    await tab.page.evaluate(async () => {
      window.first = window.lowbeam.canvas;
      const loser = window.first.getContext('webgl2')?.getExtension('WEBGL_lose_context');
      window.first.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()));
      loser?.loseContext();
      window.latestDevice?.destroy();
      await new Promise((resolve) => setTimeout(resolve, 100));
    });
    await tab.until(`stats.api === '${api}'`);
    await tab.frames(3);
    assert.equal((await tab.stats()).state_hash, before.state_hash);
    const change = difference(await tab.picture(), picture);
    assert.ok(change < 1, `differs by ${change}`);
  });
}

inBrowser('a WebGL2 context that is lost before its shaders have linked is rebuilt too', small, async (tab) => {
  tab.expectedComplaints = /context ?_?lost/i;
  await tab.mount({ api: 'webgl2', paused: true, quality: 'eco', adapt: false });
  await tab.page.evaluate(() => {
    const { linkProgram } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.linkProgram = function () {
      Object.assign(WebGL2RenderingContext.prototype, { linkProgram });
      this.getExtension('WEBGL_lose_context').loseContext();
      window.wasLost = true;
    };
    window.lowbeam.set({ quality: 'low' });
  });
  await tab.until(`window.wasLost && stats.api && !lowbeam.canvas.getContext('webgl2').isContextLost()`);
  await tab.frames(2);
});

inBrowser('repeated loss of WebGPU falls to a lower tier, then to WebGL2, and at last stops with a message', small, async (tab) => {
  tab.expectedComplaints = /context ?_?lost|destroyed/i;
  // A software GPU would start on the lowest tier.
  await tab.page.addInitScript(() => Object.defineProperty(GPUDevice.prototype, 'adapterInfo', { value: { vendor: 'any' } }));
  await tab.open('');
  await tab.page.evaluate('lowbeam.paused = true; lowbeam.advance(3, {throttle: 1})');
  const { state_hash: hash, quality } = await tab.stats();
  const seen = [];
  for (let loss = 0; loss < 3; loss++) {
    await tab.page.evaluate('latestDevice.destroy(); latestDevice.lost.then(() => {})');
    await tab.until('stats.api');
    await tab.frames(1);
    seen.push(await tab.stats());
  }
  assert.deepEqual(seen.map((stats) => stats.api), ['webgpu', 'webgpu', 'webgl2']);
  assert.notEqual(seen[1].quality, quality);
  assert.equal(seen[2].state_hash, hash);

  await tab.page.keyboard.press('Escape'); // the new canvas has the keys
  await tab.until('stats.in_menu');
  for (let loss = 0; loss < 3; loss++) {
    await tab.until(`stats.api && !lowbeam.canvas.getContext('webgl2').isContextLost()`);
    await tab.page.evaluate(`lowbeam.canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()`);
  }
  await tab.page.getByText('keep failing').waitFor();
});

inBrowser('WebGPU that refuses a shader gives way to WebGL2', small, async (tab) => {
  tab.expectedComplaints = /shader|WGSL/i;
  await tab.page.addInitScript(() => {
    const create = GPUDevice.prototype.createShaderModule;
    GPUDevice.prototype.createShaderModule = function (source) {
      return create.call(this, source.label === 'ground' ? { ...source, code: 'nonsense' } : source);
    };
  });
  await tab.open('');
  assert.equal((await tab.stats()).api, 'webgl2');
});

inBrowser('without WebGPU it uses WebGL2, and with neither it says so', small, async (tab) => {
  await tab.page.addInitScript(() => delete Navigator.prototype.gpu);
  await tab.open('');
  assert.equal((await tab.stats()).api, 'webgl2');
  await tab.page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
  await tab.page.reload();
  await tab.page.getByText('needs WebGPU or WebGL2').waitFor();
});
