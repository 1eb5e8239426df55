// Missions' markers, collectibles and the ghost car: shapes of light, as bright at any hour.
#include "fog.wgsl"
#include "model.wgsl"

// MarkerFinish in markers.hpp.
const WHITE = 1;
const SHADE = 2;
const GLASS = 3;

const BADGE_GROWS_M = 55.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,  // zero but for glass
  @location(2) colour: vec4f,
}

// `place.w` is the half width, and `tint` the light and the strength.
@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let finish = byte_of(vertex.skin.x);
  let widened = vertex.position + vec3f(vertex.uv.x, 0.0, vertex.uv.y) * vertex.place.w;
  var offset = rotate(vertex.rotation, widened);
  if vertex.skin.z > 0.0 {
    let away = normalize(vertex.place.xz + vec2f(1e-3, 0.0));
    let scale = sqrt(max(1.0, length(vertex.place.xz) / BADGE_GROWS_M));
    offset = vec3f(away.y * widened.x, widened.y, -away.x * widened.x) * scale;
  }
  let position = vertex.place.xyz + offset;
  let tint = vertex.tint.rgb;
  var light = select(tint, vec3f(max(tint.r, max(tint.g, tint.b)) * 0.8), finish == WHITE);
  light *= select(1.0, 0.004, finish == SHADE);
  let normal = rotate(vertex.rotation, vertex.normal) * f32(finish == GLASS);
  // The opacity's root is interpolated, so that a fade ends with no edge.
  let root = sqrt(vertex.colour.a * vertex.tint.a);
  return Varyings(to_clip(position), position, normal, vec4f(light, root));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let distance_m = length(in.position);
  // It clears as the eye comes up to it, and outlasts the fog as a lamp does.
  var opacity = square(in.colour.a) * ease(1.5, 5.0, distance_m);
  opacity *= sqrt(glow_through_fog(distance_m));
  let facing = -dot(in.normal, in.position) / distance_m;
  if dot(in.normal, in.normal) > 0.1 {
    let rim = square(1.0 - saturate(facing));
    opacity *= (0.14 + 0.86 * rim * rim) * ease(-0.15, 0.0, facing);
  }
  return vec4f(in.colour.rgb, 1.0) * opacity;
}
