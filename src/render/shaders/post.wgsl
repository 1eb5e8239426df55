#pragma once

#include "corners.wgsl"

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

struct SourcePoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) texel: vec2f,  // asking at each pixel would hold up its taps
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> SourcePoint {
  let corner = cover_screen(index);
  return SourcePoint(corner.pixel, corner.uv, 1.0 / vec2f(textureDimensions(source)));
}

fn source_at(uv: vec2f) -> vec3f {
  return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}
