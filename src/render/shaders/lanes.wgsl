#pragma once

// The paint and wear of the lanes that run one way. `uv` is in metres, out from their inner edge
// and back from the junction ahead. lane_paint.cpp sets the marks.
#include "lines.wgsl"
#include "maths.wgsl"

const DASHED_CENTRE = 8u;
const DOUBLE_CENTRE = 16u;
const EDGE_LINES = 32u;
const CROSSING_AHEAD = 64u;
const CROSSING_BEHIND = 128u;
const STOP_LINE = 256u;
const INNER_TURN = 512u;
const OUTER_TURN = 1024u;
const STRAIGHT_ON = 2048u;
const GIVE_WAY = 4096u;
const SETTS = 8192u;
const UNDRAINED = 16384u;

const STOP_LINE_M = 4.5;

struct Lanes {
  uv: vec2f,
  pixel_m: vec2f,
  lane_m: f32,
  kerb_m: f32,
  length_m: f32,
  count: f32,
  marks: u32,
}

fn has_mark(lanes: Lanes, mark: u32) -> bool {
  return (lanes.marks & mark) != 0u;
}

// `p` is from the arrow's tail, with y ahead. It is drawn long, to be read from a low seat.
fn arrow(p: vec2f, pixel: vec2f, straight: bool, turn: f32) -> f32 {
  var half_width = 0.08 * step(p.y, 1.7);
  if straight {
    half_width = select(0.08, max(4.6 - p.y, 0.0) * 0.22, p.y > 3.0);
  }
  let shaft = line_cover(p.x, half_width, pixel.x) * step(0.0, p.y);
  let aside = p.x * turn;
  let branch = select(line_cover(p.y - 1.4 - aside * 1.3, 0.28, pixel.y),
                      line_cover(p.y - 2.0, max(0.92 - aside, 0.0) * 2.0, pixel.y), aside > 0.48);
  return max(shaft, branch * step(0.001, aside));
}

fn arrows(lanes: Lanes) -> f32 {
  let lane = floor(lanes.uv.x / lanes.lane_m);
  let inner = has_mark(lanes, INNER_TURN) && lane == 0.0;
  let outer = has_mark(lanes, OUTER_TURN) && lane == lanes.count - 1.0;
  let p = vec2f(lanes.uv.x - (lane + 0.5) * lanes.lane_m, 13.0 - lanes.uv.y);
  let straight = has_mark(lanes, STRAIGHT_ON);
  let turn = select(-f32(inner), f32(outer), p.x > 0.0);
  return arrow(p, lanes.pixel_m, straight, turn) *
         f32((inner || outer || straight) && lane >= 0.0 && lane < lanes.count);
}

// How much white paint there is, and how much yellow.
fn lane_paint(lanes: Lanes) -> vec2f {
  let u = lanes.uv.x;
  let to_ends = vec2f(lanes.uv.y, lanes.length_m - lanes.uv.y);
  let crossed = vec2f(f32(has_mark(lanes, CROSSING_AHEAD)), f32(has_mark(lanes, CROSSING_BEHIND)));
  let pixel = lanes.pixel_m;
  var paint = vec2f(0.0);

  let line = clamp(round(u / lanes.lane_m), 0.0, lanes.count);
  let offset = u - line * lanes.lane_m;
  if abs(offset) < 0.25 + pixel.x && all(to_ends > crossed * STOP_LINE_M) {
    // From the middle, so that the two ways agree.
    let dash = stripes((lanes.uv.y - lanes.length_m * 0.5) / 8.0, 0.4, pixel.y / 8.0);
    let thin = line_cover(offset, 0.07, pixel.x);
    if line > 0.0 && line < lanes.count {
      paint.x = thin * max(dash, f32(has_mark(lanes, STOP_LINE) && lanes.uv.y < 22.0));
    } else if line == 0.0 && has_mark(lanes, DASHED_CENTRE) {
      paint.x = thin * dash;
    } else if line == 0.0 && has_mark(lanes, DOUBLE_CENTRE) {
      paint.y = line_cover(abs(offset) - 0.13, 0.06, pixel.x);
    } else if has_mark(lanes, EDGE_LINES) {
      paint = select(vec2f(thin, 0.0), vec2f(0.0, thin), line == 0.0);
    }
  }
  if min(to_ends.x, to_ends.y) < 13.0 {
    let zebra = crossed.x * line_cover(to_ends.x - 2.0, 1.5, pixel.y) +
                crossed.y * line_cover(to_ends.y - 2.0, 1.5, pixel.y);
    let bar = line_cover(to_ends.x - STOP_LINE_M, 0.2, pixel.y) * step(0.0, u) *
              select(f32(has_mark(lanes, STOP_LINE)), stripes(u / 0.8, 0.6, pixel.x / 0.8),
                     has_mark(lanes, GIVE_WAY));
    paint.x += (zebra * stripes(u, 0.52, pixel.x) + bar) * step(u, lanes.kerb_m - 0.3);
    if to_ends.x > 8.0 && to_ends.x < 13.0 {
      paint.x += arrows(lanes);
    }
  }
  return saturate(paint);
}

// A repair or a manhole in some stretches of each lane, and drains in the gutter. Returns what
// multiplies the asphalt's shade, and how much of the spot is iron.
fn roadworks(lanes: Lanes) -> vec2f {
  let size = vec2f(lanes.lane_m, 11.0);
  let cell = floor(lanes.uv / size);
  let luck = unpack4x8unorm(hash_cell(vec2i(cell) + vec2i(i32(lanes.length_m * 16.0), 0)));
  let p = lanes.uv - (cell + 0.5 + (luck.zw - 0.5) * 0.3) * size;
  let pixel = lanes.pixel_m;
  let clear = f32(cell.y > 0.0 && (cell.y + 1.3) * size.y < lanes.length_m && cell.x >= 0.0 &&
                  cell.x < lanes.count);
  var found = vec2f(0.0);
  if luck.x < select(0.24, 0.04, has_mark(lanes, UNDRAINED)) {
    let half_m = vec2f(0.35 + 0.7 * luck.y, 0.8 + 11.0 * luck.x);
    let outer = line_cover(p.x, half_m.x + 0.05, pixel.x) * line_cover(p.y, half_m.y + 0.06, pixel.y);
    let inner = line_cover(p.x, half_m.x, pixel.x) * line_cover(p.y, half_m.y, pixel.y);
    found.x = inner * (0.06 + 0.75 * luck.w * luck.w) - outer * 0.42;
  } else if luck.x > 0.87 && !has_mark(lanes, UNDRAINED) {
    let radius = length(p);
    let blur = max(pixel.x, pixel.y * abs(p.y) / (radius + 0.01));
    found.y = line_cover(radius, 0.38, blur);
    found.x = found.y * (0.7 * stripes(radius * 11.0, 0.5, blur * 11.0) - 0.1) -
              0.45 * line_cover(radius, 0.45, blur);
  }
  found *= clear;
  let drain = line_cover(lanes.uv.x - lanes.kerb_m + 0.26, 0.2, pixel.x) *
              stripes(lanes.uv.y / 23.0 - 0.3, 0.03, pixel.y / 23.0) * f32(!has_mark(lanes, UNDRAINED));
  found += vec2f(-0.9 * stripes(lanes.uv.y * 11.0, 0.6, pixel.y * 11.0), 1.0) * drain;
  return vec2f(1.0 + found.x, found.y);
}
