import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { chromiumPath, launchChromium, requirePackage, serve, siteFolder } from '../../tools/chromium.js';

export const apis = ['webgpu', 'webgl2'];
export const small = { viewport: { width: 320, height: 180 } };
export const phone = { viewport: { width: 400, height: 200 }, hasTouch: true, isMobile: true };

const browsers = new Map();
let site;
before(async () => {
  site = await serve(siteFolder);
});
after(async () => {
  for (const browser of browsers.values()) await browser.close();
  site.close();
});

async function browserWith(webGpu) {
  if (!browsers.has(webGpu)) browsers.set(webGpu, await launchChromium(webGpu ? 'swiftshader' : 'lavapipe'));
  return browsers.get(webGpu);
}

// Remembers each GPU device, so that a test can take the latest away.
function spyOnDevices() {
  if (!window.GPUAdapter) return;
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (...values) {
    return window.latestDevice = await request.apply(this, values);
  };
}

/** One tab. Waiting counts frames, never seconds, since a software GPU may take any time. */
class Tab {
  constructor(page) {
    this.page = page;
    this.url = site.url;
  }

  stats = () => this.page.evaluate('lowbeam.stats()');

  until(condition) {
    return this.page.waitForFunction(`window.lowbeam && ((stats) => ${condition})(lowbeam.stats())`, null, { polling: 50, timeout: 60_000 });
  }

  /** In the same profile. */
  async another() {
    return new Tab(await this.page.context().newPage());
  }

  async frames(count) {
    await this.until(`stats.frames >= ${(await this.stats()).frames + count}`);
  }

  async open(query) {
    await this.page.goto(`${this.url}?title=off&${query}`);
    await this.until('stats.first_frame_ms > 0');
    await this.page.locator('#cover').waitFor({ state: 'hidden' });
  }

  /** Mounts through the API, on a bare page. */
  async mount(options, style = 'position: fixed; inset: 0; width: 100%; height: 100%') {
    await this.page.route('**/bare.html', (route) => route.fulfill({
      contentType: 'text/html',
      body: `<link rel="icon" href="icon.svg"><canvas style="${style}"></canvas>`,
    }));
    await this.page.goto(`${this.url}bare.html`);
    await this.page.evaluate(async (given) => {
      window.mount = (await import('./lowbeam.js')).mount;
      window.lowbeam = await window.mount(document.querySelector('canvas'), given);
    }, options);
    await this.until('stats.first_frame_ms > 0');
  }

  /** Drops files, given as their names and text. */
  drop(files) {
    return this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(given)) dataTransfer.items.add(new File([text], name));
      window.lowbeam.canvas.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    }, files);
  }

  async picture() {
    await this.page.evaluate('window.latestDevice?.queue.onSubmittedWorkDone()');
    return requirePackage('pngjs').PNG.sync.read(await this.page.screenshot({ timeout: 60_000 }));
  }

  async devtools(method, parameters) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    return this.session.send(method, parameters);
  }

  /** Taps the button with that label, once it is on show. */
  async tap(label) {
    await this.until(`${JSON.stringify(label)} in stats.buttons`);
    const [x, y] = (await this.stats()).buttons[label], { width, height } = this.page.viewportSize();
    await this.page.touchscreen.tap(x * width, y * height);
  }

  touch(type, points) {
    return this.devtools('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }
}

/**
 * A test in a fresh profile, which fails on any error or warning in the console. Only one whose name
 * speaks of WebGPU has it, since the others run much faster without.
 */
export function inBrowser(name, contextOptions, body) {
  test(name, { skip: !chromiumPath && 'Chromium is not installed' }, async () => {
    const webGpu = /webgpu/i.test(name);
    const context = await (await browserWith(webGpu)).newContext(contextOptions);
    if (!webGpu) await context.addInitScript(() => delete Navigator.prototype.gpu);
    const page = await context.newPage();
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (!webGpu && message.text().includes('stall due to ReadPixels')) return; // Chromium's own compositor
      if (['error', 'warning'].includes(message.type())) complaints.push(message.text());
    });
    await page.addInitScript(spyOnDevices);
    const tab = new Tab(page);
    try {
      await body(tab);
      assert.deepEqual(complaints.filter((text) => !tab.expectedComplaints?.test(text)), []);
    } finally {
      await context.close();
    }
  });
}

/** The largest difference between the mean colours of matching 8 x 8 blocks, from 0 to 255. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const sums = new Float64Array(a.data.length);
  for (let i = 0; i < a.data.length; i++) {
    const pixel = i >> 2, block = (pixel / a.width >> 3) * a.width + (pixel % a.width >> 3);
    sums[block * 4 + i % 4] += (a.data[i] - b.data[i]) / 64;
  }
  return sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0);
}
