#pragma once

// Ground floors: shops, diners and lobbies with rooms behind their glass, shutters and doorways.
#include "lines.wgsl"
#include "wall_face.wgsl"

const FASCIA_M = 1.4;  // of wall above the glass

// Each shop keeps to two hues, and stocks them in runs. The light is under each shelf.
fn shelves(at_m: vec2f, seed: i32, blur: f32) -> vec3f {
  let rack = at_m * vec2f(1.1, 2.6);
  let run = chances_at(floor(rack * vec2f(2.0, 1.0)), seed);
  let item = vec2f(fract(rack.x * 2.0 * floor(2.0 + 4.0 * run.x)), fract(rack.y));
  let stocked = item.y < 0.35 + 0.45 * run.y && item.x < 0.78 && run.z < 0.85;
  let hue = chances_at(vec2f(floor(run.w * 2.0), -1.0), seed).rgb;
  let goods = mix(hue * hue, vec3f(0.5), run.z) * (0.2 + 1.1 * run.y * run.x + 0.4 * item.x);
  var colour = select(vec3f(0.08 + 1.3 * square(square(item.y))), goods, stocked);
  colour = select(colour, vec3f(0.04), item.y < 0.1 || fract(rack.x) < 0.05);
  return select(mix(colour, vec3f(0.3), blur), vec3f(0.9 * ramp(3.1, 2.2, at_m.y) + 0.1), at_m.y > 2.3);
}

// Slatted walls, washed by downlights, with menus or pictures between them.
fn panelled(at_m: vec2f, seed: i32, blur: f32) -> vec3f {
  let bay = at_m.x / 1.3;
  let chance = chances_at(vec2f(floor(bay), 0.0), seed);
  let aside = abs(fract(bay) - 0.5);
  let fall_m = abs(3.05 - at_m.y);
  let wash = 0.12 + 2.2 * ease(0.0, 0.5, fall_m - aside * aside * 5.0) / (1.0 + 2.5 * fall_m * fall_m);
  let framed = aside < 0.15 + 0.15 * chance.x && abs(at_m.y - 1.95) < 0.15 + 0.2 * chance.w;
  let wall = select(0.5 + 0.3 * step(0.25, fract(bay * 9.0)), 0.25, at_m.y < 1.1);
  return mix(select(vec3f(wall), 0.15 + chance.rgb * 0.8 * chance.y, framed) * wash, vec3f(0.3), blur);
}

// Outlines against the light, part of the way in: a counter, people at it, and hanging lamps.
fn with_furniture(room: vec3f, at_m: vec2f, spot: WallSpot) -> vec3f {
  let chance = chances_at(vec2f(floor(at_m.x / 0.95), 1.0), spot.seed);
  let x_m = (fract(at_m.x / 0.95) - 0.5) * 0.95 + (chance.y - 0.5) * 0.3;
  let head_m = 1.35 + 0.35 * chance.z;
  let body = vec2f(x_m, max(at_m.y - head_m + 0.38, 0.0) * 0.85);
  let outline_m = min(length(vec2f(x_m * 1.15, at_m.y - head_m)) - 0.115, length(body) - 0.23);
  let person = ramp(0.02, -0.02, outline_m) * step(chance.x, select(0.12, 0.42, spot.kind == DINER));
  let top_m = select(0.5, 0.98, spot.kind == DINER) - at_m.y;
  var seen = select(room, vec3f(0.02 + 0.6 * ramp(0.05, 0.03, top_m) + 0.12 * ramp(0.5, 0.0, top_m)), top_m > 0.0);
  seen = mix(seen, vec3f(0.012), person);
  if spot.kind != SHOP && chance.w < 0.6 {
    let bulb = vec2f(x_m, at_m.y - 2.3);
    let shade = bulb.y > 0.0 && abs(bulb.x) < max(0.17 - bulb.y * 0.9, 0.008);
    seen = select(seen + 0.02 / (dot(bulb, bulb) + 0.0012) * ramp(0.33, 0.0, length(bulb)), vec3f(0.02), shade);
  }
  return seen;
}

// A poster in two inks: a sun behind bands, a headline, and small print. `at` runs from -1 to 1, and
// `pixel` is a pixel's size in that.
fn poster(at: vec2f, chance: vec4f, pixel: vec2f) -> vec3f {
  let ink = chance.rgb * chance.rgb * vec3f(0.6, 0.3, 0.4) + 0.01;
  let paper = mix(vec3f(0.62, 0.58, 0.48), vec3f(0.02), step(0.6, chance.z));
  let words = 1.0 - stripes(at.x * (1.0 + chance.x) + floor(at.y * 6.0) * 0.37, 0.14, pixel.x * 2.0);
  let letters = stripes(at.x * 3.0 + chance.y, 0.72, pixel.x * 3.0);
  let print = line_cover(at.y + 0.28, 0.12, pixel.y) * letters +
              line_cover(at.y + 0.67, 0.2, pixel.y) * stripes(at.y * 6.0 + 0.5, 0.4, pixel.y * 6.0) * words;
  let sun = line_cover(length((at - vec2f(chance.y - 0.5, 0.45)) * vec2f(0.7, 1.0)), 0.2 + 0.2 * chance.x, pixel.x);
  let bands = stripes(at.y * 5.0 + at.x * (3.0 * chance.x - 1.5), ramp(0.7, -0.1, at.y), pixel.y * 6.0);
  let picture = mix(mix(ink, vec3f(0.75, 0.5, 0.1 + chance.y * 0.4), sun), ink.brg * 0.3, bands);
  let margins = line_cover(at.x, 0.84, pixel.x);
  let page = mix(paper, 0.62 - paper * 0.95, print * margins);
  return mix(page, picture, line_cover(at.y - 0.42, 0.46, pixel.y) * margins);
}

// `at_m` is from the middle of the floor's front edge.
fn interior(spot: WallSpot, at_m: vec2f) -> vec3f {
  let walls = vec3f(sign(spot.ray.x) * spot.size_m.x * 0.5, select(0.1, spot.size_m.y - FASCIA_M + 0.2, spot.ray.y > 0.0), 4.0);
  let reach = abs(walls - vec3f(at_m, 0.0)) / max(abs(spot.ray), vec3f(1e-4));
  let nearest = min(reach.x, min(reach.y, reach.z));
  let hit = vec3f(at_m, 0.0) + spot.ray * nearest;
  let blur = ramp(0.04, 0.14, spot.pixel_m.y);
  let on_wall = vec2f(select(hit.z, hit.x, reach.z < reach.x), hit.y);
  var room = vec3f(0.14);
  if reach.y == nearest {
    let lamps = abs(fract(hit.xz / 1.4) - 0.5) < select(vec2f(0.07), vec2f(0.36, 0.06), spot.kind == SHOP);
    room += select(0.0, mix(f32(all(lamps)) * 7.0, 0.3, blur), spot.ray.y > 0.0);
  } else if spot.kind == SHOP {
    room = shelves(on_wall, spot.seed, blur) * (0.25 + 0.4 * hit.y);
  } else {
    room = panelled(on_wall, spot.seed, blur);
  }
  room *= 0.45 + 0.25 * hit.z;
  if hit.z > 0.8 {
    room = with_furniture(room, sunk(spot, at_m, 0.8), spot);
  }
  return room;
}

fn paint_glazed(wall: Paint, spot: WallSpot, at_m: vec2f, light: vec3f) -> Paint {
  let own = chances_at(vec2f(0.0, 3.0), spot.seed);
  let sill_m = 0.3 + 0.55 * own.x * f32(spot.kind == DINER);
  let half_m = vec2f(spot.size_m.x * 0.5 - 0.45, (spot.size_m.y - FASCIA_M - sill_m) * 0.5);
  let from_middle = at_m - vec2f(0.0, sill_m + half_m.y);
  let opening = in_box(from_middle, half_m, spot.pixel_m);
  var paint = wall;
  paint.albedo *= 0.7;
  if opening == 0.0 {
    return paint;
  }
  let pane_m = sunk(spot, from_middle, 0.16);
  let pitch_m = 2.0 * half_m.x / ceil(half_m.x / (0.5 + 0.6 * own.y));
  let bay = (pane_m.x + half_m.x) / pitch_m;
  let bars = within(vec2f((fract(bay + 0.5) - 0.5) * pitch_m, pane_m.y - half_m.y + 0.55), vec2f(0.05), spot.pixel_m);
  paint.glass = opening * in_box(pane_m, half_m, spot.pixel_m) * (1.0 - max(bars.x, bars.y));
  // Steam gathers low on the glass, and some panes carry a bill.
  let steam = saturate(spot.grime.a * 2.0 - 0.9 - pane_m.y * 0.45) * frame.weather.y * own.z;
  let chance = chances_at(vec2f(floor(bay), 2.0), spot.seed);
  let on_bill = vec2f((fract(bay) - 0.5) * pitch_m, pane_m.y + 0.4 * chance.z);
  let bill = in_box(on_bill, vec2f(0.22, 0.31), spot.pixel_m) * step(chance.w, 0.25);
  let print = select(step(0.4, fract(on_bill.y * 14.0)), step(0.13, length(on_bill - vec2f(0.0, 0.12))), on_bill.y > -0.06);
  let paper = mix(chance.rgb * chance.rgb * 0.2, vec3f(0.42), max(print, step(0.17, abs(on_bill.x))));
  let shown = mix(mix(interior(spot, at_m), vec3f(0.4), steam), paper, bill);
  paint.glow = light * (shown * paint.glass + 0.03 * (opening - paint.glass)) *
               (mix(0.2, 0.42, frame.weather.z) * (0.5 + own.w));
  paint.albedo = mix(paint.albedo, vec3f(0.012), opening);
  paint.tilt *= 1.0 - opening;
  return paint;
}

fn paint_shutter(wall: Paint, spot: WallSpot, at_m: vec2f) -> Paint {
  let half_m = vec2f(min(spot.size_m.x * 0.5 - 0.45, 2.6), spot.size_m.y * 0.36);
  let from_middle = at_m - vec2f(0.0, half_m.y);
  let chance = chances_at(vec2f(0.0), spot.seed);
  let slats = sin(at_m.y * 42.0) * ramp(0.07, 0.025, spot.pixel_m.y);
  var colour = (0.16 + chance.rgb * 0.12) * (0.55 + 0.9 * spot.grime.r + 0.22 * slats);
  // Scrawls follow a contour of the noise, as high as an arm reaches.
  let field = noise_at(at_m * vec2f(0.42, 0.16) + chance.xy);
  let reach = ramp(0.75, 0.6, abs(at_m.y - 1.3) + abs(at_m.x) * 0.12) * step(0.35, chance.w);
  colour = mix(colour, mix(chance.gbr * chance.gbr, chance.brg, ramp(0.9, 1.7, at_m.y)) * 0.4, reach * ramp(0.53, 0.55, field.r));
  colour *= 1.0 - 0.9 * reach * ramp(0.022, 0.012, abs(field.r - 0.53));
  colour *= mix(0.25, 1.0, in_box(sunk(spot, from_middle, 0.15), half_m, spot.pixel_m));
  let opening = in_box(from_middle, half_m, spot.pixel_m);
  return Paint(mix(wall.albedo, colour, opening), mix(wall.tilt, vec2f(0.0, slats * 0.5), opening), 0.0, vec3f(0.0));
}

// A door under a fanlight, with bills pasted beside it.
fn paint_doorway(wall: Paint, spot: WallSpot, at_m: vec2f, light: vec3f) -> Paint {
  var paint = wall;
  let cell = at_m / vec2f(0.62, 0.9);
  let bill = chances_at(floor(cell), spot.seed);
  if abs(at_m.y - 1.8) < 0.9 && bill.w < 0.4 && abs(at_m.x) > 1.24 {
    // Each is a little askew, and the weather has torn some.
    let upright = (fract(cell) - 0.5) * 2.4;
    let on_bill = upright + vec2f(upright.y, -upright.x) * (bill.w * 0.3 - 0.06);
    let pixel = spot.pixel_m * vec2f(3.9, 2.7);
    let pasted = in_box(on_bill, vec2f(1.0), pixel) * step(spot.grime.a - on_bill.y * on_bill.x * 0.3, 0.85);
    paint.albedo = mix(paint.albedo, poster(on_bill, bill, pixel) * (0.3 + spot.grime.g), pasted);
    paint.tilt *= 1.0 - 0.7 * pasted;
  }
  let opening = in_box(at_m - vec2f(0.0, 1.5), vec2f(0.7, 1.5), spot.pixel_m);
  let door_m = sunk(spot, at_m, 0.3);
  let door = in_box(door_m - vec2f(0.0, 1.2), vec2f(0.62, 1.15), spot.pixel_m);
  let fanlight = in_box(door_m - vec2f(0.0, 2.7), vec2f(0.6, 0.22), spot.pixel_m) +
                 0.3 * in_box(vec2f(abs(door_m.x) - 0.3, door_m.y - 1.7), vec2f(0.17, 0.4), spot.pixel_m);
  let leaf_m = vec2f(abs(door_m.x) - 0.3, door_m.y - 0.62);
  let mouldings = in_box(leaf_m, vec2f(0.2, 0.42), spot.pixel_m) - in_box(leaf_m, vec2f(0.16, 0.38), spot.pixel_m) +
                  line_cover(door_m.x, 0.012, spot.pixel_m.x);
  let handles = in_box(leaf_m - vec2f(-0.23, 0.53), vec2f(0.018, 0.09), spot.pixel_m);
  let wood = mix(vec3f(0.1, 0.05, 0.04) * (1.0 - 0.7 * mouldings), vec3f(0.5, 0.4, 0.2), handles);
  paint.glass = opening * saturate(fanlight * 3.4);
  paint.albedo = mix(paint.albedo, mix(wall.albedo * 0.5, wood, door) * (1.0 - 0.9 * paint.glass), opening);
  paint.tilt *= 1.0 - opening * door;
  paint.glow = light * (opening * (fanlight * (0.2 + 0.3 * ramp(0.6, 0.0, abs(door_m.x))) + paint.albedo * (0.07 * at_m.y)) * frame.weather.z);
  return paint;
}

fn paint_ground_floor(wall: Paint, spot: WallSpot, light: vec3f) -> Paint {
  let at_m = spot.at_m - vec2f(spot.size_m.x * 0.5, 0.0);
  if spot.kind <= LOBBY {
    return paint_glazed(wall, spot, at_m, light);
  }
  if spot.kind == SHUTTER {
    return paint_shutter(wall, spot, at_m);
  }
  return paint_doorway(wall, spot, at_m, light);
}
