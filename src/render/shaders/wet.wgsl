#pragma once

// What water does to the ground.
#include "cover.wgsl"
#include "lighting.wgsl"

@group(0) @binding(28) var mirror_map: texture_2d<f32>;
@group(0) @binding(29) var mirror_sampler: sampler;
@group(0) @binding(30) var smeared_map: texture_2d<f32>;
@group(0) @binding(31) var smeared_sampler: sampler;

struct Skin {
  albedo: vec3f,
  roughness: f32,
  tilt: vec2f,  // of its grain
  gloss: f32,   // how much of a mirror it is
}

// Water darkens, then smooths whatever is not `loose`, and at last lies flat as a puddle.
fn wetted(dry: Skin, loose: f32, wetness: f32, puddle: f32) -> Skin {
  return Skin(dry.albedo * (1.0 - 0.45 * wetness - 0.2 * puddle),
              mix(mix(dry.roughness, 0.34 + 0.66 * loose, wetness), 0.1, puddle),
              dry.tilt * (1.0 - 0.97 * puddle),
              mix(dry.gloss, max(0.62 * (1.0 - loose), puddle), wetness));
}

// From 0 to 1. The car is too low to count as a roof, or a dry patch would follow it.
fn wetness_at(position: vec3f, raggedness: vec2f) -> f32 {
  let sheltered = cover_above(position + vec3f(raggedness.x, 0.0, raggedness.y)) > 2.0;
  let near_middle = ramp(0.5, 0.4, length(on_depth_map(frame.cover, position).xy - 0.5));
  return frame.weather.y * (1.0 - f32(sheltered) * near_middle);
}

// The slope of a ring spreading in each cell of a grid.
fn ripples(spot: vec2f) -> vec2f {
  let drop = unpack4x8unorm(hash_cell(vec2i(floor(spot))));
  let offset = fract(spot) - 0.4 - drop.xy * 0.2;
  let age = fract(frame.rain_box.w * 1.25 + drop.z);
  let radius = length(offset);
  let wave = clamp((radius - age * 0.32) * 12.0, -1.0, 1.0);
  return offset * (wave * square(1.0 - wave * wave) * (1.0 - age) * step(drop.w, frame.weather.x) /
                   (radius + 0.02));
}

// What the water shows. The mirror is only right in its own plane, so away from that the sky
// between the treetops takes over. Rough water smears it up and down.
fn reflection_at(surface: Surface, skin: Skin, pixel: vec2f) -> vec3f {
  let sky = mix(frame.zenith.rgb, frame.horizon.rgb, square(1.0 - abs(surface.to_eye.y))) * 0.6;
  let off_plane_m = abs(dot(frame.mirror, vec4f(surface.position, 1.0)));
  let trust = frame.mirror.y * ramp(1.1, 0.25, off_plane_m);
  if trust == 0.0 {
    return sky;
  }
  let on_screen = pixel * frame.screen.xy;
  let uv = vec2f(1.0 - on_screen.x, on_screen.y) + skin.tilt * vec2f(0.05, 0.25);
  var mirrored = textureSampleLevel(smeared_map, smeared_sampler, uv, 0.0).rgb;
  if skin.roughness < 0.3 {
    let sharp = textureSampleLevel(mirror_map, mirror_sampler, uv, 0.0).rgb;
    mirrored = mix(sharp, mirrored, ramp(0.05, 0.3, skin.roughness));
  }
  let glitter = max(0.0, 1.0 + 5.0 * skin.tilt.x);
  return mix(sky, mirrored * glitter, trust);
}
