#pragma once

// Mirrors FrameUniforms in frame_uniforms.hpp, which explains each field. Positions are relative to
// the eye.
struct Beams {
  origin: vec4f,
  left: vec4f,
  up: vec4f,
  forward: vec4f,
  colour: vec4f,
  pattern: vec4f,
  depth: vec4f,
}

struct Haze {
  centre: vec4f,
  colour: vec4f,
}

struct Frame {
  view_projection: mat4x4f,
  eye: vec4f,
  ray_right: vec4f,
  ray_up: vec4f,
  ray_forward: vec4f,
  screen: vec4f,
  fog: vec4f,
  horizon: vec4f,
  zenith: vec4f,
  moon_direction: vec4f,
  moon_colour: vec4f,
  sky_light: vec4f,
  ground_light: vec4f,
  wind: vec4f,
  road: vec4f,
  grass: vec4f,
  air: vec4f,
  lamp_grid: vec4f,
  car: vec4f,
  car_footprint: vec4f,
  beams: Beams,
  hazes: array<Haze, 16>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(10) var noise_map: texture_2d<f32>;
@group(0) @binding(11) var noise_sampler: sampler;

const PI = 3.14159265;

fn square(x: f32) -> f32 {
  return x * x;
}

fn ramp(start: f32, end: f32, x: f32) -> f32 {
  return saturate((x - start) / (end - start));
}

// Unlike smoothstep, it may run downhill.
fn ease(start: f32, end: f32, x: f32) -> f32 {
  let t = ramp(start, end, x);
  return t * t * (3.0 - 2.0 * t);
}

fn rotate(quaternion: vec4f, v: vec3f) -> vec3f {
  return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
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

fn scramble(value: u32) -> u32 {
  var x = value;
  x = (x ^ (x >> 16u)) * 0x85ebca6bu;
  x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
  return x ^ (x >> 16u);
}

fn hash_cell(cell: vec2i) -> u32 {
  return scramble(bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x7feb352du);
}

// The one wind, as a lean on the map. Two layers scroll past each other, so gusts cross the land.
fn wind_at(spot: vec2f) -> vec2f {
  let blown = spot - frame.wind.xy * frame.wind.z;
  let gust = noise_at(blown / 96.0).r;
  let flutter = noise_at((blown - frame.wind.xy * frame.wind.z) / 24.0).gb - 0.5;
  return (frame.wind.xy * (gust * gust * 2.4 - 0.2) + flutter * (0.3 + gust)) * frame.wind.w;
}
