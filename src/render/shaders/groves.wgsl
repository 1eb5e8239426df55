// Far trees, as Groves uploads them. An instance is the first texel of a run.
#include "corners.wgsl"
#include "fog.wgsl"
#include "land.wgsl"
#include "leaves.wgsl"
#include "lighting.wgsl"

const PORTRAIT_WIDTH_M = 11.0;

const HIDDEN = Varyings(vec4f(2.0, 2.0, 2.0, 1.0), vec3f(0.0), vec3f(0.0), vec3f(0.0));

// Past the trees that cast real shadows, each portrait is also laid on the ground in the colour of
// shaded grass. It follows the hill only roughly, so it is drawn a little toward the eye.
fn shadow(foot: vec3f, size_m: vec2f, layer: f32, uv: vec2f) -> Varyings {
  let light = frame.key_direction.xyz;
  let level = length(light.xz) + 1e-4;
  let away = -vec3f(light.x, 0.0, light.z) / level;
  let cast_m = size_m.y * min(level / light.y, 2.5);
  var offset = vec3f(away.z, 0.0, -away.x) * ((uv.x - 0.5) * size_m.x) +
               away * (cast_m * 0.6 + (uv.y - 0.6) * max(cast_m, size_m.x * 1.2));
  offset.y = overview_at(foot + offset).y - overview_at(foot).y;
  let position = foot + offset;
  let clip = to_clip(position * (0.995 - 3.0 / length(position)));
  let veil = veil_at_vertex(position, clip);
  let shade = sky_and_key_light(matte(position, vec3f(0.0, 1.0, 0.0), vec3f(0.12, 0.14, 0.055)), 0.06);
  return Varyings(clip, vec3f(uv, layer), shade * veil.kept, veil.added);
}

// `run.z` is 1 for shadows.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) run: vec4f) -> Varyings {
  let texel = vec2i(run.xy) + vec2i(i32(index / 4u) * 2, 0);
  let tree = textureLoad(land_map, texel, 0);                // its foot, and its height
  let look = textureLoad(land_map, texel + vec2i(1, 0), 0);  // its colour; its layer and scale
  let foot = tree.xyz - frame.eye.xyz;
  let distance_m = length(foot);
  let presence = step(frame.detail.z, distance_m) * ease(frame.detail.w, frame.detail.w * 0.8, length(foot.xz));
  if presence * tree.w == 0.0 {
    return HIDDEN;
  }
  let uv = quad_corner(index % 4u);
  let width_m = PORTRAIT_WIDTH_M * fract(look.w) * 4.0;
  if run.z > 0.0 {
    let spread = presence * ramp(0.75, 1.0, distance_m / run.w) * past_hills_and_clouds(foot + vec3f(0.0, 4.0, 0.0)) *
                 saturate(frame.key_colour.r * 2.0);
    return shadow(foot, vec2f(width_m, tree.w) * spread, floor(look.w), uv);
  }

  // From the air it leans back about its crown, and is as round as that would be.
  let to_eye = -foot / distance_m;
  let across = normalize(vec3f(to_eye.z, 0.0, 1e-5 - to_eye.x));
  let up = cross(to_eye, across);
  let height_m = mix(tree.w, min(tree.w, width_m * 1.3), square(to_eye.y));
  // A trunk that is thinner than a pixel would leave its crown hovering.
  let sunk = 0.42 * ramp(0.4, 1.4, distance_m * frame.screen.z) * (1.0 - square(to_eye.y));
  let position = foot + (vec3f(0.0, tree.w * (0.6 - sunk) - 0.3, 0.0) + across * ((uv.x - 0.5) * width_m) +
                         up * ((uv.y - 0.6) * height_m)) * presence;

  let normal = normalize(across * (uv.x * 2.0 - 1.0) + up * (uv.y * 2.2 - 0.9) + to_eye * 0.7);
  var surface = matte(position, normal, look.rgb);
  surface.translucency = 0.15;
  surface.openness = 0.75;
  let crown = foot + vec3f(0.0, tree.w * 0.7, 0.0);
  let light = sky_and_key_light(surface, past_hills_and_clouds(crown) * (0.3 + 0.75 * uv.y));
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  let mirrored = select(uv.x, 1.0 - uv.x, fract(tree.x) > 0.5);
  return Varyings(clip, vec3f(mirrored, uv.y, floor(look.w)), light * veil.kept, veil.added);
}
