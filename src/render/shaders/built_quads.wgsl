#pragma once

// The vertices of listed buildings and their gardens, which are in the world's own frame.
#include "lines.wgsl"
#include "masonry.wgsl"
#include "quads.wgsl"

// Fabric in quads.hpp.
const WALLING = 19u;
const SHOPFRONT = 20u;
const PANTILES = 21u;
const SLATES = 22u;
const SHEETING = 23u;
const DECKING = 24u;
const RENDER = 25u;
const DRY_STONE = 26u;
const CLOTH = 27u;
const HEDGE = 28u;
const PICKETS = 29u;
const RAILS = 30u;
const RAILINGS = 31u;
const FLOWERS = 32u;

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
