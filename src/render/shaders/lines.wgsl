#pragma once

// Marks that are filtered over a pixel, so that they never shimmer.

// The share of a pixel that a line covers.
fn line_cover(offset: f32, half_width: f32, pixel: f32) -> f32 {
  let ends = clamp(vec2f(offset) + vec2f(-0.5, 0.5) * pixel, vec2f(-half_width), vec2f(half_width));
  return (ends.y - ends.x) / pixel;
}

// The same for a line about each whole number. `duty` is their width.
fn stripes(x: f32, duty: f32, pixel: f32) -> f32 {
  let ends = vec2f(x + duty * 0.5) + vec2f(-0.5, 0.5) * pixel;
  let covered = floor(ends) * duty + min(fract(ends), vec2f(duty));
  return (covered.y - covered.x) / pixel;
}
