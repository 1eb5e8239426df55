#pragma once

// Where each drop is, as a function of its number and the time. Above the first surface it is a
// streak, and for the moment after it is a splash on that surface.
#include "cover.wgsl"
#include "land.wgsl"
#include "lighting.wgsl"
#include "rain_shapes.wgsl"

const SPRAY_DROPS = 64u;
const BOX_M = vec3f(26.0, 16.0, 26.0);
const SPLASH_FALL_M = 1.7;  // a splash lasts as long as the drop would have taken to fall this far

fn first_surface(spot: vec2f) -> f32 {
  var ground = ground_height(spot);
  if frame.floor.w > on_land() {
    ground = min(ground, -frame.eye.y);  // beside a deck, it falls on to the streets
  }
  return ground + max(cover_above(vec3f(spot.x, ground, spot.y)), 0.0);
}

fn falling_drop(number: u32) -> Drop {
  let own = unpack4x8unorm(scramble(number));
  let speed_m_s = 7.0 + floor(own.x * 4.0);
  // The box follows the eye, but the drops stay put in the world and wrap round it.
  let top = frame.rain_box.y + BOX_M.y * 0.5;
  let falls = (frame.rain_box.w * speed_m_s + top + frame.eye.y) / BOX_M.y +
              f32(scramble(~number) >> 16u) / 65536.0;
  let hash = scramble(number + (bitcast<u32>(i32(floor(falls))) & 127u) * 0x9e3779b1u);
  let lattice = vec2f(vec2u(hash & 0xffffu, hash >> 16u)) / 65536.0;
  let target_spot = frame.rain_box.xz +
                    (fract(lattice - (frame.eye.xz + frame.rain_box.xz) / BOX_M.xz) - 0.5) *
                    BOX_M.xz;
  let lean = wind_at(target_spot + frame.eye.xz) * 0.25 + frame.wind.xy * 0.08;
  let y = top - fract(falls) * BOX_M.y;
  let spot = target_spot - lean * (y - frame.car.y);

  let below_m = first_surface(spot) - y;
  if below_m < 0.0 {
    let past_eye = vec3f(lean.x, -1.0, lean.y) * speed_m_s - frame.spray.xyz * 0.3;
    return Drop(vec4f(spot.x, y, spot.y, STREAK), vec4f(past_eye * -0.028, 0.0),
                vec4f(0.5 + 0.5 * own.y));
  }
  let landing = spot - lean * below_m;
  let age = below_m / SPLASH_FALL_M;
  return Drop(vec4f(landing.x, first_surface(landing) + 0.01, landing.y, SPLASH),
              vec4f(0.0, 0.0, 0.0, age),
              vec4f(saturate(1.0 - age)));
}

fn spray_drop(number: u32) -> Drop {
  let cycle = frame.rain_box.w * 2.0 + f32(number) / f32(SPRAY_DROPS);
  let age = fract(cycle);
  let own = unpack4x8unorm(scramble(number + u32(cycle) * SPRAY_DROPS));
  let forward = vec3f(frame.car_footprint.x, 0.0, frame.car_footprint.y);
  let left = vec3f(forward.z, 0.0, -forward.x) * (f32(number & 1u) * 2.0 - 1.0);
  let tyre = frame.car.xyz + left * (frame.car_footprint.z - 0.2) -
             forward * (frame.car_footprint.w - 0.55);
  let position = tyre - frame.spray.xyz * (age * age * (0.02 + 0.06 * own.x)) -
                 forward * (age * 0.8) +
                 left * ((own.y - 0.45) * age * 1.2) +
                 vec3f(0.0, 0.05 + own.z * age * (1.3 - 0.7 * age), 0.0);
  return Drop(vec4f(position, PUFF), vec4f(0.0, 0.0, 0.0, age), vec4f(frame.spray.w * (1.0 - age)));
}

fn drop_at(number: u32) -> Drop {
  var drop = spray_drop(number);
  if number >= SPRAY_DROPS {
    drop = falling_drop(number);
  }
  if drop.light.a > 0.0 {
    var surface = matte(drop.place.xyz, vec3f(0.0, 1.0, 0.0), vec3f(1.0));
    surface.translucency = 1.5;
    var light = light_surface(surface);
    if frame.floor.w > 0.0 {
      // A city lights every drop, and only those in a beam should stand out.
      light *= 0.28 + 0.72 * ramp(0.0, 0.001, beam_strength(in_beam_frame(drop.place.xyz), 16.0, false).x);
    }
    let from_middle = abs(drop.place.xyz - frame.rain_box.xyz) / BOX_M;
    let inside = ramp(0.5, 0.38, max(from_middle.x, from_middle.z)) *
                 ramp(0.8, 2.2, length(drop.place.xyz));
    drop.light *= vec4f(light / (1.0 + 0.55 * light.r + 0.7 * frame.weather.w), 1.0) * inside;
  }
  return drop;
}
