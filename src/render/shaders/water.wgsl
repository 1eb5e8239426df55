// Sea, lakes and rivers, laid over their beds, which terrain.wgsl has already tinted.
#include "fog.wgsl"
#include "materials.wgsl"
#include "sea_bed.wgsl"
#include "terrain_map.wgsl"
#include "wet.wgsl"

const OPAQUE_DEPTH_M = 12.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) @interpolate(perspective, centroid) bed: vec4f,  // its depth and slope; the flow
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) quarter: vec4f) -> Varyings {
  let vertex = terrain_vertex(index, quarter);
  let shape = vertex.terrain.shape;
  let position = vec3f(vertex.spot.x, shape.y, vertex.spot.y) - frame.eye.xyz;
  return Varyings(to_clip(position), position,
                  vec4f(shape.y - shape.x, length(shape.zw), vertex.terrain.flow));
}

// Brightness, two slopes and height, all about zero.
fn waves_at(uv: vec2f) -> vec4f {
  return textureSample(material_maps, material_sampler, uv, WAVES) - 128.0 / 255.0;
}

// A current would shear any picture that it carried for long, so two take turns to start again.
fn ripples_at(spot: vec2f, flow: vec2f) -> vec4f {
  let ages = fract(frame.sea.y / 2.0 + vec2f(0.0, 0.5));
  let drift = frame.wind.xy * (frame.sea.y / 32.0) * step(dot(flow, flow), 0.001);
  return mix(waves_at((spot - flow * (ages.x * 2.0)) / 7.0 - drift),
             waves_at((spot - flow * (ages.y * 2.0)) / 7.0 + 0.37 + drift.yx), abs(ages.x * 2.0 - 1.0));
}

// Breakers run in to the shore and die in a line of lace. Returns how much is foam.
fn surf(shore_m: f32, beat: f32, lace: f32, exposure: f32) -> f32 {
  let age = fract(shore_m / 11.0 + beat);
  let breaker = ease(0.0, 0.04, age) * square(square(1.0 - age)) * ramp(24.0, 7.0, shore_m) * exposure;
  let froth = max(breaker, ramp(2.6, 0.0, shore_m) * 1.05) + 0.2 * ramp(12.0, 2.0, shore_m);
  return ease(0.0, 0.35, froth - lace);
}

fn mirrored_in_water(position: vec3f, ray: vec3f, tilt: vec2f) -> vec3f {
  let sky = sky_colour(ray);
  let off_plane_m = abs(dot(frame.mirror, vec4f(position, 1.0)));
  // In the rain the mirror lies in the road, which will do for water that is not far below it.
  let trust = step(0.1, frame.mirror.y) * ramp(select(3.0, 30.0, frame.weather.y > 0.0), 0.5, off_plane_m);
  if trust == 0.0 {
    return sky;
  }
  let seen = position + normalize(position) * vec3f(150.0, -150.0, 150.0);
  let clip = to_clip(seen - frame.mirror.xyz * (2.0 * dot(frame.mirror, vec4f(seen, 1.0))));
  let image = in_mirror(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, tilt * 0.25, 0.24, 0.012);
  // By day, waves show the sky above the hills as much as the hills.
  return mix(sky, image, trust * mix(1.0, 0.55, frame.weather.w));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let spot = in.position.xz + frame.eye.xz;
  let distance_m = length(in.position);
  let current = ramp(0.0, 0.3, length(in.bed.zw));
  let drift = frame.wind.xy * frame.sea.y;
  let gusts = textureSample(noise_map, noise_sampler, (spot - drift * 2.0) / 512.0);
  let swell = waves_at(spot / 128.0 - drift / 64.0 + gusts.ba * 0.45);
  let chop = waves_at(vec2f(spot.x * 0.6 + spot.y * 0.8, spot.y * 0.6 - spot.x * 0.8) / 29.0 +
                      drift / 32.0 + gusts.rg * 0.7);
  let ripples = ripples_at(spot, in.bed.zw);
  let lace = textureSample(noise_map, noise_sampler, spot / 5.0 + ripples.gb * 0.06 + chop.gb * 0.08).b;
  let open = ramp(0.0, 3.0, in.bed.x) * (1.0 - current);
  let rough = (0.45 + 1.1 * gusts.r) * frame.wind.w / 0.6;
  let tilt = (swell.gb * (0.3 * open) + chop.gb * (0.12 + 0.25 * open) + ripples.gb * (0.33 + 0.15 * current)) * rough;

  // The last of each wave runs up the sand and back.
  let beat = frame.sea.y / 8.0 + gusts.g * 4.0;
  let slope = clamp(in.bed.y, 0.035, 0.6);
  let depth_m = in.bed.x - (0.5 + 0.5 * cos(beat * 2.0 * PI)) * 0.16 * (1.0 - current);
  let is_sea = ramp(1.2, 0.05, abs(in.position.y + frame.eye.y - frame.sea.x));
  // From afar the surf is widened, so that it still draws the coast.
  let shore_m = depth_m / slope / max(1.0, distance_m / 450.0);
  let rapids = ease(0.12, 0.5, ripples.g * 0.8 + (lace - 0.5) * 0.7 + (gusts.a - 0.5) * 0.5 + min(length(in.bed.zw) - 3.0, 1.0) * 0.08) * current;
  let foam = max(surf(shore_m, beat, lace, ease(0.35, 0.6, gusts.b * 0.6 + swell.a * 0.4 + 0.25)) *
                 mix(0.12, 1.0, is_sea * (1.0 - current)), rapids * 0.6);

  let normal = normalize(vec3f(tilt.x, 1.0, tilt.y));
  let body = mix(mix(vec3f(0.006, 0.15, 0.17), vec3f(0.002, 0.036, 0.1), ease(1.0, 11.0, depth_m)),
                 vec3f(0.012, 0.05, 0.04), 0.9 * (1.0 - is_sea)) *
             ((0.75 + 0.5 * gusts.g + (swell.a + chop.a) * 0.35) * (0.35 + 0.65 * frame.weather.w));
  let murk = 1.0 - square(ramp(OPAQUE_DEPTH_M, 0.0, depth_m * (2.5 - 1.5 * is_sea)));
  // Nothing here bends a ray down, so a low one would pass over the bed. Plain sand stands in for it.
  let stand_in = ease(0.3, 0.14, -in.position.y / distance_m) * ramp(0.0, 0.3, depth_m) * (1.0 - murk);
  let bed = mix(SHINGLE, SAND, is_sea) * through_water(depth_m) * (0.75 + 0.5 * lace);
  var surface = matte(in.position, normal, mix(body * murk + bed * stand_in, vec3f(0.35 + 0.45 * frame.weather.w), foam));
  // Waves too small to see still scatter the sun's image.
  surface.roughness = mix(0.11, 0.38, ramp(0.0, 1.0, sqrt(distance_m / 1500.0)));
  surface.reflectance = vec3f(0.02);

  // Near the horizon only the faces that lean toward the eye are seen.
  let facing = max(dot(normal, surface.to_eye), 0.0) * 0.84 + 0.11 * open + 0.11;
  let fresnel = (0.02 + 0.98 * square(square(1.0 - facing)) * (1.0 - facing)) * (1.0 - foam);
  var ray = reflect(-surface.to_eye, normal);
  ray = normalize(vec3f(ray.x, abs(ray.y) + 0.08 + 0.16 * open, ray.z));
  // A river has its banks in it, low down.
  let banks = mix(vec3f(1.0), vec3f(0.22, 0.3, 0.2), current * ease(0.4, 0.05, ray.y));
  let colour = light_surface(surface) * (1.0 - 0.6 * fresnel) + mirrored_in_water(in.position, ray, tilt) * banks * fresnel;
  let cover = 1.0 - (1.0 - murk - stand_in) * (1.0 - foam) * (1.0 - fresnel);
  let veil = veil_at(in.position, in.pixel.xy * frame.screen.xy);
  return vec4f(min(colour, vec3f(BRIGHTEST)) * veil.kept + veil.added * cover, cover) * ramp(0.0, 0.015, depth_m);
}
