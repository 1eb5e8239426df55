import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve, siteFolder, watchDownload } from '../../tools/chromium.js';
import { apis, difference, inBrowser, small } from './harness.js';

const untilStored = (tab) => tab.page.evaluate('navigator.serviceWorker.ready.then(() => {})');

for (const api of apis) {
  inBrowser(`${api}: plays offline after one visit`, small, async (tab) => {
    const host = await serve(siteFolder);
    tab.url = host.url;
    try {
      await tab.open(`api=${api}`);
      await untilStored(tab);
    } finally {
      host.close();
    }
    await tab.open(`api=${api}&gloom=1`);
    assert.equal((await tab.stats()).api, api);
  });
}

inBrowser('an update arrives whole or not at all', small, async (tab) => {
  const folder = mkdtempSync(join(tmpdir(), 'lowbeam-'));
  cpSync(siteFolder, folder, { recursive: true });
  const host = await serve(folder);
  const old = readdirSync(folder).find((name) => name.startsWith('release-'));
  const releasesLoaded = async () => {
    await tab.open('api=webgl2');
    const urls = await tab.page.evaluate('performance.getEntriesByType("resource").map((entry) => entry.name)');
    return [...new Set(urls.join().match(/release-\w+/g))];
  };
  const update = () => tab.page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!['activated', 'redundant'].includes(worker.state)) await new Promise((resolve) => worker.onstatechange = resolve);
  });
  try {
    tab.url = host.url;
    assert.deepEqual(await releasesLoaded(), [old]);
    await untilStored(tab);

    // A new release, caught halfway through its upload.
    renameSync(join(folder, old), join(folder, 'release-next'));
    for (const name of ['index.html', 'service-worker.js']) {
      writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replaceAll(old, 'release-next'));
    }
    const wasm = join(folder, 'release-next/engine-core.wasm');
    const whole = readFileSync(wasm);
    writeFileSync(wasm, whole.subarray(0, 1000));
    await update();
    assert.deepEqual(await releasesLoaded(), [old]);

    writeFileSync(wasm, whole);
    await update();
    await update();
    assert.deepEqual(await releasesLoaded(), ['release-next']);
  } finally {
    host.close();
    rmSync(folder, { recursive: true });
  }
});

inBrowser('it can be installed, shows its progress, and fetches at most 1.0 MB with Brotli', small, async (tab) => {
  const downloaded = watchDownload(tab.page);
  await tab.open('api=webgl2'); // whose shaders are the larger
  const bytes = downloaded();
  assert.ok(bytes > 500_000 && bytes <= 1_000_000, `${bytes} bytes`);
  assert.equal(await tab.page.getAttribute('progress', 'value'), '0.9');
  const { installabilityErrors } = await tab.devtools('Page.getInstallabilityErrors');
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
});

inBrowser('a bad query gets a message, as text', small, async (tab) => {
  await tab.page.goto(`${tab.url}?world=<img src=x>&utm_source=mail`);
  await tab.page.getByText('there is no world "<img src=x>"').waitFor();
  await tab.page.goto(`${tab.url}?gloom=7`);
  await tab.page.getByText('gloom: expected a number from 0 to 1').waitFor();
});

for (const api of apis) {
  inBrowser(`${api}: the API changes settings, refuses bad ones, and mounts again after destroy`, { ...small, deviceScaleFactor: 2 }, async (tab) => {
    await tab.mount({ api, paused: true, gloom: 0, quality: 'eco' }, '');
    await tab.frames(3);
    assert.equal(await tab.page.evaluate('lowbeam.canvas.clientWidth'), 300);
    const clear = await tab.picture();
    await tab.page.evaluate('lowbeam.set({gloom: 1})');
    await tab.frames(3);
    assert.ok(difference(await tab.picture(), clear) > 12);
    await assert.rejects(tab.page.evaluate('lowbeam.set({time: "noon"})'), /time: expected HH:MM/);
    await assert.rejects(tab.page.evaluate('lowbeam.advance(1, {steer: NaN})'), /expected steer/);

    await tab.page.evaluate('lowbeam.destroy()');
    await assert.rejects(tab.stats(), /destroyed/);
    await tab.page.evaluate(`mount(lowbeam.canvas, {api: '${api}', autopilot: true}).then((game) => { lowbeam = game; })`);
    await tab.until('stats.distance_m > 1');
  });
}

inBrowser('the example page runs, and its sliders reach the game', { viewport: { width: 300, height: 520 } }, async (tab) => {
  await tab.page.goto(`${tab.url}embed.html`);
  await tab.page.waitForFunction('document.querySelector("canvas").width !== 300');
  await tab.page.evaluate(async () => {
    const { Game } = await import('./lowbeam.js');
    const { set } = Game.prototype;
    Game.prototype.set = function (settings) {
      set.call(this, window.lastSettings = settings);
    };
  });
  await tab.page.getByLabel('Time').fill('365');
  assert.deepEqual(await tab.page.evaluate('lastSettings'), { time: '6:05', rain: 0, gloom: 0.4, autopilot: true });
});
