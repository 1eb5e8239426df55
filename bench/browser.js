// node bench/browser.js API WIDTH HEIGHT FRAMES [QUERY]: times the built site in headless Chromium.
// `thread_ms` is all of the main thread's CPU time for a frame, as Chromium counts it.
import { launchChromium, serve, siteFolder, watchDownload } from '../tools/chromium.js';

const [api = 'webgpu', width = '320', height = '180', frames = '20', query = ''] = process.argv.slice(2);
const site = await serve(siteFolder);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: Number(width), height: Number(height) } });
const devtools = await page.context().newCDPSession(page);
await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
const downloaded = watchDownload(page);
await page.goto(`${site.url}?autopilot=1&quality=medium&api=${api}&${query}`);

async function threadSeconds() {
  /** @type {{metrics: {name: string, value: number}[]}} */
  const { metrics } = await devtools.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
}

// Asking the page anything is main-thread work too, so the timed frames are left alone.
await page.waitForFunction(`window.lowbeam?.stats().frames >= ${Number(frames)}`, null, { polling: 200, timeout: 0 });
const warm = await page.evaluate('({...lowbeam.stats(), nowMs: performance.now()})');
const warmS = await threadSeconds();
await page.waitForTimeout(warm.nowMs - warm.first_frame_ms);
const busyS = await threadSeconds() - warmS;
const stats = await page.evaluate('lowbeam.stats()');
const threadMs = 1000 * busyS / (stats.frames - warm.frames);
await browser.close();
site.close();
console.log(JSON.stringify({ ...stats, thread_ms: Number(threadMs.toFixed(3)), brotli_bytes: downloaded() }));
