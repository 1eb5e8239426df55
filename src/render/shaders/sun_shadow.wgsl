#pragma once

#include "frame.wgsl"

@group(0) @binding(22) var cascades: texture_depth_2d_array;
@group(0) @binding(23) var cascade_sampler: sampler_comparison;
@group(0) @binding(24) var car_shadow: texture_depth_2d;
@group(0) @binding(25) var car_shadow_sampler: sampler_comparison;

const MEAN_SUN_IN_WOODS = 0.6;

fn on_depth_map(projection: mat4x4f, position: vec3f) -> vec3f {
  return (projection * vec4f(position, 1.0)).xyz * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
}

fn sun_in_cascade(cascade: i32, position: vec3f, normal: vec3f) -> f32 {
  if cascade >= i32(frame.key_colour.w) {
    return max(MEAN_SUN_IN_WOODS, on_land());
  }
  let spot = on_depth_map(frame.cascades[cascade],
                          position + normal * (frame.cascade_texel[cascade] * 1.2));
  return textureSampleCompareLevel(cascades, cascade_sampler, spot.xy, cascade, spot.z);
}

// The share of the key light that arrives. Each cascade melts into the next over its last fifth.
fn key_light_at(position: vec3f, normal: vec3f) -> f32 {
  if frame.key_colour.w == 0.0 {
    return 1.0;
  }
  let distance_m = length(position);
  let passed = step(frame.cascade_reach, vec4f(distance_m)) * step(vec4f(1.0), frame.cascade_reach);
  let cascade = i32(dot(passed, vec4f(1.0)));
  var share = sun_in_cascade(cascade, position, normal);
  let onward = distance_m / max(frame.cascade_reach[min(cascade, 3)], 1.0) * 5.0 - 4.0;
  if onward > 0.0 {
    share = mix(share, sun_in_cascade(cascade + 1, position, normal), saturate(onward));
  }
  let by_car = on_depth_map(frame.car_shadow, position + normal * 0.04);
  if all(abs(by_car - 0.5) < vec3f(0.5)) {
    share *= textureSampleCompareLevel(car_shadow, car_shadow_sampler, by_car.xy, by_car.z);
  }
  return share;
}
