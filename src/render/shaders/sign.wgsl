// The light of a city's signs, with its halo, added over the dark box that each is mounted on:
// CitySign, as wardrobe.cpp packs it.
#include "corners.wgsl"
#include "fog.wgsl"
#include "screens.wgsl"

@group(0) @binding(18) var letters: texture_2d<f32>;
@group(0) @binding(19) var letter_sampler: sampler;

// SignStyle in dressing.hpp.
const TUBES = 0;
const BULBS = 2;
const PALE_BOX = 3;
const COLOURED_BOX = 4;
const SCREEN = 5;
const STRIP = 6;
const BEACON = 7;
const CLOCK = 8;

const FIRST_PRINTED = 64u;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) at_m: vec2f,
  @location(1) @interpolate(flat) size: vec4f,    // half its width and height; its halo's reach; its strength
  @location(2) @interpolate(flat) colour: vec4f,  // a: style
  @location(3) @interpolate(flat) trim: vec4f,    // a: a number of its own, from 0 to 1
  @location(4) @interpolate(flat) text: vec4f,
}

// A failing tube stutters now and then, never more than three times a second.
fn flicker(own: f32) -> f32 {
  let beat = i32(frame.lamp_field.y * 5.0 + own * 64.0);
  let fit = unpack4x8unorm(hash_cell(vec2i(beat >> 3u, 0))).x;
  return select(1.0, 0.15, fit < 0.5 && unpack4x8unorm(hash_cell(vec2i(beat, 1))).x < 0.45);
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) centre: vec4f, @location(1) shape: vec4f,
               @location(2) colour: vec4f, @location(3) trim: vec4f, @location(4) text: vec4f) -> Varyings {
  let style = i32(colour.w) & 15;
  let middle = centre.xyz - frame.eye.xyz;
  let distance_m = length(middle);
  let own = fract(dot(centre.xyz, vec3f(0.731, 0.377, 0.519)));
  var out = shape.xy * select(1.0, -1.0, dot(shape.xy, middle.xz) > 0.0);
  var strength = pow(glow_through_fog(distance_m) + 1e-9, 0.7) * ramp(centre.w - 2.0, centre.w * 0.7, distance_m) *
                 mix(select(select(0.1, 0.32, style >= PALE_BOX), 0.0, style >= STRIP && style < CLOCK), 1.0, frame.weather.z);
  if style == BEACON || (style == STRIP && shape.w > shape.z) {
    out = -normalize(middle.xz);
  }
  if style == BEACON {
    strength *= 0.15 + ease(0.25, 0.1, abs(fract(frame.lamp_field.y * 0.5 + own) - 0.5));
  }
  if colour.w >= 16.0 && frame.lightning.w > 0.0 {
    strength *= flicker(own);
  }
  // Thinner than a pixel it would twinkle, so it is drawn wider and fainter.
  let half_m = max(shape.zw, vec2f(distance_m * frame.screen.z * 0.7));
  strength *= sqrt(shape.z * shape.w / (half_m.x * half_m.y));
  let halo_m = min(0.9 + 1.6 * min(shape.z, shape.w), 6.0) * frame.weather.z + 0.02;
  let at_m = (quad_corner(index) * 2.0 - 1.0) * (half_m + halo_m);
  let on_map = vec2f(out.y, -out.x) * at_m.x + out * (trim.w + 0.02);
  let position = middle + vec3f(on_map.x, at_m.y, on_map.y);
  return Varyings(to_clip(position * 0.999), at_m, vec4f(half_m, halo_m, strength), vec4f(colour.rgb, f32(style)),
                  vec4f(trim.rgb, own), text);
}

// A line of glyphs about the origin, level or upright, each in a cell of `cell_m`.
fn ink_at(text: vec4f, at_m: vec2f, cell_m: vec2f, upright: bool, first: u32, pixel_m: vec2f) -> f32 {
  let place = at_m / cell_m * vec2f(1.0, -1.0) + 0.5 * select(vec2f(text.w, 1.0), vec2f(1.0, text.w), upright);
  let along = select(place, place.yx, upright);
  if any(along < vec2f(0.0)) || any(along >= vec2f(text.w, 1.0)) {
    return 0.0;
  }
  let number = u32(along.x);
  let word = select(select(text.x, text.y, number >= 4u), text.z, number >= 8u);
  let glyph = ((u32(word) >> ((number & 3u) * 6u)) & 63u) + first;
  let uv = (vec2f(f32(glyph & 15u), f32(10u + (glyph >> 4u))) + fract(place)) / 16.0;
  let texels = pixel_m / cell_m * 64.0;
  let level = clamp(log2(sqrt(texels.x * texels.y)) - 0.3, 0.0, 4.5);
  return textureSampleLevel(letters, letter_sampler, uv, level).r;
}

// A tube is its gas's colour at the rim, and near white along the middle.
fn burning(colour: vec3f, level: f32) -> vec3f {
  return colour * (level * 5.0) + square(square(level)) * 1.9;
}

fn paint_sign(in: Varyings, pixel_m: vec2f) -> vec3f {
  let style = i32(in.colour.a);
  let half_m = in.size.xy;
  let least_m = min(half_m.x, half_m.y);
  let colour = in.colour.rgb;
  if style == CLOCK {
    return colour * (1.1 * clock_face(in.at_m / half_m, frame.lamp_field.z));
  }
  if style >= STRIP {
    return select(colour * 2.2 + 0.12, colour * (9.0 * saturate(1.0 - length(in.at_m / half_m))), style == BEACON);
  }
  if style == SCREEN {
    let seconds = frame.lamp_field.y + in.trim.a * 32.0;
    let cell_m = vec2f(0.26, 0.38) * least_m;
    let caption_m = in.at_m + vec2f(0.0, half_m.y - cell_m.y * 0.8);
    let picture = advertisement(in.at_m / least_m, colour, in.trim.rgb, u32(seconds / 8.0) & 3u, seconds);
    let rows = 1.0 + 0.3 * sin(in.at_m.y * 30.0) * ramp(0.1, 0.04, pixel_m.y);
    return (max(picture, vec3f(0.0)) * select(1.0, 0.2, caption_m.y < cell_m.y * 0.6) +
            1.6 * ink_at(in.text, caption_m, cell_m, false, FIRST_PRINTED, pixel_m)) * (0.95 * rows);
  }
  let upright = half_m.y > half_m.x;
  let letter_m = least_m / 0.65;
  let is_box = style >= PALE_BOX;
  let ink = ink_at(in.text, in.at_m, vec2f(select(0.72, 0.92, upright), 1.0) * letter_m, upright,
                   select(0u, FIRST_PRINTED, is_box), pixel_m);
  let inside = half_m - abs(in.at_m);
  let inset_m = min(inside.x, inside.y);
  if is_box {
    let lit = (0.55 + 0.6 * ease(0.0, least_m, inset_m)) * ramp(0.03, 0.05, inset_m / letter_m);
    return select(colour * (1.25 * lit) + ink * 2.2, (colour * 1.5 + 0.36) * (lit * (1.0 - 0.98 * ink)), style == PALE_BOX);
  }
  var light = burning(colour, ink) + colour * 0.03;
  if style != TUBES {
    let corner = max(letter_m * 0.2 - inside, vec2f(0.0));
    let off_m = abs(length(corner) - letter_m * 0.13);
    let blur_m = max(letter_m * 0.035, select(pixel_m.y, pixel_m.x, inside.x < inside.y));
    var frame_level = saturate(1.0 - off_m / blur_m) * letter_m * 0.035 / blur_m;
    if style == BULBS {
      let bulb = select(in.at_m.x, in.at_m.y, inside.x < inside.y) / letter_m * 4.0;
      let chase = 0.5 + 0.9 * fract(floor(bulb) / 3.0 - floor(frame.lamp_field.y * 3.0) / 3.0 + 0.01);
      frame_level *= chase * mix(ramp(0.35, 0.2, abs(fract(bulb) - 0.5)), 0.55, ramp(0.05, 0.15, blur_m / letter_m));
    }
    light += burning(in.trim.rgb, frame_level * 0.85);
  }
  return light;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let pixel_m = fwidth(in.at_m) + 1e-4;
  let past_m = abs(in.at_m) - in.size.xy;
  let outside = saturate(1.0 - length(max(past_m, vec2f(0.0))) / in.size.z);
  let is_dark_board = in.colour.a <= f32(BULBS);
  var light = in.colour.rgb * (outside * outside * outside * (0.07 + 0.1 * frame.weather.x) * frame.weather.z);
  let cover = saturate(0.5 - past_m / pixel_m);
  if cover.x * cover.y > 0.0 {
    light = mix(light, paint_sign(in, pixel_m) + select(vec3f(0.0), light * 0.6, is_dark_board), cover.x * cover.y);
  }
  return vec4f(light * in.size.w, 0.0);
}
