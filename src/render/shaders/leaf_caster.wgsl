// The depth of foliage cards, for the sun's shadow.
#include "model.wgsl"

@group(0) @binding(0) var<uniform> projection: mat4x4f;
@group(0) @binding(2) var leaf_maps: texture_2d_array<f32>;
@group(0) @binding(3) var leaf_sampler: sampler;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec3f,  // z: the layer
}

@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  return Varyings(projection * vec4f(placed(vertex), 1.0), vec3f(vertex.uv, vertex.skin.x * 255.0));
}

@fragment
fn fragment_main(in: Varyings) {
  if textureSample(leaf_maps, leaf_sampler, in.uv.xy, i32(in.uv.z + 0.5)).a < 0.5 {
    discard;
  }
}
