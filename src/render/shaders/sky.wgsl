// Fog low down, and above it stars, the sun or moon, clouds and lightning.
#include "corners.wgsl"
#include "fog.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

fn stars(direction: vec3f) -> vec3f {
  const CELLS = 70.0;
  let chart = direction.xz / (1.0 + direction.y) * CELLS;
  let star = unpack4x8unorm(hash_cell(vec2i(floor(chart))));
  let apart = length(fract(chart) - 0.2 - star.xy * 0.6) / min(CELLS * frame.screen.z, 0.2);
  return vec3f(0.95, 1.05, 1.2) *
         (saturate(1.0 - apart * 1.1) * square(square(square(star.z * star.w))));
}

// Both are drawn larger than life, as they seem.
fn sun_and_moon(direction: vec3f) -> vec3f {
  if dot(direction, frame.sun.xyz) > 0.0 {
    let angle = distance(direction, frame.sun.xyz);
    let colour = mix(vec3f(1.0, 0.45, 0.14), vec3f(1.0, 0.95, 0.85), ease(0.0, 0.3, frame.sun.y));
    return colour * (ease(0.015, 0.012, angle) * 22.0 + 0.0011 / (angle * angle + 0.0009));
  }
  let from_moon = direction + frame.sun.xyz;
  let angle = length(from_moon);
  var light = 0.00036 / (angle * angle + 0.002);
  if angle < 0.0165 {
    light += ramp(0.0165, 0.015, angle) * (0.5 + 5.0 * square(noise_at(from_moon.xy * 12.0).b));
  }
  return vec3f(0.62, 0.76, 1.0) * light * (1.0 - frame.weather.w);
}

// Its colour, and how much it hides.
fn clouds(direction: vec3f, sky: vec3f) -> vec4f {
  let ceiling = direction.xz / (direction.y + 0.18) - frame.wind.xy * (frame.wind.z / 256.0);
  var billows = noise_at(ceiling * 0.375).g * 0.3 + noise_at(ceiling * 1.5).b * 0.09;
  if on_land() > 0.0 {
    // An open sky is much of the picture, so its clouds have curdled edges too.
    billows += (0.1 - abs(noise_at(ceiling.yx * 0.875).a - 0.5)) * 0.14 * ramp(0.05, 0.25, direction.y);
  }
  let mass = noise_at(ceiling * 0.0625).r;
  let thickness = mass * 0.66 + billows + frame.cloud.w * 0.4 - 0.66;
  // Thinner toward the light means that this is its lit side.
  let lit = saturate(0.6 + (mass - noise_at((ceiling + frame.key_direction.xz * 0.3) * 0.0625).r) *
                     5.0 + (0.2 - billows) * 5.0 - thickness * 1.5);
  let shade = mix(sky, frame.horizon.rgb * 0.6, 0.5 * frame.weather.w) *
              (1.0 - 0.9 * saturate(thickness));
  return vec4f(shade * (1.0 - 0.5 * lit) + frame.cloud.rgb * (lit * 0.85),
               ease(0.0, 0.11 - 0.035 * on_land(), thickness));
}

fn bolt(direction: vec3f) -> f32 {
  let aside = dot(direction.xz, vec2f(frame.lightning.y, -frame.lightning.x));
  let jag = noise_at(vec2f(direction.y * 1.1, frame.lightning.x * 7.0)).a - 0.5;
  let ahead = step(0.0, dot(direction.xz, frame.lightning.xy));
  return ahead * (0.00002 / (square(aside + jag * 0.2) + 0.000002) +
                  0.01 / (aside * aside + 0.05)) * ease(0.6, 0.35, direction.y);
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let direction = normalize(view_ray(clip_of(point.uv)));
  let sky = sky_colour(direction);
  var colour = sky;
  // The sky shows only above where fogged treetops could be, or they would be holes in it.
  let fog_top = saturate(frame.horizon.w / frame.fog.y);
  let above_fog = ease(fog_top, fog_top * 2.0 + 0.1 - 0.09 * on_land(), direction.y);
  if above_fog > 0.0 {
    let cloud = clouds(direction, sky);
    var beyond = sun_and_moon(direction) * (frame.sun.w * (1.0 - 0.85 * cloud.a));
    if frame.zenith.w > 0.0 {
      beyond += stars(direction) * (frame.zenith.w * (1.0 - cloud.a));
    }
    // The same goes for clouds behind a far ridge.
    let above_hills = ease(0.08, 0.34, direction.y * (1.0 + 1.2 * on_land() * ramp(4000.0, 8000.0, frame.fog.y)));
    colour = mix(sky, cloud.rgb, cloud.a * above_fog * above_hills) + beyond * above_fog;
  }
  if frame.lightning.z > 0.0 {
    colour += vec3f(0.75, 0.8, 1.0) *
              (bolt(direction) * frame.lightning.z * ease(0.0, fog_top + 0.05, direction.y));
  }
  let air = air_to(point.uv, 1000.0);
  return vec4f(colour * air.a + air.rgb, 1.0);
}
