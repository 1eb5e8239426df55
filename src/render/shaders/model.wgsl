#pragma once

// One vertex of an instanced mesh: Vertex in mesh.hpp, then `Batch::add_model`.
#include "maths.wgsl"

struct ModelVertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) colour: vec4f,  // a: openness
  @location(4) skin: vec4f,    // finish, strength, detail, wakes_at
  @location(5) place: vec4f,   // w: scale
  @location(6) rotation: vec4f,
  @location(7) tint: vec4f,    // a: scales the glow
}

const MAX_GLOW = 32.0;

fn placed(vertex: ModelVertex) -> vec3f {
  return vertex.place.xyz + rotate(vertex.rotation, vertex.position * vertex.place.w);
}

fn albedo_of(vertex: ModelVertex) -> vec3f {
  return vertex.colour.rgb * vertex.colour.rgb * vertex.tint.rgb;
}

// As `wakefulness` in site.hpp.
fn glow_of(vertex: ModelVertex, dusk: f32) -> f32 {
  return square(vertex.skin.y) * MAX_GLOW * vertex.tint.a *
         ramp(0.0, 0.04, dusk - vertex.skin.w * 0.96);
}

fn byte_of(value: f32) -> i32 {
  return i32(value * 255.0 + 0.5);
}
