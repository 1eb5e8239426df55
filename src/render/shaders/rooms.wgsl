#pragma once

// What is seen through a window: the view ray is followed into a box that is not really there.
#include "maths.wgsl"

// `spot` is in metres from the middle of the glass, and `ray` has z pointing indoors.
fn room_behind(spot: vec2f, ray: vec3f, seed: u32, is_shop: bool) -> f32 {
  let chance = unpack4x8unorm(scramble(seed));
  let half_width = select(1.3 + chance.x, 2.6, is_shop);
  let depth = 2.6 + 1.5 * chance.y;
  let walls = vec3f(select(-half_width, half_width, ray.x > 0.0), select(-1.55, 1.2, ray.y > 0.0),
                    depth);
  let start = vec3f(spot, 0.0);
  let reach = abs(walls - start) / max(abs(ray), vec3f(1e-4));
  let hit = start + ray * min(reach.x, min(reach.y, reach.z));
  let on_wall = reach.y > min(reach.x, reach.z);
  let along = select(hit.z, hit.x, reach.z < reach.x);

  let from_bulb = hit - vec3f((chance.z - 0.5) * 1.8, 0.7, depth * 0.5);
  var light = 0.12 + 2.2 / (1.0 + dot(from_bulb, from_bulb));
  if !on_wall {
    light *= select(0.35, 0.9, ray.y > 0.0);
  } else if is_shop {
    let shelf = vec2f(along * 4.5, hit.y * 2.4);
    let goods = unpack4x8unorm(hash_cell(vec2i(floor(shelf)) + i32(seed)));
    let within = fract(shelf);
    let stocked = within.y < 0.35 + 0.55 * goods.x && within.x < 0.85;
    let shade = select(select(0.2, 0.35 + goods.y, stocked), 1.2, within.y < 0.1);
    light = (light + 0.3) * select(shade, 1.0, hit.y > 0.5);
  } else {
    let picture = abs(vec2f(along - chance.w - 0.3, hit.y - 0.25)) < vec2f(0.35, 0.25);
    let dresser = abs(along + chance.x - 0.4) < 0.7 && hit.y < chance.z - 0.7;
    light *= select(select(1.0, 0.35, all(picture)), 0.18, dresser);
  }
  if is_shop {
    return light;
  }
  let drawn_m = 0.18 + 0.3 * chance.w + 0.12 * ease(0.5, -0.4, spot.y);
  let curtain = 0.42 + 0.12 * sin(spot.x * 55.0) + 0.2 * spot.y;
  return mix(light, curtain, ease(drawn_m, drawn_m + 0.02, abs(spot.x)));
}
