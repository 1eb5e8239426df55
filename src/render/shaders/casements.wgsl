#pragma once

// The windows and doors of houses and older blocks. `at_m` is from the middle of a bay's floor.
#include "lines.wgsl"
#include "windows.wgsl"

// Glazing in looks.hpp.
const SHUTTERED = 1u;
const SASH = 2u;
const FRENCH = 3u;
const LANCET = 4u;
const WIDE = 5u;
const OFFICE_GLAZING = 6u;

const WHITE_PAINT = vec3f(0.62, 0.61, 0.57);

// Dressed stone round an opening, a sill under it, and the shade and the stains below that.
fn surround(wall: Paint, spot: WallSpot, at_m: vec2f, half_m: vec2f) -> Paint {
  var paint = wall;
  let frame_share = in_box(at_m, half_m + vec2f(0.12, 0.15), spot.pixel_m);
  let sill = in_box(at_m + vec2f(0.0, half_m.y + 0.07), vec2f(half_m.x + 0.2, 0.06), spot.pixel_m);
  let under_m = -half_m.y - 0.13 - at_m.y;
  let below = ramp(0.1, -0.05, abs(at_m.x) - half_m.x - 0.15) * step(0.0, under_m);
  paint.albedo *= 1.0 - below * (0.45 * ramp(0.16, 0.0, under_m) + 0.3 * spot.grime.g * ramp(0.9, 0.0, under_m));
  paint.albedo = mix(paint.albedo, mix(wall.albedo, WHITE_PAINT, 0.7), max(frame_share, sill));
  paint.tilt = paint.tilt * (1.0 - frame_share) + vec2f(0.0, sill * 0.7);
  return paint;
}

// A pair of louvred leaves, which stand a little off the wall. `at_m.x` is from the middle of one.
fn shutter(wall: Paint, spot: WallSpot, at_m: vec2f, half_m: vec2f, colour: vec3f) -> Paint {
  var paint = wall;
  let leaf = in_box(at_m, half_m, spot.pixel_m);
  let panel = in_box(vec2f(at_m.x, abs(at_m.y) - half_m.y * 0.5), vec2f(half_m.x, half_m.y * 0.5) - 0.05, spot.pixel_m);
  let louvre = panel * stripes(at_m.y / 0.085, 0.4, spot.pixel_m.y / 0.085);
  paint.albedo *= 1.0 - 0.5 * in_box(at_m + vec2f(0.0, 0.05), half_m + 0.03, spot.pixel_m + 0.05);
  paint.albedo = mix(paint.albedo, colour * (1.0 - 0.6 * louvre) * (0.75 + 0.6 * spot.grime.r), leaf);
  paint.tilt *= 1.0 - leaf;
  paint.glass *= 1.0 - leaf;
  paint.glow *= 1.0 - leaf * (1.0 - 0.25 * louvre);
  return paint;
}

// Glass set back behind a reveal, in a painted frame, with curtains or a lit room behind it.
fn glaze(wall: Paint, spot: WallSpot, at_m: vec2f, half_m: vec2f, chance: vec4f, light: vec3f, glazing: u32) -> Paint {
  var paint = wall;
  let opening = in_box(at_m, half_m, spot.pixel_m);
  if opening == 0.0 {
    return paint;
  }
  let closeness = ramp(0.5, 0.2, spot.pixel_m.x + spot.pixel_m.y);
  let pane_m = mix(at_m, sunk(spot, at_m, 0.14), closeness);
  let seen = within(pane_m, half_m, spot.pixel_m);
  let pitch_m = select(vec2f(half_m.x, select(half_m.y * 0.68, half_m.y, glazing == SASH)), vec2f(0.3, 0.45), glazing == LANCET);
  let bar_m = select(vec2f(0.06, 0.04), vec2f(0.03), glazing == LANCET);
  let bars = max(stripes(pane_m.x / pitch_m.x, bar_m.x / pitch_m.x, spot.pixel_m.x / pitch_m.x),
                 stripes((pane_m.y + half_m.y) / pitch_m.y, bar_m.y / pitch_m.y, spot.pixel_m.y / pitch_m.y) * f32(glazing != WIDE));
  let clear = min(opening, in_box(pane_m, half_m - 0.06, spot.pixel_m)) * (1.0 - bars);
  let reveal = max(opening - seen.x * seen.y, 0.0);
  let curtain = step(0.35, chance.z) * ramp(-0.03, 0.03, abs(pane_m.x) - half_m.x * (0.25 + 0.5 * chance.w + 0.2 * ease(0.6, -0.5, pane_m.y)));
  let folds = 0.16 + 0.05 * sin(pane_m.x * 48.0) * ramp(0.06, 0.02, spot.pixel_m.x);
  let head_shade = 1.0 - 0.55 * ramp(half_m.y - 0.3, half_m.y - 0.1, pane_m.y);
  let joinery = select(WHITE_PAINT, vec3f(0.05), glazing == LANCET);
  paint.albedo = mix(paint.albedo, joinery * head_shade, opening);
  paint.albedo = mix(paint.albedo, wall.albedo * 0.6, reveal);
  paint.albedo = mix(paint.albedo, vec3f(0.012 + curtain * folds * head_shade * f32(glazing != LANCET)), clear);
  paint.tilt = mix(paint.tilt, (chance.zw - 0.5) * 0.06, opening) - sign(pane_m) * (1.0 - seen) * (2.0 * opening * closeness);
  paint.glass = clear;
  if light.g > 0.004 {
    let room = select(behind_glass(spot, pane_m, half_m, chance), 1.0, glazing == LANCET);
    paint.glow = light * (mix(1.0, room, closeness) * clear + 0.25 * (opening - clear));
  }
  return paint;
}

fn paint_casement(wall: Paint, spot: WallSpot, from_floor_m: vec2f, cell: vec2f, cell_m: vec2f, glazing: u32,
                  colour: vec3f) -> Paint {
  var half_m = min(cell_m * vec2f(0.19, 0.245), vec2f(0.52, 1.1));
  var at_m = from_floor_m - vec2f(0.0, cell_m.y * 0.535);
  if glazing == WIDE {
    half_m = cell_m * vec2f(0.33, 0.31);
    at_m.y += 0.2;
  } else if glazing == FRENCH && cell.y > 0.0 {
    half_m.y += 0.32;
    at_m.y += 0.3;
  } else if glazing == LANCET {
    half_m = cell_m * vec2f(0.17, 0.29);
    let round_m = half_m.x - sqrt(max(square(half_m.x) - square(at_m.x), 0.0));
    half_m.y -= select(0.0, round_m * 1.4, at_m.y > 0.0);
  }
  if abs(at_m.x) > half_m.x * 2.0 + 0.2 + spot.pixel_m.x {
    return wall;
  }
  let chance = chances_at(cell, spot.seed);
  let awake = select(0.42, 1.0, glazing == LANCET) * frame.weather.z;
  let light = light_within(spot, cell, chance * vec4f(1.0, 1.0, 1.0, 0.9), awake) * (1.5 * frame.weather.z);
  var paint = wall;
  if glazing != WIDE {
    paint = surround(paint, spot, at_m, half_m);
  }
  paint = glaze(paint, spot, at_m, half_m, chance, light, glazing);
  if glazing == SHUTTERED || glazing == FRENCH {
    let hung_m = select(1.52, 0.5, chance.y > 0.8) * half_m.x;
    paint = shutter(paint, spot, vec2f(abs(at_m.x) - hung_m, at_m.y), half_m * vec2f(0.49, 1.0), colour);
  }
  return paint;
}

// Panelled, under a fanlight; or wide and of planks, for a barn, a works or a church.
fn paint_door(wall: Paint, spot: WallSpot, from_floor_m: vec2f, cell_m: vec2f, glazing: u32, colour: vec3f) -> Paint {
  let wide = glazing == 0u || glazing == LANCET || glazing > WIDE;
  var half_m = select(vec2f(0.52, 1.12), min(cell_m * vec2f(0.4, 0.42), vec2f(1.5, 1.8)), wide);
  let at_m = from_floor_m - vec2f(0.0, half_m.y);
  if glazing == LANCET && at_m.y > 0.0 {
    half_m.y += sqrt(max(square(half_m.x) - square(at_m.x), 0.0)) - half_m.x * 0.5;
  }
  var paint = surround(wall, spot, at_m, half_m);
  let leaf_m = sunk(spot, at_m, 0.12);
  let opening = in_box(at_m, half_m, spot.pixel_m);
  let panels = abs(leaf_m + vec2f(0.0, 0.22)) - vec2f(0.23, 0.42);
  let moulding = in_box(panels, vec2f(0.17, 0.35), spot.pixel_m) - in_box(panels, vec2f(0.13, 0.31), spot.pixel_m);
  let grooves = select(moulding, stripes(leaf_m.x / 0.22, 0.14, spot.pixel_m.x / 0.22), wide);
  let fanlight = in_box(leaf_m - vec2f(0.0, 0.88), vec2f(0.42, 0.14), spot.pixel_m) * opening * f32(!wide);
  let knob = in_box(leaf_m - vec2f(0.42, -0.12), vec2f(0.03), spot.pixel_m);
  let leaf = mix(colour * (1.0 - 0.55 * grooves), vec3f(0.6, 0.45, 0.15), knob) * (1.0 - 0.9 * fanlight);
  paint.albedo = mix(paint.albedo, mix(wall.albedo * 0.5, leaf, in_box(leaf_m, half_m, spot.pixel_m)), opening);
  paint.tilt *= 1.0 - opening;
  paint.glass = fanlight;
  paint.glow = vec3f(0.5, 0.27, 0.1) * (fanlight * frame.weather.z);
  return paint;
}
