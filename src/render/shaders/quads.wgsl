#pragma once

// One corner of a Quad in quads.hpp, from the QuadPool.
#include "bytes.wgsl"
#include "maths.wgsl"

#ifndef QUAD_POOL_BINDING
#define QUAD_POOL_BINDING 36
#endif
@group(0) @binding(QUAD_POOL_BINDING) var quad_pool: texture_2d<f32>;

const LANES = 0u;
const TARMAC = 1u;
const PAVEMENT = 2u;
const YARD = 3u;
const LAWN = 4u;
const WATER = 5u;
const PAINT = 6u;
const STEEL = 7u;
const CAST_CONCRETE = 8u;
const TILES = 9u;
const RIBS = 10u;
const STRIPES = 11u;
const TRUNK = 12u;
const PAPER = 13u;
const LAMP = 14u;
const BURNING = 15u;
const SHELVES = 16u;
const STONE = 17u;

// An instance of a run, as `FixtureBatches` adds it.
struct Fixture {
  @location(0) place: vec4f,  // w: the run
  @location(1) rotation: vec4f,
  @location(2) size: vec4f,   // w: the distance at which it has dwindled away
  @location(3) tint: vec4f,   // w: 1 if it keeps its height
}

fn placed_in(fixture: Fixture, corner: vec3f, eye: vec3f) -> vec3f {
  let anchor = fixture.place.xyz - eye;
  let presence = ease(fixture.size.w, fixture.size.w * 0.8, length(anchor.xz));
  let scale = fixture.size.xyz * vec3f(presence, max(presence, fixture.tint.w), presence);
  return anchor + rotate(fixture.rotation, corner * scale);
}

struct QuadCorner {
  position: vec3f,
  normal: vec3f,
  uv: vec2f,
  openness: f32,
  colour: vec3f,
  fabric: u32,
  glow: f32,
  sunk: f32,
  tinted: bool,
  pattern: vec4f,
}

fn pooled_corner(run: f32, index: u32) -> QuadCorner {
  let corner = index & 3u;
  let first = vec2u((u32(run) & 3u) * 128u + (index >> 2u) * 8u, u32(run) >> 2u);
  let place = textureLoad(quad_pool, first + vec2u(corner, 0u), 0);
  let uvs = textureLoad(quad_pool, first + vec2u(4u + (corner >> 1u), 0u), 0);
  let style = textureLoad(quad_pool, first + vec2u(6u, 0u), 0);
  let root = vec3f(three_bytes(style.x)) / 255.0;
  let kind = three_bytes(style.y);
  return QuadCorner(place.xyz, vec3f(three_bytes(place.w)) / 127.0 - 1.0,
                    select(uvs.xy, uvs.zw, (corner & 1u) == 1u),
                    f32((u32(style.z) >> (6u * corner)) & 63u) / 63.0, root * root, kind.x,
                    f32(kind.y * kind.y) * (32.0 / 65025.0), f32(kind.z & 3u), (kind.z & 4u) != 0u,
                    textureLoad(quad_pool, first + vec2u(7u, 0u), 0));
}
