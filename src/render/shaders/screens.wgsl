#pragma once

// The advertisements on a city's big screens, and the face of its clock.
#include "frame.wgsl"

// `at` is from the middle, in halves of the shorter side.
fn advertisement(at: vec2f, colour: vec3f, trim: vec3f, scene: u32, seconds: f32) -> vec3f {
  let radius = length(at - vec2f(0.0, 0.2));
  if scene == 0u {
    // A barred sun over a racing grid.
    let below = max(-0.25 - at.y, 0.0);
    let floor_at = vec2f(at.x, 1.0) / (below + 0.12) * 0.6 + vec2f(0.0, seconds);
    let lines = ramp(0.38, 0.5, max(abs(fract(floor_at.x) - 0.5), abs(fract(floor_at.y) - 0.5)));
    let sun = ramp(0.7, 0.68, radius) * step(0.3 - at.y * 0.8, fract(at.y * 7.0 + seconds * 0.5));
    let sky = colour * (0.5 * ramp(1.4, -0.3, at.y)) + mix(vec3f(1.0, 0.1, 0.2), vec3f(1.2, 0.8, 0.1), at.y + 0.2) * sun;
    return select(sky, trim * (0.05 + lines * saturate(below * 3.0)), below > 0.0);
  }
  if scene == 1u {
    // An eye that looks about, and blinks.
    let lids = (0.5 - 0.62 * at.x * at.x) * saturate(abs(fract(seconds * 0.2) - 0.5) * 25.0) - abs(at.y - 0.2);
    let iris = length(at - vec2f(0.22 * sin(seconds * 0.9), 0.2));
    let ball = mix(trim * (ramp(0.14, 0.17, iris) * (1.6 - 3.0 * iris)), vec3f(0.8, 0.8, 0.9), ramp(0.4, 0.42, iris));
    let rays = colour * (0.16 + 0.3 * step(0.5, fract(radius * 3.0 - seconds * 0.4)));
    return mix(rays * ramp(-0.05, -0.09, lids), ball, ramp(0.0, 0.02, lids));
  }
  if scene == 2u {
    // A bottle among rising bubbles.
    let bubbles = at * 3.0 - vec2f(0.0, seconds);
    let bubble = ramp(0.05, 0.02, abs(length(fract(bubbles) - 0.5) - 0.4 * noise_at(floor(bubbles) * 0.37).r));
    let width = mix(0.3, 0.1, ease(0.25, 0.62, at.y));
    let bottle = ramp(0.0, 0.02, min(width - abs(at.x), 0.72 - abs(at.y - 0.22)));
    let glass = select(trim * (0.08 + ramp(0.06, 0.0, abs(at.x + width * 0.55))), vec3f(0.9), abs(at.y + 0.05) < 0.16);
    return mix(colour * (0.9 - 0.4 * radius + bubble), glass, bottle);
  }
  let swirl = noise_at(at * 0.07 + vec2f(seconds * 0.012, 0.0));
  return mix(colour, trim, ease(0.42, 0.58, swirl.g)) * square(abs(fract(swirl.r * 5.0 - seconds * 0.2) * 2.0 - 1.0));
}

fn clock_hand(at: vec2f, turns: f32, reach: f32) -> f32 {
  let along = vec2f(sin(turns * 2.0 * PI), cos(turns * 2.0 * PI));
  return ramp(0.06, 0.035, distance(at, along * clamp(dot(at, along), -0.12, reach)));
}

// How much light passes it. `at` is 1 long at the rim.
fn clock_face(at: vec2f, hour: f32) -> f32 {
  let radius = length(at);
  let marks = ramp(0.36, 0.42, abs(fract(atan2(at.x, at.y) * 6.0 / PI) - 0.5)) * step(abs(radius - 0.8), 0.1);
  return ramp(1.0, 0.97, radius) *
         (1.0 - max(marks, max(clock_hand(at, hour / 12.0, 0.48), clock_hand(at, fract(hour), 0.72))));
}
