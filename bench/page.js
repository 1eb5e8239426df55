// The built site in Chromium, driving itself on `medium`.
import { launchChromium, serve, siteFolder, watchDownload } from '../tools/chromium.js';

/**
 * @param {string} query
 * @param {number} width
 * @param {number} height
 * @param {import('../tools/chromium.js').Rig} [rig]
 */
export async function openPage(query, width, height, rig) {
  const site = await serve(siteFolder);
  const browser = await launchChromium(rig);
  const page = await browser.newPage({ viewport: { width, height } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const downloaded = watchDownload(page);
  await page.goto(`${site.url}?autopilot=1&quality=medium&${query}`);
  return {
    page,
    downloaded,
    /** All of the main thread's CPU time so far, as Chromium counts it. */
    async threadMs() {
      /** @type {{metrics: {name: string, value: number}[]}} */
      const { metrics } = await devtools.send('Performance.getMetrics');
      return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
    },
    /** @param {number} frames */
    untilFrame: (frames) => page.waitForFunction(`window.lowbeam?.stats().frames >= ${frames}`, null, { polling: 200, timeout: 0 }),
    async close() {
      await browser.close();
      site.close();
    },
  };
}
