// Maps of any size at one density, for bench/features.js. Each `area` is a multiple of the usual.
import { requirePackage } from '../tools/chromium.js';

const inks = {
  downtown: 0x00e0e0,
  neon: 0xff00ff,
  oldTown: 0xff8000,
  tenements: 0xffa0a0,
  industrial: 0x805020,
  harbour: 0x8090a0,
  water: 0x0050ff,
  park: 0x00b000,
  avenue: 0xffff00,
  expressway: 0xf00000,
};

// In about the metro's shares.
const districts = Object.entries({ tenements: 7, oldTown: 5, neon: 4, industrial: 2, harbour: 2, downtown: 1 })
  .flatMap(([name, share]) => Array(share).fill(inks[/** @type {keyof inks} */ (name)]));

/**
 * From 0 to 1.
 * @param {number[]} numbers
 */
function luck(...numbers) {
  let hash = 0x9e3779b9;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  }
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Whether a pixel is on one of a set of wavering lines.
 * @param {number} across
 * @param {number} along
 * @param {{gap: number, width: number, sway: number}} lines
 */
function isOnLine(across, along, { gap, width, sway }) {
  const line = Math.floor(across / gap);
  return Math.abs(across - (line + 0.5) * gap - sway * Math.sin(along / 170 + line * 2.4)) < width / 2;
}

/**
 * An island with rivers, avenues and rings of expressway, as a PNG of 4 m pixels.
 * @param {number} area Of the metro's map.
 * @param {number} seed
 * @returns {Buffer}
 */
export function paintedCity(area, seed) {
  const side = Math.round(1024 * Math.sqrt(area)), quarter = 160, ring = side / Math.round(Math.sqrt(area));
  /** @type {(x: number, y: number) => number} */
  const inkAt = (x, y) => {
    const outness = (2 * x / side - 1) ** 4 + (2 * y / side - 1) ** 4;
    const fromRing = ((x % ring - ring / 2) ** 4 + (y % ring - ring / 2) ** 4) ** 0.25 - 0.36 * ring;
    if (Math.abs(fromRing) < 3.5) return inks.expressway;
    if (outness > 0.7) return inks.water;
    const avenues = { gap: 146, width: 6, sway: 9 };
    if (outness < 0.66 && (isOnLine(x, y, avenues) || isOnLine(y, x, avenues))) return inks.avenue;
    if (isOnLine(y, x, { gap: 1168, width: 30, sway: 22 })) return inks.water;
    const [u, v] = [(x + 30 * Math.sin(y / 90)) / quarter + 1, (y + 30 * Math.sin(x / 110)) / quarter + 1];
    const draw = luck(seed, Math.floor(u), Math.floor(v)) * districts.length;
    return draw % 1 < 0.2 && Math.hypot(u % 1 - 0.5, v % 1 - 0.5) < 0.22 ? inks.park : districts[Math.floor(draw)];
  };
  const { PNG } = requirePackage('pngjs');
  const picture = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; ++i) picture.data.writeUInt32BE(inkAt(i % side, Math.floor(i / side)) * 256 + 255, 4 * i);
  return PNG.sync.write(picture, { filterType: 0 });
}

/**
 * Hills, as raw 16-bit samples.
 * @param {number} area Of 1,025 samples square.
 */
export function heightmap(area) {
  const side = 1024 * Math.sqrt(area) + 1;
  const levels = new Uint16Array(side * side).fill(32768);
  for (let wave = 0; wave < 10; ++wave) {
    const length = 90 / 1.35 ** wave, turn = 2.4 * wave;
    const [east, south] = [Math.cos(turn) / length, Math.sin(turn) / length];
    for (let i = 0; i < levels.length; ++i) levels[i] += 60 * length * Math.sin(i % side * east + Math.floor(i / side) * south + wave);
  }
  return Buffer.from(levels.buffer);
}

/**
 * Copies of an OpenStreetMap file, side by side, without the sea that each would spill on the next.
 * @param {string} xml
 * @param {number} area A square number.
 */
export function tiledTown(xml, area) {
  const starts = ['<node', '<way', '<relation', '</osm'].map((tag) => xml.indexOf(tag));
  /** @type {(axis: string) => number} */
  const span = (axis) => {
    const degrees = [...xml.matchAll(new RegExp(` ${axis}=["']([^"']+)`, 'g'))].map((found) => Number(found[1])).sort((a, b) => a - b);
    const strays = Math.floor(degrees.length / 100);
    return 1.3 * (degrees[degrees.length - 1 - strays] - degrees[strays]);
  };
  const steps = { lat: span('lat'), lon: span('lon') }, across = Math.sqrt(area);
  /** @type {(text: string, copy: number) => string} */
  const moved = (text, copy) => {
    /** @type {Record<string, number>} */
    const shifts = { id: copy * 1e11, ref: copy * 1e11, lat: steps.lat * Math.floor(copy / across), lon: steps.lon * (copy % across) };
    return text.replace(/ (id|ref|lat|lon)=["']([^"']+)["']/g, (_, key, value) => ` ${key}="${Number(value) + shifts[key]}"`);
  };
  // Nodes, then ways, then relations.
  const parts = starts.filter((start) => start >= 0).map((start, i, found) => xml.slice(start, found[i + 1] ?? start).replaceAll('coastline', 'none'));
  const copies = parts.flatMap((part) => Array.from({ length: area }, (_, copy) => moved(part, copy)));
  return `<osm version="0.6">\n${copies.join('')}</osm>\n`;
}
