// A city's ground: roads, pavements, yards, lawns and water. Paint and wear are worked out for each
// pixel rather than laid on top, so none of it can flicker.
#include "lanes.wgsl"
#include "materials.wgsl"
#include "quads.wgsl"
#include "tunnel.wgsl"
#include "wet.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) @interpolate(perspective, centroid) uv: vec3f,  // z: openness
  @location(2) @interpolate(flat) normal: vec3f,
  @location(3) @interpolate(flat) colour: vec4f,  // a: the fabric
  @location(4) @interpolate(flat) pattern: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) run: vec4f) -> Varyings {
  let corner = pooled_corner(run.x, index);
  let position = corner.position - frame.eye.xyz;
  // Further along its ray, it covers the same pixels but loses to whatever shares its plane.
  return Varyings(to_clip(position * (1.0 + corner.sunk * 0.0007)), position,
                  vec3f(corner.uv, corner.openness), corner.normal,
                  vec4f(corner.colour, f32(corner.fabric)), corner.pattern);
}

// What one pixel of ground has to go on.
struct Spot {
  uv: vec2f,
  pixel_m: vec2f,
  pattern: vec4f,
  broad: vec4f,
  patchy: vec4f,
  grain: vec4f,
}

struct Finish {
  colour: vec3f,
  roughness: f32,
  hollow: f32,  // how much sooner than usual a puddle forms
  tilt: vec2f,
  paint: f32,
}

fn painted(asphalt: Finish, paint: vec2f, spot: Spot) -> Finish {
  let left = ramp(0.16, 0.5, spot.patchy.a * 0.55 + spot.grain.a * 0.5 - spot.broad.g * 0.12);
  let cover = paint * left;
  let colour = mix(mix(asphalt.colour, vec3f(0.56, 0.56, 0.54), cover.x), vec3f(0.6, 0.36, 0.04),
                   cover.y);
  return Finish(colour, asphalt.roughness, asphalt.hollow - 0.03 * (cover.x + cover.y), asphalt.tilt,
                max(cover.x, cover.y));
}

fn asphalt(spot: Spot) -> Finish {
  let crack = abs(spot.patchy.b * 0.25 + spot.broad.a - 0.625);
  let tar = ramp(0.004, 0.0015, crack) * ramp(0.44, 0.52, spot.broad.g) *
            ramp(0.3, 0.04, spot.pixel_m.y);
  let stain = ramp(0.6, 0.68, spot.patchy.r * 0.7 + spot.broad.a * 0.3 + spot.grain.a * 0.08);
  let shade = (0.25 + 0.95 * spot.broad.r + 0.55 * spot.patchy.a) * (1.0 - 0.55 * tar - 0.25 * stain);
  // The sun has bleached the roads of a world with land.
  let fresh = mix(vec3f(0.052, 0.054, 0.06), vec3f(0.088, 0.085, 0.083), on_land());
  return Finish(fresh * shade, 0.7 + 0.1 * (spot.broad.b - 0.5), 0.0, vec2f(0.0), 0.0);
}

// Each stone is a low dome that leans its own way, and water lies between them.
fn setts(spot: Spot) -> Finish {
  const SIZE_M = vec2f(0.24, 0.16);
  var p = spot.uv / SIZE_M;
  p.x += floor(p.y) * 0.41;
  let pixel = spot.pixel_m / SIZE_M;
  let clarity = ramp(1.2, 0.3, pixel.y);
  let own = (unpack4x8unorm(hash_cell(vec2i(floor(p)))) - 0.5) * clarity;
  let joint = max(stripes(p.x, 0.1, pixel.x), stripes(p.y, 0.15, pixel.y));
  let dome = length(fract(p) - 0.5) * clarity;
  let stone = vec3f(0.1, 0.092, 0.088) + vec3f(0.06, 0.045, 0.035) * own.x +
              vec3f(0.095, 0.08, 0.052) * on_land();
  return Finish(stone * ((0.6 + 0.8 * spot.broad.r) * (1.0 - (0.75 - 0.22 * on_land()) * joint) * (1.1 - 0.5 * dome)),
                0.6 + 0.38 * joint, 0.06 * dome - 0.03 + 0.04 * own.y, own.zw * 0.13, 0.0);
}

fn mended(asphalt: Finish, lanes: Lanes) -> Finish {
  var finish = asphalt;
  if lanes.pixel_m.y < 1.5 {
    let works = mix(roadworks(lanes), vec2f(1.0, 0.0), ramp(0.7, 1.5, lanes.pixel_m.y));
    finish.colour *= works.x;
    finish.roughness -= 0.25 * works.y;
    finish.hollow -= 0.2 * works.y;
  }
  return finish;
}

fn carriageway(spot: Spot) -> Finish {
  let marks = u32(spot.pattern.w);
  let lanes = Lanes(spot.uv, spot.pixel_m, spot.pattern.x, spot.pattern.y, spot.pattern.z,
                    f32(marks & 7u), marks);
  if has_mark(lanes, SETTS) {
    // From the middle, so that the courses of the two ways meet.
    var laid = spot;
    laid.uv.y = abs(spot.uv.y - lanes.length_m * 0.5);
    return painted(setts(laid), lane_paint(lanes), spot);
  }
  var finish = asphalt(spot);
  // Tyres polish two ruts in each lane, oil drips between them, and water runs to the gutter. All
  // of it ends before the junction does.
  let across = spot.uv.x / lanes.lane_m;
  let from_middle = abs(fract(across) - 0.5);
  let used = saturate(min(spot.uv.y, lanes.length_m - spot.uv.y) * 0.2);
  let driven = used * f32(across > 0.0 && across < lanes.count) * (0.3 + 1.2 * spot.broad.g);
  let rut = ramp(0.13, 0.03, abs(from_middle - 0.24)) * driven;
  let oil = ramp(0.14, 0.0, from_middle) * driven * spot.patchy.g;
  let gutter = ramp(1.1, 0.1, lanes.kerb_m - spot.uv.x) * used;
  finish.colour *= 1.0 + 0.16 * rut - 0.5 * oil - 0.3 * gutter;
  finish.roughness -= 0.06 * rut;
  finish.hollow = 0.03 * rut + 0.11 * gutter;
  return painted(mended(finish, lanes), lane_paint(lanes), spot);
}

// `pattern.xy` is half the size of its yellow box, if it has one; z is 1 for setts, and w its luck.
fn junction(spot: Spot) -> Finish {
  if spot.pattern.z > 0.0 {
    return setts(spot);
  }
  let inside = spot.pattern.xy - abs(spot.uv);
  var yellow = 0.0;
  if min(inside.x, inside.y) > 0.0 {
    let pixel = (spot.pixel_m.x + spot.pixel_m.y) / 3.2;
    yellow = max(max(stripes((spot.uv.x + spot.uv.y) / 3.2, 0.05, pixel),
                     stripes((spot.uv.x - spot.uv.y) / 3.2, 0.05, pixel)),
                 max(line_cover(inside.x - 0.1, 0.08, spot.pixel_m.x),
                     line_cover(inside.y - 0.1, 0.08, spot.pixel_m.y)));
  }
  // It is mended as if a short, wide road with no gutter ran through its middle.
  let through = Lanes(spot.uv + vec2f(6.0, 22.0), spot.pixel_m, 4.0, 1000.0, 40.0 + spot.pattern.w, 3.0,
                      0u);
  return painted(mended(asphalt(spot), through), vec2f(0.0, yellow), spot);
}

// Courses of slabs. `pattern` is a slab's size, how far each course is shifted, and where the
// kerbstones end.
fn paving(spot: Spot, colour: vec3f) -> Finish {
  let is_kerb = spot.uv.x < spot.pattern.w;
  let size = select(spot.pattern.xy, vec2f(spot.pattern.w, 0.9), is_kerb);
  var p = (spot.uv - vec2f(spot.pattern.w, 0.0)) / size;
  p.y += floor(p.x) * spot.pattern.z;
  let pixel = spot.pixel_m / size;
  let joint = max(stripes(p.x, 0.016 / size.x, pixel.x), stripes(p.y, 0.016 / size.y, pixel.y));
  let own = (f32(hash_cell(vec2i(floor(p))) & 255u) / 255.0 - 0.5) *
            ramp(1.0, 0.3, max(pixel.x, pixel.y));
  let stains = 0.68 + 0.35 * spot.broad.b + 0.2 * ramp(0.25, 0.6, spot.patchy.a) + 0.28 * own;
  return Finish(select(colour, max(vec3f(0.24, 0.235, 0.23), colour * 1.3), is_kerb) * (stains * (1.0 - 0.7 * joint)),
                0.72 + 0.25 * joint, own * 0.05 - 0.025 - 0.1 * f32(is_kerb), vec2f(own, own) * 0.03,
                0.0);
}

fn lawn(spot: Spot, gravel: vec3f) -> Finish {
  if spot.pattern.x > 0.0 {
    return Finish(gravel * (0.7 + 0.6 * spot.patchy.a), 1.0, -0.3, vec2f(0.0), 0.0);
  }
  let grass = mix(vec3f(0.035, 0.075, 0.02), vec3f(0.085, 0.11, 0.03), ramp(0.4, 0.7, spot.broad.r));
  return Finish(grass * (0.55 + 0.9 * spot.patchy.g), 1.0, -0.3, vec2f(0.0), 0.0);
}

// Waves at three scales, of which the smaller fade with distance.
fn water(in: Varyings, on_map: vec2f) -> vec3f {
  let drift = frame.wind.xy * frame.wind.z;
  let fades = 1.0 / (1.0 + length(in.position) / vec3f(25.0, 120.0, 700.0));
  let tilt = (noise_at((on_map.yx + drift * 0.09375) / vec2f(3.0, 1.5)).ba - 0.5) * (0.4 * fades.x) +
             (noise_at((on_map - drift * 0.125) / vec2f(6.0, 12.0)).rg - 0.5) * (0.36 * fades.y) +
             (noise_at((on_map - drift * 0.25) / 48.0).gr - 0.5) * (0.14 * fades.z);
  var surface = matte(in.position, normalize(vec3f(tilt.x, 1.0, tilt.y)), vec3f(0.008, 0.022, 0.028));
  surface.roughness = 0.2;
  surface.reflectance = vec3f(0.02);
  let grazing = square(square(1.0 - saturate(dot(surface.normal, surface.to_eye))));
  let mirrored = city_reflection(in.position, vec3f(0.0, 1.0, 0.0), tilt * 0.6, 0.2, true);
  return light_surface(surface) + mirrored * (0.04 + 0.8 * grazing);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let fabric = u32(in.colour.a + 0.5);
  let on_map = in.position.xz + frame.eye.xz;
  let pixel_m = fwidth(in.uv.xy) + 0.002;
  let broad = textureSample(noise_map, noise_sampler, on_map / 61.0);
  let patchy = textureSample(noise_map, noise_sampler, on_map.yx / 9.3);
  let layer = select(select(CONCRETE, select(FOREST_FLOOR, GRAVEL, in.pattern.x > 0.0), fabric == LAWN),
                     ASPHALT, fabric <= TARMAC);
  let grain = textureSample(material_maps, material_sampler, on_map / 2.1, layer);
  if fabric == WATER {
    return through_fog(water(in, on_map), vec3f(0.0), in.position, in.pixel.xy);
  }

  let spot = Spot(in.uv.xy, pixel_m, in.pattern, broad, patchy, grain);
  var finish: Finish;
  if fabric == LANES {
    finish = carriageway(spot);
  } else if fabric == TARMAC {
    finish = junction(spot);
  } else if fabric == LAWN {
    finish = lawn(spot, in.colour.rgb);
  } else {
    finish = paving(spot, in.colour.rgb);
  }

  let loose = ramp(0.8, 1.0, finish.roughness);
  var skin = Skin(finish.colour * (grain.r * 2.0), finish.roughness,
                  (grain.gb - 0.5) * (0.55 + 0.45 * loose) + finish.tilt, 0.1 * (1.0 - loose));
  var wetness = 0.0;
  var glint = 0.0;
  if frame.weather.y * in.uv.z > 0.0 {
    let ragged = (patchy.rg - 0.5) * 1.2 + (grain.gb - 0.5) * 0.9;
    wetness = wetness_at(in.position, ragged + 0.15, -ragged.yx - 0.15) * in.uv.z;
    let height = broad.b * 0.5 + patchy.a * 0.5 + (grain.a - 0.5) * 0.06 - finish.hollow;
    let puddle = ramp(0.0, 0.035, wetness * 0.16 + 0.315 - height) * wetness *
                 ramp(0.997, 0.9995, in.normal.y);
    skin = wetted(skin, loose, wetness, puddle);
    skin.albedo *= 1.0 + (0.9 * finish.paint - 0.42) * wetness;  // paint does not soak
    // The film is uneven, so reflections waver and come in patches.
    skin.tilt += (patchy.gb - 0.5) * (0.07 - 0.05 * puddle);
    skin.gloss *= mix(0.75 + 0.9 * ramp(0.62, 0.42, height), 1.0, puddle);
    let reach_m = max(pixel_m.x, pixel_m.y);
    if puddle > 0.0 && reach_m < 0.125 {
      let rings = puddle_ripples(on_map * 0.85, reach_m * 0.8) * puddle;
      skin.tilt += rings;
      glint = length(rings);
    }
  }

  var surface = matte(in.position, normalize(in.normal + vec3f(skin.tilt.x, 0.0, skin.tilt.y)),
                      skin.albedo);
  surface.roughness = max(skin.roughness, 0.16) + 0.15 * on_land() * (1.0 - wetness);  // dust
  surface.reflectance = vec3f(0.04 - 0.03 * wetness);  // the mirror has taken over
  surface.grit = 0.27 * (1.0 - 0.6 * wetness);
  surface.openness = in.uv.z;
  surface.scatter = (grain.gb - 0.5) * 0.12;

  var mirrored = vec3f(0.0);
  if skin.gloss > 0.0 && in.normal.y > 0.5 {
    mirrored = city_reflection(in.position, in.normal, skin.tilt, skin.roughness, false);
  }
  if glint > 0.0 {
    // A ripple's flanks catch light from all round, even where the mirror is dark.
    mirrored += (neon_along(in.position, vec3f(0.0, 0.4, 0.0)) * 6.0 + frame.horizon.rgb) * (glint * 3.0);
  }
  let grazing = square(square(1.0 - saturate(dot(surface.normal, surface.to_eye))));
  // By night it mirrors more than water would, since the signs are drawn dimmer than they are.
  let least = wetness * mix(0.24, 0.06, frame.weather.w);
  let beads = skin.albedo * (0.07 * finish.paint);  // of glass, which throw back any light
  let colour = light_surface(surface) + beads +
               mirrored * (mix(least, 0.75, grazing) * skin.gloss * (1.0 - 0.3 * finish.paint));
  return through_fog_or_tunnel(colour, vec3f(0.0), skin.albedo, in.uv.z, in.position, in.pixel.xy);
}
