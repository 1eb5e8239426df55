// node bench/features.js PROGRAM FOLDER [TOWN.osm [HEIGHTS]]: makes maps of several sizes in FOLDER,
// and times their import, and then edits and every other feature in each kind of world.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { heightmap, paintedCity, tiledTown } from './large_maps.js';

const [program, folder, town, heights] = process.argv.slice(2);
const seed = 7;

/** @typedef {Record<string, any>} Figures */

// Of the programs that have ended, with all their threads. Linux counts it in hundredths.
function childSeconds() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/**
 * @param {(string | number)[]} words
 * @returns {Figures}
 */
function run(...words) {
  const before = childSeconds();
  const output = execFileSync(program, [...words.map(String), '--json'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  return { ...JSON.parse(output), cpu_s: childSeconds() - before };
}

/** @param {(string | number)[]} cells */
function row(...cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

/** @param {string[]} titles */
function heading(...titles) {
  console.log();
  row(...titles);
  console.log(`${'|---'.repeat(titles.length)}|`);
}

/**
 * @param {string} kind
 * @param {string} extension
 * @param {(area: number) => string | Buffer} make
 * @param {(file: string) => (string | number)[]} words
 */
function timeImports(kind, extension, make, words, areas = [1, 4, 16]) {
  let first = 0;
  for (const area of areas) {
    const name = join(folder, `${kind}-${area}`);
    writeFileSync(name + extension, make(area));
    const { cpu_s, road_km, buildings } = run('import', ...words(name + extension), '--out', name, '--force');
    first ||= cpu_s;
    row(kind, area, road_km, buildings ?? 0, cpu_s.toFixed(2), (cpu_s / first / area).toFixed(2));
  }
}

/**
 * @param {Record<string, (string | number)[]>} worlds
 * @param {(string | number)[]} words
 */
function tabulate(worlds, command = '', ...words) {
  const reports = Object.values(worlds).map((world) => run(command, ...world, '--size', '160x90', '--seed', seed, ...words));
  heading(`${command}: median / worst`, ...Object.keys(worlds));
  for (const key of Object.keys(reports[0]).filter((name) => !['device', 'cpu_s', 'worst_ms'].includes(name))) {
    row(key, ...reports.map(({ [key]: value }) => value?.worst === undefined ? value : `${value.median} / ${value.worst}`));
  }
}

mkdirSync(folder, { recursive: true });
heading('Import', 'Area', 'road_km', 'buildings', 'CPU, s', 'For its area');
timeImports('painted', '.png', (area) => paintedCity(area, seed), (file) => [file, '--cell-m', 4], [1, 4, 10, 16]);
timeImports('heights', '.r16', heightmap, (file) => ['--height', file, '--cell-m', 6, '--height-range', '0:500']);

/** @type {Record<string, (string | number)[]>} */
const worlds = { forest: ['forest', '--traffic', 60], metro: ['metro'], coast: ['coast'] };
if (town) {
  timeImports('osm', '.osm', (area) => tiledTown(readFileSync(town, 'utf8'), area), (file) => [file]);
  run('import', town, ...heights ? ['--height', heights] : [], '--out', join(folder, 'town'), '--force');
  worlds.town = [join(folder, 'town')];
}
// Well inland, with city on every side.
for (const area of [1, 10]) worlds[`painted-${area}`] = [join(folder, `painted-${area}`), '--spawn', '300,-600'];
tabulate(worlds, 'bench-edits');
tabulate(worlds, 'bench-features');
