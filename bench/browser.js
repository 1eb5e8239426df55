// node bench/browser.js API WIDTH HEIGHT FRAMES [QUERY] [gpu]: times the frames of the built site.
import { openPage } from './page.js';

const [api = 'webgpu', width = '320', height = '180', frames = '40', query = '', rig] = process.argv.slice(2);
const { page, downloaded, threadMs, untilFrame, close } = await openPage(`api=${api}&${query}`, Number(width), Number(height), rig === 'gpu' ? rig : 'swiftshader');

// Asking the page anything is main-thread work too, so the timed frames are left alone.
await untilFrame(Number(frames));
const warm = await page.evaluate('({...lowbeam.stats(), nowMs: performance.now()})');
const warmMs = await threadMs();
await page.waitForTimeout(warm.nowMs - warm.first_frame_ms);
const busyMs = await threadMs() - warmMs;
const stats = await page.evaluate('lowbeam.stats()');
await close();
console.log(JSON.stringify({ ...stats, thread_ms: Number((busyMs / (stats.frames - warm.frames)).toFixed(3)), brotli_bytes: downloaded() }));
