#pragma once

// Tiling surfaces made by surface_textures.cpp: brightness about 0.5, two slopes, and height.
@group(0) @binding(14) var material_maps: texture_2d_array<f32>;
@group(0) @binding(15) var material_sampler: sampler;

// Layers 1 to 6 are the values of Finish in site.hpp.
const ASPHALT = 0;
const ROCK = 2;
const CONCRETE = 6;
const GRAVEL = 7;
const FOREST_FLOOR = 8;
const WAVES = 9;
const CRAGS = 10;
const BUSHES = 11;
const RUBBLE = 12;

// A lantern's bulb shows through the middle of its paper. `colour.a` is its glow.
fn through_paper(colour: vec4f, facing: f32) -> vec3f {
  let core = pow(saturate(facing), 4.0);
  return (colour.rgb * (0.1 + 0.8 * core) + vec3f(0.7, 0.36, 0.1) * pow(core, 5.0)) * colour.a;
}
