// Land, gravel, asphalt, forecourts and paint are one surface, told apart by distances to their
// outlines. Nothing lies on anything else, so nothing can flicker or gape.
#include "fog.wgsl"
#include "land.wgsl"
#include "lighting.wgsl"
#include "materials.wgsl"

const PATCH_VERTICES = 17u;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) edges: vec3f,  // asphalt, concrete, paint
  @location(2) road: vec4f,   // as `land_frame`
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) first_cell: vec4f) -> Varyings {
  let corner = vec2i(vec2u(index % PATCH_VERTICES, index / PATCH_VERTICES));
  let texel = land_texel(first_cell.xy) + corner;
  let shape = land_shape(texel);
  let spot = (first_cell.xy + vec2f(corner)) * LAND_CELL_M;
  let position = vec3f(spot.x, shape.x, spot.y) - frame.eye.xyz;
  return Varyings(to_clip(position), position, shape.yzw, land_frame(texel));
}

// The share of a pixel that a line covers.
fn line_cover(offset: f32, half_width: f32, pixel: f32) -> f32 {
  let ends = clamp(vec2f(offset) + vec2f(-0.5, 0.5) * pixel, vec2f(-half_width), vec2f(half_width));
  return (ends.y - ends.x) / pixel;
}

// 0 under the car, 1 a metre or so from it.
fn clear_of_car(position: vec3f) -> f32 {
  let offset = position - frame.car.xyz;
  let footprint = frame.car_footprint;
  let local = vec2f(dot(offset.xz, vec2f(footprint.y, -footprint.x)), dot(offset.xz, footprint.xy));
  let past = abs(local) - footprint.zw + 0.45;
  let outside_m = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - 0.45;
  return max(ease(-0.3, 0.5, outside_m), ease(0.3, 2.5, abs(offset.y)));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let spot = in.position.xz + frame.eye.xz;
  let broad = textureSample(noise_map, noise_sampler, spot / 71.0);
  let patchy = textureSample(noise_map, noise_sampler, spot.yx / 9.3);
  let pixel_m = fwidth(vec4f(in.edges.xy, in.road.zw)) + 0.002;
  let asphalt_m = in.edges.x + (patchy.r - 0.5) * 0.3;
  let on_asphalt = saturate(0.5 - asphalt_m / (pixel_m.x + 0.03));
  let on_concrete = saturate(0.5 - in.edges.y / pixel_m.y) * (1.0 - on_asphalt);
  let paved = on_asphalt + on_concrete;

  var layer = FOREST_FLOOR;
  if asphalt_m < 0.6 { layer = ASPHALT; }
  if in.edges.y < 0.0 && asphalt_m > 0.0 { layer = CONCRETE; }
  let fine = textureSample(material_maps, material_sampler, spot / 2.3, layer);
  let stones = textureSample(material_maps, material_sampler, spot / 1.7, GRAVEL);
  let verge_m = in.edges.x - frame.road.x + (patchy.g - 0.5) * 2.2 - (stones.a - 0.5) * 0.7;
  let on_gravel = max(ease(0.2, -0.3, verge_m), ease(0.9, 0.6, asphalt_m)) * (1.0 - paved);
  let grain = mix(fine, stones, on_gravel);

  // Tyres polish two tracks in each lane, and tar seals the cracks.
  let lane = abs(in.road.z) / frame.road.y;
  let worn = ease(0.16, 0.02, abs(abs(lane - 0.46) - 0.19)) * in.edges.z;
  let tar = line_cover((patchy.b + broad.a * 0.6 - 0.8) * 5.0, 0.03, pixel_m.w + 0.02) * ease(0.5, 0.6, broad.g);
  let asphalt = vec3f(0.062, 0.066, 0.074) * (0.55 + 0.6 * broad.r + 0.3 * patchy.a) * (1.0 - 0.25 * worn - 0.6 * tar);
  let joints = abs(fract(in.road.zw / 2.9 + 0.52) - 0.5) * 2.9;
  let joint = max(line_cover(joints.x, 0.015, pixel_m.z), line_cover(joints.y, 0.015, pixel_m.w));
  let concrete = vec3f(0.2, 0.195, 0.18) * (0.5 + 0.5 * broad.b + 0.5 * ease(0.25, 0.6, patchy.a)) * (1.0 - 0.6 * joint);
  let litter = mix(vec3f(0.04, 0.07, 0.022), vec3f(0.085, 0.058, 0.032), ease(0.4, 0.6, broad.b * 0.7 + patchy.r * 0.3));
  let turf = mix(vec3f(0.05, 0.08, 0.025), litter, ease(4.0, 10.0, in.edges.x)) * (0.5 + patchy.g);
  var albedo = mix(turf, vec3f(0.15, 0.135, 0.115) * (0.6 + 0.8 * patchy.a), on_gravel);
  albedo = mix(mix(albedo, concrete, on_concrete), asphalt, on_asphalt) * (grain.r * 2.0);

  let dash = line_cover((fract(in.road.w / 9.6) - 0.5) * 9.6, 2.0, pixel_m.w) * ease(0.5, 0.9, in.edges.z);
  let lines = line_cover(in.road.z, 0.07, pixel_m.z) * dash + line_cover(in.edges.x + 0.42, 0.06, pixel_m.x);
  let paint = lines * ease(0.15, 0.5, patchy.a * 0.6 + fine.a * 0.5) * (1.0 - tar);
  albedo = mix(albedo, vec3f(0.55, 0.53, 0.46), paint);

  let slope = in.road.xy + (grain.gb - 0.5) * mix(1.3, 0.35, paved);
  var surface = matte(in.position, normalize(vec3f(slope.x, 1.0, slope.y)), albedo);
  surface.roughness = mix(0.95, 0.6 + 0.25 * (broad.b - 0.5) - 0.07 * worn - 0.1 * tar, paved);
  surface.grit = mix(0.3, 0.14, paved) + 0.16 * paint;  // road paint holds glass beads
  let clear = clear_of_car(in.position);
  let under_trees = ease(2.0, 9.0, min(in.edges.x, in.edges.y)) * ease(0.62, 0.42, broad.g * 0.6 + patchy.b * 0.4);
  surface.openness = clear * (1.0 - 0.6 * under_trees);
  surface.exposure = 0.06 + 0.94 * clear;

  // Worn asphalt mirrors the fog at a grazing angle, which shows the road beyond the beams.
  let sheen = square(square(1.0 - saturate(dot(surface.normal, surface.to_eye)))) * on_asphalt * clear;
  let colour = light_surface(surface) + frame.horizon.rgb * (sheen * (0.25 + 0.12 * worn + 0.2 * broad.b));
  return through_fog(colour, vec3f(0.0), in.position, in.pixel.xy);
}
