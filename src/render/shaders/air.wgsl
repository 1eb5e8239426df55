#pragma once

// The light that each slice of air scatters toward the eye, and the depth of mist within it.
#include "beams.wgsl"
#include "corners.wgsl"
#include "fog.wgsl"
#include "lamp_field.wgsl"
#include "land.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

// Extinction a metre, in banks that drift over the ground and keep off the road.
fn mist_at(position: vec3f) -> f32 {
  let spot = position.xz + frame.eye.xz;
  let land = land_shape_at(spot);
  let drift = frame.wind.xy * (frame.wind.z / 16.0);
  let banks = noise_at((spot - drift) / 192.0).a * 0.6 + noise_at((spot + drift.yx) / 48.0).g * 0.4;
  let height_m = max(position.y + frame.eye.y - land.x, 0.0);
  let thickness_m = 0.5 + 2.6 * ease(0.4, 0.75, banks);
  return frame.air.w * ease(0.4, 0.62, banks) * exp2(-height_m / thickness_m) *
         (0.4 + 0.6 * ease(0.0, 8.0, land.y));
}

// A ball of glowing air that thins as 1 / (1 + (r / radius)^2)^(3/2), integrated along the ray.
fn haze_between(haze: Haze, ray: vec3f, near_m: f32, far_m: f32) -> vec3f {
  let closest_m = dot(haze.centre.xyz, ray);
  let miss = haze.centre.xyz - ray * closest_m;
  let width2 = 1.0 + dot(miss, miss) * square(haze.centre.w);
  let ends = (vec2f(near_m, far_m) - closest_m) * haze.centre.w;
  let share = ends * inverseSqrt(ends * ends + width2);
  return haze.colour.rgb * ((share.y - share.x) / width2);
}

struct Slice {
  ray: vec3f,
  near_m: f32,
  far_m: f32,
}

fn slice_at(sheet_uv: vec2f) -> Slice {
  let tile = floor(sheet_uv * 4.0);
  let number = tile.y * 4.0 + tile.x;
  let far_m = FIRST_SLICE_M * exp2(number / SLICES_PER_DOUBLING);
  let near_m = select(far_m * exp2(-1.0 / SLICES_PER_DOUBLING), 0.0, number == 0.0);
  return Slice(normalize(view_ray(clip_of(sheet_uv * 4.0 - tile))), near_m, far_m);
}

fn point_in(slice: Slice, share: f32) -> vec3f {
  return slice.ray * mix(slice.near_m, slice.far_m, share);
}

// The mean light from the headlamps that a slice turns toward the eye, for each unit that scatters.
fn beams_within(slice: Slice, steps: i32, shadowed: bool) -> vec3f {
  var sum = 0.0;
  for (var i = 0; i < steps; i++) {
    let local = in_beam_frame(point_in(slice, (f32(i) + 0.5) / f32(steps)));
    sum += beam_strength(local, 9.0, shadowed).x * ease(0.1, 1.5, local.z);
  }
  // Real droplets throw most light onward, but then a car seen from in front is lost in its glare.
  let onward = saturate(dot(slice.ray, -frame.beams.forward.xyz));
  // The same goes for the first few metres, seen from the bonnet.
  sum *= ease(2.0, 9.0, slice.far_m) * frame.beams.pattern.w;
  return frame.beams.colour.rgb * (sum * (1.0 - 0.6 * onward) / (4.0 * PI * f32(steps)));
}

// The same for a city's fixed lamps.
fn field_within(slice: Slice) -> vec3f {
  var sum = vec3f(0.0);
  for (var share = 0.25; share < 1.0; share += 0.5) {
    let position = point_in(slice, share);
    sum += field_colour(position, field_place(position));
  }
  return sum * (0.1 * ease(4.0, 30.0, slice.far_m));
}

fn scatter(slice: Slice, arriving: vec3f) -> vec4f {
  let span_m = slice.far_m - slice.near_m;
  let known_land_m = min(frame.fog.y, frame.fog.w);
  var mist = 0.0;
  var light = arriving;
  if field_kind() > 0.0 {
    light += field_within(slice);
  }
  if field_kind() < 1.0 && on_land() == 0.0 {
    mist = mist_at(point_in(slice, 0.5)) * ramp(known_land_m, known_land_m * 0.6, slice.far_m) *
           ease(3.0, 14.0, slice.far_m);
  }
  light *= (frame.air.z + mist * 0.2) * span_m;
  light += sky_colour(slice.ray) * (mix(1.5, 0.9, frame.weather.w) * (1.0 - exp(-mist * span_m)));
  for (var i = 0; i < i32(frame.lamp_grid.w); i++) {
    light += haze_between(frame.hazes[i], slice.ray, slice.near_m, slice.far_m);
  }
  return vec4f(light, mist * span_m);
}
