#pragma once

// The vertices of listed buildings and their gardens, which are in the world's own frame.
#include "lines.wgsl"
#include "masonry.wgsl"
#include "quads.wgsl"

// Fabric in quads.hpp.
const WALLING = 32u;
const SHOPFRONT = 33u;
const PANTILES = 34u;
const SLATES = 35u;
const SHEETING = 36u;
const DECKING = 37u;
const RENDER = 38u;
const DRY_STONE = 39u;
const CLOTH = 40u;
const HEDGE = 41u;
const PICKETS = 42u;
const RAILS = 43u;
const RAILINGS = 44u;
const FLOWERS = 45u;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) uv: vec3f,  // z: openness
  @location(3) @interpolate(flat) colour: vec4f,               // a: its glow
  @location(4) @interpolate(flat) pattern: vec4f,
  @location(5) @interpolate(flat) fabric: f32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) run: vec4f) -> Varyings {
  let corner = pooled_corner(run.w, index);
  let position = corner.position - frame.eye.xyz;
  return Varyings(to_clip(position), position, corner.normal, vec3f(corner.uv, corner.openness),
                  vec4f(corner.colour, corner.glow * frame.weather.z), corner.pattern, f32(corner.fabric));
}
