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
