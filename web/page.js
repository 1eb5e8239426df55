// The site's own page: the game fills it, and its query holds the options.
import { mount } from './lowbeam.js';

const queryOptions = ['world', 'car', 'paint', 'assists', 'gears', 'steady-camera', 'seed', 'traffic', 'time', 'time-scale', 'rain', 'weather', 'flashes', 'gloom', 'quality', 'camera', 'volume', 'engine-volume', 'effects-volume', 'ambience-volume', 'brightness', 'units', 'text-size', 'title', 'api', 'autopilot'];
const addressOptions = ['world', 'car'];

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Error} error */
function show(error) {
  const tooOld = error instanceof WebAssembly.CompileError;
  find('#message').textContent = tooOld ? 'This browser is too old to run Lowbeam.' : error.message;
  find('#cover').className = 'failed';
}

// Links gather other parameters as they are shared, so those are ignored.
const query = Object.fromEntries([...new URLSearchParams(location.search)]
  .map(([name, value]) => [name.toLowerCase(), addressOptions.includes(name.toLowerCase()) ? value : value.toLowerCase()])
  .filter(([name]) => queryOptions.includes(name)));

// A link must not be able to send a visitor's browser to another site.
async function checkAddresses() {
  for (const name of addressOptions) {
    if (query[name] && new URL(query[name], location.href).origin !== location.origin) {
      throw new Error(`${name}: expected a name, or an address on this site`);
    }
  }
}

checkAddresses().then(() => mount(/** @type {HTMLCanvasElement} */ (find('canvas')), {
  title: true,
  ...query,
  save: query.autopilot !== '1',
  adapt: query.autopilot !== '1',
  onProgress: (share) => find('progress').setAttribute('value', String(share * 0.9)),
  onFirstFrame() {
    find('#cover').className = 'done';
    // Only now, so that saving the site for later does not slow this visit.
    navigator.serviceWorker?.register('service-worker.js').catch(() => {});
  },
  onError: show,
})).then((game) => {
  Object.assign(window, { lowbeam: game });
  game.canvas.focus();
}, show);
