// A building's flat faces, one quad each: WallPanel, as wardrobe.cpp packs it.
#include "shopfronts.wgsl"
#include "windows.wgsl"

const FOOTING_M = 2.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) at_m: vec2f,
  @location(2) @interpolate(flat) shape: vec4f,   // the way it faces on the map; its size
  @location(3) @interpolate(flat) wall: vec4f,    // colour; kind and cladding
  @location(4) @interpolate(flat) grid: vec4f,    // of its windows, or the light in a ground floor
  @location(5) @interpolate(flat) details: vec3f, // tilt; the share of windows lit; seed
}

fn uphill_of(out: vec2f, tilt: f32) -> vec3f {
  return vec3f(-out.x * tilt, 1.0 - abs(tilt), -out.y * tilt);
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) origin: vec4f, @location(1) shape: vec4f,
               @location(2) wall: vec4f, @location(3) grid: vec4f, @location(4) details: vec4f) -> Varyings {
  // Three rows of two corners. The strip between the lower rows is its footing in the ground. Each
  // panel overlaps its neighbours a little, so that no crack opens between them.
  let row = index >> 1u;
  let is_footing = row == 0u && details.w > 0.0;
  let is_mirrored = frame.ray_up.y < 0.0;
  var at_m = vec2f(mix(-0.008, shape.z + 0.008, f32(index & 1u)), shape.w + 0.008);
  if row < 2u {
    at_m.y = select(-0.008, FOOTING_M - 0.05 - details.w, details.w > 0.0);
    at_m.y -= select(0.0, select(FOOTING_M, 12.0, is_mirrored), is_footing);
  }
  let position = origin.xyz - frame.eye.xyz + vec3f(shape.y, 0.0, -shape.x) * at_m.x +
                 uphill_of(shape.xy, details.x) * at_m.y;
  var clip = to_clip(position);
  // The mirror's eye is under the street. Were footings clipped, it would see beneath the walls.
  // They take the least depths that it has, in order of distance.
  if is_mirrored && details.w > 0.0 && (row == 0u || (row == 1u && clip.z > -0.15)) {
    clip.z = max(clip.z, clip.w * clip.w * 2e-7);
  }
  return Varyings(clip, position, at_m, shape, wall, grid, details.xyz);
}

// The sky above the far side of the street, and that side's lights below it.
fn in_glass(position: vec3f, direction: vec3f) -> vec3f {
  let height_m = position.y + frame.eye.y + direction.y * 30.0;
  let sky = mix(frame.horizon.rgb, frame.zenith.rgb, saturate(direction.y * 1.6));
  return sky * (0.25 + 0.75 * ease(8.0, 45.0, height_m));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let kinds = i32(in.wall.w);
  let cladding = kinds >> 4u;
  let along = vec3f(in.shape.y, 0.0, -in.shape.x);
  let uphill = uphill_of(in.shape.xy, in.details.x);
  let normal = cross(along, uphill);
  let to_eye = normalize(-in.position);
  // A works' boards are upright, as corrugated sheet.
  let is_sheet = cladding == 3;
  let grain = textureSample(material_maps, material_sampler,
                            select(in.at_m * select(0.5, 0.8, cladding == 5), in.at_m.yx * 0.3, is_sheet),
                            select(cladding, CONCRETE, cladding == 0));
  let grime = textureSample(noise_map, noise_sampler, in.at_m * vec2f(0.11, 0.018) + in.details.z * 0.013);
  let spot = WallSpot(in.at_m, in.shape.zw, fwidth(in.at_m) + 1e-3,
                      vec3f(-dot(to_eye, along), -to_eye.y, max(dot(to_eye, normal), 0.02)), kinds & 15,
                      i32(in.details.z), grime);

  var paint = Paint(in.wall.rgb * (grain.r * 2.0 * (0.45 + 1.1 * grime.r)),
                    (select(grain.gb, grain.bg, is_sheet) - 0.5) * 1.4, 0.0, vec3f(0.0));
  if spot.kind >= SHOP {
    paint = paint_ground_floor(paint, spot, in.grid.rgb);
  } else if spot.kind != BLANK && in.at_m.y < in.shape.w - 0.9 && in.at_m.y > 0.0 {
    paint = paint_windows(paint, spot, in.grid, in.details.y);
  }

  var surface = matte(in.position, normalize(normal + along * paint.tilt.x + uphill * paint.tilt.y),
                      city_albedo(paint.albedo));
  surface.openness = city_openness(in.position);
  // Rain runs down in streaks, which shine.
  let wet = frame.weather.y * ramp(0.4, 0.6, grime.b);
  surface.roughness = mix(0.8 - 0.36 * wet, 0.25, paint.glass);
  let grazing = square(square(1.0 - spot.ray.z));
  let gloss = mix(wet * grazing * 0.25, select(0.12, 0.22, spot.kind == OFFICES) + 0.5 * grazing, paint.glass);
  let mirrored = in_glass(in.position, reflect(-to_eye, surface.normal));
  return through_fog(light_surface(surface) + mirrored * gloss, paint.glow, in.position, in.pixel.xy);
}
