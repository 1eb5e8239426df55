import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inBrowser } from './harness.js';

const tiny = { viewport: { width: 96, height: 64 } };

function recordNatively(...words) {
  const folder = mkdtempSync(join(tmpdir(), 'lowbeam-'));
  const path = join(folder, 'run.json');
  const report = execFileSync(join(import.meta.dirname, '../../build/native/lowbeam'), ['sim', ...words, '--record', path, '--json']);
  const text = readFileSync(path, 'utf8');
  rmSync(folder, { recursive: true });
  return { text, ...JSON.parse(report) };
}

inBrowser('a race on the coast, recorded natively, plays to the same hash', tiny, async (tab) => {
  const missions = JSON.parse(execFileSync(join(import.meta.dirname, '../../build/native/lowbeam'), ['missions', 'coast', '--json']));
  const race = recordNatively('coast', '--seed', '5', '--mission', missions.find(({ kind }) => kind === 'sprint').id);
  await tab.mount({ quality: 'eco', paused: true });
  await tab.drop({ 'run.json': race.text });
  await tab.until('stats.screen === "replay"');
  await tab.page.evaluate('lowbeam.advance(3600)');
  const { seconds, state_hash: hash } = await tab.stats();
  assert.deepEqual([seconds, hash], [race.seconds, race.state_hash]);
});

inBrowser('two tabs keep each other\'s progress, and full storage is reported', tiny, async (tab) => {
  const saveWith = (collectible) => ({ 'save.json': JSON.stringify({ lowbeam_save: 1, worlds: [{ world: 'w', found: [collectible] }] }) });
  const found = () => tab.page.evaluate('JSON.parse(localStorage["lowbeam/save.json"] ?? "{}").worlds?.find(({ world }) => world === "w")?.found');
  const other = await tab.another();
  for (const each of [tab, other]) await each.mount({ quality: 'eco', save: true, paused: true });
  await tab.drop(saveWith(1));
  await other.page.waitForFunction('localStorage["lowbeam/save.json"]?.includes("[1]")', null, { polling: 50 });
  await other.drop(saveWith(2));
  await tab.page.waitForFunction('localStorage["lowbeam/save.json"].includes("2]")', null, { polling: 50 });
  assert.deepEqual(await found(), [1, 2]);
  await other.page.close();

  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
      } catch { /* less, then */ }
    }
    window.lowbeam.paused = false;
  });
  await tab.drop(saveWith(3));
  await tab.until('/storage is full/.test(stats.notice)');
  assert.deepEqual(await found(), [1, 2]);
});

inBrowser('changes of world, car and tier give their memory back', tiny, async (tab) => {
  await tab.mount({ quality: 'eco', autopilot: true, adapt: false, timeScale: 3600 });
  const held = [];
  for (let lap = 0; lap < 3; lap++) {
    for (const [world, car, quality] of [['coast', 'van', 'low'], ['forest', 'coupe', 'eco']]) {
      const text = readFileSync(join(import.meta.dirname, '../../worlds', world, 'world.json'), 'utf8');
      await tab.drop({ 'world.json': text });
      await tab.until(`stats.world === ${text.match(/"name": (".*?")/)[1]}`);
      await tab.page.evaluate(`lowbeam.set({ car: '${car}', quality: '${quality}' }); lowbeam.advance(20)`);
      await tab.frames(2);
    }
    const { gpu_bytes: gpu, heap_bytes: heap } = await tab.stats();
    held.push({ gpu, heap });
  }
  assert.deepEqual(held[2], held[1]);
});
