#pragma once

// The lie of the land, as Overview uploads it.
#include "frame.wgsl"

@group(0) @binding(38) var overview_map: texture_2d<f32>;
@group(0) @binding(39) var overview_sampler: sampler;

// The height below which hills hide the key light; the land's own; its hollowness; how built up it is.
fn overview_at(position: vec3f) -> vec4f {
  let uv = (position.xz + frame.eye.xz - frame.land.xy) * frame.land.z;
  let known = ramp(0.5, 0.46, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
  let here = position.y + frame.eye.y;
  return mix(vec4f(here - 40.0, here, 0.0, 0.0), textureSampleLevel(overview_map, overview_sampler, uv, 0.0),
             known);
}

// The share of the key light that gets past hills and clouds.
fn past_hills_and_clouds(position: vec3f) -> f32 {
  if on_land() == 0.0 {
    return 1.0;
  }
  let place = position + frame.eye.xyz;
  let clear_m = place.y - overview_at(position).x;
  let cloud = noise_at((place.xz - frame.wind.xy * (frame.wind.z * 2.0)) / 3072.0).a;
  // They keep off the eye, so that the car's own light never comes and goes.
  let clouded = ease(0.66, 0.76, cloud + frame.cloud.w * 0.3) * ramp(120.0, 500.0, length(position.xz));
  return ease(-2.0 * frame.sea.z, 0.0, clear_m) * (1.0 - 0.62 * clouded);
}
