// node bench/browser.js API WIDTH HEIGHT FRAMES [QUERY]: times the built site in headless Chromium.
// `thread_ms` is all of the main thread's CPU time for a frame, as Chromium counts it.
import { launchChromium, serve, siteFolder } from '../tools/chromium.js';

const [api = 'webgpu', width = '320', height = '180', frames = '20', query = ''] = process.argv.slice(2);
const site = await serve(siteFolder);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: Number(width), height: Number(height) } });
const devtools = await page.context().newCDPSession(page);
await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
await page.goto(`${site.url}?autopilot=1&quality=medium&api=${api}&${query}`);

/** @param {number} count */
async function afterFrame(count) {
  // Asked seldom, since asking is main-thread work too.
  await page.waitForFunction(`window.lowbeam?.stats().frames >= ${count}`, null, { polling: 2000, timeout: 0 });
  const stats = await page.evaluate('lowbeam.stats()');
  /** @type {{metrics: {name: string, value: number}[]}} */
  const { metrics } = await devtools.send('Performance.getMetrics');
  return { stats, threadS: metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN };
}

const warm = await afterFrame(Number(frames));
const { stats, threadS } = await afterFrame(warm.stats.frames + Number(frames));
const threadMs = 1000 * (threadS - warm.threadS) / (stats.frames - warm.stats.frames);
console.log(JSON.stringify({ ...stats, thread_ms: Number(threadMs.toFixed(3)) }));
await browser.close();
site.close();
