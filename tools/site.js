// node site.js ENGINE_FOLDER SITE_FOLDER: lays out the static site.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const [engineFolder, siteFolder] = process.argv.slice(2);
const root = join(import.meta.dirname, '..');

/** @typedef {Map<string, string | Buffer>} Files */

/**
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {Files}
 */
function readFolder(folder, pattern) {
  const names = readdirSync(folder).filter((name) => pattern.test(name)).sort();
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

const code = new Map([...readFolder(join(root, 'web'), /\.js$/), ...readFolder(engineFolder, /^(engine|sound)-core\.(js|wasm)$/)]);
code.set('build-info.js', `export const wasmBytes = ${code.get('engine-core.wasm')?.length};\n`);
for (const [api, pattern] of Object.entries({ webgpu: /\.wgsl$/, webgl2: /\.(vert|frag)$/ })) {
  const shaders = [...readFolder(join(engineFolder, 'shaders'), pattern)].map(([name, text]) => [name, String(text).replace(/^ +/gm, '')]);
  code.set(`shaders-${api}.js`, `export default ${JSON.stringify(Object.fromEntries(shaders))};\n`);
}
const page = readFolder(join(root, 'web/page'), /^(?!tsconfig)/);

const digest = createHash('sha256');
for (const content of [...code.values(), ...page.values()]) digest.update(content);
const release = `release-${digest.digest('hex').slice(0, 12)}`;

/** @type {Files} */
const site = new Map([...page].filter(([name]) => name !== 'service-worker.js'));
for (const [name, content] of code) site.set(`${release}/${name}`, content);
const preloads = [...site.keys()].filter((path) => path.endsWith('.js') && !/-worklet|shaders-/.test(path))
  .map((path) => `<link rel="modulepreload" href="${path}">`);
site.set('index.html', String(page.get('index.html')).replaceAll('@RELEASE@', release).replace('@MODULES@', preloads.join('\n  ')));

const integrity = Object.fromEntries([...site].map(([path, content]) =>
  [path, path === 'index.html' ? '' : `sha256-${createHash('sha256').update(content).digest('base64')}`]));
site.set('service-worker.js', String(page.get('service-worker.js')).replace('@FILES@', JSON.stringify({ release, integrity })));

// Other pages import this one name, whatever the release.
site.set('lowbeam.js', `export * from './${release}/lowbeam.js';\n`);
for (const [name, content] of readFolder(join(root, 'examples'), /^embed\./)) site.set(name, content);

rmSync(siteFolder, { recursive: true, force: true });
for (const [path, content] of site) {
  mkdirSync(dirname(join(siteFolder, path)), { recursive: true });
  writeFileSync(join(siteFolder, path), content);
}
