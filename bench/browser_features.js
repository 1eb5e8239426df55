// node bench/browser_features.js API WORLD.json...: the main thread's milliseconds from each call of
// the page's API to the next frame, in each world.
import { openPage } from './page.js';

const [api, ...worlds] = process.argv.slice(2);
const { page, threadMs, untilFrame, close } = await openPage(`api=${api}&seed=7`, 160, 90);

/** @param {string} call */
async function time(call) {
  const before = await threadMs();
  await untilFrame(await page.evaluate(`Promise.resolve(${call}).then(() => lowbeam.stats().frames + 1)`));
  return Math.round(await threadMs() - before);
}

await untilFrame(3);
for (const [i, world] of worlds.entries()) {
  await page.route(`**/${i}.json`, (/** @type {{fulfill: (reply: object) => void}} */ route) => route.fulfill({ path: world }));
  console.log(JSON.stringify({
    world,
    change_world: await time(`lowbeam.openWorld('${i}.json')`),
    change_car: await time(`lowbeam.set({car: '${i % 2 === 0 ? 'van' : 'rally'}'})`),
    change_tier: await time(`lowbeam.set({quality: '${i % 2 === 0 ? 'low' : 'medium'}'})`),
    simulate_60_s: await time('lowbeam.advance(60)'),
    heap_bytes: await page.evaluate('lowbeam.stats().heap_bytes'),
  }));
}
await close();
