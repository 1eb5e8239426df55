// Land, gravel, asphalt, forecourts and paint are one surface, told apart by distances to their
// outlines. Nothing lies on anything else, so nothing can flicker or gape.
#include "fog.wgsl"
#include "land.wgsl"
#include "lighting.wgsl"
#include "lines.wgsl"
#include "materials.wgsl"
#include "wet.wgsl"

const PATCH_VERTICES = 17u;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) edges: vec3f,  // asphalt, concrete, paint
  @location(2) road: vec4f,   // as `land_frame`
  // Multisampling would otherwise carry these far outside a sliver of a triangle.
  @location(3) @interpolate(perspective, centroid) broad: vec4f,  // slow noise
  @location(4) @interpolate(perspective, centroid) veil: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) first_cell: vec4f) -> Varyings {
  let corner = vec2i(vec2u(index % PATCH_VERTICES, index / PATCH_VERTICES));
  let texel = land_texel(first_cell.xy) + corner;
  let shape = land_shape(texel);
  let spot = (first_cell.xy + vec2f(corner)) * LAND_CELL_M;
  let position = vec3f(spot.x, shape.x, spot.y) - frame.eye.xyz;
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, position, shape.yzw, land_frame(texel), noise_at(spot / 97.0),
                  vec4f(veil.added, veil.kept));
}

// What one pixel of ground has to go on.
struct Spot {
  edges: vec3f,
  road: vec2f,    // metres left of and along the road
  pixel_m: vec3f, // a pixel's reach across the asphalt's edge, and across and along the road
  broad: vec4f,
  patchy: vec4f,
  grain: vec4f,
  farness: f32,
}

// These return a colour and a roughness.
fn asphalt(spot: Spot) -> vec4f {
  // Tyres polish two tracks in each lane, and tar seals the cracks.
  let lane = abs(spot.road.x) / frame.road.y;
  let worn = ramp(0.15, 0.03, abs(abs(lane - 0.46) - 0.19)) * spot.edges.z;
  let crack = abs(spot.patchy.b * 0.25 + spot.broad.a - 0.64);
  let tar = ramp(0.0022, 0.0008, crack) * ramp(0.5, 0.56, spot.broad.g) *
            ramp(0.12, 0.02, spot.pixel_m.z);
  let shade = (0.55 + 0.6 * spot.broad.r + 0.3 * spot.patchy.a) * (1.0 - 0.22 * worn - 0.5 * tar);
  var colour = vec3f(0.062, 0.066, 0.074) * (shade * spot.grain.r * 2.0);
  if min(abs(spot.road.x), abs(spot.edges.x + 0.42)) < 0.07 + spot.pixel_m.y {
    let dash = line_cover((fract(spot.road.y / 9.6) - 0.5) * 9.6, 2.0, spot.pixel_m.z) *
               ramp(0.5, 0.9, spot.edges.z);
    let lines = line_cover(spot.road.x, 0.07, spot.pixel_m.y) * dash +
                line_cover(spot.edges.x + 0.42, 0.06, spot.pixel_m.x);
    colour = mix(colour, vec3f(0.6, 0.58, 0.5),
                 lines * ramp(0.2, 0.55, spot.patchy.a * 0.6 + spot.grain.a * 0.5));
  }
  return vec4f(colour, 0.64 + 0.09 * frame.weather.w + 0.1 * (spot.broad.b - 0.5) - 0.04 * worn);
}

fn concrete(spot: Spot) -> vec4f {
  let joints = abs(fract((vec2f(spot.edges.x, spot.road.y) - 0.22) / 2.4 + 0.5) - 0.5) * 2.4;
  let joint = max(line_cover(joints.x, 0.014, spot.pixel_m.x),
                  line_cover(joints.y, 0.014, spot.pixel_m.z));
  let kerb = ramp(0.24, 0.2, spot.edges.x);
  let stains = 0.6 + 0.4 * spot.broad.b + 0.35 * ramp(0.25, 0.6, spot.patchy.a) + 0.4 * kerb;
  return vec4f(vec3f(0.17, 0.165, 0.15) * (stains * (1.0 - 0.6 * joint) * spot.grain.r * 2.0), 0.7);
}

fn earth(spot: Spot, on_gravel: f32) -> vec4f {
  let litter = mix(vec3f(0.04, 0.07, 0.022), vec3f(0.085, 0.058, 0.032),
                   ramp(0.4, 0.6, spot.broad.b * 0.7 + spot.patchy.r * 0.3));
  // Far off it takes the colour of the blades, which end there; near by it is the shade between
  // them.
  let sward = mix(vec3f(0.075, 0.125, 0.028), vec3f(0.15, 0.14, 0.05),
                  ramp(0.45, 0.75, spot.broad.r)) * (0.55 + 0.45 * spot.farness);
  let turf = mix(sward, litter, 0.7 * ramp(5.0, 14.0, spot.edges.x)) * (0.5 + spot.patchy.g);
  let gravel = vec3f(0.12, 0.11, 0.095) * (0.6 + 0.8 * spot.patchy.a);
  return vec4f(mix(turf, gravel, on_gravel) * (spot.grain.r * 2.0), 1.0);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let on_map = in.position.xz + frame.eye.xz;
  let patchy = textureSample(noise_map, noise_sampler, on_map.yx / 9.3);
  let pixel_m = fwidth(vec4f(in.edges.x, in.road.zw, in.edges.y)) + 0.002;
  // Asphalt crumbles into gravel, but meets a kerb cleanly.
  let asphalt_m = in.edges.x + (patchy.r - 0.5) * 0.3 * saturate(in.edges.y);
  let on_asphalt = saturate(0.5 - asphalt_m / (pixel_m.x + 0.02));
  let on_gravel = ramp(0.3, -0.3, in.edges.x - frame.road.x + (patchy.g - 0.5) * 2.2);
  var layer = select(FOREST_FLOOR, GRAVEL, on_gravel > 0.3);
  layer = select(select(layer, CONCRETE, in.edges.y < 0.0), ASPHALT, asphalt_m < 0.0);
  let grain = textureSample(material_maps, material_sampler, on_map / 1.7, layer);

  let spot = Spot(in.edges, in.road.zw, pixel_m.xyz, in.broad, patchy, grain,
                  saturate(dot(in.position, in.position) / 1600.0));
  var finish = vec4f(0.0);
  if on_asphalt < 1.0 {
    finish = earth(spot, on_gravel);
    if in.edges.y < pixel_m.w {
      finish = mix(finish, concrete(spot), saturate(0.5 - in.edges.y / pixel_m.w));
    }
  }
  if on_asphalt > 0.0 {
    finish = mix(finish, asphalt(spot), on_asphalt);
  }

  let loose = ramp(0.8, 1.0, finish.a);
  // Even dry asphalt mirrors the fog at a grazing angle, which shows the road beyond the beams.
  var skin = Skin(finish.rgb, finish.a, (grain.gb - 0.5) * (0.3 + 0.7 * loose),
                  on_asphalt * (0.32 - 0.26 * frame.weather.w));
  var wetness = 0.0;
  if frame.weather.y > 0.0 {
    let ragged = (patchy.rg - 0.5) + (grain.gb - 0.5) * 0.5;
    wetness = wetness_at(in.position, ragged, ragged);
    let height = in.broad.b * 0.45 + patchy.a * 0.55 + (grain.a - 0.5) * 0.05 +
                 ramp(0.5, 3.0, asphalt_m) * loose * 0.3;
    let is_level = ramp(0.02, 0.008, dot(in.road.xy, in.road.xy));
    let puddle = ramp(0.0, 0.03, wetness * 0.16 + 0.3 - height) * is_level * wetness;
    skin = wetted(skin, loose, wetness, puddle);
    if puddle > 0.0 && pixel_m.z < 0.1 {
      skin.tilt += puddle_ripples(on_map, pixel_m.z) * puddle;
    }
  }

  let slope = in.road.xy + skin.tilt;
  var surface = matte(in.position, normalize(vec3f(slope.x, 1.0, slope.y)), skin.albedo);
  surface.roughness = max(skin.roughness, 0.16);
  surface.reflectance = vec3f(0.04 - 0.02 * wetness);
  surface.grit = (0.27 + 0.1 * loose) * (1.0 - 0.3 * wetness);
  let under_trees = ramp(2.0, 9.0, min(in.edges.x, in.edges.y)) *
                    ramp(0.62, 0.42, in.broad.g * 0.6 + patchy.b * 0.4);
  surface.openness = 1.0 - 0.45 * under_trees;
  surface.scatter = (grain.gb - 0.5) * 0.12;

  var mirrored = frame.horizon.rgb;
  if wetness * skin.gloss > 0.0 {
    mirrored = mix(mirrored, reflection_at(surface, skin, in.pixel.xy), wetness);
  }
  let grazing = square(square(1.0 - saturate(dot(surface.normal, surface.to_eye))));
  let colour = light_surface(surface) + mirrored * ((0.05 * wetness + grazing) * skin.gloss);
  return vec4f(min(colour, vec3f(BRIGHTEST)) * in.veil.a + in.veil.rgb, 1.0);
}
