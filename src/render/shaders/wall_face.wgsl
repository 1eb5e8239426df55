#pragma once

// What facade.wgsl passes to the painters of its windows and its ground floors.
#include "masonry.wgsl"

// PanelKind in facade.hpp.
const BLANK = 0;
const ARCHED_HOMES = 2;
const OFFICES = 3;
const WORKS = 4;
const SHOP = 5;
const DINER = 6;
const LOBBY = 7;
const SHUTTER = 8;

// One pixel of a wall. x is to the right, y up, and z indoors.
struct WallSpot {
  at_m: vec2f,
  size_m: vec2f,
  pixel_m: vec2f,
  ray: vec3f,
  kind: i32,
  seed: i32,
  grime: vec4f,
}

struct Paint {
  albedo: vec3f,
  tilt: vec2f,
  glass: f32,
  glow: vec3f,
}

// Where the ray is once it has gone `depth_m` indoors, from where it met the wall.
fn sunk(spot: WallSpot, from_m: vec2f, depth_m: f32) -> vec2f {
  return from_m + spot.ray.xy * (depth_m / spot.ray.z);
}
