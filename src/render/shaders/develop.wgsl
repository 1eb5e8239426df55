// From scene light to the screen: bloom, vignette, tone curve, sRGB and dither.
#include "post.wgsl"

@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var bloom_sampler: sampler;

const EXPOSURE = 1.7;
const BLOOM_SHARE = 0.11;

// A slight toe, then a long shoulder toward 1.
fn film(light: vec3f) -> vec3f {
  let toed = light * (light + 0.004) / (light + 0.012);
  return toed * inverseSqrt(1.0 + toed * toed);
}

// Each channel on its own would turn bright amber yellow; the brightest alone would keep every lamp
// a flat colour. A blend keeps tail lamps red and lets white-hot things burn out.
fn tone_map(light: vec3f) -> vec3f {
  let peak = max(max(light.r, light.g), max(light.b, 1e-6));
  let spilled = light + dot(light, vec3f(0.02, 0.7, 0.28)) * saturate(peak * 0.08);
  return mix(film(spilled), light * (film(vec3f(peak)) / peak), 0.3);
}

fn to_srgb(linear: vec3f) -> vec3f {
  let curved = 1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, linear * 12.92, linear < vec3f(0.0031308));
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let glare = textureSampleLevel(bloom, bloom_sampler, point.uv, 0.0).rgb;
  let from_middle = point.uv - 0.5;
  let vignette = 1.0 - 0.85 * dot(from_middle, from_middle);
  let light = max(mix(source_at(point.uv), glare, BLOOM_SHARE), vec3f(0.0)) * (EXPOSURE * vignette);
  return vec4f(to_srgb(tone_map(light)) + (dither(point.pixel.xy) - 0.5) / 255.0, 1.0);
}
