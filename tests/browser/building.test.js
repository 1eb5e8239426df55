import assert from 'node:assert/strict';
import { inBrowser, phone } from './harness.js';

inBrowser('what is built by touch is offered back after the tab has gone', { ...phone, viewport: { width: 480, height: 300 } }, async (tab) => {
  const drafts = () => tab.page.evaluate(() => Object.entries(localStorage).filter(([name]) => /draft-\d+\.json$/.test(name)).map(([, text]) => JSON.parse(text)));
  await tab.page.goto(`${tab.url}?api=webgl2&quality=eco`);
  await tab.until('stats.first_frame_ms > 0');
  await tab.page.locator('#cover').waitFor({ state: 'hidden' });
  for (const label of ['Build', 'Blank', 'Roads']) await tab.tap(label);
  await tab.until('"Bridge" in stats.buttons');
  for (const [type, points] of [['touchStart', [[120, 90]]], ['touchMove', [[380, 100]]], ['touchEnd', []]]) {
    await tab.touch(type, points);
    await tab.frames(2);
  }
  await tab.tap('Menu');
  await tab.until('"Save" in stats.buttons');
  assert.deepEqual((await drafts()).map((world) => world.roads.length), [2]);

  await tab.page.reload();
  await tab.until('stats.screen === "build recovery" && stats.first_frame_ms > 0');
  await tab.page.locator('#cover').waitFor({ state: 'hidden' });
  await tab.tap('Build on');
  await tab.tap('Drive');
  await tab.until('stats.screen === "driving"');
});
