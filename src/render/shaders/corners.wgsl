#pragma once

// Vertices 0 to 3 of a quad, from (0, 0) to (1, 1).
fn quad_corner(index: u32) -> vec2f {
  return vec2f(f32(index & 1u), f32(index >> 1u));
}

struct ScreenPoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
}

// Vertices 0 to 2 of one triangle that covers the target, at the far plane.
fn cover_screen(index: u32) -> ScreenPoint {
  let uv = quad_corner(index) * 2.0;
  return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 1.0, 1.0), uv);
}

fn clip_of(uv: vec2f) -> vec2f {
  return vec2f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);
}

// 0 to 1, with no clumps: the R2 sequence over the pixel grid.
fn dither(pixel: vec2f) -> f32 {
  return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}
