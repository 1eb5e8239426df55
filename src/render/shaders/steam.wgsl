// Puffs from a vent, each a function of its number and the time, lit at their corners.
#include "corners.wgsl"
#include "fog.wgsl"
#include "lighting.wgsl"

const PUFFS = 8.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) offset: vec4f,  // from its middle; then its own place in the noise
  @location(1) light: vec4f,   // a: how dense it is
}

// `vent.w` is how thick its steam is.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) vent: vec4f) -> Varyings {
  let home = vent.xz + frame.eye.xz;
  let cycle = frame.wind.z / 16.0 + f32(index >> 2u) / PUFFS;
  let age = fract(cycle);
  let own = unpack4x8unorm(hash_cell(vec2i(i32(index >> 2u), i32(cycle))));
  let lean = (wind_at(home) * 0.8 + own.xy - 0.5) * (age * age * 1.6);
  let radius_m = 0.3 + 1.1 * age;
  let centre = vent.xyz + vec3f(lean.x, radius_m * 0.7 + 2.6 * age, lean.y);
  let offset = quad_corner(index & 3u) * 2.0 - 1.0;
  let position = centre + (normalize(frame.ray_right.xyz) * offset.x +
                           normalize(frame.ray_up.xyz) * offset.y) * radius_m;
  var surface = matte(position, vec3f(0.0, 1.0, 0.0), vec3f(0.8));
  surface.translucency = 1.0;
  // By night it scatters the signs behind it toward the eye.
  let light = light_surface(surface) * mix(3.0, 1.0, frame.weather.w) + frame.horizon.rgb * 0.6;
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  let density = vent.w * min(age * 8.0, 1.0) * square(1.0 - age) * ramp(2.0, 6.0, length(centre));
  return Varyings(clip, vec4f(offset, own.zw + offset * 0.13 - vec2f(0.0, age * 0.15)),
                  vec4f(light / (1.0 + light.g) * veil.kept + veil.added, density));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let body = saturate(1.0 - dot(in.offset.xy, in.offset.xy));
  let share = body * saturate(body + noise_at(in.offset.zw).r * 3.5 - 1.85) * in.light.a;
  return vec4f(in.light.rgb, 1.0) * share;
}
