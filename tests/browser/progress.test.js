import assert from 'node:assert/strict';
import { inBrowser, phone } from './harness.js';

const upright = { ...phone, viewport: { width: 150, height: 300 } };

inBrowser('by touch, a first start leads through the lesson to a car, which is still there after a reload', upright, async (tab) => {
  const tapEach = async (...labels) => {
    for (const label of labels) {
      await tab.tap(label);
      await tab.frames(2);
    }
  };
  await tab.open('api=webgl2&title=on');
  await tapEach('Learn to drive');
  await tab.touch('touchStart', [[128, 260]]);
  await tab.until('stats.distance_m > 1');
  await tab.touch('touchEnd', []);
  await tapEach('Menu', 'Settings', 'Driving', 'Autopilot', 'Back', 'Drive on');
  await tab.page.evaluate('lowbeam.advance(60)');
  await tab.until('"Next mission" in stats.buttons');

  await tab.open('api=webgl2&title=on');
  assert.ok('Drive' in (await tab.stats()).buttons);
  await tapEach('Garage', 'Car', 'Car', 'Car', 'Done', 'Drive');
  const { car, screen } = await tab.stats();
  assert.deepEqual([car, screen], ['Ferret', 'driving']);
});
