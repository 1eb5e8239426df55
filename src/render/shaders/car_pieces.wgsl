#pragma once

// The vertices of the player's car and its rivals. Each names its piece, and each piece has its own pose.
#include "car_shading.wgsl"
#include "model.wgsl"

// These mirror CarUniforms in frame_uniforms.hpp.
struct Piece {
  position: vec4f,
  rotation: vec4f,
}

struct Dent {
  centre: vec4f,
  push: vec4f,
}

struct Car {
  lamps: vec4f,
  counts: vec4f,
  pieces: array<Piece, 48>,
  dents: array<Dent, 12>,
}

@group(0) @binding(20) var<uniform> cars: array<Car, 6>;

// From -1 to 1 and back in each unit, with sharp turns.
fn zigzag(x: vec3f) -> vec3f {
  return abs(fract(x) - 0.5) * 4.0 - 1.0;
}

// Three crooked pleats that cross the car. They depend on the place alone, so pieces stay joined.
fn pleats(place: vec3f) -> vec3f {
  let bent = place + zigzag(place.yzx * 1.7 + place.zxy * 1.1) * 0.07;
  return zigzag(bent.zzx * vec3f(3.1, 2.3, 2.7) + bent.yxy * vec3f(1.3, 0.9, 2.1));
}

// How far the dents move a point: `Dent::push_at`, and the buckling of the metal that it shortens.
// w: the depth of the push alone.
fn denting(car: i32, place: vec3f) -> vec4f {
  var push = vec3f(0.0);
  var squeeze = 0.0;
  for (var i = 0; i < i32(cars[car].counts.x); i++) {
    let dent = cars[car].dents[i];
    let share = ease(dent.centre.w, 0.0, distance(place, dent.centre.xyz));
    push += dent.push.xyz * share;
    squeeze += length(dent.push.xz) * share * (1.0 - share);
  }
  let depth_m = length(push);
  let crumple_m = 0.045 * (1.0 - exp2(-7.0 * (depth_m * 0.6 + squeeze * 2.0)));
  let ridge_m = min(squeeze, 0.16) * ease(0.45, 0.85, place.y);
  return vec4f(push + pleats(place) * crumple_m + vec3f(0.0, ridge_m, 0.0), depth_m + squeeze);
}

// `place.w` is the car's number: 0 for the player's.
@vertex
fn vertex_main(vertex: ModelVertex) -> Varyings {
  let car = i32(vertex.place.w);
  let piece = cars[car].pieces[byte_of(vertex.skin.z)];
  let finish = byte_of(vertex.skin.x);
  var point = vertex.position;
  var normal = vertex.normal;
  var harm = 0.0;
  let is_on_body = vertex.skin.w == 0.0;
  if cars[car].counts.x > 0.0 && is_on_body {
    let moved = denting(car, point);
    if moved.w > 0.0 {
      let u = normalize(cross(normal, vec3f(0.6, -0.64, 0.48))) * 0.04;
      let v = cross(normal, u);
      normal = normalize(cross(u + (denting(car, point + u) - moved).xyz,
                               v + (denting(car, point + v) - moved).xyz));
    }
    point += moved.xyz;
    harm = saturate(moved.w * 7.0);
  }

  var colour = vec4f(vertex.colour.rgb * vertex.colour.rgb, glow_of(vertex, frame.weather.z));
  if finish == PAINT {
    colour = vec4f(albedo_of(vertex), 0.0);
  } else if finish >= HEADLAMP && finish <= REVERSING_LAMP {
    colour.a = cars[car].lamps[finish - HEADLAMP] * piece.position.w;
  } else if finish == GLASS {
    harm = 1.0 - piece.position.w;
  }
  let local = piece.position.xyz + rotate(piece.rotation, point);
  let position = vertex.place.xyz + rotate(vertex.rotation, local);
  if car > 0 && finish < HEADLAMP && colour.a == 0.0 {
    colour = unbleached(colour, position);
  }
  var out = car_varyings(position,
                         rotate(vertex.rotation, rotate(piece.rotation, normal)), vertex.uv, colour,
                         finish, vertex.colour.a, select(local.y, point.y, is_on_body));
  out.harm = vec4f(vertex.position, harm);
  if piece.position.w < 0.0 {
    out.pixel = vec4f(0.0, 0.0, 2.0, 1.0);
  }
  return out;
}
