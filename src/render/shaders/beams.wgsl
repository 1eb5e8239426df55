#pragma once

#include "frame.wgsl"

@group(0) @binding(6) var beam_shadows: texture_depth_2d;
@group(0) @binding(7) var beam_shadow_sampler: sampler_comparison;

// x is to the left of the point between the headlamps, y above their aim, and z along it.
fn in_beam_frame(position: vec3f) -> vec3f {
  let offset = position - frame.beams.origin.xyz;
  return vec3f(dot(offset, frame.beams.left.xyz), dot(offset, frame.beams.up.xyz),
               dot(offset, frame.beams.forward.xyz));
}

// A lamp's relative intensity. `aim` is 1 long at the rim of the cone. As in a real lamp, most of
// the light goes in a flat band just under the horizon, and a dipped beam is dim above that.
fn beam_pattern(aim: vec2f) -> f32 {
  let pattern = frame.beams.pattern;
  let cone = saturate(1.0 - dot(aim, aim));
  let above = aim.y - pattern.x;
  let band = saturate(1.0 - square(aim.x * 1.35) - square(above * 4.5));
  return cone * (0.6 + 0.4 * cone + band * band * pattern.z) * mix(1.0, pattern.y, ease(0.0, 0.3, above));
}

fn beam_shadow(lamp: f32, aim: vec2f, ahead_m: f32) -> f32 {
  let uv = vec2f((lamp + 0.5 - aim.x * 0.5) * 0.5, 0.5 - aim.y * 0.5);
  let depth = frame.beams.depth.x + frame.beams.depth.y / ahead_m;
  return textureSampleCompareLevel(beam_shadows, beam_shadow_sampler, uv, depth);
}

// The illuminance from both headlamps and the fill. `blur_m2` softens the peak at the lamps.
fn beam_strength(local: vec3f, blur_m2: f32, shadowed: bool) -> f32 {
  if local.z < 0.05 {
    return 0.0;
  }
  let distance2 = dot(local, local);
  var lamps = 0.0;
  for (var lamp = 0; lamp < 2; lamp++) {
    let across = local.x - frame.beams.origin.w * f32(1 - 2 * lamp);
    let aim = vec2f(across, local.y) * (frame.beams.forward.w / local.z);
    var share = beam_pattern(aim);
    if shadowed && share > 0.0 {
      share *= beam_shadow(f32(lamp), aim, local.z);
    }
    lamps += share;
  }
  let reach = square(saturate(1.0 - square(distance2 * frame.beams.colour.w)));
  let flattened = local * vec3f(1.0, 1.6, 1.0);
  let fill = ease(frame.beams.left.w, 0.9, flattened.z * inverseSqrt(dot(flattened, flattened)));
  return (lamps + fill * frame.beams.up.w) * reach / (distance2 + blur_m2);
}
