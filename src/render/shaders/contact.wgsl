// Soft shade where things meet the ground: a rounded rectangle, draped over the land.
#include "fog.wgsl"
#include "terrain_map.wgsl"

const GRID_VERTICES = 5u;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) offset: vec4f,  // from its middle, then its half size, both in softnesses
  @location(1) @interpolate(perspective, centroid) veil: vec4f,  // a: its depth
}

// `place` is its middle and heading, and `size` its half size, softness and depth. If it has
// a `plane` of its own, that is as `frame.floor` but about its middle.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) place: vec4f,
               @location(1) size: vec4f, @location(2) plane: vec4f) -> Varyings {
  let offset = (vec2f(vec2u(index % GRID_VERTICES, index / GRID_VERTICES)) * 0.5 - 1.0) *
               (size.xy + size.z);
  let spot = place.xy + vec2f(place.w, -place.z) * offset.x + place.zw * offset.y;
  var height = select(ground_height(spot), dot(plane.xy, spot - place.xy) + plane.z, plane.w > 0.0);
  if on_land() > plane.w {
    height = terrain_at(spot + frame.eye.xz).shape.x - frame.eye.y;
  }
  let position = vec3f(spot.x, height + 0.012 * size.z, spot.y);
  let clip = to_clip(position * 0.99);
  return Varyings(clip, vec4f(offset, size.xy) / size.z,
                  vec4f(veil_at_vertex(position, clip).added, size.w));
}

// It darkens toward the fog's colour, not black, so that it fades with distance as the ground does.
@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let outside = length(max(abs(in.offset.xy) - in.offset.zw, vec2f(0.0)));
  return vec4f(in.veil.rgb, 1.0) * (ease(1.0, 0.05, outside) * in.veil.a);
}
