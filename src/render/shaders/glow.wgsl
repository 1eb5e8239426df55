// Round glares added to the picture: lamps' halos, reflectors, fireflies and eyes.
#include "corners.wgsl"
#include "fog.wgsl"

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) offset: vec2f,
  @location(1) colour: vec3f,
}

// `centre.w` is the radius, and `colour.a` squashes it from top to bottom.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) centre: vec4f,
               @location(1) colour: vec4f) -> Varyings {
  let offset = quad_corner(index) * 2.0 - 1.0;
  let distance_m = length(centre.xyz);
  // Under a few pixels it would twinkle, so it is drawn larger and fainter.
  let radius_m = max(centre.w, distance_m * frame.screen.z * 4.5);
  let side = normalize(frame.ray_right.xyz) * offset.x +
             normalize(frame.ray_up.xyz) * (offset.y * colour.a);
  // Drawn nearer than its source, so that the source's own housing does not cut it.
  let nearer = max(0.4, 1.0 - min(centre.w, 1.0) / distance_m);
  let strength = centre.w / radius_m * glow_through_fog(distance_m) * (1.0 + frame.screen.w);
  return Varyings(to_clip((centre.xyz + side * radius_m) * nearer), offset, colour.rgb * strength);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let radius2 = dot(in.offset, in.offset);
  // Where the mirror's plane cuts it, its depth is less than that of a wall's footing in front.
  let clear_of_mirror = step(1e-4, in.pixel.z);
  return vec4f(in.colour * (clear_of_mirror * square(saturate(1.0 - radius2)) / (1.0 + 45.0 * radius2)), 0.0);
}
