import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { apis, inBrowser, phone, small } from './harness.js';

const canvasSize = (tab) => tab.page.evaluate('[lowbeam.canvas.width, lowbeam.canvas.height]');

for (const api of apis) {
  inBrowser(`${api}: loads, drives by keys, resizes and pauses while hidden`, small, async (tab) => {
    await tab.open(`api=${api}&quality=eco`);
    assert.equal((await tab.stats()).api, api);
    assert.equal((await tab.stats()).distance_m, 0);
    await tab.page.keyboard.down('KeyW');
    await tab.until('stats.distance_m > 4');

    await tab.page.setViewportSize({ width: 200, height: 240 });
    await tab.frames(3);
    assert.deepEqual(await canvasSize(tab), [200, 240]);

    // Headless tabs are never really hidden, so this does what the browser would.
    const [before, after] = await tab.page.evaluate(async () => {
      const setHidden = (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      const nextFrame = () => new Promise(requestAnimationFrame);
      setHidden(true);
      const hidden = window.lowbeam.stats();
      for (let i = 0; i < 10; i++) await nextFrame();
      const request = window.requestAnimationFrame.bind(window);
      window.requestAnimationFrame = (callback) => request((now) => callback(now + 600_000));
      await nextFrame();
      setHidden(false);
      await nextFrame();
      return [hidden, window.lowbeam.stats()];
    });
    assert.equal(after.frames, before.frames + 1);
    assert.equal(after.state_hash, before.state_hash);
  });

  inBrowser(`${api}: drives and steers with two fingers, and works the menu by touch`, phone, async (tab) => {
    await tab.open(`api=${api}`);
    assert.equal((await tab.stats()).quality, 'eco');
    await tab.touch('touchStart', [[30, 165], [365, 160]]);
    await tab.until('stats.off_road_s > 0');
    await tab.touch('touchEnd', []);

    await tab.page.touchscreen.tap(27, 27);
    await tab.until('stats.in_menu');
    await tab.tap('Back to the road');
    await tab.until('!stats.in_menu && stats.resets === 1');
  });

  inBrowser(`${api}: a tape with a crash gives the native hash`, small, async (tab) => {
    const tape = [[5, 0, 1, 0, 0], [0.5, 1, 1, 0, 0], [8, 0, 1, 0, 0], [3, -0.5, 0, 1, 0], [6, 0.25, 1, 0, 0], [1, 1, 0, 0, 1]];
    const native = execFileSync(join(import.meta.dirname, '../../build/native/tests/play_tape'), { input: tape.map((line) => line.join(' ')).join('\n'), encoding: 'utf8' });
    await tab.mount({ api, paused: true, quality: 'eco' });
    await tab.page.evaluate((lines) => {
      for (const [seconds, steer, throttle, brake, handbrake] of lines) {
        window.lowbeam.advance(seconds, { steer, throttle, brake, handbrake });
      }
    }, tape);
    const stats = await tab.stats();
    assert.ok(stats.impacts > 0);
    assert.equal(stats.state_hash, native);
  });
}

inBrowser('two minutes in the metro\'s traffic give the native hash, in a heap under 128 MB', small, async (tab) => {
  const native = execFileSync(join(import.meta.dirname, '../../build/native/lowbeam'), ['sim', 'metro', '--seconds=120', '--json'], { encoding: 'utf8' });
  await tab.mount({ world: 'metro', api: 'webgl2', paused: true, autopilot: true, quality: 'medium', adapt: false });
  for (let leg = 0; leg < 3; leg++) {
    await tab.page.evaluate('lowbeam.advance(40)');
    await tab.frames(1);
  }
  const stats = await tab.stats();
  assert.equal(stats.state_hash, JSON.parse(native).state_hash);
  assert.ok(stats.heap_bytes < 128e6, `${stats.heap_bytes} bytes`);
});

inBrowser('a gamepad drives, and its worn stick does not', small, async (tab) => {
  await tab.open('quality=eco&api=webgl2');
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { mapping: 'standard', axes: [0.15, 0], buttons };
    navigator.getGamepads = () => [null, window.pad];
    window.dispatchEvent(new Event('gamepadconnected'));
    window.lowbeam.set({ autopilot: true });
  });
  await tab.until('stats.distance_m > 1'); // any steering would have ended the autopilot
  await tab.page.evaluate('pad.buttons[7].value = 1; pad.axes[0] = 1');
  await tab.until('stats.off_road_s > 0');
  await tab.page.evaluate('pad.buttons[9].pressed = true');
  await tab.until('stats.in_menu');
});

for (const [ratio, width, height] of [[1, 300, 520], [1.25, 400, 200], [2, 300, 320], [3, 320, 300]]) {
  const screen = { ...phone, viewport: { width, height }, deviceScaleFactor: ratio };
  inBrowser(`at pixel ratio ${ratio} the canvas fills the screen and its corner responds`, screen, async (tab) => {
    await tab.open('api=webgl2');
    assert.deepEqual(await canvasSize(tab), [width * ratio, height * ratio]);
    await tab.page.touchscreen.tap(25, 25);
    await tab.until('stats.in_menu');
  });
}

inBrowser('the canvas follows its window to a finer screen', small, async (tab) => {
  await tab.open('quality=eco&api=webgl2');
  for (const ratio of [2, 1.5]) {
    await tab.devtools('Emulation.setDeviceMetricsOverride', { ...small.viewport, deviceScaleFactor: ratio, mobile: false });
    await tab.until(`lowbeam.canvas.width === ${small.viewport.width * ratio}`);
  }
});

inBrowser('the menu button keeps clear of a notch', phone, async (tab) => {
  await tab.devtools('Emulation.setSafeAreaInsetsOverride', { insets: { left: 60 } });
  await tab.open('api=webgl2');
  await tab.page.touchscreen.tap(25, 25);
  await tab.frames(3);
  assert.equal((await tab.stats()).in_menu, false);
  await tab.page.touchscreen.tap(85, 25);
  await tab.until('stats.in_menu');
});

inBrowser('F fills the screen', small, async (tab) => {
  await tab.open('quality=eco&api=webgl2');
  await tab.page.keyboard.press('KeyF');
  await tab.until('document.fullscreenElement === lowbeam.canvas');
});
