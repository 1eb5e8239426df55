#pragma once

#include "corners.wgsl"

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

fn source_at(uv: vec2f) -> vec3f {
  return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}
