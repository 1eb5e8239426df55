#pragma once

const SAND = vec3f(0.5, 0.395, 0.245);
const SHINGLE = vec3f(0.2, 0.18, 0.13);

// The share of light that gets down to a bed and back. Water takes the red first.
fn through_water(depth_m: f32) -> vec3f {
  return exp(vec3f(-0.62, -0.085, -0.06) * depth_m);
}
