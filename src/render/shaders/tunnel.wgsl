#pragma once

#include "fog.wgsl"

// `through_fog` for what may be in a tunnel. Far down one, its own lamps stand in for all other light
// and colour its air, since daylight there would look like the way out.
fn through_fog_or_tunnel(lit: vec3f, glow: vec3f, albedo: vec3f, openness: f32, position: vec3f,
                         pixel: vec2f) -> vec4f {
  // Under a hill it may be too deep for the lamp field.
  let lamplit = albedo * vec3f(0.3, 0.19, 0.08) * (on_land() * ramp(0.5, 0.0, openness));
  let outside = through_fog(lit + lamplit, glow, position, pixel);
  if openness > 0.1 {
    return outside;
  }
  let distance_m = length(position);
  let inside = mix(albedo, vec3f(0.1), ramp(100.0, 500.0, distance_m)) * vec3f(0.4, 0.25, 0.1) + glow;
  return vec4f(mix(outside.rgb, inside, ramp(30.0, 130.0, distance_m) * ramp(0.1, 0.0, openness)), 1.0);
}
