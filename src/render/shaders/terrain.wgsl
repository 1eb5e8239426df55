// A world's land: grass, scrub, sand, rock and paving by slope, height and shore, and the bed of
// its water.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "lines.wgsl"
#include "materials.wgsl"
#include "sea_bed.wgsl"
#include "soil.wgsl"
#include "terrain_map.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  // Multisampling would otherwise carry these far outside a sliver of a triangle.
  @location(1) @interpolate(perspective, centroid) shape: vec4f,  // over the water; `Site.fresh`; the tilt
  @location(2) @interpolate(perspective, centroid) edges: vec3f,
  @location(3) @interpolate(perspective, centroid) under: vec3f,
  @location(4) @interpolate(perspective, centroid) veil: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) quarter: vec4f) -> Varyings {
  let vertex = terrain_vertex(index, quarter);
  let shape = vertex.terrain.shape;
  let position = vec3f(vertex.spot.x, shape.x, vertex.spot.y) - frame.eye.xyz;
  // Further along its ray, it covers the same pixels but loses to the roads and the water.
  let clip = to_clip(position * 1.004);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, position, vec4f(shape.x - shape.y, freshness(shape, vertex.terrain.flow), shape.zw),
                  vertex.terrain.edges, vertex.terrain.under, vec4f(veil.added, veil.kept));
}

// Bushes that are too far off to be drawn.
fn scrub_cover(site: Site, bushes: f32, distance_m: f32) -> f32 {
  let thickets = (site.middling.b - 0.5) * 1.1 + (site.broad.a - 0.5) * 0.8 + min(site.slope, 0.6) * 0.25 + site.woods * 0.3;
  return ease(0.0, 0.07, bushes * 0.7 + thickets - 0.56) * ramp(3.0, 9.0, min(site.edges.x, site.edges.z)) *
         mix(0.3, 0.92, ramp(25.0, 110.0, distance_m));
}

// Grass and scrub, and under far trees their shade.
fn green_cover(site: Site, soil: Soil, scrub: f32, distance_m: f32) -> vec3f {
  var colour = grass_colour(soil.dryness) * (0.62 + 0.4 * site.fine.a + 0.36 * site.middling.a);
  colour = mix(colour, vec3f(0.27, 0.18, 0.1) * (0.7 + 0.6 * site.fine.b), soil.bare * 0.85);
  colour = mix(colour, vec3f(0.085, 0.08, 0.035), 0.6 * site.woods);
  colour = mix(colour, vec3f(0.036, 0.066, 0.022) * (0.5 + site.fine.g), scrub);
  return mix(colour, vec3f(0.032, 0.058, 0.02) * (0.5 + site.middling.a), site.woods * ramp(120.0, 420.0, distance_m) * 0.85);
}

// Dark where the last wave left it, with a line of weed where the highest did.
fn sand_colour(site: Site, grain: vec4f) -> vec3f {
  let above_m = site.above_m + (site.fine.g - 0.5) * 0.25;
  let damp = ramp(0.42, 0.2, above_m) * ramp(-0.8, -0.2, site.above_m);
  let wrack = ease(0.52, 0.62, site.fine.b * 0.7 + grain.a * 0.4 - abs(above_m + site.middling.a * 0.5 - 0.85) * 1.6);
  return mix(SAND, SHINGLE, site.fresh) *
         ((0.55 + 0.3 * site.fine.a + 0.4 * site.middling.g + 0.2 * grain.a) * (1.0 - 0.38 * damp - 0.6 * wrack));
}

fn rock_colour(site: Site, crag: vec4f, height_m: f32) -> vec3f {
  let strata = noise_at(vec2f(height_m / 83.0 + site.middling.a * 0.15, site.broad.r * 0.3)).g;
  let stone = mix(vec3f(0.2, 0.19, 0.17), vec3f(0.29, 0.22, 0.145), ease(0.35, 0.75, strata * 0.6 + site.middling.g * 0.4));
  let tide_line = ramp(1.5, 0.5, site.above_m + site.fine.r - 0.5);
  return stone * (crag.r * 2.0 * (0.75 + 0.5 * site.fine.a) * (1.0 - 0.62 * tide_line));
}

fn paving_colour(site: Site, spot: vec2f, pixel_m: vec2f) -> vec3f {
  let joint = max(stripes(spot.x / 0.9, 0.025, pixel_m.x / 0.9), stripes(spot.y / 0.9, 0.025, pixel_m.y / 0.9));
  return vec3f(0.25, 0.215, 0.165) * ((0.6 + 0.45 * site.middling.g + 0.3 * site.fine.a) * (1.0 - 0.5 * joint));
}

// Waves gather the sun into moving threads.
fn under_water(albedo: vec3f, site: Site, spot: vec2f) -> vec3f {
  let depth_m = -site.above_m;
  let drift = frame.sea.y / 32.0;
  let threads = 1.0 - abs(noise_at(spot / 7.0 + drift).r - noise_at(spot.yx / 6.0 - drift).g) * 9.0;
  let weed = ease(0.52, 0.6, site.middling.b * 0.75 + site.fine.b * 0.25) * ramp(1.2, 3.0, depth_m);
  return mix(albedo, vec3f(0.06, 0.09, 0.05), weed * 0.75) * through_water(depth_m) *
         (1.0 + 0.6 * square(saturate(threads)) * ramp(0.0, 0.6, depth_m));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let place = in.position + frame.eye.xyz;
  let spot = place.xz;
  let distance_m = length(in.position);
  let pixel_m = fwidth(spot) + 0.002;
  let broad = textureSample(noise_map, noise_sampler, broad_uv(spot));
  let site = Site(length(in.shape.zw), in.shape.x, in.edges, in.under.z, in.shape.y, place.y,
                  overview_at(in.position),
                  broad, textureSample(noise_map, noise_sampler, middling_uv(spot, broad)),
                  textureSample(noise_map, noise_sampler, fine_uv(spot)));
  let soil = soil_of(site);
  let bushes = textureSample(material_maps, material_sampler, spot.yx / 83.0 + broad.rg * 0.2, BUSHES);
  let folds = textureSample(material_maps, material_sampler, spot / 470.0, CRAGS);
  // A face is mapped from the two sides, so that it is not stretched down a cliff.
  let sideways = ease(0.35, 0.65, abs(in.shape.z) / (abs(in.shape.z) + abs(in.shape.w) + 1e-4));
  // In a town, every bank beside a road is walled.
  let is_walled = site.lie.w > 0.3 && min(site.edges.x, site.edges.z) < 11.0;
  let faces = vec4f(place.xy, place.zy) / select(37.0, 4.0, is_walled) + select(broad.gbgb * 1.5, vec4f(0.0), is_walled);
  let face = select(CRAGS, RUBBLE, is_walled);
  let crag = mix(textureSample(material_maps, material_sampler, faces.xy, face),
                 textureSample(material_maps, material_sampler, faces.zw, face), sideways);
  let stony = max(soil.verge, soil.bare * 0.6) > 0.4 || (soil.sand > 0.5 && site.fresh > 0.3);
  var layer = select(select(FOREST_FLOOR, WAVES, soil.sand > 0.5), GRAVEL, stony);
  layer = select(select(layer, CONCRETE, soil.paved > 0.5), ROCK, soil.rock > 0.5);
  let grain = textureSample(material_maps, material_sampler,
                            (spot + vec2f(0.0, place.y * step(0.5, soil.rock))) / 2.3, layer);
  if max(in.under.x, in.under.y) < 0.0 {
    discard;  // it would block a tunnel
  }

  let scrub = scrub_cover(site, bushes.a, distance_m);
  var albedo = mix(green_cover(site, soil, scrub, distance_m), sand_colour(site, grain), soil.sand);
  albedo = mix(albedo, vec3f(0.27, 0.235, 0.18) * (0.7 + 0.6 * site.fine.a), soil.verge);
  albedo = mix(albedo, paving_colour(site, spot, pixel_m), soil.paved);
  if soil.rock > 0.0 {
    // Scrub clings to the ledges of all but the sheerest faces.
    let clinging = ease(0.0, 0.06, site.fine.g * 0.4 + site.middling.b * 0.7 - crag.a * 0.35 - 0.42 - site.slope * 0.05) *
                   ramp(3.0, 8.0, site.above_m) * ramp(15.0, 60.0, distance_m) * f32(!is_walled);
    let rock = select(rock_colour(site, crag, place.y) * (0.4 + 1.2 * folds.r), vec3f(0.66, 0.57, 0.43) * crag.r, is_walled);
    albedo = mix(albedo, mix(rock, vec3f(0.04, 0.065, 0.022), clinging), soil.rock);
  }
  albedo = mix(albedo * grain.r * 2.0 * (1.0 - 0.35 * frame.weather.y), vec3f(0.7, 0.73, 0.78), soil.snow);
  if site.above_m < 0.0 {
    albedo = under_water(albedo, site, spot);
  }

  // From the air, slopes are shaded as on a map too, or a high sun would flatten every hill.
  let relief = dot(in.shape.zw, normalize(frame.key_direction.xz + 1e-4)) / (0.35 + site.slope);
  albedo *= 1.0 + 0.6 * relief * ramp(20.0, 150.0, frame.detail.y) * ramp(0.3, 0.8, frame.key_direction.y);

  let wild = grassiness(soil);
  let tilt = in.shape.zw + (grain.gb - 0.5) * 0.7 +
             (folds.gb - 0.5) * (ramp(60.0, 400.0, distance_m) * min(site.slope, 0.6) * 2.6) +
             (bushes.gb - 0.5) * (wild * max(scrub, site.woods * ramp(300.0, 700.0, distance_m)) * 1.3);
  let across = vec3f(1.0 - sideways, 0.0, sideways);
  let facets = (across * (crag.g - 0.5) + vec3f(0.0, crag.b - 0.5, 0.0)) * (soil.rock * 2.6);
  var surface = matte(in.position, normalize(normalize(vec3f(tilt.x, 1.0, tilt.y)) + facets), albedo);
  surface.grit = 0.3;
  // Blades stand up, and so catch a low sun that level ground would not.
  surface.translucency = 0.35 * wild * ramp(0.5, 0.1, frame.key_direction.y);
  surface.openness = (1.0 - 0.3 * site.woods) * (0.55 + 0.45 * ease(-0.5, 3.0, site.edges.z)) *
                     (1.0 - 0.15 * max(site.lie.z, 0.0));
  surface.scatter = (grain.gb - 0.5) * 0.12;
  surface.roughness = mix(1.0, 0.4, frame.weather.y * soil.paved);
  return vec4f(min(light_surface(surface), vec3f(BRIGHTEST)) * in.veil.a + in.veil.rgb, 1.0);
}
