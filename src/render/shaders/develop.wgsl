// From scene light to the screen: smoothed edges, bloom, vignette, tone curve and dither.
#include "smoothing.wgsl"

@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var bloom_sampler: sampler;
@group(0) @binding(4) var<uniform> grade: vec4f;  // exposure by channel; w: saturation

const CONTRAST = 0.6;
const BLOOM_SHARE = 0.1;

// Gives display values: the root stands in for sRGB's curve.
// A shoulder on each channel alone would turn amber yellow, and one shared by all would keep every
// lamp a flat colour. Between the two, tail lamps stay red and white-hot things burn out.
fn tone_map(light: vec3f) -> vec3f {
  let peak = max(max(light.r, light.g), light.b);
  let spilled = light + (light.g * 0.7 + light.b * 0.3) * saturate(peak * 0.07);
  let level = mix(spilled, vec3f(peak), 0.45);
  let shown = saturate(spilled * inverseSqrt(spilled * (0.72 + level * 0.96) + 1e-8));
  return mix(shown, shown * shown * (3.0 - 2.0 * shown), CONTRAST);
}

@fragment
fn fragment_main(point: SourcePoint) -> @location(0) vec4f {
  let glare = textureSampleLevel(bloom, bloom_sampler, point.uv, 0.0).rgb;
  let light = smoothed(point.uv, point.texel);
  let from_middle = point.uv - 0.5;
  let vignette = 1.0 - 0.85 * dot(from_middle, from_middle);
  let exposed = mix(light, glare, BLOOM_SHARE) * grade.rgb * vignette;
  let graded = max(mix(vec3f(dot(exposed, vec3f(0.3, 0.55, 0.15))), exposed, grade.w), vec3f(0.0));
  return vec4f(tone_map(graded) + (dither(point.pixel.xy) - 0.5) * (1.5 / 255.0), 1.0);
}
