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

// From 0 to 1, as the mean of two places a little way off, which frays a dry patch's edge. The car
// is too low to count as a roof, or such a patch would follow it.
fn wetness_at(position: vec3f, first_m: vec2f, second_m: vec2f) -> f32 {
  let spot = on_depth_map(frame.cover, position);
  let to_map = mat2x2f(frame.cover[0].xy * vec2f(0.5, -0.5), frame.cover[2].xy * vec2f(0.5, -0.5));
  let sheltered = f32(cover_above_spot(spot + vec3f(to_map * first_m, 0.0)) > 2.0) +
                  f32(cover_above_spot(spot + vec3f(to_map * second_m, 0.0)) > 2.0);
  return frame.weather.y * (1.0 - 0.5 * sheltered * ramp(0.5, 0.4, length(spot.xy - 0.5)));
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

fn puddle_ripples(on_map: vec2f, pixel_m: f32) -> vec2f {
  return (ripples(on_map * 2.6) + ripples(on_map.yx * 3.7)) * (ramp(0.1, 0.03, pixel_m) * 0.5);
}

// Rough water smears it up and down, by `stretch` more than the smeared map does, and breaks it
// into glitter.
fn in_mirror(on_screen: vec2f, tilt: vec2f, roughness: f32, stretch: f32) -> vec3f {
  let uv = vec2f(1.0 - on_screen.x, on_screen.y) + tilt * vec2f(0.05, 0.25);
  var mirrored = textureSampleLevel(smeared_map, smeared_sampler, uv, 0.0).rgb;
  if stretch > 0.0 {
    let step = vec2f(0.0, stretch);
    mirrored = mirrored * 0.45 +
               textureSampleLevel(smeared_map, smeared_sampler, uv - step, 0.0).rgb * 0.35 +
               textureSampleLevel(smeared_map, smeared_sampler, uv + step * 0.6, 0.0).rgb * 0.2;
  }
  if roughness < 0.3 {
    let sharp = textureSampleLevel(mirror_map, mirror_sampler, uv, 0.0).rgb;
    mirrored = mix(sharp, mirrored, ramp(0.05, 0.3, roughness));
  }
  return mirrored * max(0.0, 1.0 + 5.0 * tilt.x);
}

// What the water shows. The mirror is only right in its own plane, so away from that the sky
// between the treetops takes over.
fn reflection_at(surface: Surface, skin: Skin, pixel: vec2f) -> vec3f {
  let sky = mix(frame.zenith.rgb, frame.horizon.rgb, square(1.0 - abs(surface.to_eye.y))) * 0.6;
  let off_plane_m = abs(dot(frame.mirror, vec4f(surface.position, 1.0)));
  let trust = frame.mirror.y * ramp(1.1, 0.25, off_plane_m);
  if trust == 0.0 {
    return sky;
  }
  return mix(sky, in_mirror(pixel * frame.screen.xy, skin.tilt, skin.roughness, 0.0), trust);
}

// The same in a city, where ground at another level can use the mirror too, by supposing how far
// off the things that it shows are. Those in `open_water` are far enough for that to hold anywhere.
fn city_reflection(position: vec3f, normal: vec3f, tilt: vec2f, roughness: f32,
                   open_water: bool) -> vec3f {
  let ray = reflect(normalize(position), normal);
  let off_plane_m = abs(dot(frame.mirror, vec4f(position, 1.0)));
  let trust = step(0.1, frame.mirror.y) * max(f32(open_water), ramp(4.0, 1.0, off_plane_m));
  var mirrored = vec3f(0.0);
  if trust < 1.0 {
    mirrored = mix(frame.zenith.rgb, frame.horizon.rgb, square(1.0 - ray.y)) * 0.4 +
               neon_along(position, ray);
  }
  if trust > 0.0 {
    let seen = position + ray * select(30.0, 400.0, open_water);
    let clip = to_clip(seen - frame.mirror.xyz * (2.0 * dot(frame.mirror, vec4f(seen, 1.0))));
    let on_screen = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
    let stretch = ramp(0.1, 0.34, roughness) * min(0.02 + ray.y * 0.35, 0.085);
    mirrored = mix(mirrored, in_mirror(on_screen, tilt, roughness, stretch), trust);
  }
  return mirrored;
}
