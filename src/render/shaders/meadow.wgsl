// The grass of a world with land, which takes the colour of the ground that it grows on.
#include "blades.wgsl"
#include "soil.wgsl"
#include "terrain_map.wgsl"

fn turf_at(spot: vec2f) -> Turf {
  let terrain = terrain_at(spot);
  let broad = noise_at(broad_uv(spot));
  let site = Site(length(terrain.shape.zw), terrain.shape.x - terrain.shape.y, terrain.edges,
                  terrain.under.z, freshness(terrain.shape, terrain.flow), terrain.shape.x,
                  overview_at(vec3f(spot.x, terrain.shape.x, spot.y) - frame.eye.xyz), broad,
                  noise_at(middling_uv(spot, broad)), noise_at(fine_uv(spot)));
  let soil = soil_of(site);
  let mown = mix(0.4, 1.0, ramp(5.0, 11.0, terrain.edges.z));
  return Turf(terrain.shape.x, min(grassiness(soil) * 1.9, min(terrain.edges.x, terrain.edges.y) * 2.0),
              (0.4 + 0.75 * ease(0.3, 0.7, site.fine.a)) * mown, soil.dryness);
}

// One blade in a hundred ends in a daisy or a buttercup.
fn blade_colour(turf: Turf, luck: vec4f, t: f32) -> vec3f {
  if t == 1.0 && fract(luck.z * 37.0) < 0.03 * (1.0 - turf.dryness) {
    return mix(vec3f(1.2, 1.2, 1.05), vec3f(1.3, 0.9, 0.03), step(0.5, luck.w));
  }
  return grass_colour(turf.dryness + (luck.w - 0.45) * 0.5) * (0.6 + 0.7 * t);
}
