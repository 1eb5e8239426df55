#pragma once

// Mirrors FrameUniforms in frame_uniforms.hpp, which explains each field. Positions are relative to
// the eye.
#include "maths.wgsl"

struct Beams {
  origin: vec4f,
  left: vec4f,
  up: vec4f,
  forward: vec4f,
  colour: vec4f,
  pattern: vec4f,
  depth: vec4f,
  lamps: vec4f,
}

struct Haze {
  centre: vec4f,
  colour: vec4f,
}

struct Frame {
  view_projection: mat4x4f,
  cascades: array<mat4x4f, 4>,
  car_shadow: mat4x4f,
  cover: mat4x4f,
  cascade_reach: vec4f,
  cascade_texel: vec4f,
  eye: vec4f,
  ray_right: vec4f,
  ray_up: vec4f,
  ray_forward: vec4f,
  screen: vec4f,
  fog: vec4f,
  horizon: vec4f,
  zenith: vec4f,
  sun: vec4f,
  sun_glow: vec4f,
  moon_glow: vec4f,
  cloud: vec4f,
  lightning: vec4f,
  key_direction: vec4f,
  key_colour: vec4f,
  weather: vec4f,
  rain_box: vec4f,
  spray: vec4f,
  mirror: vec4f,
  floor: vec4f,
  sky_light: vec4f,
  ground_light: vec4f,
  wind: vec4f,
  road: vec4f,
  grass: vec4f,
  air: vec4f,
  lamp_grid: vec4f,
  lamp_field: vec4f,
  street_glow: vec4f,
  land: vec4f,
  detail: vec4f,
  sea: vec4f,
  climate: vec4f,
  car: vec4f,
  car_footprint: vec4f,
  beams: Beams,
  hazes: array<Haze, 16>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(10) var noise_map: texture_2d<f32>;
@group(0) @binding(11) var noise_sampler: sampler;

// A pipeline made for one of these leaves out what only other worlds need.
override IS_BARE_FOREST: bool = false;
override IS_FLAT_CITY: bool = false;

fn on_land() -> f32 {
  return select(frame.land.w, 0.0, IS_BARE_FOREST | IS_FLAT_CITY);
}

// The lamp field is 0 where there is none, 0.5 where it follows hills, and 1 in a flat city.
fn field_kind() -> f32 {
  return select(frame.lamp_field.w, f32(IS_FLAT_CITY), IS_BARE_FOREST | IS_FLAT_CITY);
}

fn to_clip(position: vec3f) -> vec4f {
  return frame.view_projection * vec4f(position, 1.0);
}

fn view_ray(clip: vec2f) -> vec3f {
  return frame.ray_forward.xyz + frame.ray_right.xyz * clip.x + frame.ray_up.xyz * clip.y;
}

// Four unrelated cloudy fields about 0.5, with a few features to each unit of `uv`.
fn noise_at(uv: vec2f) -> vec4f {
  return textureSampleLevel(noise_map, noise_sampler, uv, 0.0);
}

// The one wind, as a lean on the map. Two layers scroll past each other, so gusts cross the land.
fn wind_at(spot: vec2f) -> vec2f {
  let blown = spot - frame.wind.xy * frame.wind.z;
  let gust = noise_at(blown / 96.0).r;
  let flutter = noise_at((blown - frame.wind.xy * frame.wind.z) / 24.0).gb - 0.5;
  return (frame.wind.xy * (gust * gust * 2.4 - 0.2) + flutter * (0.3 + gust)) * frame.wind.w;
}
