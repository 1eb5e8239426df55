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
  let foreground = saturate(1.15 + above * 2.2);  // what falls just ahead of the bumper is wasted
  return cone * min(cone * 2.2, 1.0) * (0.7 + 0.3 * cone + band * band * pattern.z) *
         mix(foreground * 0.8 + 0.2, pattern.y, saturate(above * 3.0));
}

fn beam_shadow(lamp: f32, aim: vec2f, depth: f32) -> f32 {
  let uv = vec2f((lamp + 0.5 - aim.x * 0.5) * 0.5, 0.5 - aim.y * 0.5);
  return textureSampleCompareLevel(beam_shadows, beam_shadow_sampler, uv, depth);
}

// The illuminance from both headlamps, and from the fill. `blur_m2` softens the peak at the lamps.
fn beam_strength(local: vec3f, blur_m2: f32, shadowed: bool) -> vec2f {
  let distance2 = dot(local, local);
  let spent = distance2 * frame.beams.colour.w;
  if local.z < 0.05 || spent >= 1.0 || frame.beams.colour.r == 0.0 {
    return vec2f(0.0);
  }
  let to_aim = frame.beams.forward.w / local.z;
  let middle = local.xy * to_aim;
  let apart = vec2f(frame.beams.origin.w * to_aim, 0.0);
  let health = frame.beams.lamps;
  let left = middle - apart + vec2f(0.0, health.z);
  let right = middle + apart + vec2f(0.0, health.w);
  let flattened = middle * vec2f(1.0, 2.2) * frame.beams.left.w;
  var fill = square(square(saturate(1.0 - dot(flattened, flattened))));
  let in_cone = min(dot(left, left), dot(right, right)) < 1.0;
  if !in_cone && fill == 0.0 {
    return vec2f(0.0);
  }
  var shares = vec2f(0.0);
  if in_cone {
    shares = vec2f(beam_pattern(left), beam_pattern(right));
  }
  if shadowed && in_cone {
    let depth = frame.beams.depth.x + frame.beams.depth.y * to_aim;
    let seen = vec2f(beam_shadow(0.0, middle - apart, depth),
                     beam_shadow(1.0, middle + apart, depth));
    // The fill borrows the lamps' shadows as far out as they go.
    fill *= mix(1.0, (seen.x + seen.y) * 0.5, saturate(min(shares.x, shares.y) * 8.0));
    shares *= seen;
  }
  // Each lamp answers for its own half of the road. The sidelights' fill outlives them both.
  let on_this_side = mix(health.y, health.x, ease(-0.3, 0.3, middle.x));
  shares *= health.xy * (mix(0.1, 1.0, on_this_side) * (2.0 - (health.x + health.y) * 0.5));
  fill *= mix(0.35, 1.0, on_this_side);
  let reach = square(1.0 - spent * spent);
  return vec2f(shares.x + shares.y, fill * frame.beams.up.w) * (reach / (distance2 + blur_m2));
}
