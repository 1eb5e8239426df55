import assert from 'node:assert/strict';
import { inBrowser, phone, small } from './harness.js';

// Puts a meter on the audio thread, and makes contexts as strict as iOS: they start, and come back
// from an interruption, only when asked within a gesture.
function spyOnSound() {
  const meter = `registerProcessor('meter', class extends AudioWorkletProcessor {
    blocks = 0; quiet = 0; power = 0;
    process([[samples = []]]) {
      const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / 128;
      this.quiet += power === 0;
      this.power += power;
      if (++this.blocks % 40 === 0) {
        this.port.postMessage({ blocks: this.blocks, quiet: this.quiet, level: Math.sqrt(this.power / 40) });
        this.power = 0;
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
