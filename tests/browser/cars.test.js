import assert from 'node:assert/strict';
import { requirePackage } from '../../tools/chromium.js';
import { apis, difference, inBrowser, small } from './harness.js';

const figures = { name: 'Crate', body: 'van', drive: 'front', mass_kg: 1200, power_kw: 90, power_rpm: 6000, torque_nm: 160, torque_rpm: 4000 };

// A textured box with no wheels, as a .gltf file, its buffer and its picture.
function crate(colour) {
  const corners = Array.from({ length: 8 }, (_, i) => [i & 1 ? 0.9 : -0.9, i & 2 ? 1.2 : 0, i & 4 ? 2 : -2]);
  const faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5], [2, 6, 7, 3], [0, 1, 5, 4]];
  const points = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]).flatMap((i) => corners[i]);
  const buffer = Buffer.from(new Float32Array(points).buffer);
  const { PNG } = requirePackage('pngjs');
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'Skin%201.png' }],
    accessors: [{ bufferView: 0, count: 36, type: 'VEC3', componentType: 5126 }],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ uri: 'crate.bin', byteLength: buffer.length }],
  };
  return {
    'Crate.json': JSON.stringify({ ...figures, model: 'model/crate.gltf' }),
    'model/crate.gltf': JSON.stringify(gltf),
    'model/crate.bin': buffer,
    'model/Skin%201.png': PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...colour, 255]) }),
  };
}

async function offer(tab, folder, files) {
  await tab.page.route(`**/${folder}/**`, (route) => {
    const body = files[route.request().url().split(`/${folder}/`)[1]];
    return route.fulfill(body ? { body } : { status: 404 });
  });
}

for (const api of apis) {
  inBrowser(`${api}: a car comes from an address, with its model and texture`, small, async (tab) => {
    await offer(tab, 'red', crate([255, 0, 0]));
    await offer(tab, 'green', crate([0, 255, 0]));
    await tab.mount({ api, car: 'red/Crate.json', time: '12:00', quality: 'eco', paused: true });
    assert.equal((await tab.stats()).car, 'Crate');
    const red = await tab.picture();
    await tab.page.evaluate('lowbeam.openCar("green/Crate.json")');
    await tab.frames(2);
    assert.ok(difference(red, await tab.picture()) > 50);
  });
}

inBrowser('a broken car says why, and a link cannot name another site', small, async (tab) => {
  tab.expectedComplaints = /404/;
  await offer(tab, 'cars', {
    'heavy.json': JSON.stringify({ ...figures, mass_kg: 1e6 }),
    'stray.json': JSON.stringify({ ...figures, model: '../engine.js' }),
    'bare.json': JSON.stringify({ ...figures, model: 'none.glb' }),
  });
  const elsewhere = tab.url.replace('127.0.0.1', 'localhost');
  for (const [car, cause] of [['cars/heavy.json', /mass_kg/], ['cars/stray.json', /outside its folder/], ['cars/bare.json', /none.glb.*404/], [`${elsewhere}cars/heavy.json`, /on this site/]]) {
    await tab.page.goto(`${tab.url}?api=webgl2&car=${encodeURIComponent(car)}`);
    await tab.page.locator('#cover.failed').waitFor();
    assert.match(await tab.page.locator('#message').textContent(), cause);
  }
});
