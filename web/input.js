// Passes keys, the mouse, fingers and gamepads to the engine, which decides what they mean.

/** @import { Engine } from './engine.js' */

// A notch of a wheel, by WheelEvent's deltaMode: in pixels, lines or pages.
const notchSizes = [100, 3, 1];
const betweenPulsesMs = 45;

/**
 * The typeface is Latin, so keys of other scripts keep their US letters.
 * @param {string} key
 */
const labelOf = (key) => /^[!-ÿ]$/.test(key) ? key.toUpperCase() : '';

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 */
export function listenToKeys(engine, canvas, signal) {
  for (const type of /** @type {const} */ (['keydown', 'keyup'])) {
    canvas.addEventListener(type, (event) => {
      const down = type === 'keydown';
      // These are the browser's shortcuts, but for undo and redo. A Mac sends no release for those.
      if (down && (event.ctrlKey || event.metaKey || event.altKey)) {
        if (event.altKey || !/^[zy]$/i.test(event.key)) return;
        for (const held of [true, false]) engine.call('set_key', event.code, labelOf(event.key), held);
        event.preventDefault();
        return;
      }
      if (engine.call('set_key', event.code, labelOf(event.key), down)) event.preventDefault();
    }, { signal });
  }
  canvas.addEventListener('blur', () => engine.call('release_all'), { signal });

  // Only Chromium tells the layout before a key is pressed, and not within a frame.
  /** @type {Navigator & {keyboard?: {getLayoutMap?(): Promise<Map<string, string>>}}} */
  const browser = navigator;
  browser.keyboard?.getLayoutMap?.().then((layout) => {
    if (!signal.aborted) layout.forEach((key, code) => engine.call('label_key', code, labelOf(key)));
  }, () => {});
}

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 */
export function listenToPointers(engine, canvas, signal) {
  /** @param {PointerEvent} event */
  const update = (event) => {
    const box = canvas.getBoundingClientRect();
    const place = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    if (event.type === 'pointerdown') {
      canvas.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
    }
    if (event.pointerType === 'mouse') {
      engine.call('set_mouse', ...place, event.buttons);
    } else if (event.type === 'pointerup' || event.type === 'pointercancel') {
      engine.call('lift', event.pointerId, event.type === 'pointercancel');
    } else if (event.type === 'pointerdown' || event.buttons !== 0) { // a pen moves while it hovers, too
      engine.call('touch', event.pointerId, ...place);
    }
  };
  canvas.addEventListener('wheel', (event) => {
    if (!event.ctrlKey && engine.call('scroll', -event.deltaY / notchSizes[event.deltaMode])) event.preventDefault();
  }, { signal, passive: false });
  for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
    canvas.addEventListener(type, update, { signal });
  }
  // A held pedal is a long press.
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

export function hasGamepad() {
  try {
    return navigator.getGamepads().some(Boolean);
  } catch {
    return false; // a frame or an insecure page may be denied them
  }
}

/**
 * Their buttons have no events, so call this each frame. They all drive together. Returns whether
 * any button is down.
 * @param {Engine} engine
 */
export function pollGamepads(engine) {
  let buttons = 0, leftTrigger = 0, rightTrigger = 0;
  const sticks = [0, 0, 0, 0];
  for (const pad of navigator.getGamepads()) {
    if (pad?.mapping !== 'standard') continue;
    for (const [index, button] of pad.buttons.entries()) buttons |= Number(button.pressed) << index;
    for (const [index, furthest] of sticks.entries()) {
      if (Math.abs(pad.axes[index]) > Math.abs(furthest)) sticks[index] = pad.axes[index];
    }
    leftTrigger = Math.max(leftTrigger, pad.buttons[6].value);
    rightTrigger = Math.max(rightTrigger, pad.buttons[7].value);
  }
  engine.call('set_pad', buttons, ...sticks, leftTrigger, rightTrigger);
  return buttons !== 0;
}

/** Shakes the gamepads as the engine asks. A pulse outlasts the gap to the next, then ends by itself. */
export class Rumble {
  #lastPulseMs = 0;

  /**
   * Call after each frame.
   * @param {Engine} engine
   * @param {number} nowMs
   */
  update(engine, nowMs) {
    if (!engine.call('feel') || nowMs - this.#lastPulseMs < betweenPulsesMs) return;
    this.#lastPulseMs = nowMs;
    const pulse = { duration: 3 * betweenPulsesMs, strongMagnitude: engine.call('heavy_rumble'), weakMagnitude: engine.call('light_rumble') };
    // Not every browser or pad has a motor.
    for (const pad of navigator.getGamepads()) pad?.vibrationActuator?.playEffect('dual-rumble', pulse).catch(() => {});
  }
}
