#pragma once

// How every car is shaded, the player's and the traffic's.
#include "fog.wgsl"
#include "lighting.wgsl"

// CarFinish in car_model.hpp.
const PAINT = 0;
const GLASS = 1;
const MATTE = 3;
const METAL = 4;
const HEADLAMP = 5;
const TAIL_LAMP = 6;
const BRAKE_LAMP = 7;
const REVERSING_LAMP = 8;
const INDICATOR = 9;
const TEXTURED = 10;
const GRILLE = 11;
const TREAD = 12;
const LETTER = 13;

const SHUT_LINE_U = 16.0;
const BARS_PER_METRE = 32.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec4f,  // w: openness
  @location(2) uv: vec2f,
  @location(3) @interpolate(perspective, centroid) colour: vec4f,  // a: glow
  @location(4) @interpolate(flat) finish: i32,
  @location(5) @interpolate(perspective, centroid) veil: vec4f,
  @location(6) @interpolate(perspective, centroid) sheen: vec3f,  // the blurred surroundings
  @location(7) harm: vec4f,  // where the point was on the sound car; how damaged it is, 0 to 1
}

// How far the paint needs help to show: a forest's night has almost nothing to reflect.
fn darkness() -> f32 {
  return ramp(0.5, 0.0, frame.weather.w) * (1.0 - 0.35 * field_kind());
}

// The world as the paint sees it: a strip of sky between passing treetops or roofs, dark ground, and
// in a city the signs along the street. Its horizon is set low, so that it shows on a car's flank.
fn surroundings(position: vec3f, direction: vec3f, blur: f32) -> vec3f {
  let spot = position.xz + frame.eye.xz + direction.xz * (14.0 / (0.5 + abs(direction.y)));
  let sideways = square(dot(direction, frame.beams.left.xyz));
  let noise = noise_at(spot / 64.0);
  let height = direction.y + 0.1;
  let treetops = 0.02 + sideways * max(noise.b * 1.5 - 0.5 + 0.7 * floor(field_kind()), 0.0);
  let open = ease(-blur, blur, height - treetops);
  let ground = ease(blur, -blur, height);
  // Of trees, sky and ground.
  let gains = mix(vec3f(0.16, 1.7, 0.1), vec3f(0.9, 5.0, 0.3), darkness());
  let sky = sky_colour(direction);
  var light = mix(sky, vec3f(sky.g), 0.35) * mix(mix(gains.x, gains.y, open), gains.z, ground);
  if field_kind() > 0.0 {
    let signs = ease(-blur, blur, noise.g - 0.52) * ease(1.15, 0.6, height) * (1.0 - 0.75 * ground);
    let neon = neon_along(position, direction * 1.5);
    // Each sign is one strong colour, where the lamp field has the mean of several.
    let hue = neon * mix(vec3f(1.5, 0.45, 1.0), vec3f(0.35, 1.3, 1.3), ease(0.45, 0.55, noise.a));
    light = light * mix(0.55, 1.0, frame.weather.w) + hue * (signs * mix(26.0, 9.0, saturate(blur * 2.0)));
  }
  return light;
}

// The player's beams are bright enough to bleach any paint, which a driver's eye allows for.
fn unbleached(colour: vec4f, position: vec3f) -> vec4f {
  let beams = dot(beam_strength(in_beam_frame(position), 16.0, false), vec2f(1.0));
  return colour / (1.0 + 0.9 * beams * frame.beams.colour.g * colour.g);
}

// `colour.a` is its glow, and `openness` the vertex's own; `height_m` is above the road.
fn car_varyings(position: vec3f, normal: vec3f, uv: vec2f, colour: vec4f, finish: i32,
                openness: f32, height_m: f32) -> Varyings {
  let clip = to_clip(position);
  let veil = veil_at_vertex(position, clip);
  let mirrored = reflect(normalize(position), normal);
  let outdoors = 1.0 - 0.8 * frame.sea.w * ramp(90.0, 50.0, length(position));
  return Varyings(clip, position, vec4f(normal, openness * outdoors * (0.35 + 0.65 * ease(0.1, 0.8, height_m))),
                  uv, colour, finish, vec4f(veil.added, veil.kept),
                  surroundings(position, mirrored, 0.6), vec4f(0.0));
}

// The share of a pixel that is covered by a band `half` wide on each side of zero.
fn band(offset: f32, half: f32, pixel: f32) -> f32 {
  return saturate((min(offset + pixel * 0.5, half) - max(offset - pixel * 0.5, -half)) / pixel);
}

// The same for bars at every half-way point between whole numbers, along each axis.
fn bars(place: vec2f, half: f32, pixel: vec2f) -> f32 {
  let offset = fract(place) - 0.5;
  let sharp = vec2f(band(offset.x, half, pixel.x), band(offset.y, half, pixel.y));
  let share = mix(sharp, vec2f(2.0 * half), saturate(pixel * 2.0 - 1.0));
  return share.x + share.y - share.x * share.y;
}

// Call it in uniform control flow.
fn shade_car(in: Varyings) -> vec3f {
  let normal = normalize(in.normal.xyz);
  let uv_pixel = fwidth(in.uv) + 1e-5;
  var tint = vec3f(1.0);
  var gloss = 1.0 - in.harm.w * 0.5;
  // Where the normal turns fast across a pixel, a sharp highlight would sparkle.
  let calm = 1.0 / (1.0 + 300.0 * dot(fwidth(normal), fwidth(normal)));

  var surface = matte(in.position, normal, in.colour.rgb);
  let facing = saturate(dot(normal, surface.to_eye));
  surface.roughness = 0.7;
  surface.openness = in.normal.w;
  surface.exposure = saturate(in.normal.w * 3.0 - 0.05);
  if in.finish == PAINT {
    let is_pale = dot(in.colour.rgb, vec3f(0.3, 0.6, 0.1)) > 0.3;
    let shut = 1.0 - band(in.uv.x - SHUT_LINE_U, 0.0035, min(uv_pixel.x, 0.5));
    let colour = mix(in.colour.rgb, vec3f(select(0.7, 0.012, is_pale)),
                     band(in.uv.y - 1.0, 0.7, uv_pixel.y)) * (shut * shut);
    // Metallic paint darkens as it turns from the eye.
    surface.reflectance = colour * 0.5;
    surface.albedo = colour * (0.2 + 0.24 * facing);
    surface.roughness = 0.44;
    gloss *= shut;
    // A true reflection of the day's sky would turn orange to pink.
    tint = mix(tint, (colour + 0.05) / (max(colour.r, max(colour.g, colour.b)) + 0.05), 0.7 * frame.weather.w);
  } else if in.finish == METAL || in.finish == GRILLE {
    if in.finish == GRILLE {
      surface.albedo *= bars(in.uv * BARS_PER_METRE, 0.16, uv_pixel * BARS_PER_METRE);
    }
    surface.reflectance = surface.albedo * 0.8;
    surface.albedo *= 0.35;
    surface.roughness = 0.35;
    gloss = 0.0;
  } else if in.finish == MATTE || in.finish >= TREAD {
    if in.finish == TREAD {
      surface.albedo *= 1.0 - bars(in.uv * BARS_PER_METRE, 0.11, uv_pixel * BARS_PER_METRE);
    }
    surface.reflectance = vec3f(0.02);
    gloss = 0.0;
  } else if in.finish == TEXTURED {
    surface.albedo *= 0.8;
    gloss *= 0.5;
  } else {
    surface.albedo *= select(1.0, 0.15, in.finish >= HEADLAMP);
    surface.reflectance = vec3f(0.004);
  }
  surface.coat = gloss * calm;

  let mirrored = reflect(-surface.to_eye, normal);
  let fresnel = (0.06 + 0.6 * square(square(1.0 - facing))) * gloss;
  let reflected = surroundings(in.position, mirrored, 0.04) * tint * fresnel +
                  in.sheen * surface.reflectance;
  // A soft light from over the viewer's shoulder keeps the car's shape readable in the dark.
  let fill = frame.sky_light.rgb * vec3f(6.5, 4.4, 2.8) * (0.15 + 0.85 * darkness()) *
             respond(surface, normalize(surface.to_eye + vec3f(0.0, 0.9, 0.0)));
  let colour = light_surface(surface) + (reflected + fill) * surface.openness;
  return min(colour + in.colour.rgb * in.colour.a, vec3f(BRIGHTEST)) * in.veil.a + in.veil.rgb;
}
