#pragma once

// The coarse land, as FarLand uploads it. An instance is a patch: its first cell, then its first
// texel.
#include "fog.wgsl"
#include "land.wgsl"
#include "lighting.wgsl"

const FAR_CELL_M = 32.0;
const FAR_PATCH_CELLS = 16u;

// Height, the normal's x and z, and the distance to a road or clearing.
fn far_land(instance: vec4f, corner: vec2u) -> vec4f {
  return textureLoad(land_map, vec2i(instance.zw) + vec2i(corner), 0);
}

// From 0 to 1: woods give out on crags, and here and there for meadows.
fn far_woods(spot: vec2f, land: vec4f) -> f32 {
  return frame.road.w * ease(0.62, 0.52, noise_at(spot / 2100.0).r) *
         ease(0.85, 0.6, length(land.yz));
}

fn lit_from_afar(position: vec3f, normal: vec3f, albedo: vec3f) -> vec3f {
  return sky_and_key_light(matte(position, normal, albedo), 0.85);
}
