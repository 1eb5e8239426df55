// A car from an address: a car file or a glTF model, with whatever that names.

/** @import { Engine } from './engine.js' */

const maxBytes = 128 * 2 ** 20;
const maxFiles = 300;

/**
 * Built-in cars have plain names.
 * @param {string} car
 */
export const isAddress = (car) => /[./]/.test(car);

/**
 * @param {URL} url
 * @param {string} name
 */
async function download(url, name) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${name} could not be downloaded (${response.status}).`);
  let received = 0;
  const limited = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      if (received > maxBytes) throw new Error(`${name}: larger than the limit of 128 MiB`);
      stream.enqueue(chunk);
    },
  }));
  return new Uint8Array(await new Response(limited).arrayBuffer());
}

/**
 * The engine cannot wait for a download, so it says which files it lacked, and then tries again.
 * @param {() => Engine} running Throws once the game is over, as it may be after any download.
 * @param {string} address
 */
export async function openCar(running, address) {
  const url = new URL(address, document.baseURI);
  const folder = new URL('.', url).href;
  const first = url.pathname.split('/').at(-1) ?? '';
  const files = new Map([[first, await download(url, first)]]);
  for (;;) {
    const engine = running();
    for (const [name, bytes] of files) engine.paste(engine.call('add_file', name, bytes.length), bytes);
    const failure = engine.ask('open_car', first);
    /** @type {string[]} */
    const lacking = JSON.parse(engine.ask('lacking_files'));
    if (lacking.length === 0 && failure) throw new Error(failure);
    if (lacking.length === 0) return;
    if (files.size + lacking.length > maxFiles) throw new Error(`${first}: it names more than ${maxFiles} files`);
    await Promise.all(lacking.map(async (name) => {
      const beside = new URL(name.split(/[\\/]/).map(encodeURIComponent).join('/'), folder);
      if (!beside.href.startsWith(folder)) throw new Error(`${first}: ${name} is outside its folder`);
      files.set(name, await download(beside, name));
    }));
  }
}
