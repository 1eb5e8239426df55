// The depth of back faces, for a shadow map. Only solid things cast, never the ground, so the
// headlamps need no bias: they graze the road, where one along the normal would lift it out of its
// own shadows.
#include "model.wgsl"

@group(0) @binding(0) var<uniform> projection: mat4x4f;

@vertex
fn vertex_main(vertex: ModelVertex) -> @builtin(position) vec4f {
  return projection * vec4f(placed(vertex), 1.0);
}

@fragment
fn fragment_main() {}
