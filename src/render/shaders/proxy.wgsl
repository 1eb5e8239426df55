// A box of any proportions that stands in for something in a depth map. See caster.wgsl.
#include "maths.wgsl"

@group(0) @binding(0) var<uniform> projection: mat4x4f;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) centre: vec4f,
               @location(1) rotation: vec4f, @location(2) half_m: vec4f) -> @builtin(position) vec4f {
  let corner = vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
  return projection * vec4f(centre.xyz + rotate(rotation, corner * half_m.xyz), 1.0);
}

@fragment
fn fragment_main() {}
