// node translate-shader.js NAGA NAME.wgsl: writes NAME.vert and NAME.frag for WebGL2.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [naga, wgsl] = process.argv.slice(2);
// naga would fold an override's value in. As a variable it comes through, to be set when it is compiled.
const input = readFileSync(wgsl, 'utf8').replace(/^override /gm, 'var<private> ');
for (const [entry, ending] of [['vertex_main', '.vert'], ['fragment_main', '.frag']]) {
  const glsl = wgsl.replace(/\.wgsl$/, ending);
  execFileSync(naga, ['--profile', 'es300', '--entry-point', entry, '--compact', '--stdin-file-path', wgsl, glsl], { input });
  // WebGL2 binds a block by its name, so each is renamed for its binding.
  writeFileSync(glsl, readFileSync(glsl, 'utf8')
    .replace(/uniform \w+ (\{ \w+ (_group_\w+))/g, 'uniform block$2 $1')
    .replace(/^bool \w+ = false;/gm, 'const $&'));
}
