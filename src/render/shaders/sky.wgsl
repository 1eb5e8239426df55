// Fog low down, and above it thin cloud, stars and the moon.
#include "corners.wgsl"
#include "fog.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

fn stars(direction: vec3f) -> f32 {
  const CELLS = 70.0;
  let chart = direction.xz / (1.0 + direction.y) * CELLS;
  let star = unpack4x8unorm(hash_cell(vec2i(floor(chart))));
  let apart = length(fract(chart) - 0.2 - star.xy * 0.6) / (CELLS * frame.screen.z);
  return saturate(1.0 - apart * 1.1) * square(square(square(star.z * star.w)));
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let direction = normalize(view_ray(clip_of(point.uv)));
  var colour = night_colour(direction);
  let above_fog = ease(0.16, 0.5, direction.y) * frame.zenith.w;
  if above_fog > 0.0 {
    let ceiling = direction.xz / (direction.y + 0.25) - frame.wind.xy * (frame.wind.z / 256.0);
    let cloud = ease(0.38, 0.72, noise_at(ceiling * 0.125).r * 0.7 + noise_at(ceiling * 0.5).g * 0.3);
    let from_moon = direction - frame.moon_direction.xyz;
    let angle = length(from_moon);
    let disc = ease(0.0165, 0.015, angle) * (0.5 + noise_at(from_moon.xy * 14.0).b);
    let moonlight = disc * 14.0 * (1.0 - 0.7 * cloud) + 0.0009 / (angle * angle + 0.002) + cloud * 0.012 / (angle + 0.12);
    colour += (vec3f(0.62, 0.76, 1.0) * moonlight * 0.4 + colour * (cloud - 0.5) * 0.5) * above_fog;
    colour += vec3f(0.8, 0.9, 1.0) * (stars(direction) * (1.0 - cloud) * above_fog * 1.2);
  }
  let air = air_to(point.uv, 1000.0);
  return vec4f(colour * air.a + air.rgb, 1.0);
}
