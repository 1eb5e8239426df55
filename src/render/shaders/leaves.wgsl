#pragma once

// The fragment stage of every card that is lit at its corners.


@group(0) @binding(16) var leaf_maps: texture_2d_array<f32>;
@group(0) @binding(17) var leaf_sampler: sampler;

const BARK_OVER_NEEDLES = vec3f(2.8, 1.1, 1.9);

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec3f,  // z: the layer
  @location(1) @interpolate(perspective, centroid) light: vec3f,
  @location(2) @interpolate(perspective, centroid) fog: vec3f,
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let leaf = textureSample(leaf_maps, leaf_sampler, in.uv.xy, i32(in.uv.z + 0.5));
  if leaf.a < 0.42 {
    discard;
  }
  return vec4f(in.light * mix(vec3f(1.0), BARK_OVER_NEEDLES, leaf.g) * (0.4 + 1.2 * leaf.r) +
               in.fog, 1.0);
}
