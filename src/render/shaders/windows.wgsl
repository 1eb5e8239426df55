#pragma once

// The storeys above the ground floor. Detail fades to its own mean as a pixel outgrows it.
#include "rooms.wgsl"
#include "wall_face.wgsl"

// Homes are lit one by one, and offices a run at a time.
fn light_within(spot: WallSpot, cell: vec2f, chance: vec4f, lit_share: f32) -> vec3f {
  if spot.kind >= OFFICES {
    let run = chances_at(vec2f(floor((cell.x + cell.y * 2.0) / 5.0), cell.y), spot.seed + 7);
    let busy = chances_at(vec2f(-1.0, cell.y), spot.seed).x;
    let tint = mix(vec3f(0.5, 0.78, 0.95), vec3f(1.0, 0.66, 0.32), step(run.y, select(0.3, 0.75, spot.kind == WORKS)));
    return tint * (step(run.x, lit_share * 3.0 * busy * busy) * (0.07 + 0.3 * run.z) * (0.35 + chance.y));
  }
  var tint = mix(vec3f(1.0, 0.36, 0.09), vec3f(1.0, 0.66, 0.33), chance.y);
  if chance.w > 0.82 {
    tint = select(vec3f(0.25, 0.55, 0.85), vec3f(0.85, 0.13, 0.5), chance.w > 0.94);
  }
  return tint * (step(chance.x, lit_share) * (0.1 + 0.5 * chance.z * chance.z));
}

// From the middle of the glass.
fn behind_glass(spot: WallSpot, at_m: vec2f, half_m: vec2f, chance: vec4f) -> f32 {
  if spot.kind >= OFFICES {
    // Seen from the street, an office is its ceiling and the rows of lamps on it.
    let depth_m = (half_m.y + 0.3 - at_m.y) * spot.ray.z / max(spot.ray.y, 0.02);
    let lamp = ramp(0.16, 0.1, abs(fract(depth_m * 0.55) - 0.5)) * step(abs(at_m.x), half_m.x * 0.7);
    return select(0.45 + 0.5 * step(-0.45 * half_m.y - chance.z * 0.5, at_m.y), 0.6 + 3.5 * lamp, depth_m < 7.0);
  }
  let blind_m = half_m.y * (1.0 - 3.2 * saturate(chance.y - 0.35));
  if at_m.y > blind_m {
    return 0.75 + 0.3 * sin(at_m.y * 60.0) * ramp(0.04, 0.015, spot.pixel_m.y);
  }
  return 1.7 * room_behind(at_m * vec2f(0.6 / half_m.x, 1.0), spot.ray, u32(chance.z * 255.0), false);
}

// Sills, lintels, floor slabs, and the stains that run down from the sills.
fn round_window(wall: Paint, spot: WallSpot, at_m: vec2f, half_m: vec2f, cell_m: vec2f) -> Paint {
  var paint = wall;
  let sill = in_box(at_m + vec2f(0.0, half_m.y + 0.06), vec2f(half_m.x + 0.1, 0.06), spot.pixel_m);
  let lintel = in_box(at_m - vec2f(0.0, half_m.y + 0.1), vec2f(half_m.x + 0.1, 0.1), spot.pixel_m);
  let below = ramp(0.1, -0.1, abs(at_m.x) - half_m.x) * step(at_m.y, -half_m.y - 0.12) *
              ramp(-cell_m.y * 0.55, -half_m.y, at_m.y);
  let joints = within(abs(at_m) - cell_m * 0.5, vec2f(0.02, 0.04), spot.pixel_m);
  paint.albedo *= (1.0 - below * (0.2 + 0.7 * spot.grime.g)) * (1.0 - 0.6 * joints.y - 0.3 * joints.x);
  paint.albedo += (wall.albedo * 0.5 + 0.05) * (sill + 0.5 * lintel);
  paint.albedo *= 1.0 - 0.35 * square(ramp(cell_m.y * 0.25, cell_m.y * 0.5, at_m.y));
  paint.tilt.y += sill * 0.8;
  return paint;
}

// `grid` is the size of a bay and a storey, then the window's share of each.
fn paint_windows(wall: Paint, spot: WallSpot, grid: vec4f, lit_share: f32) -> Paint {
  let cell = floor(spot.at_m / grid.xy);
  let at_m = spot.at_m - (cell + 0.5) * grid.xy;
  var half_m = grid.xy * grid.zw * 0.5;
  if spot.kind == ARCHED_HOMES && at_m.y > 0.0 {
    half_m.y -= half_m.x - sqrt(max(square(half_m.x) - square(at_m.x), 0.0));
  }
  let chance = chances_at(cell, spot.seed);
  let lost = saturate(spot.pixel_m / grid.xy * 2.0 - 0.5);
  let shares = mix(within(at_m, half_m, spot.pixel_m), grid.zw, lost);
  let opening = shares.x * shares.y;
  let awake = lit_share * mix(0.2, 1.0, frame.weather.z);
  var light = mix(light_within(spot, cell, chance, awake), vec3f(0.16, 0.125, 0.095) * awake, lost.x * 0.85) *
              mix(0.4, 1.0, frame.weather.z);

  var paint = wall;
  paint.albedo *= 0.88 + 0.24 * mix(chance.w, 0.5, lost.x);
  var glass = opening;
  let closeness = ramp(0.42, 0.2, spot.pixel_m.x + spot.pixel_m.y);
  if closeness > 0.0 {
    let near = round_window(paint, spot, at_m, half_m, grid.xy);
    paint.albedo = mix(paint.albedo, near.albedo, closeness);
    paint.tilt = near.tilt;
  }
  // The glass is set back, so from the side the reveal hides some of it.
  let pane_m = sunk(spot, at_m, select(0.16, 0.04, spot.kind == OFFICES));
  if opening > 0.0 && closeness > 0.0 {
    let seen = within(pane_m, half_m, spot.pixel_m);
    let panes = select(vec2f(half_m.x, half_m.y * 1.3), vec2f(0.55, 0.7), spot.kind == WORKS);
    let bars = within((fract((pane_m + vec2f(0.0, half_m.y)) / panes + 0.5) - 0.5) * panes,
                      vec2f(select(0.035, 0.0, spot.kind == OFFICES)), spot.pixel_m);
    let clear = seen.x * seen.y * (1.0 - max(bars.x, bars.y));
    glass *= mix(1.0, clear, closeness);
    paint.tilt -= sign(pane_m) * (1.0 - seen) * (2.0 * opening * closeness);
    paint.albedo *= 1.0 - 0.55 * opening * (1.0 - seen.x * seen.y) * closeness;
    paint.glow = light * wall.albedo * (1.6 * (opening - glass));
    if light.g > 0.004 {
      light *= mix(1.0, behind_glass(spot, pane_m, half_m, chance), closeness);
    }
  }
  paint.glow += light * glass;
  // Some dark windows have their blinds down, and no two panes lie quite in one plane.
  let blind = step(0.72, chance.y) * step(half_m.y * (1.0 - 2.6 * chance.z), pane_m.y) * (1.0 - lost.x);
  paint.albedo = mix(paint.albedo, vec3f(0.012 + blind * select(0.16, 0.04, spot.kind >= OFFICES)), glass);
  paint.tilt = mix(paint.tilt, (chance.zw - 0.5) * (0.07 * (1.0 - lost.x)), glass);
  paint.glass = glass;
  return paint;
}
