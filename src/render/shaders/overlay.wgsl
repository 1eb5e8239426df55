// A Canvas's shapes, over the finished picture.
#include "corners.wgsl"

@group(0) @binding(0) var glyphs: texture_2d<f32>;
@group(0) @binding(1) var glyph_sampler: sampler;

// Shape::Kind in canvas.hpp.
const PANEL = 1.0;
const ARC = 2.0;
const LINE = 3.0;
const FACET = 4.0;
const WASH = 5.0;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) corner: vec4f,  // from 0 to 1; then in pixels from the middle of the clip
  @location(1) @interpolate(flat) detail: vec4f,
  @location(2) @interpolate(flat) colour: vec4f,
  @location(3) @interpolate(flat) size_and_kind: vec3f,
  @location(4) @interpolate(flat) clip: vec3f,  // half its size; its radius
}

// `kind.y` is the clip's radius, and `kind.zw` the size of a pixel in uv.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) pixels: vec4f,
               @location(1) given: vec4f, @location(2) colour: vec4f, @location(3) clip: vec4f,
               @location(4) kind: vec4f) -> Varyings {
  let corner = quad_corner(index);
  var size = pixels.zw - pixels.xy;
  var place = mix(pixels.xy, pixels.zw, corner);
  var detail = given;
  var look = kind.x;
  if kind.x == LINE {
    // A panel with round ends, turned, and half a pixel larger all round for its soft edge.
    let span = length(size);
    let along = select(vec2f(1.0, 0.0), size / span, span > 0.001);
    size = vec2f(span, 0.0) + given.x + 1.0;
    let offset = (corner - 0.5) * size;
    place = (pixels.xy + pixels.zw) * 0.5 + along * offset.x + vec2f(-along.y, along.x) * offset.y;
    detail = vec4f(given.x * 0.5, 0.0, 0.5, 0.0);
    look = PANEL;
  } else if kind.x == FACET {
    place = mix(mix(pixels.xy, pixels.zw, corner.x), mix(given.xy, given.zw, corner.x), corner.y);
    detail = vec4f(1.0);
    look = WASH;
  }
  return Varyings(vec4f(clip_of(place * kind.zw), 0.0, 1.0),
                  vec4f(corner, place - (clip.xy + clip.zw) * 0.5), detail, colour,
                  vec3f(size, look), vec3f((clip.zw - clip.xy) * 0.5, kind.y));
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
  let corner = in.corner.xy;
  let offset = (corner - 0.5) * size;
  var cover: f32;
  if in.size_and_kind.z == PANEL {
    cover = saturate(0.5 - panel_distance(offset, size * 0.5 - in.detail.z, in.detail.x, in.detail.y));
  } else if in.size_and_kind.z == ARC {
    cover = saturate(0.5 - arc_distance(offset, size.x * 0.5, in.detail.x, in.detail.yz));
  } else if in.size_and_kind.z == WASH {
    let eased = corner * corner * (3.0 - 2.0 * corner);
    let sides = mix(in.detail.xy, in.detail.zw, eased.y);
    cover = mix(sides.x, sides.y, eased.x);
  } else {
    cover = textureSampleLevel(glyphs, glyph_sampler, mix(in.detail.xy, in.detail.zw, corner), 0.0).r;
  }
  cover *= saturate(0.5 - panel_distance(in.corner.zw, in.clip.xy, in.clip.z, 0.0));
  return vec4f(in.colour.rgb, 1.0) * (in.colour.a * cover);
}
