// node translate-shader.js NAGA NAME.wgsl: writes NAME.vert and NAME.frag for WebGL2.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [naga, wgsl] = process.argv.slice(2);
for (const [entry, ending] of [['vertex_main', '.vert'], ['fragment_main', '.frag']]) {
  const glsl = wgsl.replace(/\.wgsl$/, ending);
  execFileSync(naga, ['--profile', 'es300', '--entry-point', entry, '--compact', wgsl, glsl], { stdio: 'inherit' });
  // WebGL2 binds a block by its name, so each is renamed for its binding.
  writeFileSync(glsl, readFileSync(glsl, 'utf8')
    .replace(/uniform \w+ (\{ \w+ (_group_\w+))/g, 'uniform block$2 $1')
    .replace(/^ +/gm, ''));
}
