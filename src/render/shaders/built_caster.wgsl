// Listed buildings in a depth map. The rain needs their tops as the sun needs their backs, so both
// sides are drawn, each a little inside its own surface.
#define QUAD_POOL_BINDING 4
#include "quads.wgsl"

@group(0) @binding(0) var<uniform> projection: mat4x4f;

// `place` is the world's origin from the eye, then the run.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) place: vec4f) -> @builtin(position) vec4f {
  let corner = pooled_corner(place.w, index);
  return projection * vec4f(corner.position + place.xyz - corner.normal * 0.03, 1.0);
}

@fragment
fn fragment_main() {}
