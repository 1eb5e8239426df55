// Adds the four sizes of blur together.
#include "post.wgsl"

@group(0) @binding(2) var half_size: texture_2d<f32>;
@group(0) @binding(3) var half_sampler: sampler;
@group(0) @binding(4) var quarter_size: texture_2d<f32>;
@group(0) @binding(5) var quarter_sampler: sampler;
@group(0) @binding(6) var eighth_size: texture_2d<f32>;
@group(0) @binding(7) var eighth_sampler: sampler;

// Two taps astride the point hide the texel grid of a small picture.
fn softened(level: texture_2d<f32>, level_sampler: sampler, uv: vec2f, texels: vec2f) -> vec3f {
  let offset = texels / vec2f(textureDimensions(level));
  return textureSampleLevel(level, level_sampler, uv + offset, 0.0).rgb +
         textureSampleLevel(level, level_sampler, uv - offset, 0.0).rgb;
}

@fragment
fn fragment_main(point: SourcePoint) -> @location(0) vec4f {
  let wide = softened(half_size, half_sampler, point.uv, vec2f(0.3, 0.3)) +
             softened(quarter_size, quarter_sampler, point.uv, vec2f(0.3, -0.3)) +
             softened(eighth_size, eighth_sampler, point.uv, vec2f(0.3, 0.3));
  return vec4f(source_at(point.uv) * 0.25 + wide * 0.125, 1.0);
}
