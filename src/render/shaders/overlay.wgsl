// A Canvas's shapes, over the finished picture.
#include "corners.wgsl"

@group(0) @binding(0) var glyphs: texture_2d<f32>;
@group(0) @binding(1) var glyph_sampler: sampler;

// Shape::Kind in canvas.hpp.
const PANEL = 1.0;
const ARC = 2.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) corner: vec2f,
  @location(1) @interpolate(flat) detail: vec4f,
  @location(2) @interpolate(flat) colour: vec4f,
  @location(3) @interpolate(flat) size_and_kind: vec3f,
}

// `kind.zw` is the size of a pixel in uv.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) pixels: vec4f,
               @location(1) detail: vec4f,
               @location(2) colour: vec4f, @location(3) kind: vec4f) -> Varyings {
  let corner = quad_corner(index);
  let clip = clip_of(mix(pixels.xy, pixels.zw, corner) * kind.zw);
  return Varyings(vec4f(clip, 0.0, 1.0), corner, detail, colour,
                  vec3f(pixels.zw - pixels.xy, kind.x));
}

fn panel_distance(offset: vec2f, half_size: vec2f, radius: f32, stroke: f32) -> f32 {
  let past = abs(offset) - half_size + radius;
  let outside = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
  return select(outside, abs(outside + stroke * 0.5) - stroke * 0.5, stroke > 0.0);
}

fn arc_distance(offset: vec2f, reach: f32, stroke: f32, angles: vec2f) -> f32 {
  let angle = clamp(atan2(offset.x, -offset.y), angles.x, angles.y);
  return distance(offset, vec2f(sin(angle), -cos(angle)) * (reach - stroke * 0.5 - 0.5)) -
         stroke * 0.5;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
  let size = in.size_and_kind.xy;
  let offset = (in.corner - 0.5) * size;
  var cover = textureSampleLevel(glyphs, glyph_sampler, mix(in.detail.xy, in.detail.zw, in.corner),
                                 0.0).r;
  if in.size_and_kind.z == PANEL {
    cover = saturate(0.5 - panel_distance(offset, size * 0.5, in.detail.x, in.detail.y));
  } else if in.size_and_kind.z == ARC {
    cover = saturate(0.5 - arc_distance(offset, size.x * 0.5, in.detail.x, in.detail.yz));
  }
  return vec4f(in.colour.rgb, 1.0) * (in.colour.a * cover);
}
