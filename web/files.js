// Worlds, cars and replays that come from an address, a drop or the picker, and files to keep.

/** @import { Engine } from './engine.js' */

/**
 * A file to open, and the way to the files that it names.
 * @typedef {{name: string, read: (name: string) => Promise<Uint8Array>}} Source
 */

const maxBytes = 128 * 2 ** 20;
const maxFiles = 300;

/** @param {string} name */
const tooLarge = (name) => new Error(`${name}: larger than the limit of 128 MiB`);

/**
 * Built-in cars and worlds have plain names.
 * @param {string} name
 */
export const isAddress = (name) => /[./]/.test(name);

/**
 * A redirect could lead anywhere, so none is followed.
 * @param {URL} url
 * @param {string} name
 */
async function download(url, name) {
  const response = await fetch(url, { redirect: 'manual' }).catch(() => null);
  if (response?.type === 'opaqueredirect') throw new Error(`${name} has moved, and redirects are not followed.`);
  if (!response?.ok || !response.body) throw new Error(`${name} could not be downloaded (${response?.status ?? 'no answer'}).`);
  const parts = [];
  let received = 0;
  for (const reader = response.body.getReader(); ;) {
    const { value } = await reader.read();
    if (!value) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    received += value.length;
    if (received <= maxBytes) continue;
    await reader.cancel();
    throw tooLarge(name);
  }
}

/**
 * @param {URL} folder
 * @param {string} name
 */
function within(folder, name) {
  const parts = name.split(/[\\/]/);
  const url = parts[0] ? new URL(parts.map(encodeURIComponent).join('/'), folder) : null;
  if (!url?.href.startsWith(folder.href)) throw new Error(`${name} is outside its folder`);
  return url;
}

/**
 * @param {string} address Of a file, or of a world's folder.
 * @returns {Source}
 */
export function fromAddress(address) {
  const url = new URL(address, document.baseURI);
  if (!/\.[^/]*$/.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, '/world.json');
  const first = url.pathname.split('/').at(-1) ?? '';
  return { name: first, read: (name) => download(name === first ? url : within(new URL('.', url), name), name) };
}

/**
 * The file to open is the one that could name the others.
 * @param {Map<string, File>} files By their paths within what was dropped.
 * @returns {Source}
 */
export function fromFiles(files) {
  const kinds = [/(^|\/)world\.json$/i, /\.json$/i, /\.gl(b|tf)$/i, /^/];
  const rank = (/** @type {string} */ path) => kinds.findIndex((kind) => kind.test(path)) * 100 + path.split('/').length;
  const [first] = [...files.keys()].sort((a, b) => rank(a) - rank(b));
  if (first === undefined) throw new Error('That folder is empty.');
  const root = new URL('file:///dropped/');
  const folder = new URL('.', within(root, first));
  const byAddress = new Map([...files].map(([path, file]) => [within(root, path).href, file]));
  return {
    name: first.split('/').at(-1) ?? '',
    async read(name) {
      // The picker gives files without their folders.
      const file = byAddress.get(within(folder, name).href) ?? files.get(name.split(/[\\/]/).at(-1) ?? '');
      if (!file) throw new Error(`${name} is needed too. Drop the whole folder, or choose every file at once.`);
      if (file.size > maxBytes) throw tooLarge(name);
      return new Uint8Array(await file.arrayBuffer());
    },
  };
}

/**
 * The engine cannot wait for a file, so it says which it lacked, and then tries again.
 * @param {() => Engine} running Throws once the game is over, as it may be after any wait.
 * @param {Source} source
 * @param {'world' | 'car' | ''} [wanted] Any other kind of file is refused.
 */
export async function open(running, { name, read }, wanted = '') {
  let lacking = [name];
  try {
    for (let count = 1; count <= maxFiles; count += lacking.length) {
      const files = await Promise.all(lacking.map(read));
      const engine = running();
      files.forEach((bytes, i) => engine.paste(engine.call('add_file', lacking[i], bytes.length), bytes));
      const failure = engine.ask('open_file', name, wanted);
      lacking = JSON.parse(engine.ask('lacking_files'));
      if (lacking.length === 0 && failure) throw new Error(failure);
      if (lacking.length === 0) return;
    }
    throw new Error(`${name}: it names more than ${maxFiles} files`);
  } finally {
    running().call('forget_files');
  }
}

/**
 * @param {FileSystemEntry} entry
 * @param {Map<string, File>} files
 */
async function gather(entry, files) {
  if (files.size >= maxFiles) throw new Error(`That is more than the limit of ${maxFiles} files.`);
  if (entry.isFile) {
    files.set(entry.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
    return;
  }
  for (const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader(); ;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const child of some) await gather(child, files);
  }
}

/** @param {Iterable<File>} files */
const byName = (files) => new Map([...files].map((file) => [file.name, file]));

/** @param {DataTransfer} transfer It is emptied once its event is over, so it is read first. */
async function dropped(transfer) {
  const folders = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []).filter((entry) => entry.isDirectory);
  const files = byName([...transfer.files].filter((file) => !folders.some((folder) => folder.name === file.name)));
  for (const folder of folders) await gather(folder, files);
  return files;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(files: Promise<Map<string, File>>) => void} take
 * @param {AbortSignal} signal
 */
export function listenToDrops(canvas, take, signal) {
  for (const type of /** @type {const} */ (['dragover', 'drop'])) {
    canvas.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') take(dropped(event.dataTransfer));
    }, { signal });
  }
}

/**
 * Never settles if the player cancels. Rejects where no key or tap has just been pressed.
 * @returns {Promise<Map<string, File>>}
 */
export function pickFiles() {
  if (navigator.userActivation?.isActive === false) {
    return Promise.reject(new Error('A browser opens files only for a key, a click or a tap.'));
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.click();
  return new Promise((resolve) => input.addEventListener('change', () => resolve(byName(input.files ?? []))));
}

/**
 * @param {string} name
 * @param {BlobPart} bytes
 */
export function handOver(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads it only once the player has agreed.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
