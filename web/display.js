// Tells the engine the canvas's size in real pixels, its safe area, and whether anyone can see it.

/** @import { Engine } from './engine.js' */

/**
 * The edges of the canvas that a notch or a home bar covers: left, top, right and bottom.
 * @param {DOMRect} box
 */
function insetsOf(box) {
  const probe = document.createElement('div');
  probe.style.cssText = `position: fixed; visibility: hidden;
    inset: env(safe-area-inset-top) env(safe-area-inset-right)
           env(safe-area-inset-bottom) env(safe-area-inset-left)`;
  document.body.append(probe);
  const safe = probe.getBoundingClientRect();
  const style = getComputedStyle(probe);
  /** @type {[number, string][]} */
  const overlaps = [[safe.left - box.left, style.left], [safe.top - box.top, style.top], [box.right - safe.right, style.right], [box.bottom - safe.bottom, style.bottom]];
  const insets = overlaps.map(([overlap, most]) => Math.max(0, Math.min(overlap, parseFloat(most))));
  probe.remove();
  return insets;
}

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @returns {() => boolean} Call before each frame; it says whether the canvas can be seen.
 */
export function watchDisplay(engine, canvas, signal) {
  let onScreen = true, visible = false, ratio = 0;
  const measure = () => {
    const box = canvas.getBoundingClientRect();
    ratio = devicePixelRatio;
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * ratio));
    visible = onScreen && !document.hidden && width > 0 && height > 0;
    engine.call('set_display', width, height, ratio, ...insetsOf(box), visible);
  };
  const resizes = new ResizeObserver(measure);
  const scrolls = new IntersectionObserver((entries) => {
    onScreen = entries[entries.length - 1].isIntersecting;
    measure();
  });
  for (const observer of [resizes, scrolls]) {
    observer.observe(canvas);
    signal.addEventListener('abort', () => observer.disconnect());
  }
  document.addEventListener('visibilitychange', measure, { signal });
  window.addEventListener('resize', measure, { signal });
  // Turning a phone end over end moves its notch and changes no size.
  screen.orientation?.addEventListener('change', measure, { signal });
  measure();
  return () => {
    if (ratio !== devicePixelRatio) measure();
    return visible;
  };
}
