// Needle and leaf cards, lit at their corners.
#include "fog.wgsl"
#include "lighting.wgsl"
#include "model.wgsl"

@group(0) @binding(16) var leaf_maps: texture_2d_array<f32>;
@group(0) @binding(17) var leaf_sampler: sampler;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec3f,  // z: the layer
  @location(1) @interpolate(perspective, centroid) light: vec3f,
  @location(2) @interpolate(perspective, centroid) fog: vec3f,
}

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  var position = placed(vertex);
  let lean = wind_at(position.xz + frame.eye.xz) * (vertex.skin.y * vertex.place.w);
  position += vec3f(lean.x, 0.0, lean.y);
  let normal = rotate(vertex.rotation, vertex.normal);
  var surface = matte(position, normal * sign(dot(normal, -position)), albedo_of(vertex));
  surface.translucency = 0.55;
  surface.openness = vertex.colour.a;
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  return Varyings(clip, vec3f(vertex.uv, vertex.skin.x * 255.0), light_surface(surface) * veil.kept, veil.added);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let leaf = textureSample(leaf_maps, leaf_sampler, in.uv.xy, i32(in.uv.z + 0.5));
  if leaf.a < frame.screen.w {
    discard;
  }
  return vec4f(in.light * (0.4 + 1.2 * leaf.r) + in.fog, leaf.a * 1.5 - 0.15);
}
