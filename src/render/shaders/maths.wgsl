#pragma once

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

fn scramble(value: u32) -> u32 {
  var x = value;
  x = (x ^ (x >> 16u)) * 0x85ebca6bu;
  x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
  return x ^ (x >> 16u);
}

fn hash_cell(cell: vec2i) -> u32 {
  return scramble(bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x7feb352du);
}
