#pragma once

#include "frame.wgsl"

// The ground near the eye, as Tiles uploads it: a ring of tiles, each with its own rim of texels.
@group(0) @binding(12) var land_map: texture_2d<f32>;

const LAND_CELL_M = 2.0;
const CELLS_PER_TILE = 32.0;
const RING_TILES = 12.0;
const SECOND_HALF = vec2i(0, 396);

// The texel at the low corner of a cell.
fn land_texel(cell: vec2f) -> vec2i {
  let tile = floor(cell / CELLS_PER_TILE);
  let slot = tile - RING_TILES * floor((tile + 0.5) / RING_TILES);
  return vec2i(slot * (CELLS_PER_TILE + 1.0) + cell - tile * CELLS_PER_TILE);
}

// Height, distance to asphalt, distance to concrete, and how much paint the road has.
fn land_shape(texel: vec2i) -> vec4f {
  return textureLoad(land_map, texel, 0);
}

// The normal's x and z, then metres left of and along the nearest road.
fn land_frame(texel: vec2i) -> vec4f {
  return textureLoad(land_map, texel + SECOND_HALF, 0);
}

// `land_shape` anywhere, across the same triangles as the ground is drawn with.
fn land_shape_at(spot: vec2f) -> vec4f {
  let cell = floor(spot / LAND_CELL_M);
  let within = spot / LAND_CELL_M - cell;
  let texel = land_texel(cell);
  let corner = select(vec2i(0, 1), vec2i(1, 0), within.x > within.y);
  let most = max(within.x, within.y);
  let least = min(within.x, within.y);
  return land_shape(texel) * (1.0 - most) + land_shape(texel + corner) * (most - least) +
         land_shape(texel + vec2i(1, 1)) * least;
}

// Relative to the eye, as `spot` is. A city has no tiles, and the road under the car stands in.
fn ground_height(spot: vec2f) -> f32 {
  if frame.floor.w > 0.0 {
    return dot(frame.floor.xy, spot) + frame.floor.z;
  }
  return land_shape_at(spot + frame.eye.xz).x - frame.eye.y;
}
