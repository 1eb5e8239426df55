#pragma once

// Smooths edges by blurring along them, after Lottes's FXAA. Most pixels stop after three taps.
#include "post.wgsl"

fn brightness(light: vec3f) -> f32 {
  return dot(light, vec3f(0.35, 0.5, 0.15));
}

fn smoothed(uv: vec2f, texel: vec2f) -> vec3f {
  let centre = source_at(uv);
  let here = brightness(centre);
  // Each corner tap is the mean of four texels.
  let falling = vec2f(brightness(source_at(uv - texel * 0.5)),
                      brightness(source_at(uv + texel * 0.5)));
  if max(abs(falling.x - here), abs(falling.y - here)) < here * 0.14 + 0.0016 {
    return centre;
  }
  let across = texel * vec2f(0.5, -0.5);
  let rising = vec2f(brightness(source_at(uv - across)), brightness(source_at(uv + across)));
  let slopes = vec2f(rising.x - rising.y, falling.y - falling.x);
  let along = vec2f(slopes.x + slopes.y, slopes.x - slopes.y);
  // The nearer an edge is to level or upright, the longer its steps, and the further the blur.
  let blunt = dot(falling + rising, vec2f(0.02)) + 1e-5;
  let reach = clamp(along / (min(abs(along.x), abs(along.y)) + blunt), vec2f(-4.0), vec2f(4.0)) *
              texel * 0.36;
  let a = source_at(uv - reach);
  let b = source_at(uv + reach);
  // Weighted against brightness, or one glaring texel would keep its jagged edge.
  let weights = 1.0 / (vec3f(brightness(a), brightness(b), here) + 0.4) * vec3f(1.0, 1.0, 0.6);
  return (a * weights.x + b * weights.y + centre * weights.z) / dot(weights, vec3f(1.0));
}
