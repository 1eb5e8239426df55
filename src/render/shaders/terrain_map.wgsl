#pragma once

// The patches of a world's land, as Terrain uploads them.
#include "bytes.wgsl"
#include "land.wgsl"

const PATCH_CELLS = 16.0;
const RING_PATCHES = 12.0;
const RING_TEXELS = 204;
const QUARTER_VERTICES = 9u;
const TOP_LEVEL = 7;

struct Terrain {
  shape: vec4f,  // the ground's height; the water's; the x and z of a normal whose y is 1
  edges: vec3f,  // metres to asphalt, to paving and to a building
  under: vec3f,  // metres to a tunnel's walls and over its roof; how wooded it is
  flow: vec2f,
}

fn terrain_cell_m(level: i32) -> f32 {
  return f32(2 << u32(level));
}

// The texel at the low corner of a cell.
fn terrain_texel(cell: vec2f, level: i32) -> vec2i {
  let square = floor(cell / PATCH_CELLS);
  let slot = square - RING_PATCHES * floor((square + 0.5) / RING_PATCHES);
  return vec2i(slot * (PATCH_CELLS + 1.0) + cell - square * PATCH_CELLS) +
         vec2i(level & 3, level >> 2u) * RING_TEXELS;
}

fn terrain_in(texel: vec2i) -> Terrain {
  let cover = textureLoad(land_map, texel + vec2i(0, 2 * RING_TEXELS), 0);
  let under = vec3f(three_bytes(cover.y));
  return Terrain(textureLoad(land_map, texel, 0), vec3f(three_bytes(cover.x)) * 0.1 - 8.0,
                 vec3f(under.xy * 0.1 - 8.0, under.z / 255.0), cover.zw);
}

// Unlike `mix` on some GPUs, it gives exactly `b` at 1.
fn blended(a: Terrain, b: Terrain, t: f32) -> Terrain {
  return Terrain(select(mix(a.shape, b.shape, t), b.shape, t >= 1.0), mix(a.edges, b.edges, t),
                 mix(a.under, b.under, t), mix(a.flow, b.flow, t));
}

// In reaches of the finest level, as terrain.cpp measures it.
fn terrain_distance(spot: vec2f) -> f32 {
  return length(vec3f(spot - frame.eye.xz, frame.detail.y)) / frame.detail.x;
}

// At the finest level that is drawn there, across the same triangles.
fn terrain_at(spot: vec2f) -> Terrain {
  let level = clamp(i32(ceil(log2(terrain_distance(spot) + 0.01))), 0, TOP_LEVEL);
  let place = spot / terrain_cell_m(level);
  let within = fract(place);
  let texel = terrain_texel(floor(place), level);
  let corner = select(vec2i(0, 1), vec2i(1, 0), within.x > within.y);
  let most = max(within.x, within.y);
  let far_side = blended(terrain_in(texel + corner), terrain_in(texel + 1),
                         min(within.x, within.y) / max(most, 1e-6));
  return blended(terrain_in(texel), far_side, most);
}

struct TerrainVertex {
  spot: vec2f,
  terrain: Terrain,
}

// An instance is a quarter of a patch: its first cell, and its level. Each vertex slides on to one
// of the parent's. It starts beyond the furthest that a child can reach, and has arrived before any
// coarser neighbour begins.
fn terrain_vertex(index: u32, quarter: vec4f) -> TerrainVertex {
  let level = i32(quarter.z);
  let cell_m = terrain_cell_m(level);
  let corner = vec2f(vec2u(index % QUARTER_VERTICES, index / QUARTER_VERTICES));
  let own = terrain_in(terrain_texel(quarter.xy, level) + vec2i(corner));
  let spot = (quarter.xy + corner) * cell_m;
  let start = 0.5 + 0.72 * PATCH_CELLS * terrain_cell_m(0) / frame.detail.x;
  let slid = ramp(start, 0.99, terrain_distance(spot) * terrain_cell_m(0) / cell_m);
  if slid == 0.0 || level == TOP_LEVEL {
    return TerrainVertex(spot, own);
  }
  let halved = floor(corner / 2.0);
  let parent = terrain_in(terrain_texel(quarter.xy / 2.0, level + 1) + vec2i(halved));
  return TerrainVertex(spot - (corner - halved * 2.0) * (slid * cell_m), blended(own, parent, slid));
}
