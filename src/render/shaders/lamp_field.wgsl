#pragma once

// A city's fixed lamps and signs, as lamp_field.cpp merges them.
#include "overview.wgsl"

@group(0) @binding(32) var lamp_field: texture_3d<f32>;
@group(0) @binding(33) var lamp_field_sampler: sampler;

const FIELD_SIDE_M = 512.0;
const FIELD_LEVELS = 16.0;
const FIELD_LAYERS = 33.0;
const FIELD_GROUND_PERIOD_M = 200.0;
const FIELD_LEVEL_M = 3.0;
const FIELD_LOWEST_M = -12.0;
const FIELD_REACH_M = 190.0;
const FIELD_BRIGHTEST_LUX = 24.0;

// Where `position` is in the colours' half of the volume. w: how far the volume can be believed.
fn field_place(position: vec3f) -> vec4f {
  var place = position + frame.eye.xyz;
  if field_kind() < 1.0 {
    let angle = textureSampleLevel(lamp_field, lamp_field_sampler,
                                   vec3f(place.xz / FIELD_SIDE_M, 1.0 - 0.5 / FIELD_LAYERS), 0.0).rg - 0.5;
    let turns = place.y / FIELD_GROUND_PERIOD_M - atan2(angle.x, angle.y + 1e-6) / (2.0 * PI);
    place.y = (fract(turns + 0.3) - 0.3) * FIELD_GROUND_PERIOD_M;
  }
  let level = (place.y - FIELD_LOWEST_M) / FIELD_LEVEL_M;
  let known = ramp(FIELD_REACH_M - 2.0, FIELD_REACH_M * 0.7, length(position.xz)) *
              ramp(FIELD_LEVELS - 1.0, FIELD_LEVELS - 4.0, level);
  return vec4f(place.xz / FIELD_SIDE_M,
               (clamp(level, 0.0, FIELD_LEVELS - 1.0) + 0.5) / FIELD_LAYERS, known);
}

// The illuminance there. Beyond the volume, every street is taken to have the same mean glow.
fn field_colour(position: vec3f, place: vec4f) -> vec3f {
  let texel = textureSampleLevel(lamp_field, lamp_field_sampler, place.xyz, 0.0);
  let strength = mix(frame.lamp_field.x, 1.0, texel.a) * FIELD_BRIGHTEST_LUX;
  var lie = vec4f(0.0, 0.0, 0.0, 1.0);
  if on_land() * frame.street_glow.r > 0.0 {
    lie = overview_at(position);
  }
  let mean = frame.street_glow.rgb * (lie.w / (1.0 + square((position.y + frame.eye.y - lie.y) / 14.0)));
  return mix(mean, texel.rgb * texel.rgb * strength, place.w);
}

// Toward the lamps; the more they surround the place, the shorter.
fn field_direction(place: vec4f) -> vec3f {
  let texel = textureSampleLevel(lamp_field, lamp_field_sampler, place.xyz + vec3f(0.0, 0.0, FIELD_LEVELS / FIELD_LAYERS),
                                 0.0);
  return (texel.xyz * 2.0 - 1.0) * place.w;
}

// The city's lights as a blurred mirror shows them along a ray. Zero where there are none.
fn neon_along(position: vec3f, direction: vec3f) -> vec3f {
  if field_kind() == 0.0 {
    return vec3f(0.0);
  }
  let ahead = position + direction * 8.0;
  return field_colour(ahead, field_place(ahead)) * 0.03;
}
