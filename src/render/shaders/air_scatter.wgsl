// The light that each slice of air scatters toward the eye, and the depth of mist within it.
#include "beams.wgsl"
#include "corners.wgsl"
#include "fog.wgsl"
#include "land.wgsl"

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> ScreenPoint {
  return cover_screen(index);
}

// Extinction a metre, in banks that drift over the ground and keep off the road.
fn mist_at(position: vec3f) -> f32 {
  let spot = position.xz + frame.eye.xz;
  let land = land_shape_at(spot);
  let drift = frame.wind.xy * (frame.wind.z / 16.0);
  let banks = noise_at((spot - drift) / 192.0).a * 0.6 + noise_at((spot + drift.yx) / 48.0).g * 0.4;
  let height_m = max(position.y + frame.eye.y - land.x, 0.0);
  let thickness_m = 0.5 + 2.6 * ease(0.4, 0.75, banks);
  return frame.air.w * ease(0.4, 0.62, banks) * exp2(-height_m / thickness_m) * (0.4 + 0.6 * ease(0.0, 8.0, land.y));
}

// A ball of glowing air that thins as 1 / (1 + (r / radius)^2)^(3/2), integrated along the ray.
fn haze_between(haze: Haze, ray: vec3f, near_m: f32, far_m: f32) -> vec3f {
  let closest_m = dot(haze.centre.xyz, ray);
  let miss = haze.centre.xyz - ray * closest_m;
  let width2 = 1.0 + dot(miss, miss) * square(haze.centre.w);
  let ends = (vec2f(near_m, far_m) - closest_m) * haze.centre.w;
  let share = ends * inverseSqrt(ends * ends + width2);
  return haze.colour.rgb * ((share.y - share.x) / width2);
}

@fragment
fn fragment_main(point: ScreenPoint) -> @location(0) vec4f {
  let tile = floor(point.uv * 4.0);
  let ray = normalize(view_ray(clip_of(point.uv * 4.0 - tile)));
  let slice = tile.y * 4.0 + tile.x;
  let far_m = FIRST_SLICE_M * exp2(slice / SLICES_PER_DOUBLING);
  let near_m = select(far_m * exp2(-1.0 / SLICES_PER_DOUBLING), 0.0, slice == 0.0);
  let span_m = far_m - near_m;
  let middle = ray * (near_m + span_m * 0.5);
  let mist = mist_at(middle) * ramp(frame.fog.y, frame.fog.y * 0.6, far_m) * ease(3.0, 14.0, far_m);

  const STEPS = 4;
  var beams = 0.0;
  for (var i = 0; i < STEPS; i++) {
    let local = in_beam_frame(ray * (near_m + span_m * (f32(i) + 0.5) / f32(STEPS)));
    // From a point behind the glass, so that the beam starts as wide as the lamp.
    beams += beam_strength(local + vec3f(0.0, 0.0, 0.5), 9.0, false).x * ease(-0.3, 0.9, local.z);
  }
  // Real droplets throw most light onward, but then a car seen from in front is lost in its glare.
  let onward = saturate(dot(ray, -frame.beams.forward.xyz));
  let phase = (1.0 - 0.6 * onward) / (4.0 * PI * f32(STEPS));
  var light = frame.beams.colour.rgb * (beams * phase * (frame.air.z + mist * 0.2) * span_m);
  light += night_colour(ray) * (1.5 * (1.0 - exp(-mist * span_m)));
  for (var i = 0; i < i32(frame.lamp_grid.w); i++) {
    light += haze_between(frame.hazes[i], ray, near_m, far_m);
  }
  return vec4f(light, mist * span_m);
}
