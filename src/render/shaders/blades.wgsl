#pragma once

// Each cell of the lattice grows real blades with real normals, so any lamp lights them truly.
// A blade depends only on its cell's place in the world, never on the lattice's. Whoever includes
// this supplies `turf_at` and `blade_colour`.
#include "fog.wgsl"
#include "lighting.wgsl"

const CELL_M = 0.45;
const PATCH_SIDE = 10u;
const BLADE_VERTICES = 5u;  // two at the root, two halfway, and the tip
const LATTICE_REACH_M = 31.0;

struct Turf {
  height_m: f32,
  clear_m: f32,  // of paving
  lushness: f32,
  dryness: f32,
}

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) colour: vec3f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) first_cell: vec4f) -> Varyings {
  let corner = index % BLADE_VERTICES;
  let in_patch = index / BLADE_VERTICES % (PATCH_SIDE * PATCH_SIDE);
  let blade = index / (BLADE_VERTICES * PATCH_SIDE * PATCH_SIDE);
  let cell = first_cell.xy + vec2f(vec2u(in_patch % PATCH_SIDE, in_patch / PATCH_SIDE));
  let cell_hash = hash_cell(vec2i(cell));
  let tuft = unpack4x8unorm(cell_hash);
  let own = unpack4x8unorm(scramble(cell_hash + blade + 1u));
  let splay = own.xy - 0.5;
  let spot = (cell + tuft.xy + splay * 1.1) * CELL_M;
  let turf = turf_at(spot);
  let root = vec3f(spot.x, turf.height_m - 0.02, spot.y) - frame.eye.xyz;

  // With distance a tuft gives up its blades one by one, and those that stay widen to make up.
  let distance_m = length(root.xz);
  let blades = frame.grass.z * min(1.0, frame.grass.w / distance_m);
  let inside = ease(LATTICE_REACH_M, LATTICE_REACH_M - 12.0, distance(root.xz, frame.grass.xy));
  let presence = saturate(blades - f32(blade)) * inside * ramp(0.0, 1.3, turf.clear_m - tuft.w * 0.6);
  if presence <= 0.0 {
    return Varyings(vec4f(2.0, 2.0, 2.0, 1.0), vec3f(0.0));
  }

  let under_car = ease(2.4, 1.2, distance(root, frame.car.xyz));
  let height_m = (0.2 + 0.26 * own.z + 0.35 * square(square(tuft.z))) * turf.lushness * presence *
                 (1.0 - 0.7 * under_car) *
                 (1.0 - 0.3 * frame.weather.y);
  let thinned_m = (0.006 + 0.005 * own.w) * frame.road.z * max(1.0, distance_m / frame.grass.w);
  let width_m = max(thinned_m, distance_m * frame.screen.z * 1.2) * sqrt(presence);
  let lean = splay * (0.5 + 1.3 * own.w + frame.weather.y) + wind_at(spot) * 0.9;
  let t = f32(corner >> 1u) * 0.5;
  let spine = vec3f(lean.x * t * t, t * (1.25 - 0.25 * t - 0.3 * t * min(dot(lean, lean), 1.5)),
                    lean.y * t * t);
  let angle = own.z * 97.0;
  let across = vec3f(cos(angle), 0.0, sin(angle));
  let side = select(f32(corner & 1u) * 2.0 - 1.0, 0.0, corner == 4u);
  let position = root + spine * height_m + across * (side * width_m * (1.0 - 0.4 * t));

  let normal = normalize(cross(across, vec3f(lean.x * t * 2.0, 1.0, lean.y * t * 2.0)));
  let albedo = blade_colour(turf, own, t) * (0.7 + 0.5 * tuft.w);
  var surface = matte(position, normal * sign(dot(normal, -position)), albedo);
  surface.translucency = 0.5;
  surface.openness = (0.25 + 0.25 * t + 0.1 * on_land()) * (1.0 + frame.weather.w);
  surface.exposure = 0.45 + 0.55 * t;
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, light_surface(surface) * veil.kept + veil.added);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.colour, 1.0);
}
