// The depth of back faces from one headlamp. Only solid things cast, never the ground, so no bias is
// needed: the lamps graze the road, where a bias along the normal would lift it out of its shadows.
#include "model.wgsl"

@group(0) @binding(2) var<uniform> lamp_projection: mat4x4f;

@vertex
fn vertex_main(vertex: ModelVertex) -> @builtin(position) vec4f {
  return lamp_projection * vec4f(placed(vertex), 1.0);
}

@fragment
fn fragment_main() {}
