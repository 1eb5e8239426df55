#pragma once

// The top of whatever stands over each spot near the eye, seen from straight above.
#include "sun_shadow.wgsl"

@group(0) @binding(26) var cover_map: texture_2d<f32>;

const COVER_TEXELS = 512.0;
const COVER_DEPTH_M = 200.0;

// How far above `position` that top is; far below zero where there is none. The texel is read
// whole, since filtering would make a slope from a roof's edge down to the street.
fn cover_above(position: vec3f) -> f32 {
  return cover_above_spot(on_depth_map(frame.cover, position));
}

fn cover_above_spot(spot: vec3f) -> f32 {
  if any(abs(spot.xy - 0.5) >= vec2f(0.5)) {
    return -COVER_DEPTH_M;
  }
  return (spot.z - textureLoad(cover_map, vec2i(spot.xy * COVER_TEXELS), 0).r) * COVER_DEPTH_M;
}
