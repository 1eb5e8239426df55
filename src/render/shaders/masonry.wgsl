#pragma once

// What a city's walls and their pieces have in common.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "materials.wgsl"

// By night all paint sinks toward one dark violet, and rain darkens it further.
fn city_albedo(colour: vec3f) -> vec3f {
  return colour * mix(vec3f(1.3), vec3f(0.5, 0.43, 0.62), frame.weather.z) * (1.0 - 0.25 * frame.weather.y);
}

// The street sees only a strip of the sky.
fn city_openness(position: vec3f) -> f32 {
  return 0.7 + 0.3 * saturate((position.y + frame.eye.y) / 30.0);
}

// The share of a pixel that lies within `half_m` of zero, along each axis.
fn within(offset: vec2f, half_m: vec2f, pixel_m: vec2f) -> vec2f {
  let reach = pixel_m * 0.5;
  return (clamp(offset + reach, -half_m, half_m) - clamp(offset - reach, -half_m, half_m)) / pixel_m;
}

fn in_box(offset: vec2f, half_m: vec2f, pixel_m: vec2f) -> f32 {
  let shares = within(offset, half_m, pixel_m);
  return shares.x * shares.y;
}

fn chances_at(cell: vec2f, seed: i32) -> vec4f {
  return unpack4x8unorm(hash_cell(vec2i(cell) + vec2i(seed, seed >> 3u)));
}
