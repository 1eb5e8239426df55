#pragma once

// What covers the land, which the ground and the blades that grow on it must agree about.
#include "frame.wgsl"

struct Site {
  slope: f32,    // rise over run
  above_m: f32,  // the water
  edges: vec3f,  // as Terrain has them
  woods: f32,
  fresh: f32,    // 0 where the nearest water is the sea, and 1 for a lake or river
  height_m: f32,
  lie: vec4f,    // as `overview_at`
  // Noise at three scales: hillsides, fields and tussocks.
  broad: vec4f,
  middling: vec4f,
  fine: vec4f,
}

// Each from 0 to 1, and each lying over those before it.
struct Soil {
  dryness: f32,
  bare: f32,
  sand: f32,
  rock: f32,
  verge: f32,
  paved: f32,
  snow: f32,
}

fn broad_uv(spot: vec2f) -> vec2f {
  return spot / 830.0;
}

// Turned and bent, so that its repeats do not line up when seen from the air.
fn middling_uv(spot: vec2f, broad: vec4f) -> vec2f {
  return vec2f(spot.x * 0.8 + spot.y * 0.6, spot.y * 0.8 - spot.x * 0.6) / 97.0 + broad.ba * 0.35;
}

fn fine_uv(spot: vec2f) -> vec2f {
  return spot.yx / 11.3;
}

// `shape` is Terrain's.
fn freshness(shape: vec4f, flow: vec2f) -> f32 {
  return max(ramp(0.0, 0.15, length(flow)) * ramp(1.8, 4.0, shape.x - frame.sea.x),
             ramp(0.5, 1.5, abs(shape.y - frame.sea.x)));
}

fn soil_of(site: Site) -> Soil {
  let ragged = (site.middling.r - 0.5) + (site.fine.r - 0.5) * 0.5;
  let by_river = site.fresh;
  let upland = ramp(0.55, 1.3, site.height_m / frame.climate.x);
  let watered = by_river * ramp(5.0, 0.5, site.above_m) + 0.7 * ramp(12.0, 4.0, site.edges.z);
  let dryness = ease(0.25, 0.8, 0.25 + 0.2 * frame.climate.y + 0.3 * upland + 0.1 * ramp(40.0, 200.0, site.height_m) +
                                (site.broad.r - 0.5) * 1.25 + ragged * 0.62 + site.slope * 0.25 -
                                site.lie.z * 0.3 - watered * 0.3 - site.woods * 0.15);
  let beach_m = mix(1.9 + (site.broad.g - 0.5) * 2.5 - ramp(9.0, 2.0, site.edges.x) * 0.7, 0.35, by_river);
  let crag = site.slope + ragged * 0.75 + (site.broad.b - 0.5) * 0.4 - site.lie.z * 0.1 +
             0.22 * ramp(7.0, 1.0, site.above_m) * (1.0 - by_river) - site.woods * 0.15 + 0.4 * upland;
  let yard_m = min(site.edges.y, site.edges.z - 0.7 - 9.5 * ease(0.25, 0.7, site.lie.w));
  return Soil(dryness,
              ease(0.72, 0.9, site.middling.g * 0.55 + site.fine.g * 0.45 + dryness * 0.14 + site.slope * 0.15),
              ease(0.3, -0.3, site.above_m - beach_m + ragged * (1.4 - by_river)),
              ease(0.66, 0.76, crag),
              ramp(0.3, -0.3, site.edges.x - 1.1 + (site.fine.b - 0.5) * 2.2),
              ramp(0.1, -0.1, yard_m),
              ease(1.27, 1.3, site.height_m / frame.climate.x + ragged * 0.3 + site.lie.z * 0.1) * ease(1.0, 0.8, site.slope + ragged));
}

fn grassiness(soil: Soil) -> f32 {
  return (1.0 - 0.8 * soil.bare) * (1.0 - soil.snow) * (1.0 - max(max(soil.sand, soil.rock), max(soil.verge, soil.paved)));
}

fn grass_colour(dryness: f32) -> vec3f {
  return mix(mix(vec3f(0.074, 0.115, 0.034), vec3f(0.145, 0.168, 0.045), ramp(0.0, 0.5, dryness)),
             vec3f(0.275, 0.228, 0.1), ramp(0.45, 1.0, dryness));
}
