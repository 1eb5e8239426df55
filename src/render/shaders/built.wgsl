// All that is solid of listed buildings, houses and their gardens, as mason.cpp describes it.
#include "built_quads.wgsl"
#include "casements.wgsl"
#include "shopfronts.wgsl"

// Cladding in looks.hpp.
const PLASTER = 0u;
const BRICK = 1u;
const DRESSED_STONE = 2u;
const BOARDS = 3u;
const SHEET = 4u;

// The layer of `material_maps`, and its repeats to a metre. Sheet is boards on end.
fn grain_of(fabric: u32, cladding: u32) -> vec3f {
  if fabric == DRY_STONE || (fabric == WALLING && cladding == DRESSED_STONE) {
    return vec3f(select(vec2f(0.19, 0.135), vec2f(0.3, 0.22), fabric == DRY_STONE), 4.0);
  }
  if fabric == WALLING && cladding != PLASTER {
    return select(vec3f(0.42, 0.42, 3.0), vec3f(0.5, 0.5, 4.0), cladding == BRICK);
  }
  if fabric == SLATES {
    return vec3f(0.36, -0.42, 5.0);
  }
  return select(vec3f(0.3, 0.3, f32(CONCRETE)), vec3f(0.22, 0.22, f32(GRAVEL)), fabric == HEDGE || fabric == DECKING);
}

// The pattern is a bay and a storey; their counts and the door's bay; a seed, the kinds and a paint.
fn paint_wall(bare: Paint, wall_spot: WallSpot, pattern: vec4f) -> Paint {
  var spot = wall_spot;
  let counts = vec3f(three_bytes(pattern.z));
  let details = three_bytes(pattern.w);
  let glazing = details.y >> 4u;
  let steps = (vec3f(vec3u(details.z, details.z / 6u, details.z / 36u) % vec3u(6u)) + 1.8) / 12.0;
  spot.seed = i32(details.x * 131u);
  var paint = bare;
  // Soft shade under the eaves, and damp at the foot.
  let top_m = counts.y * pattern.y;
  paint.albedo *= 1.0 - 0.32 * square(ramp(top_m - 1.1, top_m, spot.at_m.y)) * step(2.0, top_m) -
                  0.22 * ramp(0.4 + 1.2 * spot.grime.g, -0.6, spot.at_m.y);
  let cell = floor(spot.at_m / pattern.xy);
  if any(cell < vec2f(0.0)) || any(cell >= counts.xy) {
    return paint;
  }
  let at_m = spot.at_m - (cell + vec2f(0.5, 0.0)) * pattern.xy;
  if cell.y == 0.0 && cell.x + 1.0 == counts.z {
    return paint_door(paint, spot, at_m, pattern.xy, glazing, steps * steps);
  }
  if glazing >= OFFICE_GLAZING {
    spot.kind = select(WORKS, OFFICES, glazing == OFFICE_GLAZING);
    let shares = select(vec2f(0.7, 0.3), vec2f(0.9, 0.62), glazing == OFFICE_GLAZING);
    return paint_windows(paint, spot, vec4f(pattern.xy, shares), 0.22);
  }
  if glazing == 0u {
    return paint;
  }
  // Windows too small to draw leave their mean.
  let lost = ramp(0.45, 0.9, max(spot.pixel_m.x / pattern.x, spot.pixel_m.y / pattern.y));
  var near = paint;
  if lost < 1.0 {
    near = paint_casement(paint, spot, at_m, cell, pattern.xy, glazing, steps * steps);
  }
  return Paint(mix(near.albedo, paint.albedo * 0.75, lost), near.tilt, near.glass * (1.0 - lost),
               mix(near.glow, vec3f(0.03, 0.016, 0.007) * frame.weather.z, lost));
}

// The city's shop in a painted timber front, with a door. The pattern is its width, the warmth of its
// light, its kind and a seed.
fn paint_shop(timber: Paint, wall_spot: WallSpot, pattern: vec4f) -> Paint {
  var spot = wall_spot;
  spot.kind = i32(pattern.z);
  spot.seed = i32(pattern.w);
  let at_m = spot.at_m - vec2f(pattern.x * 0.5, 0.0);
  var paint = paint_glazed(timber, spot, at_m, vec3f(1.0, pattern.y, pattern.y * 1.3 - 0.5));
  let door_m = at_m - vec2f((pattern.x * 0.5 - 1.0) * f32(spot.seed % 3 - 1), 1.27);
  let door = in_box(door_m, vec2f(0.62, 1.29), spot.pixel_m);
  let solid = door - in_box(door_m - vec2f(0.0, 0.27), vec2f(0.38, 0.62), spot.pixel_m) -
              in_box(door_m - vec2f(0.0, 1.14), vec2f(0.5, 0.1), spot.pixel_m);
  let joint = in_box(door_m + vec2f(0.0, 0.14), vec2f(0.52, 1.15), spot.pixel_m) -
              in_box(door_m + vec2f(0.0, 0.14), vec2f(0.495, 1.125), spot.pixel_m);
  let mouldings = line_cover(at_m.y - 2.72, 0.02, spot.pixel_m.y) +
                  line_cover(abs(at_m.x) - pattern.x * 0.5 + 0.33, 0.015, spot.pixel_m.x) * step(at_m.y, 2.72);
  paint.albedo = mix(paint.albedo, timber.albedo * 0.7, solid) * (1.4 - 0.8 * saturate(joint + mouldings));
  paint.glass *= 1.0 - solid;
  paint.glow *= 1.0 - solid;
  return paint;
}

// The pattern is how each side leans, the width at the foot, and the height of the ridge.
fn paint_roof(bare: Paint, spot: WallSpot, pattern: vec4f, fabric: u32) -> Paint {
  var paint = bare;
  let at_m = spot.at_m;
  if fabric == PANTILES {
    const TILE_M = vec2f(0.29, 0.4);
    let place = at_m / TILE_M;
    let blur = spot.pixel_m / TILE_M;
    let sharp = ramp(0.6, 0.25, blur.x);
    let own = chances_at(floor(place), 3) - 0.5;
    let old = chances_at(floor(place / vec2f(3.0, 2.0)), 5) - 0.5;
    let wave = vec2f(sin(place.x * 2.0 * PI), cos(place.x * 2.0 * PI)) * sharp;
    let lap = stripes(place.y + 0.07 * wave.y, 0.14, blur.y);
    paint.albedo *= (1.0 - 0.3 * wave.y) * (1.05 - 0.6 * lap) *
                    (1.0 + (own.x * 0.5 + vec3f(0.0, 0.25, 0.3) * own.y) * ramp(1.4, 0.5, max(blur.x, blur.y)) +
                     old.x * 0.25 * ramp(4.0, 1.5, max(blur.x, blur.y)));
    paint.tilt = vec2f(-wave.x * 0.55, 0.0);
  } else if fabric == SHEETING {
    paint.albedo *= 1.0 - 0.35 * stripes(at_m.x / 0.6, 0.15, spot.pixel_m.x / 0.6);
  }
  paint.albedo = mix(paint.albedo, paint.albedo.ggg * vec3f(1.0, 0.95, 0.75), ramp(0.5, 0.8, spot.grime.a) * 0.7);
  let side_m = vec2f(at_m.x - pattern.x * at_m.y, pattern.z + pattern.y * at_m.y - at_m.x) * inverseSqrt(1.0 + pattern.xy * pattern.xy);
  let edge_m = min(min(side_m.x, side_m.y), pattern.w - at_m.y);
  let pixel_m = max(spot.pixel_m.x, spot.pixel_m.y);
  let cap = line_cover(edge_m, 0.17, pixel_m) * step(0.1, pattern.z);
  paint.albedo = mix(paint.albedo * (1.0 - 0.45 * line_cover(edge_m - 0.2, 0.04, pixel_m)), bare.albedo * 1.25 + 0.01, cap);
  paint.tilt *= 1.0 - cap;
  return paint;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let fabric = u32(in.fabric + 0.5);
  let cladding = select(PLASTER, three_bytes(in.pattern.w).y & 15u, fabric == WALLING);
  let uv = in.uv.xy;
  let place = in.position + frame.eye.xyz;
  let layer = grain_of(fabric, cladding);
  let grain = textureSample(material_maps, material_sampler, select(uv, uv.yx, cladding == SHEET) * layer.xy, i32(layer.z));
  let grime = textureSample(noise_map, noise_sampler, uv * vec2f(0.09, 0.025) + (place.xz + place.y * 0.5) * 0.02);
  let normal = normalize(in.normal);
  let along = normalize(vec3f(normal.z + 1e-4, 0.0, -normal.x));
  let to_eye = normalize(-in.position);
  let spot = WallSpot(uv, vec2f(in.pattern.x, 3.95), fwidth(uv) + 1e-3,
                      vec3f(-dot(to_eye, along), -to_eye.y, max(dot(to_eye, normal), 0.02)), 1, 0, grime);

  let is_smooth = layer.z == f32(CONCRETE);
  var paint = Paint(in.colour.rgb * (mix(1.0, grain.r * 2.0, select(0.75, 0.6, is_smooth)) * (0.72 + 0.56 * grime.r)),
                    (select(grain.gb, grain.bg, cladding == SHEET) - 0.5) * select(1.2, 0.6, is_smooth), 0.0,
                    in.colour.rgb * in.colour.a);
  if fabric == WALLING {
    paint = paint_wall(paint, spot, in.pattern);
  } else if fabric == SHOPFRONT {
    paint = paint_shop(paint, spot, in.pattern);
  } else if fabric <= SHEETING {
    paint = paint_roof(paint, spot, in.pattern, fabric);
  } else if fabric == CLOTH {
    paint.albedo = mix(paint.albedo, WHITE_PAINT, in.pattern.x * stripes(uv.x / 0.44, 0.5, spot.pixel_m.x / 0.44));
    // It bellies between its ribs, and the sun has faded it.
    const RIBS_M = 0.88;
    let rib = stripes(uv.x / RIBS_M, 0.05, spot.pixel_m.x / RIBS_M);
    let belly = (fract(uv.x / RIBS_M) * 2.0 - 1.0) * ramp(0.4, 0.1, spot.pixel_m.x);
    paint.albedo = mix(paint.albedo, vec3f(0.4), 0.16 * ramp(0.35, 0.7, grime.g)) *
                   ((0.78 + 0.3 * belly * belly) * (1.0 - 0.45 * rib));
    paint.tilt.x -= belly * 0.3;
    paint.glow = paint.albedo * (0.1 * frame.weather.z);
  } else if fabric == HEDGE {
    paint.albedo *= (0.2 + 1.6 * grain.a) * (0.5 + 1.1 * noise_at(place.xz * 0.2 + place.y * 0.3).g);
    paint.tilt *= 3.0;
  }

  let is_roof = fabric >= PANTILES && fabric <= DECKING;
  var surface = matte(in.position, normalize(normal + along * paint.tilt.x + cross(normal, along) * paint.tilt.y),
                      paint.albedo * (1.0 - 0.3 * frame.weather.y) * mix(1.0, 0.7, frame.weather.z));
  surface.openness = in.uv.z;
  surface.scatter = normal.xz * 0.05;
  // Rain runs down in streaks, which shine.
  let wet = frame.weather.y * select(ramp(0.4, 0.6, grime.b), 1.0, is_roof);
  surface.roughness = mix(select(0.85, 0.6, fabric == SLATES) - 0.36 * wet, 0.22, paint.glass);
  let grazing = square(square(1.0 - spot.ray.z));
  let gloss = mix(wet * (0.02 + grazing * 0.3), 0.09 + 0.5 * grazing, paint.glass);
  let skyward = reflect(-to_eye, surface.normal).y;
  let mirrored = mix(frame.horizon.rgb, frame.zenith.rgb, saturate(skyward * 1.6)) * (0.25 + 0.75 * ease(0.0, 0.3, skyward));
  return through_fog(light_surface(surface) + mirrored * gloss, paint.glow, in.position, in.pixel.xy);
}
