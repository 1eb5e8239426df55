#pragma once

// What the air does to light on its way to the eye.
#include "frame.wgsl"

// A 4 x 4 sheet of small views, one for each distance: the light that the air adds up to there, and
// the share that the mist lets through.
@group(0) @binding(8) var air_map: texture_2d<f32>;
@group(0) @binding(9) var air_sampler: sampler;

const BRIGHTEST = 24.0;  // or one blinding sample would spoil a smoothed edge
const AIR_SLICES = 16.0;
const FIRST_SLICE_M = 3.0;
const SLICES_PER_DOUBLING = 2.4;

// Fog and sky are one colour in each direction, so the far woods have no edge.
fn sky_colour(direction: vec3f) -> vec3f {
  let toward_sun = dot(direction, frame.sun.xyz) * 0.5;
  let sides = vec2f(0.5 + toward_sun, 0.5 - toward_sun);
  let wide = sides * sides * sides * sides;
  let glows = wide * wide;
  let lowness = square(1.0 - saturate(direction.y));
  let band = lowness * lowness;
  return mix(frame.zenith.rgb, frame.horizon.rgb, mix(lowness, band, frame.weather.w)) * 0.88 +
         frame.sun_glow.rgb * (glows.x * (0.25 + 0.75 * band)) +
         frame.moon_glow.rgb * (glows.y * (0.3 + 0.7 * lowness));
}

fn air_slice(slice: f32, uv: vec2f) -> vec4f {
  let row = floor(slice / 4.0);
  return textureSampleLevel(air_map, air_sampler, (vec2f(slice - row * 4.0, row) + uv) / 4.0, 0.0);
}

fn air_to(uv: vec2f, distance_m: f32) -> vec4f {
  let slice = clamp(log2(distance_m / FIRST_SLICE_M) * SLICES_PER_DOUBLING, 0.0,
                    AIR_SLICES - 1.001);
  let inside = clamp(uv, frame.air.xy, 1.0 - frame.air.xy);
  return mix(air_slice(floor(slice), inside), air_slice(floor(slice) + 1.0, inside), fract(slice));
}

// Lamps and windows carry further through fog than the walls around them.
fn glow_through_fog(distance_m: f32) -> f32 {
  return square(ramp(frame.fog.z, frame.fog.x, distance_m));
}

struct Veil {
  added: vec3f,
  kept: f32,
}

fn veil_at(position: vec3f, uv: vec2f) -> Veil {
  let distance_m = length(position);
  let left = ramp(frame.fog.y, frame.fog.x, distance_m);
  let clear = left * mix(0.35 + 0.65 * left, 0.7 + 0.3 * left, frame.weather.w);
  // Where there is little air in the way, it scatters mostly blue.
  let blueing = 1.0 - vec3f(0.5, 0.38, 0.2) * (left * on_land());
  let air = air_to(uv, distance_m);
  return Veil(sky_colour(position / distance_m) * blueing * ((1.0 - clear) * air.a) + air.rgb, clear * air.a);
}

fn veil_at_vertex(position: vec3f, clip: vec4f) -> Veil {
  return veil_at(position, clip.xy / max(clip.w, 0.01) * vec2f(0.5, -0.5) + 0.5);
}


fn through_fog(colour: vec3f, glow: vec3f, position: vec3f, pixel: vec2f) -> vec4f {
  let veil = veil_at(position, pixel * frame.screen.xy);
  let seen = colour * veil.kept + glow * glow_through_fog(length(position)) + veil.added;
  return vec4f(seen * min(1.0, BRIGHTEST / max(seen.r, max(seen.g, seen.b))), 1.0);
}
