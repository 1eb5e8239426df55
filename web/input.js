// Passes keys, fingers and gamepads to the engine, which decides what they mean.

/** @import { Engine } from './engine.js' */

const tapSlackPx = 16;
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
      if (down && (event.ctrlKey || event.metaKey || event.altKey)) return; // the browser's shortcuts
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
  /** @type {Map<number, {first: PointerEvent, latest: PointerEvent}>} */
  const pointers = new Map();
  /** @param {PointerEvent} event */
  const placeOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  /** @param {PointerEvent} event */
  const update = (event) => {
    const pointer = pointers.get(event.pointerId);
    if (event.type === 'pointerdown') {
      pointers.set(event.pointerId, { first: event, latest: event });
      canvas.focus({ preventScroll: true });
    } else if (!pointer) {
      return;
    } else if (event.type === 'pointermove') {
      pointer.latest = event;
    } else {
      pointers.delete(event.pointerId);
      // On release, since only then does a touch allow the page to go full screen.
      const moved = Math.hypot(event.clientX - pointer.first.clientX, event.clientY - pointer.first.clientY);
      if (event.type === 'pointerup' && moved < tapSlackPx) engine.call('tap', ...placeOf(event));
    }
    engine.call('clear_touches');
    for (const { latest } of pointers.values()) {
      if (latest.pointerType !== 'mouse') engine.call('add_touch', ...placeOf(latest));
    }
  };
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
  let buttons = 0, stick = 0, leftTrigger = 0, rightTrigger = 0;
  for (const pad of navigator.getGamepads()) {
    if (pad?.mapping !== 'standard') continue;
    for (const [index, button] of pad.buttons.entries()) buttons |= Number(button.pressed) << index;
    if (Math.abs(pad.axes[0]) > Math.abs(stick)) stick = pad.axes[0];
    leftTrigger = Math.max(leftTrigger, pad.buttons[6].value);
    rightTrigger = Math.max(rightTrigger, pad.buttons[7].value);
  }
  engine.call('set_pad', buttons, stick, leftTrigger, rightTrigger);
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
