#pragma once

// What a drop looks like.
#include "corners.wgsl"
#include "frame.wgsl"

const STREAK = 0.0;
const SPLASH = 1.0;
const PUFF = 2.0;

struct Drop {
  place: vec4f,  // w: which of the three it is
  shape: vec4f,  // a streak's tail, from its head; w: the others' age, from 0 to 1
  light: vec4f,  // a: 0 where there is nothing to see
}

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) corner: vec2f,
  @location(1) @interpolate(flat) light: vec4f,  // a: which it is
}

fn drop_corner(drop: Drop, index: u32) -> Varyings {
  let corner = quad_corner(index) * vec2f(2.0, 1.0) - vec2f(1.0, 0.0);
  let head = drop.place.xyz;
  let pixel_m = length(head) * frame.screen.z;
  let age = drop.shape.w;
  var along = drop.shape.xyz;
  var half_width_m = max(0.0016, pixel_m * 0.75);
  var strength = 0.0022 / max(half_width_m, 0.006);  // widened to a pixel, it is as much fainter
  var start = head;
  if drop.place.w == SPLASH {
    along = vec3f(0.0, 0.015 + 0.045 * sqrt(age), 0.0);
    half_width_m = 0.015 + 0.05 * age;
    strength = 0.4;
  } else if drop.place.w == PUFF {
    half_width_m = 0.05 + 0.26 * age;
    along = vec3f(0.0, half_width_m * 2.0, 0.0);
    start -= along * 0.3;
    strength = 0.04;
  }
  let across = normalize(cross(along, head)) * (half_width_m * corner.x);
  let clip = select(vec4f(2.0, 2.0, 2.0, 1.0), to_clip(start + along * corner.y + across),
                    drop.light.a > 0.0);
  return Varyings(clip, corner, vec4f(drop.light.rgb * strength, drop.place.w));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let p = in.corner;
  var share = (1.0 - abs(p.x)) * 4.0 * p.y * (1.0 - p.y);
  if in.light.a == SPLASH {
    // A thin crown thrown up and out, on a flat foot.
    let wall = saturate(1.0 - abs(abs(p.x) - 0.25 - 0.6 * p.y) * 5.0) * (1.0 - p.y);
    share = wall * 0.7 + saturate(1.0 - p.y * 5.0) * (1.0 - p.x * p.x) +
            saturate(1.0 - abs(p.x) * 9.0) * p.y * (1.0 - p.y) * 2.0;
  } else if in.light.a == PUFF {
    share = square(saturate(1.0 - p.x * p.x - square(p.y * 2.0 - 1.0)));
  }
  return vec4f(in.light.rgb * share, 0.0);
}
