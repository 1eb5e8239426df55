// Adds the four sizes of blur together.
#include "post.wgsl"

@group(0) @binding(2) var half_size: texture_2d<f32>;
@group(0) @binding(3) var half_sampler: sampler;
@group(0) @binding(4) var quarter_size: texture_2d<f32>;
@group(0) @binding(5) var quarter_sampler: sampler;
@group(0) @binding(6) var eighth_size: texture_2d<f32>;
@group(0) @binding(7) var eighth_sampler: sampler;

// Four taps on a turned square hide the texel grid of a small picture.
fn softened(level: texture_2d<f32>, level_sampler: sampler, uv: vec2f) -> vec3f {
  let texel = 1.0 / vec2f(textureDimensions(level));
  let a = vec2f(0.75, 0.3) * texel;
  let b = vec2f(-0.3, 0.75) * texel;
  return (textureSampleLevel(level, level_sampler, uv + a, 0.0).rgb + textureSampleLevel(level, level_sampler, uv - a, 0.0).rgb +
          textureSampleLevel(level, level_sampler, uv + b, 0.0).rgb + textureSampleLevel(level, level_sampler, uv - b, 0.0).rgb) * 0.25;
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let sum = source_at(point.uv) * 0.22 + softened(half_size, half_sampler, point.uv) * 0.26 +
            softened(quarter_size, quarter_sampler, point.uv) * 0.26 + softened(eighth_size, eighth_sampler, point.uv) * 0.26;
  return vec4f(sum, 1.0);
}
