import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { inBrowser, small } from './harness.js';

/** A straight road in a small town, with a model for its water tanks if one is named. */
const town = (name, file) => JSON.stringify({
  version: 1,
  name,
  size_m: [300, 300],
  roads: [{ class: 'street', points: [[0, -100], [0, 100]] }],
  city: {
    pieces: file ? [{ replaces: 'water tank', file }] : [],
    districts: [{ name: 'A', style: 'neon', outline: [[[-40, -40], [40, -40], [40, 40], [-40, 40]]] }],
  },
});

const triangle = (uri) => JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, count: 3, type: 'VEC3', componentType: 5126 }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri, byteLength: 36 }],
});

inBrowser('a world comes from an address or a drop, and reaches nothing outside its folder', small, async (tab) => {
  tab.expectedComplaints = /404/;
  let visitsElsewhere = 0;
  const other = createServer((_, response) => response.end(String(++visitsElsewhere))).unref();
  await new Promise((resolve) => other.listen(0, '127.0.0.1', resolve));
  const elsewhere = `http://127.0.0.1:${other.address().port}/tank.gltf`;
  const files = {
    'world.json': town('Fetched', 'Kit/tank.gltf'),
    'Kit/tank.gltf': triangle('tank.bin'),
    'Kit/tank.bin': Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer),
    'up.json': town('A', '../tank.gltf'),
    'root.json': town('A', '/tank.gltf'),
    'host.json': town('A', elsewhere.replace('http:', '')),
    'site.json': town('A', elsewhere),
    'uri.json': town('A', 'up.gltf'),
    'up.gltf': triangle('%2e%2e/tank.bin'),
    'moved.json': town('A', 'moved.gltf'),
  };
  await tab.page.route('**/towns/X/**', (route) => {
    const name = route.request().url().split('/towns/X/')[1];
    if (name === 'moved.gltf') return route.fulfill({ status: 302, headers: { location: elsewhere } });
    return route.fulfill(files[name] ? { body: files[name] } : { status: 404 });
  });

  await tab.open('api=webgl2&quality=eco&world=towns/X/world.json');
  assert.equal((await tab.stats()).world, 'Fetched');
  const outside = /outside its folder/;
  for (const [name, cause] of Object.entries({ up: outside, root: outside, host: outside, uri: outside, site: /404/, moved: /redirects/ })) {
    await assert.rejects(tab.page.evaluate(`lowbeam.openWorld('towns/X/${name}.json')`), cause);
  }

  await tab.drop({ 'cut.json': town('Cut').slice(0, 90) });
  await tab.until('/cut.json: not valid JSON/.test(stats.notice) && stats.world === "Fetched"');
  await tab.drop({ 'van.json': JSON.stringify({ name: 'Van', body: 'van', drive: 'front', mass_kg: 1200, power_kw: 90, power_rpm: 6000, torque_nm: 160, torque_rpm: 4000 }) });
  await tab.drop({ 'mine.json': town('Dropped') });
  await tab.until('stats.car === "Van" && stats.world === "Dropped"');
  await tab.frames(2);

  await tab.page.goto(`${tab.url}?world=${encodeURIComponent(elsewhere)}`);
  await tab.page.locator('#cover.failed').waitFor();
  assert.match(await tab.page.locator('#message').textContent(), /on this site/);
  assert.equal(visitsElsewhere, 0);
});

inBrowser('a drop past the limits is refused, and the drive goes on', small, async (tab) => {
  await tab.open('api=webgl2&quality=eco');
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(new Array(129).fill(new Blob([new Uint8Array(2 ** 20)])), 'vast.json'));
    window.lowbeam.canvas.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  });
  await tab.until('/vast.json: larger than the limit of 128 MiB/.test(stats.notice)');

  const scattered = JSON.parse(triangle('0.bin'));
  scattered.buffers = Array.from({ length: 301 }, (_, i) => ({ uri: `${i}.bin`, byteLength: 36 }));
  const buffers = Object.fromEntries(scattered.buffers.map(({ uri }) => [uri, ' '.repeat(36)]));
  await tab.drop({ 'a.gltf': JSON.stringify(scattered), ...buffers });
  await tab.until('/a.gltf: it names more than 300 files/.test(stats.notice)');
  await tab.frames(2);
});
