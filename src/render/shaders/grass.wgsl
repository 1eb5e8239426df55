// The forest's grass.
#include "blades.wgsl"
#include "land.wgsl"

fn turf_at(spot: vec2f) -> Turf {
  let land = land_shape_at(spot);
  let meadow = noise_at(spot / 31.0);
  return Turf(land.x, min(land.y - frame.road.x + 0.55, land.z - 0.15),
              (0.45 + 0.9 * ease(0.3, 0.7, meadow.r)) * mix(1.0, 0.55, ease(7.0, 14.0, land.y)),
              meadow.g);
}

fn blade_colour(turf: Turf, luck: vec4f, t: f32) -> vec3f {
  let dryness = ease(0.55, 1.0, luck.w * 0.55 + turf.dryness * 0.65);
  return mix(vec3f(0.085, 0.16, 0.03), vec3f(0.27, 0.22, 0.08), dryness) * (0.35 + 0.85 * t);
}
