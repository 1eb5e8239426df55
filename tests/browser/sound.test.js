import assert from 'node:assert/strict';
import { inBrowser, phone, small } from './harness.js';

// Puts a meter on the audio thread, and makes contexts as strict as iOS: they start, and come back
// from an interruption, only when asked within a gesture.
function spyOnSound() {
  const meter = `registerProcessor('meter', class extends AudioWorkletProcessor {
    blocks = 0; quiet = 0; power = 0; rises = 0; last = 0;
    process([[samples = []]]) {
      const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / 128;
      this.quiet += power === 0;
      this.power += power;
      for (const sample of samples) [this.rises, this.last] = [this.rises + (this.last < 0 && sample >= 0), sample];
      if (++this.blocks % 40 === 0) {
        this.port.postMessage({ blocks: this.blocks, quiet: this.quiet, level: Math.sqrt(this.power / 40), hz: this.rises * sampleRate / 128 / 40 });
        this.power = this.rises = 0;
      }
      return true;
    }
  })`;
  window.heard = { blocks: 0, quiet: 0, level: 0 };
  window.AudioContext = class extends AudioContext {
    locked = true;

    constructor(options) {
      super(options);
      window.audio = this;
      this.suspend();
    }

    resume() {
      if (['keydown', 'touchend'].includes(window.event?.type)) this.locked = false;
      return this.locked ? Promise.reject(new Error('not allowed')) : super.resume();
    }
  };
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (destination) {
    this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([meter], { type: 'text/javascript' }))).then(() => {
      const node = new AudioWorkletNode(this.context, 'meter');
      node.port.onmessage = ({ data }) => window.heard = data;
      connect.call(connect.call(this, node), destination);
    });
    return destination;
  };
}

async function untilHeardAfresh(tab) {
  await tab.until(`heard.blocks > ${await tab.page.evaluate('heard.blocks')} && heard.level > 0.01`);
}

inBrowser('sound starts on the first touch, and comes back after an interruption', phone, async (tab) => {
  await tab.page.addInitScript(spyOnSound);
  await tab.open('api=webgl2&autopilot=1&quality=eco');
  await tab.frames(3);
  // Reading the page would itself count as a gesture, but sends the game no event.
  assert.equal(await tab.page.evaluate('window.audio'), undefined);
  await tab.page.touchscreen.tap(200, 60);
  await untilHeardAfresh(tab);

  await tab.page.evaluate('audio.locked = true, audio.suspend()');
  await tab.frames(3);
  assert.equal(await tab.page.evaluate('audio.state'), 'suspended');
  await tab.page.touchscreen.tap(200, 60);
  await untilHeardAfresh(tab);
});

inBrowser('sound outlasts a stalled frame, and stops for the menu, a hidden tab and volume 0', small, async (tab) => {
  await tab.page.addInitScript(spyOnSound);
  await tab.open('api=webgl2&quality=eco');
  await tab.page.keyboard.press('KeyH');
  await untilHeardAfresh(tab);

  const before = await tab.page.evaluate(() => {
    for (const start = window.audio.currentTime; window.audio.currentTime < start + 0.5;);
    return window.heard;
  });
  await tab.until(`heard.blocks > ${before.blocks + 300}`);
  assert.equal(await tab.page.evaluate('heard.quiet'), before.quiet);

  await tab.page.keyboard.press('Escape');
  await tab.until('audio.state === "suspended"');
  await tab.page.keyboard.press('Escape');
  await untilHeardAfresh(tab);

  const setHidden = (hidden) => tab.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
  await setHidden(true);
  await tab.until('audio.state === "suspended"');
  await setHidden(false);
  await untilHeardAfresh(tab);

  await tab.page.evaluate('lowbeam.set({ volume: 0 })');
  await tab.until('heard.level === 0');
  await tab.page.evaluate('lowbeam.destroy()');
  await tab.page.waitForFunction('audio.state === "closed"');
});

/** A second of one note, as 8-bit WAV. */
function wavOf(hz) {
  const rate = 48_000;
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  [[4, 36 + rate], [16, 16], [20, 0x10001], [24, rate], [28, rate], [32, 0x80001], [40, rate]].forEach(([at, value]) => header.writeUInt32LE(value, at));
  return Buffer.concat([header, Uint8Array.from({ length: rate }, (_, i) => 128 + 100 * Math.sin(2 * Math.PI * hz * i / rate))]);
}

inBrowser('a car\'s recorded loop plays, until the car is changed', small, async (tab) => {
  const figures = { body: 'hatchback', drive: 'front', mass_kg: 1200, power_kw: 90, power_rpm: 6000, torque_nm: 160, torque_rpm: 4000 };
  await tab.page.route('**/mine.json', (route) => route.fulfill({ json: { ...figures, sound: { loops: [{ file: 'note.wav', rpm: 1600 }] } } }));
  await tab.page.route('**/note.wav', (route) => route.fulfill({ body: wavOf(3000) }));
  await tab.page.addInitScript(spyOnSound);
  await tab.mount({ api: 'webgl2', quality: 'eco', car: './mine.json', effectsVolume: 0, ambienceVolume: 0 });
  await tab.page.locator('canvas').press('KeyH');
  await tab.until('Math.abs(heard.hz - 1500) < 60'); // it idles at half the recording's revs
  await tab.page.evaluate('lowbeam.set({ car: "coupe" })');
  await tab.until('heard.level > 0.01 && heard.hz < 700');
});

inBrowser('a gamepad rumbles on rough ground', small, async (tab) => {
  await tab.open('quality=eco&api=webgl2');
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: false, value: Number(index === 7) }));
    window.pulses = [];
    const vibrationActuator = { playEffect: async (type, pulse) => window.pulses.push({ type, ...pulse }) };
    navigator.getGamepads = () => [{ mapping: 'standard', axes: [1, 0], buttons, vibrationActuator }];
    window.dispatchEvent(new Event('gamepadconnected'));
  });
  await tab.until('stats.off_road_s > 0 && pulses.some((pulse) => pulse.type === "dual-rumble" && pulse.strongMagnitude > 0)');
});
